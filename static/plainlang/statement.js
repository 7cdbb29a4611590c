// Exploring a diagram: the reader marks conditions, and the server says what follows.

import { make } from "../games/dom.js";
import { Asker } from "./statement-server.js";

const NEXT = { "": "true", true: "false", false: "" };
const SHOWN = { "": "unknown", true: "true", false: "false" };

class StatementView extends HTMLElement {
  #asker = new Asker();

  constructor() {
    super();
    this.addEventListener("click", ({ target }) => this.dataset.url && this.#tapped(target));
    // Choosing a way to look at a statement is no change to the form around it.
    for (const type of ["input", "change"]) this.addEventListener(type, (event) => event.stopPropagation());
  }

  get #marks() {
    return [...this.querySelectorAll("[data-mark]")];
  }

  #tapped(target) {
    const letter = target.closest("[data-mark]")?.dataset.mark ?? target.closest(".condition")?.dataset.letter;
    const mark = this.#marks.find((each) => each.dataset.mark === letter);
    if (mark) {
      mark.value = NEXT[mark.value];
    } else if (target.closest("[data-clear]")) {
      for (const each of this.#marks) each.value = "";
      this.querySelector(".switch :checked").focus({ preventScroll: true });
    } else return;
    this.#explore();
  }

  async #explore() {
    const marked = (value) => this.#marks.filter((mark) => mark.value === value).map((mark) => mark.dataset.mark).join("");
    for (const mark of this.#marks) mark.querySelector("[data-state]").textContent = SHOWN[mark.value];
    this.querySelector("[data-clear]").hidden = !this.#marks.some((mark) => mark.value);
    const texts = [...this.querySelectorAll(".legend li")].map((row) => [row.dataset.letter, row.querySelector(".text").textContent]);
    const answer = await this.#asker.ask(this.dataset.url, {
      ...Object.fromEntries(texts),
      statement: this.dataset.statement,
      true: marked("true"),
      false: marked("false"),
    });
    if (!answer) return;
    const follows = this.querySelector(".follows");
    if (answer.unanswered) {
      follows.replaceChildren(make("p", { className: "error" }, "The server did not answer, so the diagram does not show this mark."));
      return;
    }
    follows.innerHTML = answer.problem ?? answer.follows;
    if (answer.diagram) this.querySelector(".drawing").innerHTML = answer.diagram;
  }
}

customElements.define("statement-view", StatementView);
