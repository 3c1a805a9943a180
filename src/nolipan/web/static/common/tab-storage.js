/**
 * Small values that this tab keeps across a reload, Back and other pages of the site.
 * Some school browsers switch storage off. There nothing is kept, and the page works all the same.
 */

/**
 * Keeps a value that JSON can hold, or forgets it if the value is null.
 * @param {string} name shared by all pages, so include the address for what belongs to one page
 * @param {unknown} value
 */
export function keep(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(name);
    else sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is off or full.
  }
}

/**
 * Returns what was kept under this name, or null.
 * @param {string} name
 * @returns {any}
 */
export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
