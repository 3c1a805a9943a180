/** Nobody can scroll a wall, and the back row must read it. So text is set as large as its box allows. */

const STEP = 0.93;
const SMALLEST = 0.3;
const WIDEST_NAME = 10;

/**
 * Sets `--fit` on `box`, by which the stylesheet scales its text.
 * @param {HTMLElement} box
 * @param {number} largest
 * @param {Element[]} inside the parts that must not overflow either
 */
export function fit(box, largest, inside = []) {
  for (let scale = largest; scale >= SMALLEST; scale *= STEP) {
    box.style.setProperty("--fit", scale.toFixed(3));
    if (![box, ...inside].some(overflows)) return;
  }
}

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;

/**
 * Roughly how many em the longest of these names needs, up to a limit past which it wraps.
 * @param {string[]} names
 */
export function widthOf(names) {
  const widths = names.map((name) => [...name].reduce((sum, char) => sum + (char < "\u1100" ? 0.66 : 1), 0));
  return Math.min(WIDEST_NAME, Math.max(0, ...widths));
}
