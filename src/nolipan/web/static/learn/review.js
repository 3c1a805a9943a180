/** The review of a game. The board shows the position before a move, with that move as an arrow. */

import { button, find, html, part, redraw, setText } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { JobSocket } from "../common/job-socket.js";
import { pageAddress } from "../common/platform.js";
import { address } from "../common/requests.js";
import { onBoard } from "../play/tusks/notation.js";
import { colourName } from "../play/tusks/status.js";
import { inWords } from "./assessments.js";
import { drawGraph, plyAt } from "./graph.js";
import { moveAddress, say, task } from "./task.js";
import { board, movesOf } from "./tusks-table.js";

/** @import { FrameView, Player } from "nolipan.games.tusks.view" */
/** @import { AssessmentView, ReviewView, ReviewedMoveView } from "nolipan.learning.engine_jobs" */
/** @import { ReviewedGameView } from "nolipan.learning.lines" */

/** @typedef {"better" | "punishment"} Aside how play might go on after the better move, and after the slip */

/** @type {Record<Aside, string>} */
const TITLES = { better: phrase("The better line"), punishment: phrase("What it allows") };

/** @type {Record<string, string>} */
const SIGNS = { mistake: "?", doubtful: "?!", turning: "↘" };

/** @type {ReviewedGameView} */
const game = task;
const moves = movesOf(game);
const start = onBoard(game.board, game.positions[0] ?? "");
const graph = find("#graph", SVGSVGElement);
const query = new URLSearchParams(pageAddress().search);
const askedPly = Number.parseInt(query.get("ply") ?? "", 10);
/** Until the visitor takes over, the page goes to the place that they can learn most from. */
let placeChosen = askedPly >= 0;
let ply = placeChosen ? Math.min(askedPly, moves.length) : moves.length;
/** @type {{ name: Aside, line: FrameView[], shown: number } | null} while such a line is on the board */
let aside = null;
/** @type {FrameView | undefined} */
let expected;

/** @type {JobSocket<ReviewView>} */
const engine = new JobSocket(() => {
  if (!placeChosen) ply = placeToOpen();
  render();
});
const reviewed = () => engine.found?.moves ?? [];
/** It is held back until the end, because a mistake that is proved later takes its place. */
const turning = () => (engine.working ? null : engine.found?.turning);
/** @type {(at: number) => string | null} how that move is marked */
const markAt = (at) => (turning()?.ply === at ? "turning" : (reviewed()[at]?.verdict ?? null));

/** @type {(at: number) => boolean} whether the reader made that move, or may have */
const isOwn = (at) => !game.player || game.frames[at]?.turn === game.player;

/** @type {(verdict?: string) => number[]} the plies of both players' slips, or of those with one verdict */
const slips = (verdict) =>
  reviewed().flatMap((one, at) => (one.verdict && one.verdict === (verdict ?? one.verdict) ? at : []));

/** Returns the plies at which Next slip stops: the reader's slips, or else all, and the turning point. */
function stops() {
  const chosen = slips().some(isOwn) ? slips().filter(isOwn) : slips();
  return moves.flatMap((_, at) => (chosen.includes(at) || turning()?.ply === at ? at : []));
}

/**
 * Returns the ply to open on: the end if that cost the game, or else the reader's last mistake, the turning
 * point or their last doubtful move.
 */
function placeToOpen() {
  const stoppedTooSoon = stillOpenToLoser() && game.ending?.winner !== game.player;
  if (stoppedTooSoon) return moves.length;
  const surest = slips("mistake").filter(isOwn).at(-1) ?? turning()?.ply;
  return surest ?? slips().filter(isOwn).at(-1) ?? moves.length;
}

/** @type {(at: number) => number} what the game's result is worth to the player of that move: 1, 0 or -1 */
const resultFor = (at) => (game.ending?.winner ? (game.ending.winner === game.frames[at]?.turn ? 1 : -1) : 0);

/** Returns what the loser of a game that was cut short could still have had, if that is proved. */
function stillOpenToLoser() {
  const last = reviewed().at(-1)?.played;
  if (!last || !game.ending?.winner || game.ending.cause === "played-out") return "";
  const atLeast = resultFor(moves.length - 1) < 0 ? last.worst : -last.best;
  const values = { colour: colourName(game.ending.winner === "blue" ? "yellow" : "blue") };
  if (atLeast > 0) return phrase("{colour} could still have won.", values);
  return atLeast === 0 ? phrase("{colour} could still have had a draw.", values) : "";
}

/**
 * A mistake decided the game if it was the last slip, and the game ended with the result that it left.
 * @param {number} at
 */
function decidedTheGame(at) {
  const { verdict, played } = reviewed()[at] ?? {};
  const left = played?.worst === resultFor(at) && played.best === resultFor(at);
  const endedByPlay = game.ending?.cause === "played-out" || game.ending?.cause === "resigned";
  return verdict === "mistake" && at === slips().at(-1) && left && endedByPlay;
}

/** @param {Player | null} colour */
function nameOf(colour) {
  if (colour && colour === game.player) return phrase("You ({colour})", { colour: colourName(colour) });
  return colour && colour === game.computer ? phrase("Computer") : colourName(colour);
}

function render() {
  const [one, before] = [reviewed()[ply], game.frames[ply]];
  const frame = aside ? aside.line[aside.shown] : before;
  if (!frame || !before) return;
  board.show(game.board, frame, [], frame === expected);
  expected = undefined;
  const kind = one?.verdict ? "slip" : "played";
  const better = markAt(ply) === "turning" ? turning()?.better : one?.verdict && one.best.move;
  board.mark(aside ? {} : { [kind]: moves[ply], better });
  say(...words(one));
  part("headline").dataset.verdict = (!aside && one?.verdict) || "";

  button("back").disabled = !aside && ply === 0;
  button("forward").disabled = aside ? aside.shown === aside.line.length - 1 : ply === moves.length;
  button("next-slip").disabled = !stops().some((at) => aside || at !== ply);
  for (const [name, title] of Object.entries(TITLES)) {
    button(name).disabled = aside?.name !== name && !one?.lines;
    setText(button(name), aside?.name === name ? phrase("Back to the game") : title);
  }
  button("try-again").disabled = !before.turn;
  find("[name=position]", HTMLInputElement).value = game.positions[ply] ?? "";
  find("[name=colour]", HTMLInputElement).value = game.player ?? before.turn ?? "";
  find("#analyse", HTMLAnchorElement).href = address("/tusks/analysis", {
    ...start,
    moves: moves.slice(0, ply).join(" "),
  });
  graph.setAttribute("aria-busy", String(engine.working));
  drawGraph(graph, readings(), ply, hoping());
  showMoves();
}

/**
 * @param {ReviewedMoveView | undefined} one
 * @returns {[string, string]}
 */
function words(one) {
  if (aside)
    return [
      TITLES[aside.name],
      aside.line.map(({ move }, at) => (at === aside?.shown ? `[${move}]` : move)).join(" "),
    ];
  const waiting = engine.problem || (engine.working ? phrase("Looking for mistakes…") : "");
  if (ply === moves.length) {
    const headline = game.ending ? phrase("The end of the game") : phrase("The end of the record");
    const none = game.player ? phrase("No mistake of yours was found.") : phrase("No mistake was found.");
    const turn = turning();
    const turned =
      turn &&
      phrase("The turning point was move {number}, {move}.", {
        number: turn.ply + 1,
        move: moves[turn.ply] ?? "",
      });
    const finding = waiting || [slips().some(isOwn) ? "" : none, turned ?? engine.found?.summary].join(" ");
    const { cause, why } = game.ending ?? {};
    const count = cause === "played-out" || cause === "counted" ? why : "";
    return [headline, [count, stillOpenToLoser(), finding].join(" ")];
  }
  const values = {
    number: ply + 1,
    colour: nameOf(game.frames[ply]?.turn ?? null),
    move: moves[ply] ?? "",
  };
  if (markAt(ply) === "turning") {
    const sentences = [engine.found?.summary, ...(turning()?.sentences ?? [])];
    return [phrase("Turning point: {number}. {move}", values), sentences.join(" ").trim()];
  }
  if (!one?.verdict)
    return [phrase("{number}. {colour} {move}", values), one ? inWords(one.played, one.best) : waiting];
  const decided = decidedTheGame(ply) ? phrase("This decided the game.") : "";
  const better = one.why?.includes(one.best.move) ? "" : phrase("Better: {line}", { line: one.best.move });
  return [
    one.verdict === "mistake"
      ? phrase("{number}. {colour} {move}: a mistake", values)
      : phrase("{number}. {colour} {move}: doubtful", values),
    [decided, one.cost, one.why, better].join(" "),
  ];
}

/** Returns the player by whose practical chances the turning point was found, if it was. */
function hoping() {
  const turn = turning();
  return (turn?.practical && game.frames[turn.ply]?.turn) || null;
}

/** @returns {import("./graph.js").Reading[]} */
function readings() {
  const [all, player] = [reviewed(), hoping()];
  /** @type {(at: number, assessment: AssessmentView, verdict: string | null) => import("./graph.js").Reading} */
  const reading = (at, { chance, practical, worst, best }, verdict) => ({
    practical: game.frames[at]?.turn === player ? (player === "yellow" ? practical : 1 - practical) : null,
    yellow: game.frames[at]?.turn === "yellow" ? chance : 1 - chance,
    proved: worst === best,
    verdict,
  });
  const last = all.at(-1);
  if (!last) return [];
  return [
    ...all.map(({ best }, at) => reading(at, best, markAt(at))),
    reading(all.length - 1, last.played, null),
  ];
}

function showMoves() {
  const verdicts = moves.map((_, at) => markAt(at));
  redraw(part("moves"), verdicts, () =>
    moves.map((move, at) => {
      const colour = game.frames[at]?.turn === "yellow" ? "Y" : "B";
      const sign = verdicts[at] && html("b", {}, SIGNS[verdicts[at]]);
      const jump = html(
        "button",
        { class: verdicts[at] },
        html("small", { class: colour }, at + 1),
        move,
        sign,
      );
      jump.addEventListener("click", () => goToPly(at));
      return html("li", {}, jump);
    }),
  );
  for (const [at, jump] of part("moves").querySelectorAll("button").entries()) {
    if (jump.getAttribute("aria-current") === String(at === ply)) continue;
    jump.setAttribute("aria-current", String(at === ply));
    if (at === ply) part("moves").scrollTop = jump.offsetTop - part("moves").clientHeight / 2;
  }
}

/** @param {number} to */
function goToPly(to) {
  if (to === ply + 1 && !aside) expected = game.frames[to];
  [ply, placeChosen, aside] = [Math.max(0, Math.min(to, moves.length)), true, null];
  keepPlace();
  render();
}

/** Puts the move into the address, which a reload, Back and a change of language all come back to. */
function keepPlace() {
  query.set("ply", String(ply));
  moveAddress(`${pageAddress().pathname}?${query}`);
}

/** @param {number} by */
function step(by) {
  if (!aside) return goToPly(ply + by);
  if (aside.shown + by < 0) return goToPly(ply);
  aside.shown = Math.min(aside.shown + by, aside.line.length - 1);
  if (by > 0) expected = aside.line[aside.shown];
  render();
}

/** @param {Aside} name */
function toggleAside(name) {
  const line = reviewed()[ply]?.lines?.[name];
  if (aside?.name === name || !line) return goToPly(ply);
  expected = aside ? undefined : line[0];
  [aside, placeChosen] = [{ name, line, shown: 0 }, true];
  keepPlace();
  render();
}

const CLICKS = {
  back: () => step(-1),
  forward: () => step(1),
  "next-slip": () => goToPly(stops().find((at) => at > ply) ?? stops()[0] ?? ply),
  punishment: () => toggleAside("punishment"),
  better: () => toggleAside("better"),
};
for (const [id, click] of Object.entries(CLICKS)) button(id).addEventListener("click", click);
graph.addEventListener("click", (event) => goToPly(plyAt(graph, event, moves.length)));
addEventListener("resize", render);
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.metaKey) return;
  if (event.key === "ArrowLeft" || event.key === "ArrowRight") step(event.key === "ArrowLeft" ? -1 : 1);
});

const { cause: ending, winner } = game.ending ?? {};
/** @type {Record<string, string>} */
const result = ending && winner ? { ending, winner } : {};
engine.follow(address("/tusks/review/socket", { ...start, moves: moves.join(" "), ...result }));
render();
