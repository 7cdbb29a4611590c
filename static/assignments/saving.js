// Saves the fields inside `[data-saved]` on the server as they change. Until they have arrived, they
// are kept in this browser. A proof editor saves its own.

import { make, say } from "../games/dom.js";
import { DraftNotice } from "../games/draft-notice.js";
import { Draft, discard, same } from "../games/drafts.js";
import { request } from "../games/requests.js";

const PAUSE = 400;
const RETRY = 2000;
const PATIENCE = 10000;

const task = document.getElementById("task");
const status = document.getElementById("saving");
const fields = () => [...task.querySelectorAll("[data-saved] [name], [data-saved][name]")];
const ticks = (field) => field.type === "checkbox" || field.type === "radio";

/** A name with nothing ticked is sent empty, so that the server forgets what it had. */
function read(from = fields()) {
  const pairs = from.flatMap((field) => (ticks(field) && !field.checked ? [] : [[field.name, field.value]]));
  const unticked = new Set(from.map(({ name }) => name).filter((name) => !pairs.some(([each]) => each === name)));
  return [...pairs, ...[...unticked].map((name) => [name, ""])];
}

function show(pairs = JSON.parse(draft.version)) {
  for (const field of fields()) {
    const values = pairs.filter(([name]) => name === field.name).map(([, value]) => value);
    if (ticks(field)) field.checked = values.includes(field.value);
    else if (values.length) [field.value] = values;
    for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
  }
}

/** On a slow connection, a student may have typed before this script arrives. */
function served() {
  const copies = fields().map((field) => field.cloneNode(true));
  make("form", {}, ...copies).reset();
  return read(copies);
}

let saved = served();
let timer;
let flying = false;
const draft = new Draft(`${task.dataset.draftKey}-fields`, JSON.stringify(saved));
const post = (pairs, keepalive) =>
  request(task.dataset.draftUrl, PATIENCE, { method: "POST", body: new URLSearchParams(pairs), keepalive });

function keep() {
  const unsaved = !same(read(), saved);
  draft.version = JSON.stringify(saved);
  if (unsaved) draft.keep(read());
  else draft.drop();
  say(status, unsaved ? "Draft not saved yet" : "Draft saved");
  return unsaved;
}

function later(delay) {
  clearTimeout(timer);
  if (keep()) timer = setTimeout(save, delay);
}

// One request at a time, so that an older draft cannot overtake a newer one.
async function save() {
  if (flying) return;
  flying = true;
  const sent = read();
  const response = await post(sent, false).catch(() => null);
  flying = false;
  if (response?.ok) saved = sent;
  if (response?.ok || !response || response.status >= 500) later(response?.ok ? PAUSE : RETRY);
}

if (fields().length) {
  for (const type of ["input", "change"]) {
    task.addEventListener(type, ({ target }) => target instanceof Element && target.closest("[data-saved]") && later(PAUSE));
  }
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && !same(read(), saved)) post(read(), true).catch(() => {});
  });
  // A control's own state would mean nothing to a reader.
  const words = (pairs) => pairs.flatMap(([name, value]) => (name.endsWith("_state") ? [] : [value])).join(" ");
  const notice = new DraftNotice(draft, { show, words });
  task.prepend(notice.element);
  draft.others.filter(({ value }) => same(value, saved)).forEach(discard);
  const left = draft.resume();
  if (left) show(left.value);
  else if (!same(read(), saved)) later(PAUSE);
  notice.draw();
}
