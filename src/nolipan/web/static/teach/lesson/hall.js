/** Every table or board at once, on the teacher's screen. */

import { fill, html, icon, part, redraw } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { tileChip } from "../../play/pharaoh/notation.js";
import { TusksBoard } from "../../play/tusks/board.js";
import { GameClock } from "../../play/tusks/clock.js";
import { PLAYERS } from "../../play/tusks/types.js";
import { discussionParts } from "./discussion.js";
import { scoreMark } from "./scores.js";

/** @import { Pairing, Table, Tables, Tournament } from "./types.js" */

// Beyond this many cards, they are made wider rather than taller, to leave room for the names.
const CROWD = 20;

/**
 * The stylesheet cannot count, so it is told how many cards must share the screen.
 * @param {HTMLElement} grid
 * @param {number} count
 */
function arrange(grid, count) {
  const rows = Math.max(1, Math.round(Math.sqrt(count / (count > CROWD ? 1.3 : 1.7))));
  grid.style.setProperty("--rows", String(rows));
  grid.style.setProperty("--columns", String(Math.max(2, Math.ceil(count / rows))));
}

/** @param {Tables} view */
export function showTables({ tables }) {
  arrange(part("tables"), tables.length);
  redraw(part("tables"), tables, () => tables.map(tableCard));
}

/** @param {Table} table */
function tableCard({ number, round, finished, paused, dice, seats, discussion }) {
  let state = round ? phrase("Round {number}", { number: round }) : phrase("Ready?");
  if (paused) state = phrase("Paused");
  if (finished) state = phrase("Finished");
  const lines = seats.map(({ name, away, score, tiles }) =>
    html(
      "li",
      {},
      away && icon("away"),
      html("bdi", {}, name),
      ...tiles.map(tileChip),
      score !== null && scoreMark(score, "scarabs"),
    ),
  );
  return html(
    "li",
    { class: "card" },
    html("h3", {}, phrase("Table {number}", { number }), html("small", {}, state)),
    html("ul", { class: "lines" }, ...lines),
    dice
      ? html("p", { class: "rolled" }, ...dice.map((die) => html("b", {}, die)))
      : discussion && html("div", { class: "discussion" }, ...discussionParts(discussion)),
  );
}

/** Cards are kept from view to view, so that moves are seen to fly and clocks run on. */
export class Boards {
  /** @type {BoardCard[]} */
  #cards = [];
  #key = "";

  /**
   * @param {Tournament | null} tournament
   * @param {boolean} held
   */
  show(tournament, held) {
    const pairings = tournament?.boards ?? [];
    const key = String([tournament?.board.name, ...pairings.map(({ id }) => id)]);
    if (key !== this.#key) {
      for (const card of this.#cards) card.stop();
      this.#key = key;
      this.#cards = pairings.map(({ number }) => new BoardCard(number));
      arrange(part("boards"), pairings.length);
      fill(part("boards"), ...this.#cards.map((card) => card.element));
    }
    if (tournament)
      for (const [index, pairing] of pairings.entries()) this.#cards[index]?.show(tournament, pairing, held);
  }
}

class BoardCard {
  #board = new TusksBoard();
  #lines = html("ul", { class: "lines" });
  #clocks = { yellow: new GameClock(), blue: new GameClock() };

  /** @param {number} number */
  constructor(number) {
    this.#board.setAttribute("role", "img");
    this.#board.setAttribute("aria-label", phrase("Board {number}", { number }));
    const stage = html("div", { class: "stage" }, this.#board);
    this.element = html("li", { class: "card" }, html("b", { class: "number" }, number), stage, this.#lines);
  }

  /**
   * @param {Tournament} tournament
   * @param {Pairing} pairing
   * @param {boolean} held
   */
  show({ board }, { seats, frame, clocks, finished, winner, unplayed }, held) {
    this.#board.show(board, frame, [], true);
    for (const player of PLAYERS) this.#clocks[player].show(clocks[player], held);
    const neither = unplayed ? "–" : "½";
    redraw(this.#lines, [seats, frame.turn, finished, winner], () =>
      PLAYERS.map((player, index) => {
        const result = winner ? String(Number(winner === player)) : neither;
        return html(
          "li",
          { class: (finished ? winner : frame.turn) === player && "active" },
          html("i", { class: player === "yellow" ? "dot Y" : "dot B" }),
          seats[index]?.away && icon("away"),
          html("bdi", {}, seats[index]?.name),
          finished ? html("b", { class: "result" }, result) : this.#clocks[player].face,
        );
      }),
    );
  }

  stop() {
    for (const player of PLAYERS) this.#clocks[player].show(undefined);
  }
}
