/** Reads the JSON that the server embeds in a learning page, and writes the page's headline and detail. */

import { fill, html, part, setText } from "../common/dom.js";

export { moveAddress } from "./address.js";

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
