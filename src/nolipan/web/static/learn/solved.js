/** The page of the solved boards: step through a proof's line, or try any defence and see its answer. */

import { button, find } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { pageAddress } from "../common/platform.js";
import { address, ask } from "../common/requests.js";
import { TusksBoard } from "../play/tusks/board.js";
import { colourName } from "../play/tusks/status.js";
import { moveAddress, say, task } from "./task.js";

/** @import { ProofLineView } from "nolipan.learning.solved" */

const ANSWER_MS = 450; // so that the defence is seen before it is answered

const board = find("tusks-board", TusksBoard);
const mainLines = [...document.querySelectorAll("[data-line]")];
/** @type {ProofLineView} */
let line = task;
const name = line.positions[0]?.split(" ")[0] ?? "";
const moves = () => line.frames.flatMap(({ move }) => move ?? []);
let ply = 0;
/** Counts what has been shown, so that a late answer can tell that the visitor has moved on. */
let shown = 0;

/**
 * @param {number} to
 * @param {boolean} follows whether the last move is to be seen being made
 */
function show(to, follows = false) {
  ply = Math.max(0, Math.min(to, moves().length));
  shown += 1;
  const [frame, defences = []] = [line.frames[ply], line.defences[ply]];
  if (!frame) return;
  const own = defences.length ? [] : moves().slice(ply, ply + 1);
  board.show(line.board, frame, [...defences, ...own], follows);
  board.mark({ better: own[0] });
  say(...words());
  button("first").disabled = button("back").disabled = ply === 0;
  button("forward").disabled = ply === moves().length;
  for (const main of mainLines) {
    const current = main.getAttribute("data-line") === moves().join(" ");
    main.setAttribute("aria-pressed", String(current));
    for (const [at, move] of [...main.children].entries()) move.classList.toggle("made", current && at < ply);
  }
  find("#analyse", HTMLAnchorElement).href = address("/tusks/analysis", {
    position: name,
    moves: moves().slice(0, ply).join(" "),
  });
  moveAddress(address("/tusks/solved", { board: name, moves: moves().join(" "), ply: String(ply) }));
}

/** @returns {[string, string]} */
function words() {
  const [before, frame, next] = [line.frames[ply - 1], line.frames[ply], moves()[ply]];
  const colour = colourName(frame?.turn ?? null);
  const headline = frame?.move
    ? phrase("{number}. {colour} {move}", {
        number: ply,
        colour: colourName(before?.turn ?? null),
        move: frame.move,
      })
    : phrase("The start");
  if (line.defences[ply]?.length)
    return [headline, phrase("Try any move for {colour} on the board. The proof has an answer.", { colour })];
  if (next) return [headline, phrase("The proof's move for {colour} is {move}.", { colour, move: next })];
  if (line.ending) return [line.ending.headline, line.ending.why];
  return [headline, phrase("The proof ends here. The analysis board can solve the rest.")];
}

/**
 * Fetches the line that begins with these moves, and gives whether it is still wanted.
 * @param {string} beginning
 */
async function follow(beginning) {
  const asked = ++shown;
  const found = await ask(address("/tusks/solved/line", { board: name, moves: beginning }));
  if (found && asked === shown) line = found;
  else board.putBack();
  return line === found;
}

/** @param {string} move */
async function defend(move) {
  if (!(await follow([...moves().slice(0, ply), move].join(" ")))) return;
  show(ply + 1, true);
  // The proof moves again if the defender is stuck.
  while (ply < moves().length && !line.defences[ply]?.length) {
    const waited = shown;
    await board.landed;
    await new Promise((resolve) => setTimeout(resolve, ANSWER_MS));
    if (waited !== shown) return;
    show(ply + 1, true);
  }
}

board.addEventListener("move", (event) => event instanceof CustomEvent && defend(event.detail));
for (const main of mainLines) {
  main.addEventListener("click", async () => {
    if (!(await follow(main.getAttribute("data-line") ?? ""))) return;
    show(line.defences.findIndex((moves) => moves.length) + 1);
    board.scrollIntoView({ block: "nearest" });
  });
}
button("first").addEventListener("click", () => show(0));
button("back").addEventListener("click", () => show(ply - 1));
button("forward").addEventListener("click", () => show(ply + 1, true));
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.metaKey) return;
  if (event.key === "ArrowLeft") button("back").click();
  if (event.key === "ArrowRight") button("forward").click();
});
show(Number.parseInt(pageAddress().searchParams.get("ply") ?? "", 10) || 0);
