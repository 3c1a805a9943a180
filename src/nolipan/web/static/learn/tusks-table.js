/** What the Tusks pages for one player share: the board with its sounds, and the two tallies. */

import { find } from "../common/dom.js";
import { play } from "../common/sound.js";
import { TusksBoard } from "../play/tusks/board.js";
import { PLAYERS } from "../play/tusks/notation.js";
import { colourName, showPlayers } from "../play/tusks/status.js";

/** @import { BoardView, FrameView, Player } from "nolipan.games.tusks.view" */
/** @import { LineView } from "nolipan.learning.lines" */

export const board = find("tusks-board", TusksBoard);

board.addEventListener("land", (event) =>
  play(event instanceof CustomEvent && event.detail ? "herd" : "land"),
);

/** @param {(move: string) => void} listener */
export function onMove(listener) {
  board.addEventListener("move", (event) => event instanceof CustomEvent && listener(event.detail));
}

/**
 * @param {BoardView} layout
 * @param {FrameView} frame
 * @param {Partial<Record<Player, string>>} names
 */
export function showTallies(layout, frame, names = {}) {
  const seats = PLAYERS.map((player) => ({ name: names[player] || colourName(player) }));
  showPlayers({ board: layout, clocks: {}, seats }, frame, frame.turn);
}

/** @param {LineView} line */
export const movesOf = (line) => line.frames.flatMap(({ move }) => move ?? []);
