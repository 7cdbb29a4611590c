// <proof-editor>: Lemmon's four columns over a textarea that always holds the whole proof.
// Only the server reads proofs, so text stays text until it has been sent back in columns.

import { make, say } from "../games/dom.js";
import { DraftNotice } from "../games/draft-notice.js";
import { ProofDraft, post } from "./editor-draft.js";
import { Grid } from "./editor-grid.js";
import { Keypad } from "./editor-keypad.js";
import { blankLine, isBlank, splice, write } from "./editor-lines.js";

const WHOLE_LINES = /\S\s*[\r\n]\s*\S|\(\s*\d+\s*\)/;

export class ProofEditor extends HTMLElement {
  /** The columns of the present text, or null if they are not known. */
  lines = null;
  #plain = false;
  #review = null;
  #cell = null;
  #undo = null;
  #warned = null;
  #handing = false;
  #listening;

  connectedCallback() {
    this.#listening = new AbortController();
    const { signal } = this.#listening;
    const on = (target, type, handle) => target.addEventListener(type, handle, { signal });
    this.keypad = new Keypad(this.#part("keypad"), this, signal);
    on(this, "input", (event) => this.#typed(event.target));
    on(this, "beforeinput", (event) => this.#entering(event));
    on(this, "paste", (event) => this.#pasting(event, event.clipboardData.getData("text")));
    on(this, "click", (event) => this.#act(event.target.closest("[data-action]")));
    on(this, "focusin", (event) => this.#focused(event.target));
    on(document, "htmx:confirm", (event) => this.#submitting(event));
    on(document, "visibilitychange", () => (document.hidden ? this.draft.leave() : this.#resume()));
    on(window, "pagehide", () => this.draft.leave());
    on(window, "online", () => this.draft.settle());
    if (!this.draft) this.#start();
  }

  disconnectedCallback() {
    this.#listening.abort();
    this.draft.leave();
  }

  get text() {
    return this.textarea.value;
  }

  get url() {
    return this.dataset.reviewUrl;
  }

  get field() {
    if (!this.textarea.hidden) return this.textarea;
    return this.#cell?.isConnected ? this.#cell : this.grid.cell(this.lines.length - 1, "formula");
  }

  showSaved(saved) {
    const label = this.#part("saved");
    say(label, saved ? label.dataset.yes : label.dataset.no);
  }

  showReview(review) {
    this.#review = review;
    if (!this.lines && review.columns) this.#setLines(splice([], 0, 0, review.columns));
    if (this.lines && !this.#plain) {
      review.lines.forEach(({ assumptions }, index) => {
        if (assumptions !== null && this.lines[index]) this.lines[index].assumptions = assumptions;
      });
      if (this.#fills || this.#misnumbered) this.textarea.value = write(this.lines);
    }
    this.#draw();
    this.grid.mark(review.lines);
    const remarks = review.lines.map((line, index) => line.message && `Line ${index + 1}: ${line.message}`);
    this.#part("remarks").replaceChildren(...remarks.filter(Boolean).map((remark) => make("li", {}, remark)));
    const here = this.textarea.hidden && remarks[this.grid.indexOf(this.field)];
    say(this.#part("spoken"), here || remarks.find(Boolean) || "");
    say(this.#part("verdict"), review.verdict);
    for (const part of this.querySelectorAll("[data-needs]")) {
      part.hidden = !review.rules.includes(part.dataset.needs);
    }
    this.keypad.reveal();
    this.dispatchEvent(new Event("proof-change", { bubbles: true }));
  }

  get #fills() {
    return this.hasAttribute("data-fills");
  }

  get #misnumbered() {
    return this.#review.columns?.some(({ number }, index) => number !== index + 1);
  }

  #part(name) {
    return this.querySelector(`.proof-${name}`);
  }

  #start() {
    this.textarea = this.querySelector("#proof-text");
    this.grid = new Grid(this.#part("lines"), this.querySelector("template"));
    this.draft = new ProofDraft(this, this.dataset.draftKey, this.hasAttribute("data-alone"));
    const columns = JSON.parse(this.dataset.columns);
    if (columns) this.#setLines(splice([], 0, 0, columns));
    if (this.draft.kept) this.#bringBack();
    this.#draw();
    this.showSaved(!this.draft.unsaved);
    this.draft.settle();
  }

  #bringBack() {
    const show = (value = { text: this.draft.served, lines: null }) => this.#restore(structuredClone(value));
    const typed = this.draft.resume();
    if (typed) show(typed);
    const notice = new DraftNotice(this.draft.kept, { show, words: ({ text }) => text });
    this.prepend(notice.element);
    notice.draw();
  }

  async #resume() {
    const text = await this.draft.newer();
    if (text !== null) this.#restore({ text, lines: null });
    this.draft.settle();
  }

  #setLines(lines) {
    this.lines = lines.length ? lines : [blankLine()];
  }

  #draw() {
    const plain = this.#plain || !this.lines;
    const typing = document.activeElement === this.textarea;
    this.textarea.hidden = this.#part("remarks").hidden = !plain;
    this.#part("columns").hidden = plain;
    this.querySelector("[data-action=columns]").ariaPressed = String(!plain);
    this.querySelector("[data-action=plain]").ariaPressed = String(plain);
    if (plain) return this.keypad.follow();
    this.grid.draw(this.lines, this.#fills);
    if (typing) this.field.focus();
  }

  #changed() {
    this.#offer(null, "");
    say(this.#part("warning"), "");
    say(this.#part("verdict"), "");
    this.#draw();
    this.draft.changed();
    this.dispatchEvent(new Event("proof-change", { bubbles: true }));
  }

  #restore({ text, lines }) {
    this.textarea.value = text;
    this.lines = lines;
    this.#changed();
  }

  #offer(earlier, label) {
    this.#undo = earlier;
    Object.assign(this.#part("undo"), { hidden: !earlier, textContent: label });
  }

  #typed(field) {
    if (field === this.textarea) {
      this.#plain = true;
      this.lines = null;
    } else {
      this.lines[this.grid.indexOf(field)][field.dataset.column] = field.value.replace(/\s*\n\s*/g, " ");
      this.textarea.value = write(this.lines);
    }
    this.#changed();
  }

  #focused(field) {
    if (!field.dataset.column) return;
    this.#cell = field.readOnly ? this.grid.cell(this.grid.indexOf(field), "formula") : field;
    this.keypad.follow(this.#cell.dataset.column, this.grid.indexOf(field));
    this.keypad.reveal();
  }

  #splice(index, count, added, focus) {
    this.#setLines(splice(this.lines, index, count, added));
    this.textarea.value = write(this.lines);
    this.#changed();
    this.grid.mark([]);
    this.grid.openMenu(null);
    this.grid.cell(Math.min(focus, this.lines.length - 1), "formula").focus();
    this.draft.refresh();
  }

  #lineAt(index) {
    if (this.lines[index] && isBlank(this.lines[index])) this.grid.cell(index, "formula").focus();
    else this.#splice(index, 0, [blankLine()], index);
  }

  // Phone keyboards send no reliable keydown for Enter, and no paste event from their clipboards.
  #entering(event) {
    const { column } = event.target.dataset;
    if (!column) return;
    if (event.inputType !== "insertLineBreak") return this.#pasting(event, event.data ?? "");
    event.preventDefault();
    const index = this.grid.indexOf(event.target);
    if (column === "assumptions") this.grid.cell(index, "formula").focus();
    else if (column === "formula" && !this.lines[index].justification) {
      this.grid.cell(index, "justification").focus();
    } else this.#lineAt(index + 1);
  }

  async #pasting(event, text) {
    if (!event.target.dataset.column || !WHOLE_LINES.test(text)) return;
    event.preventDefault();
    const index = this.grid.indexOf(event.target);
    this.pasted = post(this.dataset.splitUrl, text).catch(() => ({}));
    const { columns } = await this.pasted;
    if (!columns || !this.lines?.[index]) {
      return this.#restore({ text: `${this.text}\n${text}`.trim(), lines: null });
    }
    if (isBlank(this.lines[index])) this.#splice(index, 1, columns, index + columns.length - 1);
    else this.#splice(index + 1, 0, columns, index + columns.length);
  }

  #act(button) {
    if (!button) return;
    const index = this.grid.indexOf(button);
    switch (button.dataset.action) {
      case "menu":
        return this.grid.openMenu(button.ariaExpanded === "true" ? null : index);
      case "above":
        return this.#splice(index, 0, [blankLine()], index);
      case "below":
        return this.#splice(index + 1, 0, [blankLine()], index + 1);
      case "add":
        return this.#lineAt(this.lines.length - Number(isBlank(this.lines.at(-1))));
      case "delete": {
        const before = structuredClone({ text: this.text, lines: this.lines });
        this.#splice(index, 1, [], index);
        return this.#offer(before, `Bring back line ${index + 1}`);
      }
      case "undo":
        this.#restore(this.#undo);
        return this.field.focus();
      case "plain":
      case "columns":
        this.#plain = button.dataset.action === "plain";
        this.#draw();
        return this.draft.refresh();
    }
  }

  async #submitting(event) {
    const { elt, issueRequest } = event.detail;
    const handIn = elt.closest("[data-hand-in]");
    if (!handIn && !elt.contains(this) && !elt.closest("[hx-include*='#proof-text']")) return;
    event.preventDefault();
    if (this.#handing) return;
    this.#handing = true;
    await this.pasted;
    const reviewed = await this.draft.settle();
    this.#handing = false;
    const fault = reviewed ? this.#review.warning : "The proof could not be checked for slips.";
    if (handIn && fault && this.#warned !== fault + this.text) {
      this.#warned = fault + this.text;
      say(this.#part("warning"), `${fault} Mend it, or tap again to hand it in as it is.`);
      return this.#part("warning").scrollIntoView({ block: "nearest" });
    }
    // Plain text is left alone while it is being typed, so its annotations go in only now.
    if (reviewed && this.#fills && this.#review.annotated !== this.text && !this.textarea.hidden) {
      this.#restore({ text: this.#review.annotated, lines: null });
    }
    if (handIn) this.draft.handIn();
    issueRequest(false);
  }
}

customElements.define("proof-editor", ProofEditor);
