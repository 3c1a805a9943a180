/** The signs that rate a move or a position. Files may also give them by PGN's numbers, such as `$1`. */

const RATINGS = ["!", "?", "!!", "??", "!?", "?!"];
/** @type {Record<string, string>} */
const NUMBERED = {
  ...Object.fromEntries(RATINGS.map((sign, at) => [`$${at + 1}`, sign])),
  ...{ $10: "=", $13: "∞", $14: "+=", $15: "=+", $16: "±", $17: "∓", $18: "+−", $19: "−+" },
};

/** @type {(glyph: string) => string} */
export const signOf = (glyph) => NUMBERED[glyph] ?? glyph;

/** @type {(glyph: string) => boolean} */
export const isRating = (glyph) => RATINGS.includes(signOf(glyph));

/**
 * Returns a move with its rating attached, and any other glyphs after it.
 * @param {import("./tree.js").Branch} branch
 */
export function withGlyphs({ move, annotation }) {
  const signs = annotation.glyphs.map((glyph, at) => (!at && isRating(glyph) ? "" : " ") + signOf(glyph));
  return move + signs.join("");
}
