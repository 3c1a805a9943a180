/** Writes the few cookies that are set by scripts and not by the server. */

const YEAR_SECONDS = 365 * 24 * 3600;

/**
 * @param {string} name
 * @param {string} value
 * @param {number} seconds how long the browser keeps it; 0 removes it
 */
export function remember(name, value, seconds = YEAR_SECONDS) {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is withheld over plain HTTP
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=${seconds}; samesite=lax`;
}

/** Returns whether the browser keeps this site's cookies. `navigator.cookieEnabled` misses a block on one site. */
export function cookiesWork() {
  // A name of its own, so that two tabs which open together do not remove each other's.
  const name = `nolipan-trial-${Math.random()}`;
  remember(name, "1", 60);
  const found = document.cookie.includes(name);
  remember(name, "", 0);
  return found;
}
