/** The shapes that rooms/tusks_view.py sends. */

/** @typedef {"yellow" | "blue"} Player */

/**
 * @typedef {object} Board
 * @property {string} name
 * @property {string} code the whole board for a link, or "" for a built-in one
 * @property {"triangular" | "square"} grid
 * @property {number | null} herd the size of a herd, or null where the tallest stack wins
 * @property {{ name: string, row: number, column: number }[]} points
 * @property {[number, number][]} paths
 * @property {[number, number][]} cuts neighbours that no path joins
 */

/**
 * @typedef {object} Frame
 * @property {string[]} stacks for each point, its elephants' letters from the bottom up
 * @property {string | null} move the one that led here
 * @property {Player | null} turn
 * @property {string | null} stuck a sentence, if the same player moves again
 * @property {Record<Player, number[]>} heights of the stacks that count, tallest first
 */

/**
 * @typedef {object} Ending
 * @property {Player | null} winner
 * @property {"played-out" | "counted" | "resigned" | "out-of-time"} [cause] absent if a lesson's game went unplayed
 * @property {string} headline
 * @property {string} why
 */

/** @typedef {{ left: number, startsIn: number | null }} Clock `startsIn` is null while it is stopped */

/**
 * @typedef {import("../room.js").RoomView & {
 *   board: Board,
 *   frames: Frame[],
 *   legalMoves: string[],
 *   start: string,
 *   level: number | null,
 *   offersHints: boolean,
 *   canUndo: boolean,
 *   clocks: Partial<Record<Player, Clock>>,
 *   undoAskedBy: Player | null,
 *   undoDeclinedFor: Player | null,
 *   ending: Ending | null,
 *   whatNext?: string,
 * }} TusksView
 */

/** @type {(board: Board, position: string) => Record<string, string>} what a link needs to name a position */
export const onBoard = ({ code }, position) => ({ ...(code && { board: code }), position });

/** @type {Player[]} in the order of the seats */
export const PLAYERS = ["yellow", "blue"];
