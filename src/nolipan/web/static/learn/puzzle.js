/** A Tusks puzzle: find the only move, then keep the result against the engine's defence. */

import { button, part } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { play } from "../common/sound.js";
import { Hints } from "../play/tusks/hints.js";
import { scoringOf } from "../play/tusks/scoring.js";
import { firstOpened, offerToShare } from "./daily.js";
import { say, task } from "./task.js";
import { board, movesOf, onMove, showTallies } from "./tusks-table.js";
import { askAsLearner, keptHere, reloadWhenCaughtUp, sendWork } from "./work.js";

/** @import { DailyResultView } from "nolipan.learning.challenges" */
/** @import { LineView } from "nolipan.learning.lines" */
/** @import { PuzzleAnswerView, PuzzleTaskView } from "nolipan.learning.puzzles" */

const REPLY_MS = 450;
const SLOW_MS = 800;

/** @type {PuzzleTaskView} */
const { path, idea, day, wins, line: start } = task;
const blue = start.frames[0]?.turn === "blue";
const names = { [blue ? "blue" : "yellow"]: phrase("You"), [blue ? "yellow" : "blue"]: phrase("Computer") };
const opened = firstOpened(task.opened);
const place = keptHere("line");
/** @type {LineView} */
let line = place.before?.line ?? start;
/** @type {"solving" | "waiting" | "failed" | "solved before"} */
let state = task.solvedBy && !place.before ? "solved before" : "solving";
/** @type {DailyResultView | null} */
let result = task.result;

const hints = new Hints(
  board,
  () => askAsLearner(`${path}/hint`, { moves: movesOf(line), day, opened }),
  render,
);

function render() {
  const frame = line.frames.at(-1);
  const solved = Boolean(line.ending) || state === "solved before";
  if (frame && (state === "solving" || state === "solved before")) {
    board.show(line.board, frame, solved ? [] : line.legalMoves);
    showTallies(line.board, frame, names);
    say(...words());
  }
  hints.show(state === "solving" && !solved ? String(movesOf(line)) : null);
  if (state === "solved before") board.mark({ better: task.solvedBy });
  button("hint").hidden = solved || state === "failed";
  button("retry").hidden = state !== "failed";
  button("restart").hidden = solved;
  button("restart").disabled = state === "waiting" || (!movesOf(line).length && state === "solving");
  button("replay").hidden = !solved;
  document.getElementById("next")?.classList.toggle("primary", solved);
  document.getElementById("onward")?.toggleAttribute("hidden", !solved);
  offerToShare(result);
}

/**
 * Keeps the place in an unfinished line, with the move that is waiting for its answer.
 * @param {{ move: string, made: number }} [sent]
 */
function keepPlace(sent) {
  place.keep(sent || (movesOf(line).length && !line.ending) ? { line, sent } : null);
}

/** @returns {[string, string]} */
function words() {
  const solved = result?.flawless ? phrase("Solved, without a slip or a hint!") : phrase("Solved!");
  if (state === "solved before") {
    const how = phrase("You found the only move, {move}.", { move: task.solvedBy });
    return [solved, idea?.moral ?? result?.notCounted ?? how];
  }
  if (line.ending) {
    const why = wins ? line.ending.why : `${phrase("You saved the draw.")} ${line.ending.why}`;
    return [solved, idea?.moral ?? result?.notCounted ?? why];
  }
  if (movesOf(line).length) {
    return [
      phrase("Right! Go on."),
      wins ? phrase("Any move that still wins will do.") : phrase("Any move that still draws will do."),
    ];
  }
  if (idea) return [idea.title, idea.task];
  const rule = scoringOf(line.board).goal;
  if (wins)
    return [
      blue ? phrase("Blue to play and win") : phrase("Yellow to play and win"),
      `${phrase("Only one move does it.")} ${rule}`,
    ];
  return [
    blue ? phrase("Save a draw for Blue") : phrase("Save a draw for Yellow"),
    `${phrase("You cannot win, but one move does not lose.")} ${rule}`,
  ];
}

/**
 * @param {{ move: string, made: number }} sent
 * @param {boolean} again whether it was first sent before a reload
 */
async function playMove(sent, again) {
  state = "waiting";
  keepPlace(sent);
  render();
  // After an install, the first answer waits for the engine to be compiled.
  const slow = setTimeout(
    () => say(part("offline").hidden ? phrase("The computer is thinking…") : phrase("Reconnecting…")),
    SLOW_MS,
  );
  const moves = [...movesOf(line), sent.move];
  /** @type {PuzzleAnswerView | null} */
  const answer = await sendWork(`${path}/move`, { moves, day, opened }, sent.made, again);
  clearTimeout(slow);
  const longer = answer?.line ?? line;
  for (const [index, frame] of longer.frames.slice(line.frames.length).entries()) {
    if (index) await new Promise((resolve) => setTimeout(resolve, REPLY_MS));
    board.show(line.board, frame, [], true);
    await board.landed;
    showTallies(line.board, frame, names);
  }
  board.putBack();
  state = answer && !answer.kept ? "failed" : "solving";
  if (state === "failed") {
    const reply = movesOf(longer)[line.frames.length];
    const cost = wins ? phrase("That move does not win.") : phrase("That move loses.");
    say(
      phrase("Not that one"),
      reply ? `${cost} ${phrase("The answer to it is {reply}.", { reply })}` : cost,
    );
    play("loss");
  } else if (answer) {
    [line, result] = [longer, answer.result];
    if (line.ending) play("end");
  }
  keepPlace();
  render();
}

/** @param {LineView} from */
function resume(from) {
  [line, state] = [from, "solving"];
  keepPlace();
  render();
}

onMove((move) => playMove({ move, made: Date.now() }, false));
button("retry").addEventListener("click", () => resume(line));
for (const id of ["restart", "replay"]) button(id).addEventListener("click", () => resume(start));
render();
if (place.before?.sent) playMove(place.before.sent, true);
else reloadWhenCaughtUp();
