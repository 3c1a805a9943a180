/** The moves that have been tried on the analysis board, as a tree that remembers the last way taken. */

/** @import { Frame } from "../tusks/types.js" */
/** @import { Line } from "./tusks-table.js" */

export class Branch {
  /** @type {Branch[]} */
  children = [];
  /** @type {Branch | undefined} where Forward goes */
  next;
  /** @type {Pick<Line, "legalMoves" | "ending"> | undefined} known once it has been the end of a line */
  offer;

  /**
   * @param {Frame} frame
   * @param {string} position
   * @param {Branch} [parent]
   */
  constructor(frame, position, parent) {
    this.frame = frame;
    this.position = position;
    this.parent = parent;
  }

  /**
   * Adds a line that begins at this root, and returns its end.
   * @param {Line} line
   */
  grow(line) {
    /** @type {Branch} */
    let branch = this;
    for (const [ply, frame] of line.frames.entries()) {
      if (ply === 0) continue;
      const child = branch.after(frame.move) ?? new Branch(frame, line.positions[ply] ?? "", branch);
      if (!branch.children.includes(child)) branch.children.push(child);
      branch = child;
    }
    branch.offer = { legalMoves: line.legalMoves, ending: line.ending };
    return branch;
  }

  /** @param {string | null} move */
  after(move) {
    return this.children.find((child) => child.frame.move === move);
  }

  /** @returns {Branch[]} from the root to here */
  get path() {
    return [...(this.parent?.path ?? []), this];
  }

  /** @returns {Branch[]} from here on, by the ways last taken */
  get onward() {
    return this.next ? [this.next, ...this.next.onward] : [];
  }

  get moves() {
    return this.path.flatMap(({ frame }) => frame.move ?? []);
  }

  /** Makes Forward lead here from the root. */
  take() {
    for (const branch of this.path) if (branch.parent) branch.parent.next = branch;
  }
}
