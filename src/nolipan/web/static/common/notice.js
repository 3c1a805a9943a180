/** The toast: a short message that appears over the page and goes away by itself. */

import { part } from "./dom.js";

const SHOWN_MS = 3500;
let timer = 0;

/**
 * Shows a message for a moment. Taps pass through it.
 * @param {string} text
 */
export function notify(text) {
  part("notice").textContent = text;
  clearTimeout(timer);
  timer = setTimeout(dismiss, SHOWN_MS);
}

/** Hides the message early, when it has stopped being true. */
export function dismiss() {
  part("notice").replaceChildren();
}
