// Takes a student from a finished table to their next, after a countdown that they can stop.

import "./time-left.js";

// The instructor can stop that table too, so each countdown belongs to one address.
let countdown = { to: "", ends: 0, stopped: false, gone: false };

function countDown() {
  const line = document.getElementById("countdown");
  if (!line) return;
  const next = document.getElementById("next-table");
  if (countdown.to !== next.href) countdown = { to: next.href, ends: Date.now() + 1000 * Number(line.dataset.seconds), stopped: false, gone: false };
  document.getElementById("stay").hidden = countdown.stopped;
  const left = Math.ceil((countdown.ends - Date.now()) / 1000);
  line.textContent = countdown.stopped ? "Go when you are ready." : `Going there in ${Math.max(0, left)} s.`;
  // Opening a table starts its clock, so a page that nobody is looking at waits.
  if (countdown.stopped || countdown.gone || left > 0 || document.hidden) return;
  countdown.gone = true;
  location.replace(next.href);
}

document.addEventListener("click", ({ target }) => {
  if (target.id !== "stay") return;
  countdown.stopped = true;
  countDown();
  document.getElementById("next-table").focus();
});

document.addEventListener("room:shown", countDown);
setInterval(countDown, 250);
