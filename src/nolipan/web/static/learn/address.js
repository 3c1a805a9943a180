/** The page's own address. */

import { find } from "../common/dom.js";

/**
 * Changes the page's address in place, and with it where the language switch comes back to.
 * @param {string} path
 */
export function moveAddress(path) {
  history.replaceState(null, "", path);
  const link = find(".language", HTMLAnchorElement);
  link.search = String(new URLSearchParams({ back: path }));
}
