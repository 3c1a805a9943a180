/** What the server put in the page for its script. */

import { button, fill, find, html, part, setText } from "../dom.js";

/** @type {any} */
export const task = JSON.parse(part("task").textContent ?? "");

/** @type {(headline: string, detail?: string) => void} */
export function say(headline, detail = "") {
  setText(part("headline"), headline);
  if (part("detail").textContent === detail) return;
  // An element for each move, or a line could break at its hyphen.
  const pieces = detail.split(/([a-z]\d+-[a-z]\d+)/);
  fill(
    part("detail"),
    ...pieces.map((text, at) => (at % 2 ? html("b", { class: "move-name" }, text) : text)),
  );
}

/** @typedef {{ marks: string, streak: number, text: string }} DailyResult */

/** @param {DailyResult | null} result */
export function offerToShare(result) {
  if (!result) return;
  button("share").hidden = false;
  setText(part("score"), `${result.marks} 🔥${result.streak}`);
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
