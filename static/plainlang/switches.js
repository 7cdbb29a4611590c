// Lights a task's lamp, and its diagram, as its switches are flipped.

import { Asker } from "./statement-server.js";

const asker = new Asker();
const lettersOf = (form, selector) => [...form.querySelectorAll(`[role=switch]${selector}`)].map((each) => each.value).join("");

function light(form) {
  const lamp = form.querySelector("[data-lit-by]");
  if (!lamp) return;
  const lit = lamp.getAttribute("data-lit-by").split(" ").includes(lettersOf(form, ":enabled:checked") || "-");
  lamp.classList.toggle("lit", lit);
  lamp.querySelector("strong").textContent = lit ? "Yes!" : "Not yet";
}

async function wire(form) {
  const wiring = form.querySelector(".wiring[data-url]");
  if (!wiring) return;
  const { url, statement } = wiring.dataset;
  const answer = await asker.ask(url, { statement, true: lettersOf(form, ":checked"), false: lettersOf(form, ":not(:checked)") });
  if (!answer) return;
  // A diagram that could not be renewed must not go on showing the last case.
  wiring.classList.toggle("stale", !answer.diagram);
  if (answer.diagram) wiring.innerHTML = answer.diagram;
}

function show(form) {
  light(form);
  wire(form);
}

document.addEventListener("change", ({ target }) => {
  if (target.matches(".exercise [role=switch]")) show(target.form);
});

const showAll = () => document.querySelectorAll("form.exercise").forEach(show);
document.addEventListener("htmx:afterSettle", showAll);
addEventListener("pageshow", showAll);
