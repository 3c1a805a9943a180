/** Numbers, sums and tiles as they are shown. */

import { html } from "../dom.js";

/** @import { PharaohView, Round } from "./types.js" */

/** @param {string | number} text */
export const schoolSigns = (text) =>
  String(text).replaceAll("-", "−").replace(/[*x]/gi, "×").replaceAll("/", "÷").replaceAll("−>", "→");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : schoolSigns(number));

/**
 * A tile in small, for a line of text.
 * @param {PharaohView} view
 * @param {Round} round
 * @param {number} slot
 */
export function chip(view, round, slot) {
  return html("b", { class: `chip ${view.slots[slot]}` }, round.tiles?.[slot] ?? "?");
}
