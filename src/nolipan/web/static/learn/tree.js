/** The tree of moves on the analysis board. Each node remembers which branch was last followed. */

/** @import { FrameView, Player } from "nolipan.games.tusks.view" */
/** @import { LineView } from "nolipan.learning.lines" */
/** @import { AnnotationView, NodeView } from "nolipan.learning.study_draft" */

/** @typedef {Pick<LineView, "legalMoves" | "ending"> & { frame: FrameView, position: string }} Scene */

export class Branch {
  /** @type {Branch[]} the first is the main way on */
  children = [];
  /** @type {Branch | undefined} */
  #taken;
  /** @type {Scene | undefined} what the board shows here, once the server has been asked */
  scene;
  /** @type {AnnotationView} */
  annotation = { comment: "", glyphs: [], before: "", unread: [] };

  /**
   * Adds itself to its parent.
   * @param {string} move empty at the start
   * @param {Player | null} mover
   * @param {Branch} [parent]
   */
  constructor(move, mover, parent) {
    this.move = move;
    this.mover = mover;
    this.parent = parent;
    parent?.children.push(this);
  }

  /**
   * Builds a tree from what `nodes` gave, and returns its root.
   * @param {NodeView[]} nodes
   */
  static fromNodes(nodes) {
    /** @type {Branch[]} */
    const path = [];
    for (const { ply, move, mover, ...annotation } of nodes) {
      path[ply] = Object.assign(new Branch(move, mover, path[ply - 1]), { annotation });
    }
    return path[0] ?? new Branch("", null);
  }

  /** @returns {NodeView[]} this branch and all after it, as plain data */
  nodes(ply = 0) {
    const { move, mover, annotation, children } = this;
    return [{ ply, move, mover, ...annotation }, ...children.flatMap((child) => child.nodes(ply + 1))];
  }

  /** @param {string | null} move */
  after(move) {
    return this.children.find((child) => child.move === move);
  }

  /** @returns {Branch | undefined} where Forward goes */
  get next() {
    return this.children.find((child) => child === this.#taken) ?? this.children[0];
  }

  /** @returns {Branch[]} from the root to here */
  get path() {
    return [...(this.parent?.path ?? []), this];
  }

  /** @returns {Branch[]} from here on, by the ways last taken */
  get onward() {
    return this.next ? [this.next, ...this.next.onward] : [];
  }

  /** @returns {Branch} the end of the main way on from here */
  get end() {
    return this.children[0]?.end ?? this;
  }

  /** Whether this move begins a variation. */
  get isFork() {
    return Boolean(this.parent) && this.parent?.children[0] !== this;
  }

  get moves() {
    return this.path.slice(1).map(({ move }) => move);
  }

  /** @returns {Branch[]} the other moves from the same position */
  get alternatives() {
    return this.parent?.children.filter((sibling) => sibling !== this) ?? [];
  }

  /** Makes Forward lead here from the root. */
  take() {
    for (const branch of this.path) if (branch.parent) branch.parent.#taken = branch;
  }
}
