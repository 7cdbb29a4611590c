// Getting a draft to the server, and keeping it in this browser until it has arrived.

import { Draft, discard } from "../games/drafts.js";
import { request } from "../games/requests.js";
import { inBrowser, inTab } from "../games/storage.js";

const PAUSE = 350;
const RETRY = 2000;
const PATIENCE = 10000;

async function ask(url, options) {
  const response = await request(url, PATIENCE, options);
  if (!response.ok) throw Object.assign(new Error(url), { refused: response.status < 500 });
  return response.json();
}

export const post = (url, proof, options) =>
  ask(url, { method: "POST", body: new URLSearchParams({ proof }), ...options });

export class ProofDraft {
  #editor;
  #handedIn;
  #timer;
  #flight = null;
  #sent;
  #reviewed = null;

  /**
   * `editor` has its `textarea`, and the present `text` and `url`, and is told to `showReview` and
   * `showSaved`. With `alone`, the server reviews each draft but stores only what is handed in.
   */
  constructor(editor, key, alone) {
    this.#editor = editor;
    this.alone = alone;
    // On a slow connection, someone may have typed before this script arrived.
    this.saved = this.#sent = this.#handedIn = this.served = this.latest = editor.textarea.defaultValue;
    this.kept = key ? new Draft(`proof:${key}`, this.served) : null;
  }

  get unsaved() {
    return this.#editor.text !== this.saved || this.#sent !== this.saved;
  }

  /** Typing left from an earlier visit, if it was meant to replace what the server now has. */
  resume() {
    const { kept, served } = this;
    kept.inherit(inBrowser, kept.object, ({ text, lines, bases: [version, sent] }) => ({
      version,
      value: { text, lines, sent },
    }));
    kept.inherit(inTab, `proof ${location.pathname}`, (text) => ({ version: served, value: { text, lines: null } }));
    kept.others.filter(({ value }) => value.text === served).forEach(discard);
    return kept.resume(({ version, value }) => [version, value.sent].includes(served))?.value;
  }

  handIn() {
    this.#handedIn = this.#editor.text;
    this.#keep();
  }

  changed() {
    this.#reviewed = null;
    this.#keep();
    this.#later(PAUSE);
  }

  /** Resolves to whether the present text has been saved and reviewed. */
  settle() {
    // One request at a time, so that an older draft cannot overtake a newer one.
    this.#flight ??= this.#send().finally(() => (this.#flight = null));
    return this.#flight;
  }

  /** The page may be gone before an answer comes, so this does not wait its turn. */
  leave() {
    if (!this.unsaved) return;
    this.#reviewed = null;
    post(this.#editor.url, this.#editor.text, { keepalive: true }).catch(() => {});
  }

  /** The draft that another tab or device has saved, unless it would replace typing. */
  async newer() {
    const before = this.#editor.text;
    if (this.alone || this.unsaved) return null;
    const { proof } = await ask(this.#editor.url).catch(() => ({ proof: before }));
    if (proof === before || this.#editor.text !== before) return null;
    this.saved = this.#sent = proof;
    return proof;
  }

  /** Have the text reviewed again, even if it has not changed. */
  refresh() {
    this.#reviewed = null;
    return this.settle();
  }

  async #send() {
    const editor = this.#editor;
    const question = () => `${editor.url} ${editor.text}`;
    while (this.#reviewed !== question() && editor.isConnected) {
      const asked = question();
      this.#reviewed = null;
      this.#sent = editor.text;
      this.#keep();
      let review;
      try {
        review = await post(editor.url, this.#sent);
      } catch (error) {
        if (!error.refused) this.#later(RETRY);
        return false;
      }
      this.saved = this.#sent;
      if (asked === question()) {
        this.#reviewed = asked;
        editor.showReview(review);
      }
      this.#keep();
    }
    return true;
  }

  #later(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), delay);
  }

  #keep() {
    const { text, lines } = this.#editor;
    this.latest = text;
    const [stored, sent] = this.alone ? [this.served, this.#handedIn] : [this.saved, this.#sent];
    if (text === stored && sent === stored) {
      this.kept?.drop();
    } else if (this.kept) {
      this.kept.version = stored;
      this.kept.keep({ text, lines, sent });
    }
    this.#editor.showSaved(!this.unsaved);
  }
}
