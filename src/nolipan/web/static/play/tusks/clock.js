/** One player's clock, counted down from the time left that the server sent. */

import { html, setText } from "../../common/dom.js";

const REDRAW_MS = 250;
const LOW_SECONDS = 10;

export class GameClock {
  face = html("span", { class: "clock", role: "timer" });
  #timer = 0;

  /**
   * @param {import("nolipan.games.tusks.view").ClockView | undefined} clock
   * @param {boolean} paused
   */
  show(clock, paused = false) {
    clearInterval(this.#timer);
    if (!clock) return;
    const { left, startsIn } = clock;
    const toldAt = performance.now();
    const draw = () => {
      const used = Math.max(0, (performance.now() - toldAt) / 1000 - (startsIn ?? 0));
      const seconds = Math.ceil(Math.max(0, left - used) - 0.05);
      this.face.classList.toggle("low", seconds <= LOW_SECONDS);
      setText(
        this.face,
        `${Math.floor(Math.abs(seconds) / 60)}:${String(Math.abs(seconds) % 60).padStart(2, "0")}`,
      );
    };
    draw();
    if (startsIn !== null && !paused) this.#timer = setInterval(draw, REDRAW_MS);
  }
}
