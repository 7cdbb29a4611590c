// Shows only the options of the game that is chosen.

import "./game-options.js";

const form = document.getElementById("plan");

function showChosen() {
  for (const options of form.querySelectorAll("[data-game]")) {
    options.hidden = options.dataset.game !== form.elements.game.value;
  }
}

form.addEventListener("change", showChosen);
showChosen();
form.querySelector("section:not([hidden]) [aria-invalid=true]")?.focus();
