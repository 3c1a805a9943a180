/** A Tusks puzzle: find the only move, then keep the result against the engine's defence. */

import { ask } from "../asking.js";
import { button } from "../dom.js";
import { play } from "../sound.js";
import { Hints } from "../tusks/hints.js";
import { phrase } from "../words.js";
import { offerToShare, say, task } from "./task.js";
import { board, movesOf, onMove, showTallies } from "./tusks-table.js";

/** @import { Line } from "./tusks-table.js" */

const REPLY_MS = 450;
const SLOW_MS = 800;

/** @type {{ number: number, day: string | null, wins: boolean, line: Line }} */
const { number, day, wins, line: start } = task;
const blue = start.frames[0]?.turn === "blue";
const names = { [blue ? "blue" : "yellow"]: phrase("You"), [blue ? "yellow" : "blue"]: phrase("Computer") };
let line = start;
/** @type {"solving" | "waiting" | "failed"} */
let state = "solving";

/** @type {(what: string, moves: string[]) => Promise<any>} */
const tell = (what, moves) => ask(`/tusks/puzzles/${number}/${what}`, { moves, day });
const hints = new Hints(board, () => tell("hint", movesOf(line)), render);

function render() {
  const frame = line.frames.at(-1);
  const solved = Boolean(line.ending);
  if (state === "solving" && frame) {
    board.show(line.board, frame, line.legalMoves);
    showTallies(line.board, frame, names);
    say(...words());
  }
  hints.show(state === "solving" && !solved ? String(movesOf(line)) : null);
  button("hint").hidden = solved || state === "failed";
  button("retry").hidden = state !== "failed";
  button("restart").disabled = state === "waiting" || (line === start && state === "solving");
  document.getElementById("next")?.classList.toggle("primary", solved);
}

/** @returns {[string, string]} */
function words() {
  if (line.ending) return [phrase("Solved!"), line.ending.why];
  if (line !== start) {
    return [
      phrase("Right! Go on."),
      wins ? phrase("Any move that still wins will do.") : phrase("Any move that still draws will do."),
    ];
  }
  const rule = line.board.herd
    ? phrase("Most herds win.")
    : phrase("The tallest stack wins. Anyone may move a grey one.");
  if (wins)
    return [
      blue ? phrase("Blue to play and win") : phrase("Yellow to play and win"),
      `${phrase("Only one move does it.")} ${rule}`,
    ];
  return [
    blue ? phrase("Blue to play and draw") : phrase("Yellow to play and draw"),
    `${phrase("All moves but one lose.")} ${rule}`,
  ];
}

onMove(async (move) => {
  state = "waiting";
  render();
  // After an install, the first answer waits for the engine to be compiled.
  const slow = setTimeout(() => say(phrase("The computer is thinking…")), SLOW_MS);
  const answer = await tell("move", [...movesOf(line), move]);
  clearTimeout(slow);
  /** @type {Line} */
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
    line = longer;
    if (line.ending) play("end");
    offerToShare(answer.result);
  }
  render();
});

/** @param {Line} from */
function resume(from) {
  [line, state] = [from, "solving"];
  render();
}

button("retry").addEventListener("click", () => resume(line));
button("restart").addEventListener("click", () => resume(start));
offerToShare(task.result);
render();
