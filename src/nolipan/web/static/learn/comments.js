/** The comment under the analysis board, and the dialog in which a move is commented, rated or deleted. */

import { button, fill, find, html, part, redraw, setText } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { openDialog } from "../common/tap-guard.js";
import { isRating, signOf, withGlyphs } from "./glyphs.js";

/** @import { Study } from "./study.js" */
/** @import { Branch } from "./tree.js" */

const dialog = find("#commenting", HTMLDialogElement);
const FIELDS = /** @type {const} */ (["before", "comment"]);
const ratings = [...part("ratings").querySelectorAll("button")];

/** @type {(name: string) => HTMLTextAreaElement} */
const field = (name) => find(`#commenting [name=${name}]`, HTMLTextAreaElement);

/** @type {(branch: Branch) => string} */
const nameOf = (branch) =>
  branch.parent ? `${branch.moves.length}. ${withGlyphs(branch)}` : phrase("Before the first move");

export class Comments {
  #study;
  #branch;

  /**
   * @param {Study} study
   * @param {(branch: Branch) => void} goTo
   */
  constructor(study, goTo) {
    this.#study = study;
    this.#branch = study.root;
    button("comment").addEventListener("click", () => this.#open());
    dialog.addEventListener("close", () => study.flush());
    for (const name of FIELDS) {
      field(name).addEventListener("input", () => {
        this.#branch.annotation[name] = field(name).value;
        study.changed(true);
      });
    }
    for (const key of ratings) key.addEventListener("click", () => this.#rate(key.value));
    button("promote").addEventListener("click", () => {
      study.promote(this.#branch);
      dialog.close();
    });
    button("remove").addEventListener("click", () => {
      study.remove(this.#branch);
      dialog.close();
      goTo(this.#branch.parent ?? study.root);
    });
  }

  /** @param {Branch} branch the one on the board */
  show(branch) {
    // The answer to a move may come while the dialog is open, and the typing stays with its own move.
    if (!dialog.open) this.#branch = branch;
    const { before, comment, unread } = branch.annotation;
    const said = [before, comment, ...unread].filter((text) => text.trim());
    const invitation = branch.parent
      ? phrase("Write a comment on {move}", { move: branch.move })
      : phrase("Write a comment on the start");
    button("comment").classList.toggle("empty", !said.length);
    redraw(part("comment-text"), [said, invitation], () => [said.join("\n") || invitation]);
    setText(part("commenting-title"), nameOf(this.#branch));
    const signs = this.#branch.annotation.glyphs.map(signOf);
    for (const key of ratings) key.setAttribute("aria-pressed", String(signs.includes(key.value)));
    dialog.onclose = () => this.show(branch);
  }

  #open() {
    const { annotation, parent } = this.#branch;
    for (const name of FIELDS) field(name).value = annotation[name];
    part("introduction").hidden = !annotation.before;
    part("unread").hidden = !annotation.unread.length;
    fill(part("unread-text"), ...annotation.unread.map((text) => html("span", {}, text)));
    part("ratings").hidden = part("move-tools").hidden = !parent;
    button("promote").hidden = this.#study.isInGame(this.#branch);
    openDialog(dialog);
    // Whoever came to read does not want a keyboard over the text.
    (annotation.comment ? button("commented") : field("comment")).focus();
  }

  /** @param {string} sign a rating to give the move, or to take away if it has that one */
  #rate(sign) {
    const { annotation } = this.#branch;
    const others = annotation.glyphs.filter((glyph) => !isRating(glyph));
    annotation.glyphs = annotation.glyphs.map(signOf).includes(sign) ? others : [sign, ...others];
    this.#study.changed(true);
  }
}
