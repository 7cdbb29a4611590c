// Says that unsaved work is back, offers the work that was not put back, and undoes a discard.

import { button, make } from "./dom.js";
import { discard, same, store } from "./drafts.js";

const line = (words, action) => make("p", { className: "banner row" }, words, action);
const timeOf = ({ at }) =>
  new Date(at).toLocaleString("en-GB", { day: "numeric", month: "long", hour: "2-digit", minute: "2-digit" });

export class DraftNotice {
  element = make("div", { className: "draft-notice no-print", role: "status", tabIndex: -1, hidden: true });
  #draft;
  #editor;

  /**
   * `editor.words(value)` is a value as text to read. `editor.show(value)` puts it in the page, or
   * with no value what was served. Where the form is gone, there is no `show`.
   */
  constructor(draft, editor) {
    this.#draft = draft;
    this.#editor = editor;
  }

  draw(news) {
    const draft = this.#draft;
    const offers = draft.others.filter(({ value }) => !same(value, draft.record?.value));
    this.element.replaceChildren(...(news ? [news] : []), ...offers.map((record) => this.#offer(record)));
    this.element.hidden = !this.element.firstChild;
  }

  restored() {
    this.draw(line("Your unsaved work is back.", button("", () => this.#discardOwn(), "Discard it")));
  }

  warn(words) {
    if (!this.element.textContent.includes(words)) this.draw(make("p", { className: "banner warning" }, words));
  }

  #offer(record) {
    const { show, words } = this.#editor;
    const [from, stale] = [`from ${timeOf(record)}`, record.version !== this.#draft.version];
    let about = `You have other unsaved work, ${from}.`;
    if (!show) about = `What you wrote was not saved, and can no longer be sent. Here is your copy, ${from}.`;
    else if (stale) about = `You have unsaved work ${from}. It began from a different version, so it was not put back.`;
    const text = make("textarea", { readOnly: true, rows: 5, value: words(record.value), ariaLabel: `Unsaved work ${from}` });
    const discardIt = () => {
      discard(record);
      this.#discarded(() => {
        store(record);
        this.#acted();
      });
    };
    return make(
      "div",
      { className: `banner stack${stale ? " warning" : ""}` },
      make("p", {}, about),
      make("details", { className: "fold", open: !show }, make("summary", {}, "Read it"), text),
      make(
        "div",
        { className: "row" },
        show && button("", () => this.#use(record), "Use it instead"),
        button("", discardIt, "Discard that"),
      ),
    );
  }

  async #use(record) {
    this.#draft.takeUp(record);
    this.restored();
    this.element.focus();
    await this.#editor.show(record.value);
  }

  async #discardOwn() {
    const { record } = this.#draft;
    this.#draft.drop();
    await this.#editor.show();
    if (record) this.#discarded(() => this.#use(record));
    else this.#acted();
  }

  #discarded(undo) {
    this.#acted(line("Discarded.", button("", undo, "Undo the discard")));
  }

  /** The button that had the focus is gone. */
  #acted(news) {
    this.draw(news);
    this.element.focus();
  }
}
