/** Practice: one roll after another, with hints in steps, and a clock if it is wanted. */

import { ask } from "../asking.js";
import { button, part } from "../dom.js";
import { schoolSigns } from "../pharaoh/notation.js";
import { settle } from "../settling.js";
import { counted, phrase } from "../words.js";
import { coach, hourglass, SoloTable } from "./pharaoh-table.js";
import { moveAddress, say, task } from "./task.js";

/** @typedef {{ slot: number, ways: string[] }[]} Ways */

/**
 * @typedef {object} Roll
 * @property {object} problem as the server names it
 * @property {string} title
 * @property {string} advice
 * @property {import("./pharaoh-table.js").Deal} deal
 * @property {{ slot: number, hints: string[] }} [help]
 * @property {number} hintsShown
 * @property {boolean} missed
 * @property {{ ways: Ways, slot: number | null }} [end] `slot` is the tile that was made
 */

/** @type {{ seconds: number, clock: boolean }} */
const { seconds } = task;
let timed = Boolean(task.clock);
/** @type {Roll | null} */
let roll = null;
let inARow = 0;
let deadline = 0;

const table = new SoloTable({
  send: () => ["/pharaoh/practice/proof", roll?.problem ?? {}],
  picked: render,
  judged: ({ correct, ways }, slot, sum) => {
    if (!roll || roll.end) return;
    roll.missed ||= !correct;
    if (!correct) return;
    const result = sum.normalize("NFKC").includes("=") ? "" : ` = ${roll.deal.tiles[slot]}`;
    coach(schoolSigns(sum) + result, "right");
    finish(roll, ways, slot);
  },
});

async function next() {
  button("next").disabled = true;
  const dealt = await ask("/pharaoh/practice/next", {});
  button("next").disabled = button("next").hidden = false;
  if (!dealt) return;
  roll = { ...dealt, hintsShown: 0, missed: false };
  coach(phrase("Tap a tile that the dice can make."));
  setClock();
  render();
  table.roll();
}

/**
 * @param {Roll} ended
 * @param {Ways} ways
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
    const help = await ask("/pharaoh/practice/help", { ...running.problem, why: "late" });
    if (!help || running.end) return;
    coach(phrase("The sand ran out. Here is what the dice make."));
    finish(running, help.ways, null);
  }, 1000 * seconds);
}

function render() {
  if (!roll) return;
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
  asked.help ??= await ask("/pharaoh/practice/help", { ...asked.problem, why: "hint", slot: table.slot });
  const hint = asked.help?.hints[asked.hintsShown];
  if (!hint || asked.end) return;
  asked.hintsShown += 1;
  asked.missed = true;
  if (table.slot !== null) table.slot = asked.help?.slot ?? null;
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
