// Brings the referee's word on a puzzle into view.

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id !== "outcome") return;
  target.focus({ preventScroll: true });
  target.scrollIntoView({ block: "start" });
});
