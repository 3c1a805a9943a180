/** The hint button. The first press shows which stack to move, and the second shows where. */

import { button, part, setText } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";

/** @import { TusksBoard } from "./board.js" */

export class Hints {
  #button = button("hint");
  #board;
  #changed;
  /** @type {string | null} names the position, or is null when no hint can be asked for */
  #about = null;
  #move = "";
  #step = 0;
  #asking = false;

  /**
   * @param {TusksBoard} board
   * @param {() => Promise<{ move: string | null } | null>} fetchMove
   * @param {() => void} changed
   */
  constructor(board, fetchMove, changed) {
    this.#board = board;
    this.#changed = changed;
    this.#button.addEventListener("click", async () => {
      const about = this.#about;
      if (!this.#move) {
        this.#asking = true;
        this.#changed();
        const answer = await fetchMove();
        if (about !== this.#about) return;
        this.#asking = false;
        this.#move = answer?.move ?? "";
      }
      if (this.#move) this.#step += 1;
      this.#changed();
    });
  }

  /**
   * Call it after the page has said its own piece, which a hint replaces.
   * @param {string | null} about
   */
  show(about) {
    if (about !== this.#about) [this.#about, this.#move, this.#step, this.#asking] = [about, "", 0, false];
    const [origin = "", target = ""] = this.#move.split("-");
    this.#button.disabled = about === null || this.#asking || this.#step > 1;
    this.#board.mark({ better: this.#step > 1 ? this.#move : origin });
    if (this.#asking) setText(part("detail"), phrase("Looking for a hint…"));
    else if (this.#step > 1)
      setText(part("detail"), phrase("Move from {origin} to {target}.", { origin, target }));
    else if (this.#step)
      setText(part("detail"), phrase("Move the stack on {origin}. Ask again to see where.", { origin }));
  }
}
