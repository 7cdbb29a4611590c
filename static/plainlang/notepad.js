// Says whether the notepad is saved, and tries again until it is. Meanwhile the browser keeps it.

import { DraftNotice } from "../games/draft-notice.js";
import { Draft, discard } from "../games/drafts.js";

const RETRY_MS = 3000;
const say = (words) => (document.getElementById("notepad-status").textContent = words);
const isNotepad = (element) => element.id === "notepad-text";

let draft;

function start(pad) {
  if (pad.previousElementSibling.matches(".draft-notice")) return;
  const served = pad.defaultValue;
  draft = new Draft(pad.getAttribute("hx-post"), served);
  function show(text = served) {
    pad.value = text;
    pad.dispatchEvent(new Event("input", { bubbles: true }));
  }
  draft.others.filter(({ value }) => value === served).forEach(discard);
  const notice = new DraftNotice(draft, { show, words: String });
  pad.before(notice.element);
  const kept = draft.resume();
  if (kept) show(kept.value);
  notice.draw();
}

document.addEventListener("htmx:load", ({ target }) => isNotepad(target) && start(target));

document.addEventListener("input", ({ target }) => {
  if (!isNotepad(target)) return;
  draft?.keep(target.value);
  say("Saving…");
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr, requestConfig } }) => {
  if (!isNotepad(elt)) return;
  if (xhr.status === 204) {
    draft.version = requestConfig.parameters.text;
    if (requestConfig.parameters.text !== elt.value) return draft.keep(elt.value);
    draft.drop();
    say("Saved. Only you can see this.");
  } else if (xhr.status === 0 || xhr.status >= 500) {
    say("Not saved yet. Trying again…");
    setTimeout(() => htmx.trigger(elt, "save"), RETRY_MS);
  } else {
    say("Not saved.");
  }
});

// It may have arrived before this script.
document.querySelectorAll("#notepad-text").forEach(start);
