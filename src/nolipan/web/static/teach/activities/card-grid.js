/** Lays out one card for each table or board, so that all of them fit the teacher's screen. */

// Beyond this many cards, they are made wider rather than taller, to leave room for the names.
const CROWD = 20;

/**
 * Tells the stylesheet how many rows and columns the cards need.
 * @param {HTMLElement} grid
 * @param {number} count
 */
export function arrange(grid, count) {
  const rows = Math.max(1, Math.round(Math.sqrt(count / (count > CROWD ? 1.3 : 1.7))));
  grid.style.setProperty("--rows", String(rows));
  grid.style.setProperty("--columns", String(Math.max(2, Math.ceil(count / rows))));
}
