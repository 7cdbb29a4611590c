// Building a statement by tapping. It offers only what norm form allows in each place.

import { button, make } from "../games/dom.js";
import { conditional, gap, group, isLiteral, not, replaced, sentence, TERMS } from "./builder-tree.js";

const GAPS = { condition: "Choose a condition", result: "Choose a result", rule: "Choose a rule" };
const GROUPS = { and: "ALL OF", or: "ANY OF", not: "IT IS NOT SO THAT" };

const termName = (term) => [TERMS[term].before, "…", TERMS[term].between || ",", "…"].join(" ").replace(" ,", ",").trim();
const row = (...children) => make("div", { className: "row" }, ...children);

export class Builder {
  #element;
  #changed;
  #tree;
  #sentences;

  constructor(element, changed) {
    this.#element = element;
    this.#changed = changed;
  }

  /** `sentences` holds [letter, text] pairs. */
  show(tree, sentences) {
    this.#tree = tree;
    this.#sentences = new Map(sentences);
    this.#element.replaceChildren(this.#part(tree, [], "rule"));
  }

  /** `place` is "condition", "result", or "rule" where only a conditional may stand. */
  #part(node, path, place, parent) {
    const part = make("div", { className: "builder-part" });
    const open = () => this.#choose(node, path, place, parent);
    const opener = (className, ...children) => {
      const made = button(className, open, ...children);
      made.dataset.path = String(path);
      return made;
    };
    const child = (index, inner) => this.#part(node.parts[index], [...path, index], inner, node);
    const word = (text) => text && make("b", {}, text);
    if (node.kind === "gap") {
      part.append(opener("builder-gap", `${GAPS[place]}…`));
    } else if (isLiteral(node)) {
      part.append(opener("builder-sentence", ...this.#named(node)));
    } else if (node.kind === "conditional") {
      const { before, between, resultFirst } = TERMS[node.term];
      const result = place === "condition" ? place : "result";
      const clauses = [child(0, "condition"), child(1, result)];
      if (resultFirst) clauses.reverse();
      const pieces = before
        ? [opener("builder-term", `${before} ▾`), clauses[0], word(between || "THEN"), clauses[1]]
        : [clauses[0], opener("builder-term", `${between} ▾`), clauses[1]];
      if (node.parts[2]) pieces.push(word("BUT OTHERWISE"), child(2, result));
      part.append(make("div", { className: "builder-part builder-group" }, ...pieces));
    } else {
      const pieces = node.parts.flatMap((_, index) => [index && word(node.kind.toUpperCase()), child(index, place)]);
      const more = node.kind !== "not" && this.#adder(node, path, place, node.kind);
      part.append(make("div", { className: "builder-part builder-group" }, opener("builder-term", `${GROUPS[node.kind]} ▾`), ...pieces, more));
    }
    // A whole clause can grow from here; anything else grows from its own menu.
    if (parent ? parent.kind === "conditional" && isLiteral(node) : node.kind === "conditional") {
      part.append(row(...this.#joiners(place).map((kind) => this.#adder(node, path, place, kind))));
    }
    return part;
  }

  #joiners(place) {
    return place === "condition" ? ["and", "or"] : ["and"];
  }

  #named(literal) {
    const { letter } = literal.parts[0] ?? literal;
    const text = this.#sentences.get(letter);
    return [literal.kind === "not" && make("b", {}, "NOT "), make("i", { className: "letter" }, letter), text && make("span", {}, ` ${text}`)];
  }

  #adder(node, path, place, kind) {
    const parts = node.kind === kind ? node.parts : [node];
    const add = (fresh) => this.#put(path, group(kind, ...parts, fresh), [...path, parts.length]);
    const act = () => (place === "rule" ? add(conditional()) : this.#ask(GAPS[place], this.#offers(place, add)));
    return button("quiet", act, `+ ${kind.toUpperCase()} ${place === "rule" ? "another rule" : `a ${place}`}`);
  }

  #choose(node, path, place, parent) {
    const put = (fresh) => this.#put(path, fresh);
    const act = (name, fresh) => button("", () => put(fresh), name);
    const needed = !parent || (parent.kind === "conditional" && path.at(-1) < 2);
    if (node.kind === "gap") return this.#ask(GAPS[place], [...this.#offers(place, put), !needed && row(act("Remove", null))]);

    const negated = node.kind === "not";
    const isRule = node.kind === "conditional";
    const deniable = place === "condition" || (node.kind !== "and" && parent?.kind !== "not");
    const other = { and: place === "condition" && "or", or: "and" }[node.kind];
    const changes = row(
      negated ? act("Take away NOT", node.parts[0]) : deniable && act("Add NOT", not(node)),
      other && act(`Change to ${GROUPS[other]}`, { ...node, kind: other }),
      isRule && node.term === "IF_THEN" && !node.parts[2] && act("Add BUT OTHERWISE", { ...node, parts: [...node.parts, gap()] }),
      act("Remove", null),
      ...this.#joiners(place).map((kind) => this.#adder(node, path, place, kind)),
    );
    const terms = isRule && !node.parts[2] && Object.keys(TERMS).filter((term) => term !== node.term);
    this.#ask("Change this part", [
      changes,
      ...(terms ? [make("p", {}, "Use another term"), row(...terms.map((term) => act(termName(term), { ...node, term })))] : []),
      ...(isLiteral(node) ? this.#offers(place, put) : []),
    ]);
  }

  #offers(place, put) {
    const act = (name, fresh) => button("", () => put(fresh), name);
    const rules = [
      make("p", {}, place === "rule" ? "A rule" : "A rule inside this one"),
      row(
        ...Object.keys(TERMS).map((term) => act(termName(term), conditional(term))),
        act("IF … THEN … BUT OTHERWISE …", { ...conditional(), parts: [gap(), gap(), gap()] }),
      ),
    ];
    if (place === "rule") return rules;
    const negate = make("input", { type: "checkbox", oninput: (event) => event.stopPropagation() });
    const pick = (letter) => () => put(negate.checked ? not(sentence(letter)) : sentence(letter));
    return [
      make("label", { className: "check" }, negate, "NOT: the sentence is false"),
      row(...[...this.#sentences.keys()].map((letter) => button("builder-sentence", pick(letter), ...this.#named(sentence(letter))))),
      make("p", {}, "A group"),
      row(...this.#joiners(place).map((kind) => act(`${GROUPS[kind]} …`, group(kind, gap(), gap())))),
      make("div", { className: "inner-rules" }, ...rules),
    ];
  }

  #ask(title, choices) {
    this.#element.querySelector("dialog")?.remove();
    const heading = make("div", { className: "builder-title" }, title, button("quiet", () => dialog.close(), "Cancel"));
    const dialog = make("dialog", { ariaLabel: title, onclose: () => dialog.remove() }, heading, ...choices);
    this.#element.append(dialog);
    dialog.showModal();
  }

  #put(path, fresh, focus = path) {
    this.#element.querySelector("dialog")?.close();
    this.#changed(replaced(this.#tree, path, fresh) ?? conditional());
    const find = (selector) => this.#element.querySelector(selector);
    (find(`.builder-gap[data-path^="${focus}"]`) ?? find(".builder-gap") ?? find(`[data-path="${focus}"]`) ?? find("button")).focus();
  }
}
