// The four columns on the page. Cells are reused, so that redrawing never moves the caret.

import { say } from "../games/dom.js";
import { COLUMNS } from "./editor-lines.js";

export class Grid {
  constructor(list, template) {
    this.list = list;
    this.template = template;
  }

  indexOf(element) {
    return [...this.list.children].indexOf(element.closest(".proof-line"));
  }

  cell(index, column) {
    return this.list.children[index]?.querySelector(`[data-column=${column}]`);
  }

  draw(lines, fills) {
    while (this.list.children.length > lines.length) this.list.lastElementChild.remove();
    while (this.list.children.length < lines.length) this.#append();
    lines.forEach((line, index) => {
      for (const column of COLUMNS) {
        const cell = this.cell(index, column);
        if (cell.value !== line[column]) cell.value = line[column];
        // The stylesheet sizes each cell from this copy, so that long formulas wrap.
        if (cell.parentNode.dataset.copy !== cell.value) cell.parentNode.dataset.copy = cell.value;
      }
      Object.assign(this.cell(index, "assumptions"), { readOnly: fills, tabIndex: fills ? -1 : 0 });
    });
  }

  mark(remarks) {
    [...this.list.children].forEach((row, index) => {
      const { state = "", message = "", spoken = "" } = remarks[index] ?? {};
      row.dataset.state = state;
      say(row.querySelector(".proof-remark"), message);
      say(row.querySelector(".proof-reading"), spoken);
      this.cell(index, "formula").ariaInvalid = ["typo", "wrong"].includes(state);
    });
  }

  /** Show the actions of one line, or of none. */
  openMenu(open) {
    [...this.list.children].forEach((row, index) => {
      row.querySelector(".proof-number").ariaExpanded = index === open;
      row.querySelector(".proof-menu").hidden = index !== open;
    });
  }

  #append() {
    const row = this.template.content.firstElementChild.cloneNode(true);
    const number = this.list.children.length + 1;
    const button = row.querySelector(".proof-number");
    button.textContent = `(${number})`;
    button.ariaLabel = `Line (${number}): insert or delete`;
    row.querySelector(".proof-remark").id = `proof-remark-${number}`;
    row.querySelector(".proof-reading").id = `proof-reading-${number}`;
    for (const cell of row.querySelectorAll("[data-column]")) {
      cell.ariaLabel = `Line ${number} ${cell.dataset.column}`;
      const reading = cell.dataset.column === "formula" ? `proof-reading-${number} ` : "";
      cell.setAttribute("aria-describedby", `${reading}proof-remark-${number}`);
    }
    this.list.append(row);
  }
}
