// Tap a square, tap a place, confirm. The form holds the move; this only shows it in advance.

import { say } from "../games/dom.js";

const checked = (within, name) => within.querySelector(`input[name^=${name}]:checked`);

function preview() {
  const form = document.getElementById("move");
  const confirm = document.getElementById("confirm-move");
  if (!confirm) return;
  const [picked, place] = [checked(form, "square"), checked(form, "place")];
  let laid = picked;
  for (const ways of form.querySelectorAll("[data-ways]")) {
    ways.hidden = ways.dataset.ways !== picked?.value || !place || place.value === "reject";
    if (!ways.hidden) laid = checked(ways, "way");
  }
  const square = laid?.nextElementSibling;
  form.querySelector(".ghost")?.remove();
  let summary = picked ? "Now tap a + mark." : "";
  if (place && picked) summary = "Say what the blank stands for.";
  if (place && square) {
    summary = `Put “${square.ariaLabel}” ${place.ariaLabel.replace("reject, ", "")}?`;
    const ghost = square.cloneNode(true);
    ghost.classList.add("ghost");
    ghost.ariaHidden = "true";
    place.after(ghost);
  }
  say(document.getElementById("move-summary"), summary);
  confirm.disabled = !(place && square);
}

for (const type of ["change", "room:shown"]) document.addEventListener(type, preview);
document.addEventListener("reset", () => setTimeout(preview));
