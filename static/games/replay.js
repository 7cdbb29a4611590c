// Shows one step of a replay at a time. The step is kept in the address, so it can be linked.

const replay = document.getElementById("replay");
const frames = [...(replay?.querySelectorAll("[data-caption]") ?? [])];
const slider = replay?.querySelector("input[type=range]");

function go(step) {
  slider.value = step;
  const current = frames[slider.valueAsNumber - 1];
  for (const frame of frames) frame.hidden = frame !== current;
  const words = [`${slider.value} of ${frames.length}.`, current.dataset.caption];
  for (const remark of replay.querySelectorAll(".remark")) {
    remark.hidden = remark.dataset.event !== slider.value;
    if (!remark.hidden) words.push(remark.dataset.verdict);
  }
  for (const mark of replay.querySelectorAll(".strip a")) {
    if (mark.dataset.event === slider.value) mark.setAttribute("aria-current", "step");
    else mark.removeAttribute("aria-current");
  }
  document.getElementById("caption").textContent = words.join(" ");
  history.replaceState(null, "", `#${slider.value}`);
}

// Other fragments, such as the skip link's, are places on the page.
const follow = () => go(Number(location.hash.slice(1)) || slider.value);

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
  document.addEventListener("htmx:afterSettle", () => go(slider.value));
  follow();
}
