// Shows one step of a replay at a time. The step is kept in the address, so it can be linked.

const replay = document.getElementById("replay");
const frames = [...(replay?.querySelectorAll("[data-caption]") ?? [])];
const slider = replay?.querySelector("input[type=range]");
let chosen = false;

function show(step) {
  slider.value = step;
  const current = frames[slider.valueAsNumber - 1];
  for (const frame of frames) frame.hidden = frame !== current;
  const words = [`${slider.value} of ${frames.length}.`, current.dataset.caption];
  for (const remark of replay.querySelectorAll(".remark")) {
    remark.hidden = remark.dataset.event !== slider.value;
    if (!remark.hidden) words.push(remark.dataset.verdict);
  }
  for (const mark of replay.querySelectorAll(".strip a")) {
    if (mark.dataset.event === slider.value) point(mark);
    else mark.removeAttribute("aria-current");
  }
  document.getElementById("caption").textContent = words.join(" ");
}

function point(mark) {
  mark.setAttribute("aria-current", "step");
  const strip = mark.parentElement;
  const left = mark.offsetLeft - strip.scrollLeft;
  if (left < 0 || left + mark.offsetWidth > strip.clientWidth) {
    strip.scrollLeft = mark.offsetLeft - (strip.clientWidth - mark.offsetWidth) / 2;
  }
}

// Whoever steps is watching the board. Whoever picks a mark wants its reason.
function go(step, { reasonFirst = false } = {}) {
  chosen = true;
  replay.classList.toggle("reason-first", reasonFirst);
  show(step);
  history.replaceState(null, "", `#${slider.value}`);
}

// The review may arrive after the page. By then the reader may have gone elsewhere.
function begin() {
  const deciding = replay.querySelector(".strip")?.getAttribute("data-opening");
  if (deciding && !chosen) go(deciding, { reasonFirst: true });
  else show(slider.value);
}

// Other fragments, such as the skip link's, are places on the page.
function follow() {
  const step = Number(location.hash.slice(1));
  if (step) go(step, { reasonFirst: true });
}

if (replay) {
  slider.addEventListener("input", () => go(slider.value));
  for (const button of replay.querySelectorAll("[data-step]")) {
    button.addEventListener("click", () => go(slider.valueAsNumber + Number(button.dataset.step)));
  }
  document.addEventListener("keydown", ({ key, target }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !target.matches("input")) go(slider.valueAsNumber + by);
  });
  addEventListener("hashchange", follow);
  document.addEventListener("htmx:afterSettle", begin);
  replay.addEventListener("click", ({ target }) => {
    // The mark of the present step leaves the address as it is.
    if (target.closest("[aria-current=step]")) follow();
  });
  follow();
  begin();
}
