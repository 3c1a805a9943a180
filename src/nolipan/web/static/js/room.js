/** What both games' pages do alike: show the lobby, and offer a rematch. */

import { button, icon, part, redraw } from "./dom.js";
import { Live, leaveFor } from "./live.js";
import { Lobby } from "./lobby.js";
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
 * @property {boolean} allowsRematch
 * @property {boolean} [held] whether the teacher has paused the lesson
 * @property {string} [table] in a lesson, its name
 * @property {string | null} rematch the room where the next game is
 * @property {Seat[]} seats
 * @property {boolean} engineWarm
 */

/** @typedef {import("./connection.js").Action} Action */

/**
 * @template {RoomView} View
 * @extends {Live<View>}
 */
export class Room extends Live {
  /** @param {(view: View, before: View | null) => void} show */
  constructor(show) {
    super((view, before) => {
      if (view.rematch && before && !before.rematch) leaveFor(`/play/${view.rematch}`);
      if (lobby) lobby.show(view);
      else part("table").hidden = false;
      showRematch(view);
      show(view, before);
    });
    // In a lesson the teacher does the seating.
    const lobby = document.getElementById("lobby") && new Lobby((action) => this.act(action));
    button("rematch").addEventListener("click", () => {
      if (this.view?.rematch) leaveFor(`/play/${this.view.rematch}`);
      else this.act({ type: "rematch" });
    });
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
  const offered = view.rematch || view.seats.some((seat) => seat.mine);
  rematch.hidden = !view.finished || !view.allowsRematch || !offered;
  rematch.disabled = asked && !view.rematch;
  redraw(rematch, label, () => [icon("again"), label]);
}
