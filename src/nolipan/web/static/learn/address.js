/** The page's own address. */

/**
 * Changes the page's address in place, and with it where the language switch comes back to.
 * @param {string} path
 */
export function moveAddress(path) {
  history.replaceState(null, "", path);
  for (const link of document.querySelectorAll("a")) {
    if (link.matches(".language")) link.search = String(new URLSearchParams({ back: path }));
  }
}
