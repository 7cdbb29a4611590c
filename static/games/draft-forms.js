// Keeps what is typed into each `form[data-draft]`. The attribute names the object, or is empty for
// the page's address, and `data-draft-version` names the version that the form shows.
// Where a form is gone for good, `[data-draft-left]` shows what was left in it.

import { make } from "./dom.js";
import { DraftNotice } from "./draft-notice.js";
import { Draft, discard, same, sentBack } from "./drafts.js";

const UNKEPT = ["hidden", "password", "file", "submit", "button"];
const ticks = (field) => field.type === "checkbox" || field.type === "radio";
const controls = (form) =>
  [...form.querySelectorAll("input[name], textarea[name], select[name]")].filter(({ type }) => !UNKEPT.includes(type));

/**
 * An ordinary form's value: each field's name, what it holds, and whether that is prose.
 * @returns {{read(form): any, write(value): any, words(value): string}}
 */
const plain = (form) => ({
  read: (from = form) =>
    controls(from).flatMap((field) => {
      if (field.options) return [...field.selectedOptions].map(({ value }) => [field.name, value, false]);
      return ticks(field) && !field.checked ? [] : [[field.name, field.value, !ticks(field)]];
    }),
  write(fields) {
    for (const field of controls(form)) {
      const values = fields.filter(([name]) => name === field.name).map(([, value]) => value);
      if (ticks(field)) field.checked = values.includes(field.value);
      else if (field.options) for (const option of field.options) option.selected = values.includes(option.value);
      else if (values.length) [field.value] = values;
      for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  },
  words: (fields) => fields.flatMap(([, value, prose]) => (prose && value ? [value] : [])).join("\n\n"),
});

// A browser may have put earlier typing back by itself.
function pristine(form) {
  const copy = form.cloneNode(true);
  copy.reset();
  return copy;
}

/**
 * `read(form)` gives the form's value, `write(value)` puts one back, and `words(value)` is its text.
 * Returns what to call after a change that fires no input event.
 */
export function keepForm(form, draft, { read, write, words } = plain(form)) {
  const served = read(pristine(form));
  // A form that the server has sent back holds what was typed, and none of that is saved.
  const unsaved = sentBack === draft.object;
  const id = make("input", { type: "hidden", name: "draft" });
  const notice = new DraftNotice(draft, { words, show });
  let writing = false;

  async function show(value = served) {
    writing = true;
    try {
      await write(value);
      form.closest("details")?.setAttribute("open", "");
      writing = false;
      changed();
    } catch {
      writing = false;
      draft.setAside();
      notice.warn("Your unsaved work could not be put back just now. It is still kept.");
    }
  }

  function changed() {
    if (writing) return;
    const value = read(form);
    if (!unsaved && same(value, served)) draft.drop();
    else if (!draft.keep(value)) notice.warn("This browser cannot keep a copy of what you type. Save it often.");
  }

  function send({ submitter }) {
    changed();
    const [button, earlier] = [submitter?.value ?? "", draft.record?.sent];
    const note = ({ formData }) => {
      // Sent again just as it was, it is a repeat: the first answer may have been lost on its way.
      if (earlier?.button === button && earlier.token) formData.set("form_token", earlier.token);
      draft.send({ button, token: formData.get("form_token") });
    };
    form.addEventListener("formdata", note, { once: true });
    id.value = draft.record?.id ?? "";
    form.append(id);
  }

  // Or the browser would keep a copy too, and give it to whoever goes Back.
  form.setAttribute("autocomplete", "off");
  // In a live region, only what is inside `data-keep` outlasts an update.
  form["keep" in form.dataset ? "prepend" : "before"](notice.element);
  form.addEventListener("input", changed);
  form.addEventListener("change", changed);
  form.addEventListener("submit", send);

  if (unsaved) draft.version = draft.own?.version ?? draft.version;
  else draft.others.filter(({ value }) => same(value, served)).forEach(discard);
  const kept = unsaved && !draft.own ? null : draft.resume();
  if (kept && !(unsaved && kept.sent)) {
    if (unsaved) notice.draw();
    else notice.restored();
    show(kept.value);
  } else {
    notice.draw();
    changed();
    // The server has answered, so the next sending is no repeat.
    if (unsaved) draft.send(null);
  }
  return changed;
}

/** Show what can no longer be sent, so that it can be copied. */
export function showLeft(place, object, words) {
  const notice = new DraftNotice(new Draft(object), { words });
  place.append(notice.element);
  notice.draw();
  place.hidden = notice.element.hidden;
}

const found = new WeakSet();

function findAll() {
  for (const element of document.querySelectorAll("form[data-draft], [data-draft-left]")) {
    if (found.has(element)) continue;
    found.add(element);
    const { draft, draftVersion, draftLeft } = element.dataset;
    if (draftLeft) showLeft(element, draftLeft, plain().words);
    else keepForm(element, new Draft(draft || location.pathname + location.search, draftVersion));
  }
}

for (const arrival of ["live:shown", "room:shown", "htmx:load"]) document.addEventListener(arrival, findAll);
findAll();
