/** The board editor. */

import { button, find, part, setText } from "../common/dom.js";
import { counted, phrase } from "../common/i18n.js";
import { notify } from "../common/notice.js";
import { task } from "../learn/task.js";
import { Draft, showProblem } from "./draft.js";
import { fillIn } from "./fields.js";
import { Lattice } from "./lattice.js";
import { Measuring } from "./measuring.js";
import { asFile, fromFile, hasEmptyRow } from "./sketch.js";

const LEAST_SPACING = 28; // pixels; a board that would be finer opens zoomed

const settings = find("#settings", HTMLFormElement);
const brush = () => String(new FormData(find("#brushes", HTMLFormElement)).get("brush"));
const draft = new Draft(fromFile(task.draft), {
  kind: "boards",
  playAt: (key) => `/tusks/new?board=${key}`,
  asFile,
  changed: () => {
    measuring.forget();
    show();
  },
});
const measuring = new Measuring("/workshop/assess/socket", () => asFile(draft.value));
const lattice = new Lattice(find("#lattice", SVGSVGElement), paint);
let strokeChanged = false;

/**
 * @param {string} key
 * @param {boolean} begins
 */
function paint(key, begins) {
  strokeChanged &&= !begins;
  const changed = draft.change((sketch) => {
    const { marks, cuts } = sketch;
    if (brush() === "cut") {
      sketch.cuts = cuts.includes(key) ? cuts.filter((cut) => cut !== key) : [...cuts, key];
    } else if (brush() === "remove") {
      delete marks[key];
      sketch.cuts = cuts.filter((cut) => !cut.split(" ").includes(key));
    } else if (key in marks || Object.keys(marks).length < task.mostPoints) marks[key] = brush();
    else notify(phrase("A board has at most {most} points.", { most: task.mostPoints }));
  }, strokeChanged);
  strokeChanged ||= changed;
}

function show() {
  const { grid, scoring, herd, marks } = draft.value;
  const all = Object.values(marks);
  const [yellow = 0, blue = 0, neutral = 0] = [..."YBN"].map(
    (mark) => all.filter((one) => one === mark).length,
  );
  fillIn(settings, { grid, scoring, herd });
  lattice.show(draft.value, brush() === "cut");
  setText(
    part("tally"),
    counted(
      "{count} point: {yellow} yellow, {blue} blue, {neutral} neutral",
      "{count} points: {yellow} yellow, {blue} blue, {neutral} neutral",
      all.length,
      {
        yellow,
        blue,
        neutral,
      },
    ),
  );
  setText(part("advice"), advice());
  button("zoom").setAttribute("aria-pressed", String(lattice.zoomed));
  const broken = hasEmptyRow(draft.value);
  if (broken) showProblem("refusal", phrase("Every row needs a point, even an empty one."));
  for (const id of ["save", "save-and-play"]) button(id).disabled = broken;
  button("measure").hidden = broken;
}

function advice() {
  if (brush() === "cut") return phrase("Tap a line to cut it, and again to restore it.");
  return lattice.zoomed
    ? phrase("Tap to paint, and scroll to see the rest. A + is room for a new point.")
    : phrase("Tap or drag to paint. A + is room for a new point.");
}

/** @param {boolean} zoomed */
function zoom(zoomed) {
  lattice.zoomed = zoomed;
  show();
}

button("zoom").addEventListener("click", () => zoom(!lattice.zoomed));
part("brushes").addEventListener("change", show);
settings.addEventListener("submit", (event) => event.preventDefault());
settings.addEventListener("change", () => {
  const { grid, scoring, herd } = Object.fromEntries(new FormData(settings));
  draft.change((sketch) => Object.assign(sketch, { grid, scoring, herd: Number(herd) }));
});
button("clear").addEventListener("click", () =>
  draft.change((sketch) => Object.assign(sketch, { marks: {}, cuts: [] })),
);
show();
if (lattice.spacing < LEAST_SPACING) zoom(true);
