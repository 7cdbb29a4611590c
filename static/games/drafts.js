// Unsaved work, kept in this browser. A record names its person, its object, and the version of the
// object that it began from. Each tab writes a record of its own.

import { inBrowser, inTab } from "./storage.js";

const NOBODY = "";
const LIFE = 180 * 24 * 60 * 60 * 1000;

const page = document.querySelector("meta[name=drafts]")?.dataset ?? {};
const person = page.person ?? NOBODY;
const reader = { person, guest: "guest" in page };
/** This page's drafts, by object. */
const drafts = new Map();

/** As version 0.1.0 wrote it in its keys. */
export const personNumber = parseInt(person) || 0;
/** The object whose form this page shows again, as it was sent. */
export const sentBack = "posted" in page ? inTab.read("draft-sent") : null;
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

const keyOf = (id) => `draft:${id}`;
/** This tab's note that the record was typed in or sent here, and not merely shown. */
const authorKeyOf = (id) => `draft-author:${id}`;
const stored = (id) => inBrowser.read(keyOf(id));
const records = () => inBrowser.keys("draft:").map(inBrowser.read).filter(Boolean);
const random = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) => byte.toString(16).padStart(2, "0")).join("");

export const store = (record) => inBrowser.write(keyOf(record.id), record);
export const discard = (record) => inBrowser.remove(keyOf(record.id));

export class Draft {
  /** As this page last read or wrote it, or null while nothing is unsaved. */
  record = null;

  constructor(object, version = "") {
    this.object = object;
    this.version = version;
    drafts.set(object, this);
  }

  /** The person's other records of this object, the newest first. */
  get others() {
    return records()
      .filter((each) => each.person === person && each.object === this.object && each.id !== this.record?.id)
      .sort((one, other) => other.at - one.at);
  }

  /** The one that this tab was writing before the page was loaded. */
  get own() {
    return this.others.find(({ id }) => id === inTab.read(keyOf(this.object)));
  }

  /** Go on with this tab's record, or else one that no tab has open, if it `fits` what was served. */
  resume(fits = (record) => record.version === this.version) {
    const { own, others } = this;
    const record = (own ? [own] : others.filter(({ open }) => !open)).find(fits);
    if (record) this.takeUp(record);
    return record;
  }

  /** Go on with this record. The one in hand joins the others. */
  takeUp(record) {
    this.setAside();
    // Another tab may have written on since this was read.
    const overtaken = (stored(record.id) ?? record).stamp !== record.stamp;
    this.#write({ ...record, id: overtaken ? random() : record.id, version: this.version });
  }

  /** Returns whether the browser could keep it. */
  keep(value) {
    const held = this.#held;
    if (held && same([held.value, held.version], [value, this.version])) return true;
    const { object, version } = this;
    const { id, person: owner } = held ?? { id: random(), person };
    inTab.write(authorKeyOf(id), true);
    return this.#write({ id, person: owner, object, version, value, at: Date.now(), stamp: random() });
  }

  drop() {
    if (this.#held) discard(this.record);
    this.record = null;
  }

  /** Note how it was sent. It is dropped when the server confirms it, unless it has changed since. */
  send(sent) {
    inTab.write("draft-sent", this.object);
    if (!this.#held) return;
    inTab.write(authorKeyOf(this.record.id), true);
    this.#write({ ...this.#held, sent });
  }

  leave() {
    if (this.#held) store({ ...this.#held, open: false });
  }

  /** Stop writing to the record in hand, which joins the others. */
  setAside() {
    this.leave();
    this.record = null;
  }

  /** Take over what version 0.1.0 left under `key`. `convert` gives its `value` and `version`. */
  inherit(storage, key, convert) {
    const old = storage.read(key);
    if (!old) return;
    const record = { id: random(), person, object: this.object, at: Date.now(), stamp: random(), ...convert(old) };
    if (store(record)) storage.remove(key);
  }

  /** The record in hand, unless another tab has written over it or removed it. */
  get #held() {
    const found = this.record && stored(this.record.id);
    return found && found.stamp === this.record.stamp ? found : null;
  }

  #write(record) {
    this.record = { ...record, open: true };
    inTab.write(keyOf(this.object), record.id);
    return store(this.record);
  }
}

/** Work follows its author: from no name to any, and from a guest's name into an account. */
const succeeds = (last) =>
  last.person === person || last.person === NOBODY || (last.guest && "account" in page);

/** All who have no name look alike, so only the tab says which of them wrote a record. */
const follows = (record, last) =>
  record.person === NOBODY ? inTab.read(authorKeyOf(record.id)) : record.person === last.person && succeeds(last);

function arrive() {
  const [last, lastInTab] = [inBrowser, inTab].map((storage) => storage.read("reader") ?? reader);
  if (!succeeds(lastInTab)) inTab.keys("").forEach(inTab.remove);
  for (const record of records()) {
    if (Date.now() - record.at > LIFE) discard(record);
    else if (record.person !== person && follows(record, last)) store({ ...record, person });
  }
  for (const storage of [inBrowser, inTab]) storage.write("reader", reader);
}

function dropSaved() {
  for (const [name, id] of document.cookie.matchAll(/moothall_saved_(\w+)/g)) {
    if (stored(id)?.sent) discard({ id });
    document.cookie = `${name}=; path=/; max-age=0`;
  }
}

// A page that Back has taken from the cache may name someone who has since signed out.
if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward") arrive();
dropSaved();

// Before a form that has a draft says so.
addEventListener("submit", () => inTab.remove("draft-sent"), true);

addEventListener("pagehide", () => drafts.forEach((draft) => draft.leave()));

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted || !drafts.size) return;
  const saved = [...drafts.values()].some(({ record }) => record?.sent && !stored(record.id));
  if (saved || (inBrowser.read("reader") ?? reader).person !== person) location.reload();
});

// Two tabs that began from one record part company as soon as either writes.
addEventListener("storage", ({ key, newValue }) => {
  for (const draft of drafts.values()) {
    if (newValue && draft.record && key === keyOf(draft.record.id)) draft.keep(draft.record.value);
  }
});
