/** Where a board's points lie, and the slab and paths drawn under them. Neighbours are 100 units apart. */

import { svg } from "../../common/dom.js";

/** @import { BoardView } from "nolipan.games.tusks.view" */
/** @typedef {{ x: number, y: number }} Place */

export const CELL = 100;
const MARGIN = 66;
const THICKNESS = 12;

export class Terrain {
  /** @param {BoardView} board */
  constructor(board) {
    const rowHeight = board.grid === "square" ? CELL : 0.9 * CELL;
    this.board = board;
    this.places = board.points.map(({ row, column }) => ({
      x: MARGIN + (column * CELL) / 2,
      y: MARGIN + row * rowHeight,
    }));
    this.width = Math.max(...this.places.map(({ x }) => x)) + MARGIN;
    this.height = Math.max(...this.places.map(({ y }) => y)) + MARGIN + THICKNESS;
    this.viewBox = `0 0 ${this.width} ${this.height}`;
  }

  /** @param {string} name */
  indexOf(name) {
    return this.board.points.findIndex((point) => point.name === name);
  }

  /** @param {number} index */
  placeOf(index) {
    return this.places[index] ?? { x: 0, y: 0 };
  }

  draw() {
    const points = hull(this.places)
      .map(({ x, y }) => `${x},${y}`)
      .join(" ");
    /** @type {(name: string, down: number, spread: number) => SVGElement} */
    const slab = (name, down, spread) =>
      svg("polygon", { class: name, points, transform: `translate(0 ${down})`, "stroke-width": 2 * spread });
    const paths = this.board.paths.map(([from, to]) => this.#line(from, to));
    return svg(
      "svg",
      { class: "terrain", viewBox: this.viewBox, "aria-hidden": "true" },
      slab("shadow", THICKNESS + 8, MARGIN + 1),
      slab("side", THICKNESS, MARGIN - 1),
      slab("rim", 0, MARGIN - 1),
      slab("ground", 0, MARGIN - 7),
      svg("path", { class: "paths", d: paths.join("") }),
      svg("path", { class: "cuts", d: this.board.cuts.map(([from, to]) => this.#bar(from, to)).join("") }),
      ...this.places.flatMap(({ x, y }, index) => [
        svg("ellipse", { cx: x, cy: y, rx: 21, ry: 18 }),
        svg("text", { x, y: y + 6 }, this.board.points[index]?.name),
      ]),
    );
  }

  /**
   * The marks that the last move leaves: footprints, and a ring at each end.
   * @param {number} from
   * @param {number} to
   */
  trail(from, to) {
    const [origin, target] = [this.placeOf(from), this.placeOf(to)];
    const share = 36 / Math.hypot(target.x - origin.x, target.y - origin.y);
    const start = `${origin.x + (target.x - origin.x) * share} ${origin.y + (target.y - origin.y) * share}`;
    return [
      svg("path", { d: `M${start}L${target.x} ${target.y}` }),
      svg("ellipse", { cx: origin.x, cy: origin.y, rx: 25, ry: 22 }),
      svg("ellipse", { cx: target.x, cy: target.y + 6, rx: 48, ry: 44 }),
    ];
  }

  /**
   * A ring round a point, or an arrow from it to another.
   * @param {number} from
   * @param {number} [to]
   */
  pointer(from, to) {
    const { x, y } = this.placeOf(from);
    if (to === undefined) return [svg("circle", { cx: x, cy: y, r: 50 })];
    const [across, down] = [this.placeOf(to).x - x, this.placeOf(to).y - y];
    const tip = Math.hypot(across, down) - 12;
    const transform = `translate(${x} ${y}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
    return [svg("path", { transform, d: `M22 -8H${tip - 32}v-14l32 22l-32 22v-14H22z` })];
  }

  /**
   * The nearest point that lies that way, for the arrow keys.
   * @param {number} index
   * @param {Place} direction
   */
  neighbour(index, direction) {
    const here = this.placeOf(index);
    // Slants tie. Leaning left going up and right going down makes the two keys undo each other.
    const wanted = { x: here.x + direction.x * CELL + direction.y, y: here.y + direction.y * CELL };
    const ahead = this.places.filter(({ x, y }) =>
      direction.y ? (y - here.y) * direction.y > 0 : y === here.y && (x - here.x) * direction.x > 0,
    );
    const distance = (/** @type {Place} */ { x, y }) => Math.hypot(x - wanted.x, y - wanted.y);
    const [nearest = here] = ahead.sort((a, b) => distance(a) - distance(b));
    return this.places.indexOf(nearest);
  }

  /**
   * Returns a bar across the gap between two points. A missing path alone would hardly show between two stacks.
   * @param {number} from
   * @param {number} to
   */
  #bar(from, to) {
    const [one, other] = [this.placeOf(from), this.placeOf(to)];
    const [across, down] = [(one.y - other.y) / 2, (other.x - one.x) / 2];
    return `M${(one.x + other.x - across) / 2} ${(one.y + other.y - down) / 2}l${across} ${down}`;
  }

  /** @type {(from: number, to: number) => string} */
  #line = (from, to) =>
    `M${this.placeOf(from).x} ${this.placeOf(from).y}L${this.placeOf(to).x} ${this.placeOf(to).y}`;
}

/**
 * The convex hull of places that are sorted by row and then by column.
 * @param {Place[]} places
 */
function hull(places) {
  /** @param {Place[]} sorted */
  const half = (sorted) => {
    /** @type {Place[]} */
    const chain = [];
    for (const place of sorted) {
      while (turnsInward(chain.at(-2), chain.at(-1), place)) chain.pop();
      chain.push(place);
    }
    return chain;
  };
  return [...half(places), ...half([...places].reverse())];
}

/** @type {(a: Place | undefined, b: Place | undefined, c: Place) => boolean} */
const turnsInward = (a, b, c) => Boolean(a && b && (b.x - a.x) * (c.y - a.y) <= (b.y - a.y) * (c.x - a.x));
