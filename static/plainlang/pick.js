// Keeps each form of picks read back in words, and remembers it so that a reload loses nothing.

import { fieldsOf } from "../games/requests.js";
import { inTab } from "../games/storage.js";
import { readBack } from "./pick-words.js";

const forms = () => document.querySelectorAll("form[data-picks]");
const keyOf = (form) => `picks ${location.pathname} ${form.id}`;
const choices = (form) => form.querySelectorAll("select, input:not([type=hidden])");
const restored = new WeakSet();

function restore(form) {
  restored.add(form);
  const saved = inTab.read(keyOf(form));
  if (!saved) return;
  const values = new URLSearchParams(saved);
  for (const field of choices(form)) {
    if (field.matches("select")) field.value = values.get(field.name) ?? "";
    else field.checked = values.getAll(field.name).includes(field.value);
  }
  form.closest("details")?.setAttribute("open", "");
}

function showAll() {
  for (const form of forms()) {
    if (!restored.has(form)) restore(form);
    readBack(form);
  }
}

document.addEventListener("change", ({ target: { form } }) => {
  if (!form?.dataset.picks) return;
  readBack(form);
  inTab.write(keyOf(form), String(fieldsOf(form)));
});

document.addEventListener("reset", ({ target: form }) => {
  if (!form.dataset.picks) return;
  inTab.remove(keyOf(form));
  setTimeout(showAll);
});

// On a phone the button can be screens below the prompt, which says what came of it.
document.addEventListener("htmx:beforeSwap", ({ detail: { target, xhr } }) => {
  if (target.id === "live" && xhr.status === 200) scrollTo({ top: 0 });
});

document.addEventListener("room:shown", showAll);
showAll();
