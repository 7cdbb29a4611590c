// The page for checking any proof. Its address holds the proof, the book and the options, after the "#".

import { fieldsOf } from "../games/requests.js";

const options = document.getElementById("proof-options");
const template = document.querySelector("#proof-template");
const holder = document.querySelector("#proof-holder");
const sequent = document.querySelector("#sequent");
const link = document.querySelector("#proof-link");

function configure(editor) {
  // A game says for itself which rules it has.
  const { derived, game } = options.elements;
  if (derived) derived.disabled = Boolean(game.value);
  const chosen = fieldsOf(options);
  editor.dataset.reviewUrl = `${editor.dataset.reviewUrl.split("?")[0]}?${chosen}`;
  editor.toggleAttribute("data-fills", chosen.get("annotations") === "filled");
}

function address() {
  const state = fieldsOf(options);
  if (sequent.value) state.set("sequent", sequent.value);
  state.set("proof", holder.querySelector("#proof-text").value);
  return `${location.origin}${location.pathname}#${state}`;
}

function open() {
  const state = new URLSearchParams(location.hash.slice(1));
  // Other fragments, such as the skip link's, are places on the page.
  if (holder.firstElementChild && location.hash && !state.has("proof")) return;
  // An address that names no book is older than the choice of one.
  const textbook = state.get("textbook") ?? options.dataset.firstBook;
  const asked = new URLSearchParams({ textbook });
  if (state.has("proof") && textbook !== options.elements.textbook.value && location.search !== `?${asked}`) {
    return location.replace(`?${asked}${location.hash}`);
  }
  options.reset();
  for (const select of options.querySelectorAll("select")) {
    select.value = state.get(select.name);
    if (select.selectedIndex < 0) select.selectedIndex = 0;
  }
  sequent.value = state.get("sequent") ?? "";
  for (const box of options.querySelectorAll("[type=checkbox]")) box.checked = state.has(box.name);
  const editor = template.content.querySelector("proof-editor").cloneNode(true);
  const area = editor.querySelector("#proof-text");
  area.value = state.get("proof") ?? "";
  area.defaultValue = area.value;
  if (state.get("proof")) editor.dataset.columns = "null";
  configure(editor);
  holder.replaceChildren(editor);
  link.value = address();
}

let pause;
function keep() {
  link.value = address();
  // Browsers refuse an address that changes with every key.
  clearTimeout(pause);
  const from = location.href;
  pause = setTimeout(() => location.href === from && history.replaceState(null, "", new URL(link.value).hash), 300);
}
holder.addEventListener("proof-change", keep);
sequent.addEventListener("input", keep);
holder.addEventListener("proof-sequent", ({ detail }) => {
  sequent.value = detail;
  keep();
});
options.addEventListener("change", () => {
  const editor = holder.querySelector("proof-editor");
  configure(editor);
  link.value = address();
  editor.draft.refresh();
});
addEventListener("hashchange", open);
open();
