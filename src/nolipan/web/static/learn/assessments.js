/**
 * Draws the engine's assessment of a move. A proved result is a word on a solid badge with a tick, and an
 * estimate is a percentage in a dashed outline. A bar along a loss shows its practical chance.
 */

import { html, icon } from "../common/dom.js";
import { phrase } from "../common/i18n.js";

/** @import { AssessmentView } from "nolipan.learning.engine_jobs" */

const SOME_HOPE = 0.01;

/** @param {number} chance */
const inPractice = (chance) =>
  phrase("In practice the chance is about {percent}%.", { percent: Math.round(100 * chance) });

/** @param {AssessmentView} assessment */
export function badge({ chance, worst, best, practical }) {
  if (worst === best) {
    const [kind, word] =
      worst > 0 ? ["win", phrase("Win")] : worst < 0 ? ["loss", phrase("Loss")] : ["draw", phrase("Draw")];
    const hidden = html("span", { class: "visually-hidden" }, phrase("Proved:"));
    const result = html("span", { class: `result proved ${kind}` }, icon("right"), hidden, word);
    if (best < 0 && practical >= SOME_HOPE) {
      result.classList.add("hopeful");
      result.title = inPractice(practical);
      result.style.setProperty("--hope", `${100 * practical}%`);
    }
    return result;
  }
  const hidden = html("span", { class: "visually-hidden" }, phrase("Estimated chance:"));
  return html("span", { class: "result estimate" }, hidden, `≈${Math.round(100 * chance)}%`);
}

/**
 * @param {AssessmentView} played
 * @param {AssessmentView} position the assessment of the best move that there was
 */
export function inWords({ chance, worst, best, practical }, position) {
  if (position.best < 0) {
    const blameless = phrase("Against perfect play, no move could save the game here.");
    return practical >= SOME_HOPE ? `${blameless} ${inPractice(practical)}` : blameless;
  }
  if (worst > 0) return phrase("Proved to win.");
  if (best < 0) return phrase("Proved to lose.");
  if (worst === best) return phrase("Proved to draw.");
  return phrase("Estimated chance: {percent}%.", { percent: Math.round(100 * chance) });
}
