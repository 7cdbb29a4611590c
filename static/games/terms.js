// Links each term of the page's glossary where it appears, and shows its meaning on the spot.
// This is done here, so that no board costs the server more to render or to push.

import { make } from "./dom.js";

const PROSE = "p, small, dd, td, .tag";
// Controls, notices, people's own words, and whatever would be read out again if it changed.
const LEFT_ALONE = `#level-advice, a, button, label, summary, h1, h2, h3, bdi, code, .mono, .words, .lettered,
  .banner, #glossary, [data-keep], [aria-live], [role=status], [role=alert]`;
// A term is linked once in each of these.
const PASSAGE = "section, details, form, .prompt, main";

const main = document.querySelector("main");
const entries = new Map(
  [...document.querySelectorAll("#glossary [data-forms]")].flatMap((entry) =>
    entry.dataset.forms.split("|").map((form) => [form.toLowerCase(), entry]),
  ),
);
const longestFirst = [...entries.keys()].sort((one, other) => other.length - one.length);
const pattern = new RegExp(`\\b(?:${longestFirst.join("|")})\\b`, "gi");

function linkFirstTerm(text) {
  const parent = text.parentElement;
  for (const { 0: word, index } of text.data.matchAll(pattern)) {
    const href = `#${entries.get(word.toLowerCase()).id}`;
    const passage = parent.closest(PASSAGE);
    const linked = [...passage.querySelectorAll(`.term-of-art[href="${href}"]`)];
    if (linked.some((link) => link.closest(PASSAGE) === passage)) continue;
    // There a link would become an item of its own, and break the sentence.
    if (/flex|grid/.test(getComputedStyle(parent).display)) return;
    const term = text.splitText(index);
    term.splitText(word.length);
    term.replaceWith(make("a", { className: "term-of-art", href, textContent: word, ariaHasPopup: "dialog" }));
    return;
  }
}

function linkTerms() {
  const walker = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const parent = walker.currentNode.parentElement;
    if (parent.closest(PROSE) && !parent.closest(LEFT_ALONE)) linkFirstTerm(walker.currentNode);
  }
  watcher.takeRecords();
}

function explain(entry) {
  const [word, meaning] = [...entry.children].map((part) => part.textContent);
  const dialog = make("dialog", { className: "card meaning", ariaLabel: word, onclose: () => dialog.remove() });
  dialog.append(make("h2", {}, word), make("p", {}, meaning), make("button", {}, "Close"));
  dialog.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
}

main.addEventListener("click", (event) => {
  const link = event.target.closest(".term-of-art");
  if (!link) return;
  event.preventDefault();
  explain(document.querySelector(link.hash));
});

// A clock's tick, or a line of the editor, brings no new term.
const matters = ({ target }) => !(target.closest ? target : target.parentElement)?.closest("[data-keep], [role=timer]");
const watcher = new MutationObserver((changes) => changes.some(matters) && linkTerms());
watcher.observe(main, { childList: true, characterData: true, subtree: true });
linkTerms();
