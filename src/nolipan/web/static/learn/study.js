/**
 * The study on the analysis board: its moves, comments and title, and the keeping of them.
 *
 * Every change is kept in the tab at once. From the first thing that is typed, it is also saved to the profile.
 */

import { phrase } from "../common/i18n.js";
import { notify } from "../common/notice.js";
import { keep, kept } from "../common/tab-storage.js";
import { Branch } from "./tree.js";
import { sendWorkForReply } from "./work.js";

/** @import { LineView } from "nolipan.learning.lines" */
/** @import { SavedView } from "nolipan.learning.studies" */
/** @import { DraftView, OpenedStudyView } from "nolipan.learning.study_draft" */

/** @typedef {{ draft: DraftView, id: string | null, replaces: string[], unsaved: boolean }} Kept */

const PAUSE_MS = 700;

const newId = () =>
  Array.from(crypto.getRandomValues(new Uint32Array(3)), (part) => part.toString(16)).join("");

/** Fires "change" when anything about it changes, including how far it is saved. */
export class Study extends EventTarget {
  /** @type {string | null} null until it is saved to the profile */
  id;
  /** why the last save was refused, or "" */
  problem = "";
  #opened;
  #keptAs;
  #gameEnd;
  /** @type {string[]} the revision last confirmed, and those sent since */
  #replaces;
  #unsent = false;
  #sending = 0;
  #timer = 0;

  /**
   * @param {OpenedStudyView} opened
   * @param {string} keptAs the name under which the tab keeps it
   */
  constructor({ draft, id, revision }, keptAs) {
    super();
    /** @type {Kept | null} */
    const before = kept(keptAs);
    // The profile's copy may be newer than the tab's, unless the tab has work that never arrived.
    const start = before?.unsaved
      ? before
      : { draft: id ? draft : (before?.draft ?? draft), id, replaces: [revision], unsaved: false };
    this.#opened = start.draft;
    this.#keptAs = keptAs;
    this.#replaces = start.replaces;
    this.id = start.id;
    this.title = start.draft.title;
    this.names = start.draft.names;
    this.root = Branch.fromNodes(start.draft.nodes);
    this.#gameEnd = start.draft.game.reduce((branch, move) => branch.after(move) ?? branch, this.root);
    this.changed(start.unsaved, start.unsaved);
    addEventListener("pagehide", () => this.flush());
    // A phone may close a hidden page without telling it.
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** @returns {DraftView} */
  get draft() {
    return { ...this.#opened, title: this.title, game: this.#gameEnd.moves, nodes: this.root.nodes() };
  }

  /** @returns {"scratch" | "saving" | "saved" | "refused"} */
  get state() {
    if (this.problem) return "refused";
    if (!this.id) return "scratch";
    return this.#unsent || this.#sending ? "saving" : "saved";
  }

  /**
   * Adds a line from the start, and returns its end.
   * @param {LineView} line
   */
  grow({ frames, positions, legalMoves, ending }) {
    let [branch, grew] = [this.root, false];
    for (const [ply, { move }] of frames.slice(1).entries()) {
      const known = branch.after(move);
      const goesOn = branch === this.#gameEnd && !branch.children.length && !this.#opened.hasResult;
      branch = known ?? new Branch(move ?? "", frames[ply]?.turn ?? null, branch);
      if (goesOn) this.#gameEnd = branch;
      grew ||= !known;
    }
    const [frame, position = ""] = [frames.at(-1), positions.at(-1)];
    branch.scene = frame && { frame, position, legalMoves, ending };
    if (grew) this.changed(false);
    return branch;
  }

  /** @param {Branch} branch */
  isInGame(branch) {
    return this.#gameEnd.path.includes(branch);
  }

  /**
   * Makes the line through a branch the main one.
   * @param {Branch} branch
   */
  promote(branch) {
    for (const step of branch.path) if (step.parent) step.parent.children = [step, ...step.alternatives];
    this.#endGameAt(branch.end);
    this.changed(false);
  }

  /**
   * Deletes a move and all that follows it.
   * @param {Branch} branch
   */
  remove(branch) {
    if (!branch.parent) return;
    branch.parent.children = branch.alternatives;
    if (this.isInGame(branch)) this.#endGameAt(branch.parent.end);
    this.changed(false);
  }

  /** @param {Branch} branch */
  #endGameAt(branch) {
    this.#gameEnd = branch;
    this.#opened = { ...this.#opened, hasResult: false };
  }

  /**
   * Keeps the study after a change, and saves it after a pause if it is in the profile.
   * @param {boolean} worthSaving whether it goes into the profile now, if it is not there yet
   * @param {boolean} [differs] whether it may differ from the profile's copy
   */
  changed(worthSaving, differs = true) {
    if (worthSaving) this.id ??= newId();
    this.#unsent ||= differs && this.id !== null;
    clearTimeout(this.#timer);
    // One save at a time, or a dead link would pile up a copy for every pause.
    this.#timer = setTimeout(() => this.#sending || this.flush(), PAUSE_MS);
    this.#keep();
  }

  /** Sends any change that is waiting. */
  async flush() {
    if (!this.#unsent) return;
    const [id, revision, replaces] = [this.id, newId(), this.#replaces];
    this.#replaces = [...replaces, revision];
    this.#unsent = false;
    this.#sending++;
    this.#keep();
    const { ok, answer } = await sendWorkForReply("/tusks/studies", {
      id,
      revision,
      replaces,
      draft: this.draft,
    });
    /** @type {SavedView | null} */
    const saved = ok ? answer : null;
    this.#sending--;
    this.problem = ok ? "" : answer.message;
    if (saved) {
      if (saved.id !== id) this.#nameAsCopy(saved.label);
      this.id = saved.id;
      this.#replaces = [saved.revision, ...this.#replaces.slice(this.#replaces.indexOf(revision) + 1)];
    }
    this.changed(false, false);
  }

  /** @param {string} label the name that the copy would otherwise share with the original */
  #nameAsCopy(label) {
    notify(phrase("This study was changed elsewhere, so yours was saved as a copy."));
    this.title = phrase("Copy: {title}", { title: label || phrase("Untitled study") });
    this.#unsent = true;
  }

  #keep() {
    const unsaved = this.state === "saving" || this.state === "refused";
    keep(this.#keptAs, { draft: this.draft, id: this.id, replaces: this.#replaces, unsaved });
    this.dispatchEvent(new Event("change"));
  }
}
