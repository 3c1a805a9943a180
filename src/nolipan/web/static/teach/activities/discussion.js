/** After a round: the sums that were found, without names, and the best tile that nobody saw. */

import { html, icon } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { schoolSigns, tileChip } from "../../play/pharaoh/notation.js";

/** @param {import("nolipan.classroom.activities.pharaoh").DiscussionView} discussion */
export function discussionParts({ found, unseen }) {
  const lines = found.map((tile) =>
    html(
      "li",
      {},
      tileChip(tile),
      html(
        "span",
        { class: "proofs" },
        ...tile.proofs.map(({ text, count }) =>
          html("span", {}, text, count > 1 && html("small", {}, icon("person"), count)),
        ),
      ),
    ),
  );
  return [
    unseen &&
      html(
        "p",
        { class: "unseen" },
        html("small", {}, phrase("The best tile that nobody saw")),
        tileChip(unseen),
        html("b", {}, schoolSigns(unseen.way)),
      ),
    lines.length > 0 && html("h3", {}, phrase("The sums that were found")),
    html("ul", { class: "found" }, ...lines),
  ];
}
