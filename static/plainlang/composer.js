// A form control for a statement. The textarea is what the form sends; the builder writes to it,
// and gets its tree from the server's reading of it.

import { make } from "../games/dom.js";
import { Draft } from "../games/drafts.js";
import { inBrowser } from "../games/storage.js";
import { conditional, hasGap, isBlank, toWords } from "./builder-tree.js";
import { Builder } from "./builder.js";
import { fillKeypad } from "./composer-keypad.js";
import { Asker } from "./statement-server.js";

const PAUSE = 300;
const RETRY = 3000;

export class StatementComposer extends HTMLElement {
  #area;
  #builder;
  #draft;
  #sentences;
  #onReset = () => this.#sent();
  #timer;
  #asker = new Asker();
  #tree = conditional();
  /** The text that the tree stands for. */
  #built = "";
  #history = [];
  #last = "";

  connectedCallback() {
    // A push may attach the element first and fill it afterwards.
    queueMicrotask(() => {
      if (!this.#area) this.#start();
      // This stays on after removal, since a push may take the form away before its reset comes.
      this.#area.form?.addEventListener("reset", this.#onReset);
    });
  }

  get sentences() {
    return this.#sentences ?? JSON.parse(this.dataset.sentences);
  }

  set sentences(sentences) {
    if (JSON.stringify(sentences) === JSON.stringify(this.sentences)) return;
    this.#sentences = { ...sentences };
    if (!this.#area) return;
    this.#fillKeypad();
    this.#refresh();
  }

  get #choices() {
    const given = Object.entries(this.sentences);
    return given.length ? given : [...this.dataset.letters].map((letter) => [letter, ""]);
  }

  get #state() {
    return { text: this.#area.value, tree: this.#tree, built: this.#built };
  }

  #find(selector) {
    return this.querySelector(selector);
  }

  #start() {
    // Set before this class was defined, the property would hide the accessor.
    if (Object.hasOwn(this, "sentences")) {
      this.#sentences = this.sentences;
      delete this.sentences;
    }
    this.#area = this.#find("textarea");
    this.#builder = new Builder(this.#find(".builder"), (tree) => {
      const text = isBlank(tree) ? "" : toWords(tree);
      this.#edit(() => this.#restore({ text, tree, built: text }));
    });
    this.#area.addEventListener("input", () => this.#refresh());
    const modes = this.#find(".composer-head .switch");
    modes.oninput = modes.onchange = (event) => {
      event.stopPropagation();
      this.#setMode(event.target.value);
      inBrowser.write("statement-mode", event.target.value);
    };
    this.#find("[data-undo]").onclick = () => {
      this.#restore(this.#history.pop());
      this.#announce();
    };
    this.#find("[data-empty]").onclick = () => this.#edit(() => this.#restore({ text: "" }));
    this.#find("[data-last]").onclick = () => this.#edit(() => this.#restore({ text: this.#last }));

    const draft = this.dataset.draft && this.#resume(`statement:${this.dataset.draft}`);
    this.#last = draft?.last ?? "";
    this.#fillKeypad();
    this.#setMode((inBrowser.read("statement-mode") ?? this.dataset.firstMode) === "build" ? "build" : "type");
    if (draft?.text) {
      this.#restore(draft);
      this.#announce();
    } else {
      this.#area.setSelectionRange(this.#area.value.length, this.#area.value.length);
      this.#refresh(0);
    }
  }

  #resume(object) {
    const draft = (this.#draft = new Draft(object, this.#area.defaultValue));
    draft.inherit(inBrowser, object, ({ over, ...value }) => ({ version: over, value }));
    // A seat has one guess, so a second tab starts from the first one's.
    const record = [draft.own, ...draft.others].find((each) => each?.version === draft.version);
    if (record) draft.takeUp(record);
    return record?.value;
  }

  #fillKeypad() {
    fillKeypad(this.#find(".composer-keys"), this.#area, this.#choices, (change) => this.#edit(change));
  }

  #setMode(mode) {
    this.#find(`[data-mode][value=${mode}]`).checked = true;
    this.#find(".typing").hidden = mode !== "type";
    this.#find(".builder").hidden = mode !== "build";
  }

  #restore({ text, tree = conditional(), built = "" }) {
    this.#area.value = text;
    this.#tree = tree;
    this.#built = built;
  }

  #edit(change) {
    this.#history.push(this.#state);
    change();
    this.#announce();
  }

  #announce() {
    this.#area.dispatchEvent(new Event("input", { bubbles: true }));
  }

  /** The form is about to be reset, which follows a successful post. */
  #sent() {
    const text = this.#area.value;
    if (text.trim() && !(text === this.#built && hasGap(this.#tree))) this.#last = text;
    this.#history = [];
    this.#restore({ text: this.#area.defaultValue });
    this.#announce();
  }

  #refresh(pause = PAUSE) {
    clearTimeout(this.#timer);
    this.#asker.forget();
    const text = this.#area.value;
    if (!text.trim() && !isBlank(this.#tree)) this.#restore({ text });
    this.#builder.show(this.#tree, this.#choices);
    this.#find("[data-undo]").disabled = !this.#history.length;
    this.#find("[data-last]").hidden = !this.#last || text === this.#last;
    if (this.#last || text !== this.#area.defaultValue) this.#draft?.keep({ ...this.#state, last: this.#last });
    else this.#draft?.drop();
    if (!text.trim()) {
      this.#show({});
    } else if (text === this.#built && hasGap(this.#tree)) {
      this.#show({}, "Fill each empty place to see the diagram.");
    } else {
      // A tap on the old tree would throw away what has just been typed.
      this.#find(".builder").toggleAttribute("inert", text !== this.#built);
      this.#timer = setTimeout(() => this.#preview(), text === this.#built ? 0 : pause);
    }
  }

  async #preview() {
    const text = this.#area.value;
    const answer = await this.#asker.ask(this.dataset.url, { ...this.sentences, statement: text, id: `${this.id}-preview` });
    if (!answer || !this.isConnected) return;
    if (answer.unanswered) {
      this.#timer = setTimeout(() => this.#preview(), RETRY);
      return this.#show({}, "The server did not answer, so there is no diagram yet. What you wrote is still here.");
    }
    if (answer.tree && text !== this.#built) {
      this.#tree = answer.tree;
      this.#built = text;
      this.#builder.show(this.#tree, this.#choices);
    }
    this.#show(answer);
  }

  #show({ problem = "", statement = "" }, hint) {
    const preview = this.#find(".preview");
    this.#find(".builder").removeAttribute("inert");
    this.#area.ariaInvalid = String(Boolean(problem));
    this.#find(".problem").innerHTML = problem;
    if (hint) this.#find(".problem").append(make("p", { className: "help" }, hint));
    // The way of showing it and the open fold outlive each redrawing, and any error between two.
    preview.hidden = !statement;
    if (!statement) return;
    const way = preview.querySelector(".switch :checked")?.value ?? "diagram";
    const open = preview.querySelector(".legend")?.open;
    preview.innerHTML = statement;
    preview.querySelector(`.switch [value=${way}]`).checked = true;
    preview.querySelector(".legend")?.toggleAttribute("open", Boolean(open));
  }
}

customElements.define("statement-composer", StatementComposer);
