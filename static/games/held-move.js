// Takes a keyboard or a screen reader to the coach's warning, once for each move that it holds.

let shown = "";

function follow() {
  const warning = document.querySelector("section.held-move");
  if (warning instanceof HTMLElement && warning.id !== shown) warning.focus({ preventScroll: true });
  shown = warning?.id ?? "";
}

document.addEventListener("room:shown", follow);
follow();
