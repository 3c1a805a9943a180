/** How the pages word each way of scoring Tusk Tactics. The server does the counting. */

import { counted, phrase } from "../../common/i18n.js";

/** @param {number} herd */
const mostHerds = (herd) => ({
  goal: phrase("Most herds win."),
  hint: phrase("A stack of {herd} or more is a herd. Most herds win.", { herd }),
  /** @param {number[]} heights */
  tally: (heights) => ({ figure: heights.length, unit: counted("herd", "herds", heights.length) }),
});

function tallestStack() {
  const goal = phrase("The tallest stack wins. Anyone may move a grey one.");
  return {
    goal,
    hint: goal,
    /** @param {number[]} heights */
    tally: (heights) => ({ figure: heights[0] ?? 0, unit: phrase("tallest") }),
  };
}

/** @param {import("nolipan.games.tusks.view").BoardView} board */
export const scoringOf = (board) => (board.herd ? mostHerds(board.herd) : tallestStack());
