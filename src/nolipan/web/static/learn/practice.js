/** Practice: one roll after another, with hints in steps, and a clock if it is wanted. */

import { button, part } from "../common/dom.js";
import { counted, phrase } from "../common/i18n.js";
import { settle } from "../common/tap-guard.js";
import { schoolSigns } from "../play/pharaoh/notation.js";
import { moveAddress } from "./address.js";
import { coach, hourglass, SoloTable } from "./pharaoh-table.js";
import { say, task } from "./task.js";
import { askAsLearner, keptHere, sendWork } from "./work.js";

/** @import { WaysView } from "nolipan.games.pharaoh.view" */
/** @import { HelpView, ProblemView } from "nolipan.learning.practice" */

/**
 * @typedef {object} Progress what the page adds to a problem
 * @property {HelpView} [help]
 * @property {number} hintsShown
 * @property {boolean} missed
 * @property {{ ways: WaysView[], slot: number | null }} [end] `slot` is the tile that was made
 */
/** @typedef {ProblemView & Progress} Roll */

/** @type {{ seconds: number, clock: boolean }} */
const { seconds } = task;
let timed = Boolean(task.clock);
/** @type {Roll | null} */
let roll = null;
const place = keptHere("practice");
/** @type {{ problem: object, hintsShown: number, missed: boolean, hinted?: number } | undefined} */
let unfinished = place.before?.roll;
/** @type {number} */
let inARow = place.before?.inARow ?? 0;
let deadline = 0;

const table = new SoloTable({
  send: () => ["/pharaoh/practice/proof", roll?.problem ?? {}],
  picked: render,
  judged: ({ correct, ways }, slot, sum) => {
    if (!roll || roll.end) return;
    roll.missed ||= !correct;
    if (!correct) return keepPlace();
    const result = sum.normalize("NFKC").includes("=") ? "" : ` = ${roll.deal.tiles[slot]}`;
    coach(schoolSigns(sum) + result, "right");
    finish(roll, ways, slot);
  },
});

/** Deals a new roll, or the one that was unfinished when the page was reloaded. */
async function next() {
  button("next").disabled = true;
  const dealt = await askAsLearner("/pharaoh/practice/next", { resume: unfinished?.problem });
  const help = dealt && unfinished?.hintsShown ? await helpWith(dealt.problem, unfinished.hinted) : undefined;
  button("next").disabled = button("next").hidden = false;
  if (!dealt || help === null) return;
  const hintsShown = unfinished?.hintsShown ?? 0;
  roll = { ...dealt, help, hintsShown, missed: unfinished?.missed ?? false };
  coach(help?.hints[hintsShown - 1] ?? phrase("Tap a tile that the dice can make."));
  if (unfinished) table.resume();
  setClock();
  render();
  if (!unfinished) table.roll();
  unfinished = undefined;
}

/** @type {(problem: object, slot?: number | null) => Promise<HelpView | null>} */
const helpWith = (problem, slot) => askAsLearner("/pharaoh/practice/help", { ...problem, why: "hint", slot });

/** Keeps no words, since the page may come back in the other language. */
function keepPlace() {
  if (!roll) return;
  const { problem, hintsShown, missed, help, end } = roll;
  place.keep({ inARow, roll: end ? undefined : { problem, hintsShown, missed, hinted: help?.slot } });
}

/**
 * @param {Roll} ended
 * @param {WaysView[]} ways
 * @param {number | null} slot
 */
function finish(ended, ways, slot) {
  ended.end = { ways, slot };
  inARow = slot === null || ended.missed ? 0 : inARow + 1;
  table.slot = null;
  setClock();
  render();
  settle(part("actions"));
}

function setClock() {
  const running = timed && roll && !roll.end && !document.hidden ? roll : null;
  clearTimeout(deadline);
  hourglass.hidden = !timed;
  hourglass.show(running && { seconds, left: seconds }, false);
  button("clock").setAttribute("aria-pressed", String(timed));
  if (!running) return;
  deadline = setTimeout(async () => {
    // A sum that was given in time counts, however long its answer takes.
    await table.answered;
    if (running.end) return;
    running.missed = true;
    keepPlace();
    const help = await sendWork("/pharaoh/practice/help", { ...running.problem, why: "late" });
    if (!help || running.end) return;
    coach(phrase("The sand ran out. Here is what the dice make."));
    finish(running, help.ways, null);
  }, 1000 * seconds);
}

function render() {
  if (!roll) return;
  keepPlace();
  const { deal, end, help, hintsShown, title, advice, missed } = roll;
  table.show(
    deal,
    (slot) => {
      if (!end) return { state: "open" };
      const way = end.ways.find((one) => one.slot === slot)?.ways[0];
      return way
        ? { caption: schoolSigns(way), stamp: slot === end.slot ? "right" : undefined }
        : { state: "missed" };
    },
    { pointAt: end ? null : help?.slot },
  );
  if (!end) say(title, advice);
  else if (end.slot === null || missed)
    say(
      end.slot === null ? phrase("Out of time") : phrase("You got there!"),
      phrase("More like this one will come."),
    );
  else say(phrase("Correct!"), counted("{count} right in a row", "{count} right in a row", inARow));
  button("hint").disabled = Boolean(end) || hintsShown === help?.hints.length;
  button("next").hidden = !end;
}

button("hint").addEventListener("click", async () => {
  const asked = roll;
  if (!asked) return;
  // Hints are about the chosen tile if the dice can make it, and otherwise stay with the tile that they began on.
  const wanted = table.slot ?? asked.help?.slot;
  if (!asked.help || (wanted !== asked.help.slot && asked.help.ways.some(({ slot }) => slot === wanted))) {
    const before = asked.help;
    const help = await helpWith(asked.problem, wanted);
    if (!help || asked.help !== before) return;
    asked.help = help;
  }
  const hint = asked.help.hints[asked.hintsShown];
  if (!hint || asked.end) return;
  asked.hintsShown += 1;
  asked.missed = true;
  if (table.slot !== null && !table.isTyping) table.slot = asked.help.slot;
  coach(hint);
  render();
});
button("clock").addEventListener("click", () => {
  timed = !timed;
  moveAddress(`/pharaoh/practice?clock=${timed}`);
  setClock();
});
button("next").addEventListener("click", next);
// A page that nobody is looking at must not run out of time.
document.addEventListener("visibilitychange", setClock);
setClock();
next();
