/** The banner that says that the page has lost its connection to the server. */

import { part, setText } from "./dom.js";
import { phrase } from "./i18n.js";

/** @param {import("./connection.js").Trouble | null} trouble */
export function showTrouble(trouble) {
  if (!trouble) part("offline").hidden = true;
  else if (trouble.reason) say(trouble.reason, phrase("This page keeps trying by itself."));
  else if (trouble.unsent) say(phrase("Reconnecting…"), phrase("Your tap is kept and will be sent."));
  else say(phrase("Reconnecting…"), phrase("Your game is safe."));
}

/**
 * @param {string} headline
 * @param {string} detail
 */
function say(headline, detail) {
  part("offline").hidden = false;
  setText(part("offline-headline"), headline);
  setText(part("offline-detail"), detail);
}
