// Keys for a statement's words and letters. The keypad is one tab stop, crossed with the arrows.

import { button } from "../games/dom.js";

const WORDS = ["IF", "THEN", "AND", "OR", "NOT", "(", ")", "UNLESS", "BUT OTHERWISE", "IF AND ONLY IF"];
const AFTER_COMMA = new Set(["THEN", "BUT OTHERWISE"]);

function insert(area, word) {
  const before = area.value.slice(0, area.selectionStart);
  const after = area.value.slice(area.selectionEnd);
  const comma = AFTER_COMMA.has(word) && /[a-z)]$/.test(before) ? "," : "";
  const left = /(^|[\s(])$/.test(before) || word === ")" ? "" : " ";
  const right = /^\w/.test(after) && word !== "(" ? " " : "";
  area.setRangeText(comma + left + word + right, area.selectionStart, area.selectionEnd, "end");
}

function erase(area) {
  const { selectionStart: start, selectionEnd: end } = area;
  const last = start === end ? area.value.slice(0, start).match(/,?\s*(\w+|\S)?\s*$/)[0] : "";
  area.setRangeText("", start - last.length, end, "end");
}

/** `edit` is given a function that changes the text. */
export function fillKeypad(keypad, area, sentences, edit) {
  const key = (className, word) => button(className, () => edit(() => insert(area, word)), word);
  const keys = [
    ...WORDS.map((word) => key("", word)),
    ...sentences.map(([letter, title]) => Object.assign(key("letter", letter), { title })),
    Object.assign(button("", () => edit(() => erase(area)), "⌫"), { ariaLabel: "Delete the last word" }),
  ];
  const stopAt = (stop) => keys.forEach((each) => (each.tabIndex = each === stop ? 0 : -1));
  stopAt(keys[0]);
  keypad.replaceChildren(...keys);
  // The caret stays in the text, and a phone's keyboard stays as it was.
  keypad.onmousedown = (event) => event.preventDefault();
  keypad.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = keys.at((keys.indexOf(event.target) + step) % keys.length);
    stopAt(next);
    next.focus();
    event.preventDefault();
  };
}
