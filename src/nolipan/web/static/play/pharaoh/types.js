/** @typedef {import("nolipan.games.pharaoh.view").CountdownView} Countdown */
export {};
