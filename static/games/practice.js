// Brings the referee's word on a task, or a new hint, into view.

/** Only the path's outcome has a verdict. It is marked on what was tapped, and a right one ends the task. */
function mark(outcome, tapped) {
  const verdict = outcome.querySelector("[data-verdict]")?.getAttribute("data-verdict");
  if (!verdict) return false;
  if (tapped?.matches(".answer-option")) tapped.setAttribute("data-verdict", verdict);
  if (verdict !== "wrong") {
    for (const control of document.querySelectorAll(".answers button, .answers input")) control.setAttribute("disabled", "");
  }
  return true;
}

document.addEventListener("htmx:afterSwap", ({ target, detail }) => {
  if (!["outcome", "hints"].includes(target.id)) return;
  const news = target.id === "hints" ? target.querySelector(".hint:last-child") : target;
  const brief = news !== target || mark(target, detail.requestConfig.triggeringEvent?.submitter);
  news.focus({ preventScroll: true });
  news.scrollIntoView({ block: brief && news.offsetHeight < innerHeight ? "nearest" : "start" });
});

// Hints go on from a draft, so once it changes there may be more.
document.addEventListener("proof-change", () => {
  document.querySelector("#hints [data-last]")?.removeAttribute("data-last");
});

// Enter goes on from a right answer, without a Tab to its button.
document.addEventListener("keydown", ({ key, repeat, target }) => {
  if (key === "Enter" && !repeat && target.id === "outcome") target.querySelector("a.primary")?.click();
});
