// The proposal editor: a live diff, and a draft that outlasts a reload.

import { keepForm } from "../games/draft-forms.js";
import { Draft, personNumber } from "../games/drafts.js";
import { inBrowser } from "../games/storage.js";
import { proposalWords } from "./draft-words.js";

const REST = 350;
const UNKEPT = ["csrfmiddlewaretoken", "token", "form_token", "page_owner", "draft"];
const editor = document.getElementById("draft");
let timer;
let latest = 0;

function read(form = editor) {
  const data = new URLSearchParams(new FormData(form));
  for (const name of UNKEPT) data.delete(name);
  return String(data);
}

function say(words) {
  document.getElementById("draft-status").textContent = words;
}

// The editor as the server draws it for these fields, or null if they carry a token that is spent.
async function ask(fields, action) {
  const data = new URLSearchParams(fields);
  data.set("action", action);
  if (!data.has("token")) data.set("token", editor.elements.token.value);
  const response = await fetch(location.href, {
    method: "POST",
    headers: JSON.parse(document.body.getAttribute("hx-headers")),
    body: data,
    signal: AbortSignal.timeout(20000),
  });
  if (response.status === 204) return null;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!page.getElementById("draft")) throw new Error(response.statusText);
  return page.getElementById("draft");
}

async function preview() {
  const mine = ++latest;
  try {
    const fresh = await ask(read(), "preview");
    if (mine !== latest) return;
    for (const part of fresh.querySelectorAll("[data-preview]")) {
      const old = document.getElementById(part.id);
      // Left alone when it is the same, so that the keyboard's focus stays where it is.
      if (old && !old.isEqualNode(part)) old.replaceWith(part);
    }
    say("");
  } catch {
    say("The server did not answer, so the changes shown may be behind. Your text is still here.");
  }
}

async function write(fields) {
  editor.inert = true;
  latest++;
  try {
    editor.replaceChildren(...(await ask(fields, "restore")).childNodes);
  } finally {
    editor.inert = false;
  }
}

// Version 0.1.0 left a draft in the browser even once it was saved, so the server is asked first.
async function inherit(draft) {
  const key = `rigornomic:draft:${personNumber}:${location.pathname}${location.search}`;
  const old = inBrowser.read(key);
  if (old && !(await ask(old, "restore").catch(() => true))) inBrowser.remove(key);
  draft.inherit(inBrowser, key, (fields) => {
    const data = new URLSearchParams(fields);
    data.delete("token");
    return { version: data.get("version") + location.search, value: String(data) };
  });
}

editor.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(preview, REST);
});

if ("posted" in editor.dataset) {
  // A reload then fetches the page and restores the newest text, and does not send the old again.
  history.replaceState(null, "", location.href);
  editor.querySelector("[aria-invalid=true]")?.focus();
}

const draft = new Draft(location.pathname, editor.elements.version.value + location.search);
await inherit(draft);
keepForm(editor, draft, { read, write, words: proposalWords });
