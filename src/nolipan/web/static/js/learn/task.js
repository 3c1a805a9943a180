/** What the server put in the page for its script. */

import { button, find, part, setText } from "../dom.js";

/** @type {any} */
export const task = JSON.parse(part("task").textContent ?? "");

/** @type {(headline: string, detail?: string) => void} */
export function say(headline, detail = "") {
  setText(part("headline"), headline);
  setText(part("detail"), detail);
}

/** @typedef {{ streak: number, text: string }} DailyResult */

/** @param {DailyResult | null} result */
export function offerToShare(result) {
  if (!result) return;
  button("share").hidden = false;
  find("#shared", HTMLInputElement).value = result.text;
}

/**
 * Changes the page's address in place, and with it where the language switch comes back to.
 * @param {string} path
 */
export function moveAddress(path) {
  history.replaceState(null, "", path);
  const link = find(".language", HTMLAnchorElement);
  link.search = String(new URLSearchParams({ back: path }));
}
