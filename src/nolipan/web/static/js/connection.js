/** A room's socket. It reconnects by itself and resends what was not answered; the server counts it once. */

const PING_MS = 3000;
const SILENCE_MS = 7500;
const MAX_RETRY_MS = 2000;

/** @typedef {{ type: string } & Record<string, unknown>} Action */
/** @typedef {{ code: string, message: string }} Refusal */

/** @template View */
export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, { text: string, settle: (refusal: Refusal | null) => void }>} */
  #unanswered = new Map();
  #heardAt = 0;
  #failures = 0;
  #retry = 0;
  #path;
  #listener;

  /**
   * @param {string} path
   * @param {{ view(view: View): void, online(online: boolean): void, closed(refusal: Refusal): void }} listener
   */
  constructor(path, listener) {
    this.#path = path;
    this.#listener = listener;
    this.#open();
    setInterval(() => this.#checkPulse(), PING_MS);
    document.addEventListener("visibilitychange", () => document.hidden || this.#checkPulse());
    // A page kept for the Back button must not go on holding its seat.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", (event) => event.persisted && this.#open());
  }

  /**
   * Resolves once the server has stored the action (null) or refused it.
   * @param {Action} action
   * @returns {Promise<Refusal | null>}
   */
  send(action) {
    // Not randomUUID, which browsers withhold over plain HTTP.
    const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
    const text = JSON.stringify({ ...action, id });
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
    return new Promise((settle) => this.#unanswered.set(id, { text, settle }));
  }

  #open() {
    this.#drop();
    const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${this.#path}`);
    this.#socket = socket;
    this.#heardAt = Date.now();
    socket.onopen = () => {
      for (const { text } of this.#unanswered.values()) socket.send(text);
    };
    socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    socket.onclose = () => this.#lost();
  }

  #drop() {
    clearTimeout(this.#retry);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #lost() {
    this.#drop();
    this.#listener.online(false);
    const wait = Math.min(MAX_RETRY_MS, 200 * 2 ** this.#failures++);
    this.#retry = setTimeout(() => this.#open(), wait * (0.5 + Math.random() / 2));
  }

  /** A socket can look open long after a phone slept or the Wi-Fi went. */
  #checkPulse() {
    if (!this.#socket) return;
    // Timers in a hidden tab run so rarely that silence there means nothing.
    if (!document.hidden && Date.now() - this.#heardAt > SILENCE_MS) this.#lost();
    else if (this.#socket.readyState === WebSocket.OPEN) this.#socket.send('{"type":"ping"}');
  }

  /** @param {{ type: string, id: string, view: View } & Refusal} message */
  #receive(message) {
    this.#heardAt = Date.now();
    if (message.type === "view") {
      this.#failures = 0;
      this.#listener.online(true);
      this.#listener.view(message.view);
    } else if (message.type === "closed") {
      this.#drop();
      this.#listener.closed(message);
    } else {
      this.#unanswered.get(message.id)?.settle(message.type === "refused" ? message : null);
      this.#unanswered.delete(message.id);
    }
  }
}
