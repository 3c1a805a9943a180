/** The list of moves on the analysis board: the line that is being followed, with its alternatives. */

import { html, icon, part, redraw } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { withGlyphs } from "./glyphs.js";

/** @import { Branch } from "./tree.js" */

/** @type {(branch: Branch) => boolean} */
const isCommented = ({ annotation: { before, comment, unread } }) =>
  Boolean(before.trim() || comment.trim() || unread.length);

/**
 * @param {Branch} root
 * @param {Branch} here
 * @param {(branch: Branch) => void} goTo
 */
export function showVariation(root, here, goTo) {
  /** @type {(branch: Branch, isOther: boolean) => HTMLElement} */
  const jump = (branch, isOther) => {
    const isSide = branch.path.some(({ isFork }) => isFork);
    const kinds = [isSide && "side", isOther ? "other" : branch.isFork && "fork"];
    const key = html(
      "button",
      { class: kinds.filter(Boolean).join(" "), "aria-current": branch === here && "true" },
      html("small", { class: branch.mover === "yellow" ? "Y" : "B" }, branch.moves.length),
      withGlyphs(branch),
      isCommented(branch) &&
        html(
          "span",
          { class: "commented", role: "img", "aria-label": phrase("Has a comment") },
          icon("comment"),
        ),
    );
    key.addEventListener("click", () => goTo(branch));
    return key;
  };
  const steps = root.onward.map((branch) => [branch, ...branch.alternatives]);
  const shown = steps.map((step) =>
    step.map((one) => [withGlyphs(one), isCommented(one), one.isFork, one === here]),
  );
  const hint = html("li", { class: "quiet" }, phrase("Move either colour, or pick a move above."));
  const items = () => steps.map((step) => html("li", {}, ...step.map((one, at) => jump(one, at > 0))));
  if (!redraw(part("variation"), shown, () => (steps.length ? items() : [hint]))) return;
  const current = part("variation").querySelector("[aria-current]");
  if (current) current.scrollIntoView({ block: "nearest", inline: "center" });
  else part("variation").scrollTo(0, 0);
}
