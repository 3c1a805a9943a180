/** @typedef {import("nolipan.games.tusks.view").BoardView} Board */
/** @typedef {import("nolipan.games.tusks.view").ClockView} Clock */
/** @typedef {import("nolipan.games.tusks.view").FrameView} Frame */
/** @typedef {import("nolipan.games.tusks.view").Player} Player */
export { PLAYERS } from "./notation.js";
