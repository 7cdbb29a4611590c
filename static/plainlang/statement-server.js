// Asking the server about a statement. It knows only what the request says.

import { request } from "../games/requests.js";

const PATIENCE = 10000;

/** Asks one question at a time: an answer resolves to null once a newer question has been put. */
export class Asker {
  #turn = 0;

  forget() {
    this.#turn++;
  }

  async ask(url, fields) {
    const turn = ++this.#turn;
    const answer = await request(url, PATIENCE, { method: "POST", body: new URLSearchParams(fields) })
      .then((response) => response.json())
      .catch(() => ({ unanswered: true }));
    return turn === this.#turn ? answer : null;
  }
}
