/** Formats numbers, sums and tiles for display. */

import { html } from "../../common/dom.js";

/** @param {string | number} text */
export const schoolSigns = (text) =>
  String(text).replaceAll("-", "−").replace(/[*x]/gi, "×").replaceAll("/", "÷").replaceAll("−>", "→");

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : schoolSigns(number));

/** @param {string} operations */
export const signsOf = (operations) => [...schoolSigns(operations)].join(" ");

/**
 * A tile in small, for a line of text.
 * @param {{ colour?: string, number?: number }} tile
 */
export const tileChip = ({ colour, number }) => html("b", { class: `chip ${colour}` }, number ?? "?");

/** @type {(view: { slots: string[] }, round: { tiles?: number[] | null }, slot: number) => HTMLElement} */
export const chip = (view, round, slot) =>
  tileChip({ colour: view.slots[slot], number: round.tiles?.[slot] });
