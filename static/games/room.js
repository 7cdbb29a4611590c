// Keeps a room's live region at the newest version that has arrived, by socket or by response.

import "./dock.js";
import { parsePage } from "./dom.js";
import { morph } from "./morph.js";
import { listen } from "./socket.js";
import { onClock } from "./time-left.js";
import { watchPieces } from "./travel.js";
import "./turn-alerts.js";

const live = document.getElementById("live");
const title = document.title;
let deadline;

function startAfresh(form) {
  form.reset();
  form.closest("details.action:not(#more)")?.removeAttribute("open");
}

// A form is emptied by the first board to follow its action, and never by a late response, since
// the next action may be half made by then. A response knows its `sent` form. A push has only
// `data-spent`, the ids of the forms that this seat has used, which give way to new ones.
function show(html, sent) {
  const fresh = parsePage(html).getElementById("live");
  if (Number(fresh.dataset.version) <= Number(live.dataset.version)) return;
  const oldPhase = live.dataset.phase;
  const hadFocus = live.contains(document.activeElement);
  const travel = watchPieces(live);
  const spent = fresh.dataset.spent?.split(" ").map((id) => document.getElementById(id)) ?? [];
  for (const form of new Set([sent, ...spent])) if (form) startAfresh(form);
  morph(live, fresh);
  if (oldPhase !== live.dataset.phase) scrollTo({ top: 0 });
  // The control that had the focus is gone: a keyboard starts again from what to do now.
  if (hadFocus && document.activeElement === document.body) {
    document.getElementById("prompt")?.focus({ preventScroll: true });
  }
  settle();
  travel();
}

function settle() {
  document.title = ("myTurn" in live.dataset ? "● Your turn · " : "") + title;
  deadline = Date.now() + 1000 * Number(document.getElementById("clock")?.dataset.seconds);
  countDown();
  live.dispatchEvent(new Event("room:shown", { bubbles: true }));
}

function countDown() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.round((deadline - Date.now()) / 1000);
  clock.textContent = onClock(left);
  clock.classList.toggle("short-of-time", left <= 10);
}

live.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.verb === "post") detail.parameters.token = document.getElementById("token").value;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target !== live || detail.xhr.status !== 200) return;
  detail.shouldSwap = false;
  const { elt } = detail.requestConfig;
  // Another button in a form, such as Pass, has not used what the form holds.
  show(detail.serverResponse, elt.matches("form") ? elt : null);
});

// An iPhone's keyboard slides the screen down the page, and would leave the pinned clock behind.
for (const type of ["resize", "scroll"]) {
  visualViewport.addEventListener(type, () => {
    document.documentElement.style.setProperty("--panned", `${Math.max(0, visualViewport.offsetTop)}px`);
  });
}

listen(live.dataset.socket, show);
setInterval(countDown, 500);
settle();
