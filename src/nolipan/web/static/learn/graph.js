/**
 * The review's graph of who was winning before each move and at the end. Yellow's share rises from the
 * bottom. Where the proved result never changes, a tint from the loser's edge shows their practical chances.
 */

import { fill, svg } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { colourName } from "../play/tusks/status.js";

/** @import { Player } from "nolipan.games.tusks.view" */

/** @typedef {{ yellow: number, practical: number | null, proved: boolean, verdict: string | null }} Reading */

const INSET = 9;

/**
 * @param {SVGElement} graph
 * @param {Reading[]} readings
 * @param {number} cursor
 * @param {Player | null} hoping whose practical chances the tint shows
 */
export function drawGraph(graph, readings, cursor, hoping) {
  const { width, height } = graph.getBoundingClientRect();
  const x = (/** @type {number} */ ply) =>
    INSET + ((width - 2 * INSET) * ply) / Math.max(1, readings.length - 1);
  const y = (/** @type {number} */ share) => INSET + (height - 2 * INSET) * (1 - share);
  const points = readings.map(({ yellow }, ply) => `${x(ply)},${y(yellow)}`);
  const hopes = readings.flatMap(({ practical }, ply) =>
    practical === null ? [] : { across: x(ply), down: y(practical) },
  );
  const hopeLine = `M0 ${hopes[0]?.down}${hopes.map(({ across, down }) => `L${across} ${down}`).join("")}H${width}`;
  const [left, right] = [y(readings[0]?.yellow ?? 0.5), y(readings.at(-1)?.yellow ?? 0.5)];
  fill(
    graph,
    svg("polygon", {
      class: "share",
      points: `0,${height} 0,${left} ${points.join(" ")} ${width},${right} ${width},${height}`,
    }),
    hoping && svg("path", { class: `tint ${hoping}`, d: `${hopeLine}V${y(hoping === "blue" ? 1 : 0)}H0Z` }),
    svg("path", { class: "level", d: `M0 ${y(0.5)}H${width}` }),
    ...readings.slice(1).map(({ proved }, ply) =>
      svg("path", {
        class: proved && readings[ply]?.proved ? "proved" : "estimate",
        d: `M${points[ply]}L${points[ply + 1]}`,
      }),
    ),
    hoping && svg("path", { class: `practical ${hoping}`, d: hopeLine }),
    svg("path", { class: "cursor", d: `M${x(cursor)} 0V${height}` }),
    hoping &&
      svg(
        "text",
        // The line ends on the winner's side, so its name goes on the other.
        { class: `practical ${hoping}`, x: width - INSET, y: hoping === "blue" ? height - 5 : 14 },
        `··· ${phrase("{colour}'s practical chances", { colour: colourName(hoping) })}`,
      ),
    ...readings.map(({ yellow, practical, verdict }, ply) => {
      const share = verdict === "turning" ? (practical ?? yellow) : yellow;
      return verdict && svg("circle", { class: verdict, cx: x(ply), cy: y(share), r: 5.5 });
    }),
  );
}

/**
 * @param {Element} graph
 * @param {MouseEvent} event
 * @param {number} plies
 */
export function plyAt(graph, event, plies) {
  const { left, width } = graph.getBoundingClientRect();
  return Math.round(((event.clientX - left - INSET) / (width - 2 * INSET)) * plies);
}
