// The dock under a mat: one of its sheets is out at a time, and More opens what it has no room for.

const live = document.getElementById("live");
const openSheets = () => [...live.querySelectorAll(".dock > details[open]")];

function putAwayOthers(event) {
  const path = event.composedPath();
  if (event.target.closest?.("dialog, .notice-bar, [data-opens]")) return;
  for (const sheet of openSheets()) if (!path.includes(sheet)) sheet.open = false;
}

function bringOut(fold) {
  for (const sheet of openSheets()) sheet.open = false;
  fold.open = true;
  fold.querySelector("summary").focus();
  if (!fold.closest(".dock")) fold.scrollIntoView({ block: "start" });
}

document.addEventListener("click", (event) => {
  const opener = event.target.closest("[data-opens]");
  if (opener) bringOut(document.getElementById(opener.dataset.opens));
  else putAwayOthers(event);
});
// By a pointer the focus comes before the click, and the dock must not shift between the two.
document.addEventListener("keyup", (event) => event.key === "Tab" && putAwayOthers(event));

document.addEventListener("keydown", ({ key, target }) => {
  const [sheet] = openSheets();
  if (key !== "Escape" || !sheet || target.closest("dialog")) return;
  sheet.querySelector("summary").focus();
  sheet.open = false;
});

// A spare fold vanishes as it shuts, and would take the focus with it.
function keepFocus({ target: fold }) {
  if (fold.open || fold.offsetParent || !fold.matches(".spare, #glossary")) return;
  const focused = document.activeElement;
  if (focused === document.body || fold.contains(focused)) document.querySelector("#more > summary")?.focus();
}
document.addEventListener("toggle", keepFocus, true);

const wide = matchMedia("(min-width: 56rem)");
const spread = new WeakSet();
let phase = live.dataset.phase;

function arrange() {
  if (phase !== live.dataset.phase) document.getElementById("more")?.removeAttribute("open");
  phase = live.dataset.phase;
  for (const panel of wide.matches ? live.querySelectorAll("details[data-beside]") : []) {
    if (!spread.has(panel)) panel.open = true;
    spread.add(panel);
  }
}

document.addEventListener("room:shown", arrange);
// A panel may fetch its content on opening, and htmx listens for that only once the page is ready.
document.addEventListener("DOMContentLoaded", () => setTimeout(arrange));
