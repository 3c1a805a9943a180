/** The tree of moves tried on the analysis board. Each node remembers which branch was last followed. */

/** @import { FrameView } from "nolipan.games.tusks.view" */
/** @import { LineView } from "nolipan.learning.lines" */

/** @typedef {{ frame: FrameView, position: string, next: number, children: Saved[] }} Saved `next` is an index, or -1 */

export class Branch {
  /** @type {Branch[]} */
  children = [];
  /** @type {Branch | undefined} where Forward goes */
  next;
  /** @type {Pick<LineView, "legalMoves" | "ending"> | undefined} known once it has been the end of a line */
  offer;

  /**
   * @param {FrameView} frame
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
   * @param {LineView} line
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

  /**
   * Returns this branch and all after it as plain data. Offers are left out, since they are in one language.
   * @returns {Saved}
   */
  save() {
    const next = this.next ? this.children.indexOf(this.next) : -1;
    const children = this.children.map((child) => child.save());
    return { frame: this.frame, position: this.position, next, children };
  }

  /**
   * @param {Saved} saved
   * @param {Branch} [parent]
   */
  static restore({ frame, position, next, children }, parent) {
    const branch = new Branch(frame, position, parent);
    branch.children = children.map((child) => Branch.restore(child, branch));
    branch.next = branch.children[next];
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
