// Reads a half-made play, question or solution back in words. The form itself holds the choices.

import { make } from "../games/dom.js";

const picked = (form, name) => [...form.querySelectorAll(`input[name="${name}"]:checked`)];
const line = (text) => make("p", {}, text);

function lettered(input) {
  const denial = input.value.startsWith("N") ? [make("strong", {}, "IT IS NOT SO THAT"), " "] : [];
  const words = make("span", {}, ...denial, input.closest("[data-text]").dataset.text);
  return make("span", { className: "lettered" }, make("b", {}, input.value), words);
}

function play(form) {
  const [[letter], [place]] = [picked(form, "letter"), picked(form, "place")];
  const bonus = form.elements.bonus;
  for (const option of bonus?.options ?? []) option.disabled = option.value === letter?.value;
  if (letter && bonus?.value === letter.value) bonus.value = "";
  if (!letter) return { words: ["Tap a sentence."], ready: false };
  if (!place) return { words: [`Where does ${letter.value} go?`], ready: false };
  const extra = bonus?.value ? ` Also forbid ${bonus.value}.` : "";
  return { words: [place.dataset.means.replace("_", letter.value) + extra], ready: true };
}

function side(form, name, noun) {
  const inputs = picked(form, name);
  form.querySelector(`[data-tally=${name}]`).textContent = inputs.map((each) => each.value).join(" ") || "none yet";
  if (!inputs.length) return [line(`Under ${noun}s, tap at least one sentence.`)];
  const exact = form.elements[`${name}_scope`].value === "exactly";
  const asking = exact ? `Are these exactly the norm's ${name}?` : `Is each of these among the norm's ${name}?`;
  return [line(asking), ...inputs.map(lettered)];
}

function question(form) {
  const ready = ["conditions", "results"].every((name) => picked(form, name).length);
  const words = [...side(form, "conditions", "Condition"), ...side(form, "results", "Result")];
  if (ready) words.push(line("And do those conditions, taken together, lead to all those results?"));
  return { words, ready };
}

function solution(form) {
  const inputs = picked(form, "conditions");
  if (!inputs.length) return { words: [line("Tap the conditions that lead to every goal.")], ready: false };
  const goals = [...form.querySelector("[data-goals]").cloneNode(true).children];
  const words = [line("If all of these hold:"), ...inputs.map(lettered), line("then the norm gives:"), ...goals];
  if (!form.elements.place) return { words, ready: true };
  const move = play(form);
  words.push(make("p", {}, make("strong", {}, "OK move: "), ...move.words));
  return { words, ready: move.ready };
}

const READERS = { play, question, solution };

export function readBack(form) {
  const { words, ready } = READERS[form.dataset.picks](form);
  const output = form.querySelector("output");
  const fresh = make("span", {}, ...words);
  // An output is a live region: the same words are not said twice.
  if (output.textContent !== fresh.textContent) output.replaceChildren(...fresh.childNodes);
  form.querySelector("[data-send]").disabled = !ready;
}
