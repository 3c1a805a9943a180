/** What both games' pages do alike: connect, show the lobby, offer a rematch. */

import { Connection } from "./connection.js";
import { button, find, icon, part, redraw } from "./dom.js";
import { Lobby } from "./lobby.js";
import { notify } from "./notice.js";
import { phrase } from "./words.js";

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} level the computer's, in words
 * @property {boolean} vacant
 * @property {boolean} mine
 * @property {boolean} away
 * @property {boolean} canFree
 * @property {boolean} wantsRematch
 */

/**
 * @typedef {object} RoomView
 * @property {string | null} code
 * @property {boolean} begun
 * @property {boolean} finished
 * @property {boolean} canSit
 * @property {boolean} canBegin
 * @property {number} watching
 * @property {string | null} rematch the room where the next game is
 * @property {Seat[]} seats
 * @property {boolean} engineWarm
 */

/** @typedef {import("./connection.js").Action} Action */

/** @template {RoomView} View */
export class Room {
  /** @type {View | null} */
  view = null;

  /** @param {(view: View, before: View | null) => void} show */
  constructor(show) {
    const lobby = new Lobby((action) => this.act(action));
    /** @type {Connection<View>} */
    this.connection = new Connection(`/play/${find("main", HTMLElement).dataset.room}/socket`, {
      view: (view) => {
        const before = this.view;
        this.view = view;
        if (view.rematch && before && !before.rematch) location.assign(`/play/${view.rematch}`);
        lobby.show(view);
        showRematch(view);
        show(view, before);
      },
      online: (online) => {
        part("offline").hidden = online;
      },
      closed: ({ message }) => {
        part("offline").textContent = message;
        part("offline").hidden = false;
      },
    });
    button("rematch").addEventListener("click", () => {
      if (this.view?.rematch) location.assign(`/play/${this.view.rematch}`);
      else this.act({ type: "rematch" });
    });
  }

  /**
   * Sends an action and shows the reason if it is refused. Resolves to whether it was taken.
   * @param {Action} action
   */
  async act(action) {
    const refusal = await this.connection.send(action);
    if (refusal) notify(refusal.message);
    return !refusal;
  }
}

/** @param {RoomView} view */
function showRematch(view) {
  const rematch = button("rematch");
  const asked = view.seats.some((seat) => seat.mine && seat.wantsRematch);
  const invited = view.seats.some((seat) => seat.wantsRematch);
  let label = phrase("Rematch");
  if (view.rematch) label = phrase("Next game");
  else if (asked) label = phrase("Rematch offered");
  else if (invited) label = phrase("Accept rematch");
  rematch.hidden = !view.finished || !(view.rematch || view.seats.some((seat) => seat.mine));
  rematch.disabled = asked && !view.rematch;
  redraw(rematch, label, () => [icon("again"), label]);
}
