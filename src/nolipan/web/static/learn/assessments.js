/**
 * Draws the engine's assessment of a move. A proved result is a word on a solid badge with a tick, and an
 * estimate is a percentage in a dashed outline.
 */

import { html, icon } from "../common/dom.js";
import { phrase } from "../common/i18n.js";

/** @import { AssessmentView } from "nolipan.learning.engine_jobs" */

/** @param {AssessmentView} assessment */
export function badge({ chance, worst, best }) {
  if (worst === best) {
    const [kind, word] =
      worst > 0 ? ["win", phrase("Win")] : worst < 0 ? ["loss", phrase("Loss")] : ["draw", phrase("Draw")];
    const hidden = html("span", { class: "visually-hidden" }, phrase("Proved:"));
    return html("span", { class: `result proved ${kind}` }, icon("right"), hidden, word);
  }
  const hidden = html("span", { class: "visually-hidden" }, phrase("Estimated chance:"));
  return html("span", { class: "result estimate" }, hidden, `≈${Math.round(100 * chance)}%`);
}

/** @param {AssessmentView} assessment */
export function inWords({ chance, worst, best }) {
  if (worst > 0) return phrase("Proved to win.");
  if (best < 0) return phrase("Proved to lose.");
  if (worst === best) return phrase("Proved to draw.");
  return phrase("Estimated chance: {percent}%.", { percent: Math.round(100 * chance) });
}
