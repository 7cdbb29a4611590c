// A game's options, in a lobby or an hour's plan. A choice with `data-preset` fills in its values,
// and is ticked while the form holds them. A control with `data-needs` is offered only while
// each field named there has one of the values listed. Both are JSON, by the fields' names.

const controls = (form, name) => [...form.elements].filter((control) => control.name === name);
const isTicked = (control) => ["checkbox", "radio"].includes(control.type);
const ticks = (value, control) => value === true || [value].flat().map(String).includes(control.value);

/** Each control that a preset sets, with its value. */
const settings = (preset) =>
  Object.entries(JSON.parse(preset.dataset.preset)).flatMap(([name, value]) =>
    controls(preset.form, name).map((control) => ({ control, value })),
  );

const holds = ({ control, value }) =>
  control.disabled || (isTicked(control) ? control.checked === ticks(value, control) : control.value === String(value));

function refresh() {
  for (const control of document.querySelectorAll("input[data-needs]")) {
    const needs = Object.entries(JSON.parse(control.dataset.needs));
    control.disabled = !needs.every(([name, values]) => values.includes(controls(control.form, name)[0].value));
    control.closest("div").hidden = control.disabled;
    const field = control.closest(".field");
    field.toggleAttribute("hidden", !field.querySelector("input:enabled"));
  }
  for (const preset of document.querySelectorAll("[data-preset]")) preset.checked = settings(preset).every(holds);
}

function changed({ target }) {
  for (const { control, value } of target.dataset.preset ? settings(target) : []) {
    if (isTicked(control)) control.checked = ticks(value, control);
    else control.value = String(value);
  }
  refresh();
}

// Captured, so that the form is up to date before the lobby sends it.
document.addEventListener("change", changed, true);
document.addEventListener("htmx:afterSwap", refresh);
refresh();
