/** Follows one study of the engine's over a socket. Closing the socket is what stops the engine. */

import { phrase } from "../words.js";

const RETRY_MS = 2000;

/** @template Found */
export class Following {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {string | null} null when there is nothing more to hear */
  #path = null;
  #retry = 0;
  #changed;
  /** @type {Found | null} */
  found = null;
  /** why nothing is coming, in words, or "" */
  hitch = "";

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    // Nobody is looking at a hidden page, so the server need not work for it.
    document.addEventListener("visibilitychange", () => this.#open());
    addEventListener("pagehide", () => this.#close());
    addEventListener("pageshow", (event) => event.persisted && this.#open());
  }

  get working() {
    return this.#path !== null;
  }

  /** @param {string | null} path */
  follow(path) {
    [this.#path, this.found, this.hitch] = [path, null, ""];
    this.#open();
  }

  #close() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #open() {
    this.#close();
    if (!this.#path || document.hidden) return;
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${this.#path}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = () => {
      this.hitch = phrase("Reconnecting…");
      this.#retry = setTimeout(() => this.#open(), RETRY_MS);
      this.#changed();
    };
  }

  /** @param {{ type: string, why?: string, message?: string, found?: Found }} message */
  #receive({ type, why, message = "", found }) {
    this.found = found ?? this.found;
    this.hitch = message;
    if (why === "warming") this.hitch = phrase("The computer is waking up…");
    if (why === "busy") this.hitch = phrase("The server is busy. Your turn will come.");
    if (type === "done" || type === "closed") {
      this.#path = null;
      this.#close();
    }
    this.#changed();
  }
}
