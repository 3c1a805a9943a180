/** Draws a stack of elephants as SVG, in a 100-unit box. */

import { svg } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";

const RADIUS = { rx: 41, ry: 34 };
const LAYER = 9;
const MAX_RISE = 30; // any higher and it would hide the stack behind it

/**
 * @param {string} layers letters from the bottom up
 * @param {number | null} herd
 */
export function token(layers, herd = null) {
  const height = layers.length;
  const top = layers.at(-1);
  const thickness = Math.min(LAYER, MAX_RISE / height);
  const base = 3 + (thickness * height) / 3;
  const { rx, ry } = RADIUS;
  const sides = [...layers].map((letter, level) =>
    svg("path", {
      class: `layer ${letter}`,
      d: `M${-rx} ${base - (level + 1) * thickness}v${thickness}a${rx} ${ry} 0 0 0 ${2 * rx} 0v${-thickness}z`,
    }),
  );
  // Blue's elephant faces the other way, so that colour is not the only difference.
  const animal = svg("use", {
    class: "animal",
    href: "#icon-elephant",
    transform: top === "B" && "scale(-1 1)",
    ...(height > 1 ? { x: -15, y: -30, width: 30, height: 23 } : { x: -28, y: -22, width: 56, height: 43 }),
  });
  return svg(
    "svg",
    { class: "token", viewBox: "-50 -50 100 100", "aria-hidden": "true" },
    svg("ellipse", { cy: base + 4, rx: rx + 2, ry, opacity: 0.3 }),
    ...sides,
    svg(
      "g",
      { class: top, transform: `translate(0 ${base - height * thickness})` },
      svg("ellipse", { class: "face", rx, ry }),
      svg("ellipse", { class: "ring", rx: rx - 4, ry: ry - 4 }),
      animal,
      height > 1 && svg("text", { y: 26 }, height),
      isHerd(layers, herd) && herdBadge(),
    ),
  );
}

function herdBadge() {
  return svg(
    "g",
    { transform: "translate(32 -23)" },
    svg("circle", { class: "badge", r: 15 }),
    svg("use", { class: "star", href: "#icon-star", x: -10, y: -10.5, width: 20, height: 20 }),
  );
}

/** @type {(layers: string, herd: number | null) => boolean} */
export const isHerd = (layers, herd) => herd !== null && layers.length >= herd;

/**
 * The stack in words, for a screen reader.
 * @param {string} layers
 * @param {number | null} herd
 */
export function describe(layers, herd) {
  if (!layers) return phrase("Empty");
  const colour = { Y: phrase("Yellow"), B: phrase("Blue") }[layers.slice(-1)] ?? phrase("Neutral");
  const values = { colour, height: layers.length };
  return isHerd(layers, herd)
    ? phrase("{colour}, a herd of {height}", values)
    : phrase("{colour}, {height} high", values);
}
