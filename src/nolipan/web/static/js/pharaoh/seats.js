/** Each player's card: name, scarabs, and what they hold. On a shared screen it is also their corner. */

import { animate, centreOf, fill, html, icon, part, redraw, setText } from "../dom.js";
import { counted, phrase } from "../words.js";
import { chip, schoolSigns, signed } from "./notation.js";
import { isDone } from "./status.js";

/** @import { PharaohView, Round } from "./types.js" */

export class Seats {
  /** @type {{ card: HTMLElement, name: Element, score: Element, holding: Element, pass: HTMLButtonElement }[]} */
  #cards = [];
  #onPass;

  /** @param {(seat: number) => void} onPass */
  constructor(onPass) {
    this.#onPass = onPass;
  }

  /**
   * @param {PharaohView} view
   * @param {Round | undefined} round
   * @param {boolean} tilePicked whether a tile waits for its corner
   */
  show(view, round, tilePicked) {
    if (this.#cards.length !== view.seats.length) this.#build(view.seats.length);
    this.#cards.forEach(({ card, name, score, holding, pass }, index) => {
      const seat = view.seats[index];
      if (!seat) return;
      const state = round?.seats[index];
      const total = state?.total ?? 0;
      card.classList.toggle("mine", seat.mine);
      card.classList.toggle("proving", Boolean(view.sharedScreen && state?.proofClock));
      redraw(name, seat, () => [
        seat.away && icon("away"),
        seat.level && icon("robot"),
        html("bdi", {}, seat.name),
        (seat.away || seat.level) && html("small", {}, seat.level ?? phrase("Away")),
      ]);
      redraw(score, total, () => [
        html("span", { "aria-hidden": "true" }, icon("scarab"), schoolSigns(total)),
        html("span", { class: "visually-hidden" }, counted("{count} scarab", "{count} scarabs", total)),
      ]);
      fill(holding, ...(round ? holdings(view, round, index) : []));
      const hasTile = Boolean(round?.claims.some((claim) => claim.seat === index));
      pass.disabled = !round || (tilePicked ? hasTile && !view.expert : isDone(view, round, index));
      setText(pass, tilePicked ? phrase("Mine!") : passLabel(view, hasTile));
      pass.setAttribute("aria-label", `${seat.name}: ${pass.textContent}`);
    });
  }

  /**
   * Scarabs fly from a won tile to its winner.
   * @param {Element} tile
   * @param {number} seat
   * @param {number} count
   */
  reward(tile, seat, count) {
    const [from, to] = [centreOf(tile), centreOf(this.#cards[seat]?.score ?? tile)];
    for (let index = 0; index < count; index++) {
      const scarab = icon("scarab");
      scarab.classList.add("flying-scarab");
      document.body.append(scarab);
      const swerve = (index - (count - 1) / 2) * 26;
      const flight = [
        { translate: `${from.x}px ${from.y}px`, scale: 0 },
        { translate: `${from.x + swerve}px ${from.y - 34}px`, scale: 1.25, offset: 0.35 },
        { translate: `${to.x}px ${to.y}px`, scale: 0.5 },
      ];
      animate(scarab, flight, { duration: 950, delay: index * 90, easing: "ease-in-out", fill: "both" }).then(
        () => scarab.remove(),
      );
    }
  }

  /** @param {number} count */
  #build(count) {
    this.#cards = Array.from({ length: count }, (_, index) => {
      const name = html("span", { class: "name" });
      const score = html("span", { class: "score" });
      const holding = html("span", { class: "holding" });
      const pass = html("button", { class: "button" });
      pass.addEventListener("click", () => this.#onPass(index));
      const card = html("div", { class: "seat", "data-seat": index }, name, score, holding, pass);
      return { card, name, score, holding, pass };
    });
    fill(part("seats"), ...this.#cards.map(({ card }) => card));
  }
}

/** @type {(view: PharaohView, hasTile: boolean) => string} */
export const passLabel = (view, hasTile) => (view.expert && hasTile ? phrase("Done") : phrase("Pass"));

/**
 * @param {PharaohView} view
 * @param {Round} round
 * @param {number} seat
 */
function holdings(view, round, seat) {
  const { gain = 0, passed = false } = round.seats[seat] ?? {};
  if (round.phase === "over")
    return gain ? [html("span", { class: gain < 0 ? "gain loss" : "gain" }, signed(gain))] : [];
  const tiles = round.claims
    .filter((claim) => claim.seat === seat)
    .map((claim) => chip(view, round, claim.slot));
  return tiles.length || !passed ? tiles : [phrase("Pass")];
}
