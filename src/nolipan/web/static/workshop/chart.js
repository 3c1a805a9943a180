/** The odds as bars, each in the colour of its tile, and as a list of exact counts. */

import { fill, find, html, part, setText, svg } from "../common/dom.js";
import { phrase } from "../common/i18n.js";

/** @typedef {{ rolls: number, counts: Record<number, number> }} Odds */
/** @typedef {{ number: number, colour: string, scarabs: number }} Tile */

const [HEIGHT, TOP, NARROWEST] = [150, 10, 4];
// Past this, only the numbers that are on tiles get a bar.
const [LEAST_SHOWN, MOST_SHOWN] = [100, 300];
const { lang } = document.documentElement;
const chart = find("#chart", SVGSVGElement);

/** @type {(share: number) => string} */
const percent = (share) => share.toLocaleString(lang, { style: "percent", maximumSignificantDigits: 3 });

/** @type {(odds: Odds, number: number) => string} */
export function inWords({ rolls, counts }, number) {
  const count = counts[number] ?? 0;
  return count
    ? phrase("{number}: {made} of {rolls} rolls ({share})", {
        number,
        made: count.toLocaleString(lang),
        rolls: rolls.toLocaleString(lang),
        share: percent(count / rolls),
      })
    : phrase("{number}: no roll makes it", { number });
}

/**
 * @param {Odds | null} odds
 * @param {Tile[]} tiles
 */
export function drawOdds(odds, tiles) {
  part("exact").hidden = !odds;
  if (!odds) return fill(chart);
  const colours = new Map(tiles.map(({ number, colour }) => [number, colour]));
  const highest = Math.max(...Object.keys(odds.counts).map(Number));
  const last = Math.min(highest, MOST_SHOWN, Math.max(LEAST_SHOWN, ...colours.keys()));
  const beyond = [...colours.keys()].filter((number) => number > last).sort((a, b) => a - b);
  const numbers = [...Array.from({ length: last }, (_, index) => index + 1), ...beyond];
  const step = Math.max(NARROWEST, ((chart.parentElement?.clientWidth ?? 0) - 60) / numbers.length);
  const every = step > 20 ? 1 : step > 9 ? 5 : 10;
  /** @type {(share: number) => number} */
  const level = (share) => TOP + HEIGHT * (1 - share);
  chart.setAttribute("width", String(step * numbers.length + 12));
  fill(
    part("reading"),
    phrase("Exact, over all {rolls} rolls. Tap a bar to read it.", {
      rolls: odds.rolls.toLocaleString(lang),
    }),
  );
  const marks = [0, 0.25, 0.5, 0.75, 1];
  fill(
    find("#scale", SVGSVGElement),
    ...marks.map((share) => svg("text", { x: 36, y: level(share) + 4 }, percent(share))),
  );
  fill(
    chart,
    ...marks.map((share) => svg("line", { x2: "100%", y1: level(share), y2: level(share) })),
    ...numbers.flatMap((number, index) => {
      const share = (odds.counts[number] ?? 0) / odds.rolls;
      const height = share && Math.max(1.5, HEIGHT * share);
      const labelled = number > last ? (index - last) % every === every - 1 : number % every === 0;
      return [
        svg("rect", {
          class: colours.get(number),
          x: index * step,
          y: level(0) - height,
          width: step * 0.8,
          height,
        }),
        labelled && svg("text", { x: (index + 0.4) * step, y: level(0) + 16 }, number),
      ];
    }),
  );
  chart.onpointermove = chart.onpointerdown = ({ clientX }) => {
    const number = numbers[Math.floor((clientX - chart.getBoundingClientRect().left) / step)];
    if (number) setText(part("reading"), inWords(odds, number));
  };
  // Four large dice make thousands of numbers, so the list waits until it is opened.
  const exact = find("#exact", HTMLDetailsElement);
  exact.ontoggle = () => exact.open && list(odds);
  if (exact.open) list(odds);
}

/** @param {Odds} odds */
function list({ rolls, counts }) {
  const lines = Object.entries(counts).map(([number, count]) =>
    html("li", {}, html("b", {}, number), html("span", {}, count), html("small", {}, percent(count / rolls))),
  );
  fill(part("counts"), ...lines);
}
