/** <hour-glass> runs down from the time left that the server sent, and ticks. */

import { animate, fill, html, setText, svg } from "../dom.js";
import { play } from "../sound.js";
import { counted, phrase } from "../words.js";

/** @import { Countdown } from "./types.js" */

const LOW_SECONDS = 5;
const REDRAW_MS = 100;
const GLASS = "M9 8C9 32 28 40 28 48S9 64 9 88H53C53 64 34 56 34 48S53 32 53 8z";
const SAND = 30;

export class HourGlass extends HTMLElement {
  #upper = svg("rect", { width: 62 });
  #lower = svg("path");
  #picture = svg(
    "svg",
    { viewBox: "0 0 62 96", "aria-hidden": "true" },
    svg("clipPath", { id: "inside-glass" }, svg("path", { d: GLASS })),
    svg("g", { class: "sand", "clip-path": "url(#inside-glass)" }, this.#upper, this.#lower),
    svg("path", { class: "stream", d: "M31 48v40" }),
    svg("path", { class: "glass", d: GLASS }),
    ...[1, 87].map((y) => svg("rect", { class: "frame", x: 2, y, width: 58, height: 8, rx: 4 })),
  );
  #digits = html("b", { class: "digits" });
  /** @type {Countdown | null} */
  #countdown = null;
  #toldAt = 0;
  #timer = 0;

  connectedCallback() {
    fill(this, this.#picture, this.#digits);
    this.#draw();
  }

  /**
   * @param {Countdown | null} countdown
   * @param {boolean} stopped
   */
  show(countdown, stopped) {
    if (countdown && countdown.left > (this.#countdown?.left ?? 0) + 1) {
      animate(this.#picture, [{ rotate: "-180deg" }, { rotate: "0deg" }], {
        duration: 400,
        easing: "ease-out",
      });
    }
    this.#countdown = countdown;
    this.#toldAt = performance.now();
    const running = Boolean(countdown) && !stopped;
    this.classList.toggle("running", running);
    clearInterval(this.#timer);
    if (running) this.#timer = setInterval(() => this.#draw(), REDRAW_MS);
    this.#draw();
  }

  #draw() {
    const countdown = this.#countdown;
    const left = countdown ? Math.max(0, countdown.left - (performance.now() - this.#toldAt) / 1000) : 0;
    const share = countdown ? left / countdown.seconds : 0;
    // The glass narrows, so the level falls faster towards the end.
    const level = SAND * share ** 0.65;
    this.#upper.setAttribute("y", String(48 - level));
    this.#upper.setAttribute("height", String(level));
    const heap = 90 - SAND * 0.75 * (1 - share);
    this.#lower.setAttribute("d", `M0 96V${heap + 5}L31 ${heap - 6}L62 ${heap + 5}V96z`);

    const seconds = Math.ceil(left);
    const text = countdown ? String(seconds) : "";
    if (text !== this.#digits.textContent && seconds > 0 && this.classList.contains("running")) {
      play(seconds <= LOW_SECONDS ? "hurry" : "sand");
    }
    setText(this.#digits, text);
    this.classList.toggle("long", seconds >= 100);
    this.classList.toggle("low", Boolean(countdown) && seconds <= LOW_SECONDS);
    this.setAttribute(
      "aria-label",
      countdown ? counted("{count} second left", "{count} seconds left", seconds) : phrase("Hourglass"),
    );
  }
}

customElements.define("hour-glass", HourGlass);
