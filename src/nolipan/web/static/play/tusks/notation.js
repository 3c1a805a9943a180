/** How the server names the players of Tusk Tactics, and how a link names a position. */

/** @import { BoardView, Player } from "nolipan.games.tusks.view" */

/** @type {Player[]} in the order of the seats */
export const PLAYERS = ["yellow", "blue"];

/** @type {(board: BoardView, position: string) => Record<string, string>} what a link needs to name a position */
export const onBoard = ({ code }, position) => ({ ...(code && { board: code }), position });
