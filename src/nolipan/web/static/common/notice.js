import { part } from "./dom.js";

const SHOWN_MS = 3500;
let timer = 0;

/**
 * A message that shows for a moment and takes no tap.
 * @param {string} text
 */
export function notify(text) {
  part("notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

/** For a message that has stopped being true. */
export function dismiss() {
  part("notice").replaceChildren();
}
