/** Taking a tile: a tap on one's own device; on a shared screen, a drag to one's corner, or two taps. */

/** @import { TilePyramid } from "./pyramid.js" */

const DRAG_PIXELS = 8;

export class Taking {
  /** @type {Map<number, { slot: number, x: number, y: number, corner: HTMLElement | null }>} by finger */
  #drags = new Map();
  /** @type {number | null} the tile that waits for a corner to be tapped */
  #picked = null;
  #ignoreClick = false;
  #pyramid;
  #take;

  /**
   * @param {TilePyramid} pyramid
   * @param {HTMLElement} seats
   * @param {(slot: number, seat: number | null) => void} take
   * @param {() => void} pickChanged
   */
  constructor(pyramid, seats, take, pickChanged) {
    this.#pyramid = pyramid;
    this.#take = take;
    this.pickChanged = pickChanged;
    pyramid.addEventListener("click", (event) => this.#tapTile(event));
    pyramid.addEventListener("pointerdown", (event) => this.#grab(event));
    pyramid.addEventListener("pointermove", (event) => this.#drag(event));
    pyramid.addEventListener("pointerup", (event) => this.#drop(event));
    pyramid.addEventListener("pointercancel", (event) => this.#letGo(event.pointerId));
    // Captured, so that the corner's own button takes the tile instead of passing.
    seats.addEventListener("click", (event) => this.#tapCorner(event), { capture: true });
  }

  get picked() {
    return this.#picked;
  }

  /** Lets go of tiles that can no longer be taken. */
  refresh() {
    if (this.#picked !== null && !this.#isOpen(this.#picked)) this.#pick(null);
    for (const [finger, { slot }] of this.#drags) if (!this.#isOpen(slot)) this.#letGo(finger);
  }

  get #shared() {
    return this.#pyramid.classList.contains("draggable");
  }

  /** @param {number} slot */
  #isOpen(slot) {
    return Boolean(this.#pyramid.tiles[slot]?.classList.contains("open"));
  }

  /** @param {Event} event */
  #slotOf({ target }) {
    return this.#pyramid.tiles.findIndex((tile) => target instanceof Node && tile.contains(target));
  }

  /** @param {number | null} slot */
  #pick(slot) {
    this.#picked = slot;
    for (const [index, tile] of this.#pyramid.tiles.entries())
      tile.classList.toggle("picked", index === slot);
  }

  /** @param {MouseEvent} event */
  #tapTile(event) {
    const slot = this.#slotOf(event);
    if (!this.#isOpen(slot) || (this.#ignoreClick && event.detail > 0)) return;
    if (this.#shared) {
      this.#pick(slot === this.#picked ? null : slot);
      this.pickChanged();
    } else this.#take(slot, null);
  }

  /** @param {MouseEvent} event */
  #tapCorner(event) {
    const corner = event.target instanceof Element && event.target.closest(".seat.mine");
    if (this.#picked === null || !(corner instanceof HTMLElement)) return;
    event.stopPropagation();
    this.#take(this.#picked, Number(corner.dataset.seat));
    this.#pick(null);
    this.pickChanged();
  }

  /** @param {PointerEvent} event */
  #grab(event) {
    const slot = this.#slotOf(event);
    this.#ignoreClick = false;
    // As on a table, the first hand on a tile has it.
    const inHand = [...this.#drags.values()].some((drag) => drag.slot === slot);
    if (!this.#shared || !this.#isOpen(slot) || inHand || event.button !== 0) return;
    this.#drags.set(event.pointerId, { slot, x: event.clientX, y: event.clientY, corner: null });
    this.#pyramid.tiles[slot]?.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #drag(event) {
    const drag = this.#drags.get(event.pointerId);
    const tile = drag && this.#pyramid.tiles[drag.slot];
    if (!drag || !tile) return;
    const [x, y] = [event.clientX - drag.x, event.clientY - drag.y];
    if (!tile.classList.contains("held") && Math.hypot(x, y) < DRAG_PIXELS) return;
    this.#ignoreClick = true;
    tile.classList.add("held");
    tile.style.translate = `${x}px ${y}px`;
    const under = document
      .elementsFromPoint(event.clientX, event.clientY)
      .find((one) => one.matches(".seat.mine"));
    drag.corner?.classList.remove("hovered");
    drag.corner = under instanceof HTMLElement ? under : null;
    drag.corner?.classList.add("hovered");
  }

  /** @param {PointerEvent} event */
  #drop(event) {
    this.#drag(event);
    const drag = this.#drags.get(event.pointerId);
    this.#letGo(event.pointerId);
    if (drag?.corner) this.#take(drag.slot, Number(drag.corner.dataset.seat));
  }

  /** @param {number} finger */
  #letGo(finger) {
    const drag = this.#drags.get(finger);
    if (!drag) return;
    this.#drags.delete(finger);
    drag.corner?.classList.remove("hovered");
    this.#pyramid.tiles[drag.slot]?.classList.remove("held");
    this.#pyramid.tiles[drag.slot]?.style.removeProperty("translate");
  }
}
