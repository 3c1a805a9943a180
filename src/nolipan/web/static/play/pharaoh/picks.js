/**
 * The tiles that have been tapped on a shared screen and wait for their takers.
 *
 * The screen cannot tell whose finger tapped a tile. So every tapped tile is offered in every corner, as a
 * button with its number on it, and each keeps its place in that row for as long as it is offered.
 */

export const MOST_PLACES = 5;
const LAPSE_MS = 10_000;
/** For so long after a tile has left its place, a finger may still be on its way there. */
const REACH_MS = 1500;

export class Picks {
  #places = Array.from({ length: MOST_PLACES }, () => ({
    slot: /** @type {number | null} */ (null),
    changed: -Infinity,
    lapse: 0,
  }));
  #lapsed;

  /** @param {() => void} lapsed called when a tile that nobody took is no longer offered */
  constructor(lapsed) {
    this.#lapsed = lapsed;
  }

  /** The tile in each place of the row. */
  get slots() {
    return this.#places.map(({ slot }) => slot);
  }

  /**
   * Offers a tile. A second tap on it changes nothing, since it may be another player's.
   * @param {number} slot
   * @param {number} room how many places fit in a corner
   * @returns {number | null} its place, if another tile was there a moment ago
   */
  add(slot, room) {
    const [now, places] = [performance.now(), this.#places.slice(0, room)];
    const isClear = (/** @type {(typeof places)[0]} */ one) =>
      one.slot === null && now - one.changed > REACH_MS;
    const same = places.find((one) => one.slot === slot);
    const [stalest] = [...places].sort(
      (a, b) => Number(a.slot !== null) - Number(b.slot !== null) || a.changed - b.changed,
    );
    const place = same ?? places.find(isClear) ?? stalest;
    if (!place) return null;
    const replaces = !same && !isClear(place);
    clearTimeout(place.lapse);
    [place.slot, place.changed] = [slot, now];
    place.lapse = setTimeout(() => {
      this.keepOnly((other) => other !== slot);
      this.#lapsed();
    }, LAPSE_MS);
    return replaces ? places.indexOf(place) : null;
  }

  /** @param {(slot: number, place: number) => boolean} stays */
  keepOnly(stays) {
    for (const [index, place] of this.#places.entries()) {
      if (place.slot === null || stays(place.slot, index)) continue;
      clearTimeout(place.lapse);
      [place.slot, place.changed] = [null, performance.now()];
    }
  }
}
