import { part } from "./dom.js";

const SHOWN_MS = 3500;
let timer = 0;

/**
 * A message that shows for a moment and takes no tap.
 * @param {string} text
 */
export function notify(text) {
  const notice = part("notice");
  notice.textContent = text;
  clearTimeout(timer);
  timer = setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}
