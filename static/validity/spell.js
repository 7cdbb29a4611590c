// Tapping squares into a row. It goes to the referee as soon as it is full.

const form = document.querySelector("form#spelling");
const slots = [...form.querySelectorAll(".slot")];
let laid = [];

function draw() {
  for (const [at, slot] of slots.entries()) {
    if (!laid[at]) slot.replaceChildren();
    else if (!slot.firstChild) slot.append(laid[at].firstElementChild.cloneNode(true));
  }
  // Under a full row they all come back, ready for another try.
  const taken = laid.length < slots.length ? laid : [];
  for (const button of form.querySelectorAll(".tray button")) button.setAttribute("aria-pressed", String(taken.includes(button)));
  form.querySelector("input").value = laid.map((button) => button.value).join(" ");
}

function keep(count) {
  laid = laid.slice(0, count);
  document.getElementById("outcome").replaceChildren();
  draw();
}

form.addEventListener("click", ({ target }) => {
  if (form.querySelector(":disabled") || form.classList.contains("htmx-request")) return;
  const button = target.closest("button");
  const slot = target.closest(".slot");
  if (slot) return keep(slots.indexOf(slot));
  if (button?.id === "take-back") return keep(-1);
  if (!button) return;
  // A full row that is still here was wrong, so a tap begins another.
  if (laid.length === slots.length) keep(0);
  if (laid.includes(button)) return keep(laid.indexOf(button));
  laid.push(button);
  draw();
  if (laid.length === slots.length) form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
});
