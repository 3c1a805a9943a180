/** The page of a Tusks game. */

import { button, find, html, icon, part, redraw, setText } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { dismiss, notify } from "../../common/notice.js";
import { pageAddress } from "../../common/platform.js";
import { address, ask } from "../../common/requests.js";
import { play } from "../../common/sound.js";
import { settle } from "../../common/tap-guard.js";
import { Room } from "../room.js";
import { TusksBoard } from "./board.js";
import { Hints } from "./hints.js";
import { onBoard, PLAYERS } from "./notation.js";
import { clocks, lastMove, liveStatus, portrait, seatOf, showPlayers } from "./status.js";

/** @import { TusksView } from "nolipan.games.tusks.view" */
/** @typedef {{ headline: string, detail: string, yes: string, no: string, answer(yes: boolean): void }} Question */

const board = find("tusks-board", TusksBoard);
/** @type {number | null} the ply being looked back at, or null to follow the game */
let reviewing = null;
const hints = new Hints(board, () => ask(`${pageAddress().pathname}/hint`, { ply: livePly() }), render);
let shownPly = 0;
let confirmingResignation = false;

/** @type {Room<TusksView>} */
const room = new Room((view, before) => {
  if (before && before.frames.length !== view.frames.length) {
    reviewing = null;
    const stuck = view.frames.at(-1)?.stuck;
    // Once is enough: the panel goes on saying it.
    if (stuck && !view.frames.at(-2)?.stuck) notify(stuck);
    if (!stuck && before.frames.at(-1)?.stuck) dismiss();
    setText(part("announcer"), lastMove(view));
  }
  for (const player of PLAYERS) clocks[player].show(view.clocks[player], view.held);
  if (view.table) setText(part("heading"), view.table);
  if (view.whatNext) setText(part("what-next"), view.whatNext);
  if (before && view.finished && !before.finished) {
    dismiss();
    play("end");
  }
  render();
});

const livePly = () => (room.view?.frames.length ?? 1) - 1;

function render() {
  const { view } = room;
  const ply = reviewing ?? livePly();
  const frame = view?.frames[ply];
  if (!view || !frame) return;
  const live = reviewing === null;
  board.show(view.board, frame, live ? view.legalMoves : [], ply === shownPly + 1);
  shownPly = ply;
  showPlayers(view, frame, live && view.ending ? view.ending.winner : frame.turn);

  portrait?.setAttribute("data-mood", (live && view.animal?.mood) || "calm");
  showEnding(view);

  const asked = question(view);
  const [headline, detail] = live
    ? liveStatus(view, frame)
    : [
        phrase("Move {number} of {total}", { number: ply, total: livePly() }),
        frame.stuck ?? frame.move ?? "",
      ];
  setText(part("headline"), asked?.headline ?? headline);
  setText(part("detail"), asked?.detail ?? detail);
  setText(button("yes"), asked?.yes ?? "");
  setText(button("no"), asked?.no ?? "");

  const playing = !view.finished && live && view.seats.some((seat) => seat.mine);
  if (asked && part("question").hidden) settle(part("question"));
  part("question").hidden = !asked;
  part("playing").hidden = !playing || Boolean(asked);
  part("stepper").hidden = playing || Boolean(asked);
  part("after").hidden = !view.finished;
  button("undo").hidden = !view.allowsRematch;
  button("undo").disabled = !view.canUndo;
  button("hint").hidden = !view.offersHints;
  hints.show(view.offersHints && playing && !asked && view.legalMoves.length ? String(frame.stacks) : null);
  find("#review", HTMLAnchorElement).href = reviewAddress(view);
  button("first").disabled = button("back").disabled = ply === 0;
  button("forward").disabled = button("last").disabled = live;
  // Last, since the buttons decide how tall the list is.
  showMoves(view, ply);
}

/**
 * Says what went well, and where to go next. A lesson's page has no way on, since the teacher decides that.
 * @param {TusksView} view
 */
function showEnding({ mark, wentWell, next, ending, rematchNews }) {
  const praise = mark ?? wentWell;
  part("went-well").hidden = !praise;
  redraw(part("went-well"), praise, () => [
    mark ? html("span", { class: `trail-mark won ${ending?.winner}` }, icon("elephant")) : icon("star"),
    praise,
  ]);
  const link = document.getElementById("next-stop");
  // News of a rematch takes this row's place, so that the board keeps its size.
  part("afterword").hidden = Boolean(rematchNews) || !(praise || (link && next));
  if (!link) return;
  link.hidden = !next;
  link.setAttribute("href", `/tusks/trail#${next?.stop}`);
  link.classList.toggle("primary", Boolean(mark));
  button("rematch").classList.toggle("primary", !mark);
  if (redraw(link, next, () => [next?.label, icon("forward")])) settle(link);
}

/** @type {(view: TusksView) => import("nolipan.games.tusks.view").Player[]} */
const myColours = (view) => PLAYERS.filter((player) => seatOf(view, player)?.mine);

/**
 * Builds the link to this game's review. It says who the reader was and how the game ended, but holds no names.
 * @param {TusksView} view
 */
function reviewAddress(view) {
  const [player, otherPlayer] = myColours(view);
  const { cause, winner } = view.ending ?? {};
  return address("/tusks/review", {
    ...onBoard(view.board, view.start),
    moves: view.frames.flatMap(({ move }) => move ?? []).join(" "),
    ...(view.level && { level: String(view.level) }),
    ...(player && !otherPlayer && { player }),
    ...(cause && cause !== "played-out" && { ending: cause, ...(winner && { winner }) }),
  });
}

/**
 * @param {TusksView} view
 * @returns {Question | null}
 */
function question(view) {
  const mine = myColours(view);
  if (view.finished || !mine[0]) return null;
  if (view.undoAskedBy && !mine.includes(view.undoAskedBy)) {
    return {
      headline: phrase("Allow an undo?"),
      detail: phrase("{name} would like to take a move back.", {
        name: seatOf(view, view.undoAskedBy)?.name ?? "",
      }),
      yes: phrase("Allow"),
      no: phrase("Decline"),
      answer: (agree) => room.act({ type: "answer-undo", ply: livePly(), agree }),
    };
  }
  if (!confirmingResignation) return null;
  // On one screen, it is the player to move who resigns.
  const player = mine.find((colour) => colour === view.frames.at(-1)?.turn) ?? mine[0];
  return {
    headline: phrase("Resign this game?"),
    detail: mine.length > 1 ? phrase("{name} will lose.", { name: seatOf(view, player)?.name ?? "" }) : "",
    yes: phrase("Resign"),
    no: phrase("Play on"),
    answer: (yes) => {
      confirmingResignation = false;
      if (yes) room.act({ type: "resign", seat: PLAYERS.indexOf(player) });
      render();
    },
  };
}

/**
 * @param {TusksView} view
 * @param {number} shown
 */
function showMoves(view, shown) {
  const list = part("moves");
  const moves = view.frames.slice(1).map((frame) => frame.move);
  redraw(list, moves, () =>
    moves.map((move, index) => {
      const colour = view.frames[index]?.turn === "yellow" ? "Y" : "B";
      const jump = html("button", {}, html("small", { class: colour }, index + 1), move);
      jump.addEventListener("click", () => review(index + 1));
      return html("li", {}, jump);
    }),
  );
  list.querySelectorAll("button").forEach((jump, index) => {
    const current = String(index + 1 === shown);
    if (jump.getAttribute("aria-current") === current) return;
    jump.setAttribute("aria-current", current);
    if (index + 1 === shown) list.scrollTop = jump.offsetTop - list.clientHeight / 2;
  });
}

/** @param {number} ply */
function review(ply) {
  reviewing = ply >= livePly() ? null : Math.max(0, ply);
  render();
}

board.addEventListener("move", async (event) => {
  if (!(event instanceof CustomEvent)) return;
  confirmingResignation = false;
  if (!(await room.act({ type: "move", ply: livePly(), move: event.detail }))) board.putBack();
});
board.addEventListener("land", (event) =>
  play(event instanceof CustomEvent && event.detail ? "herd" : "land"),
);

const CLICKS = {
  undo: () => room.act({ type: "undo", ply: livePly() }),
  resign: () => {
    confirmingResignation = true;
    render();
    button("no").focus();
  },
  yes: () => room.view && question(room.view)?.answer(true),
  no: () => room.view && question(room.view)?.answer(false),
  first: () => review(0),
  back: () => review(shownPly - 1),
  forward: () => review(shownPly + 1),
  last: () => review(livePly()),
};
for (const [id, click] of Object.entries(CLICKS)) button(id).addEventListener("click", click);

// A lesson's page has no such button, since the teacher's report keeps its games.
document
  .getElementById("save")
  ?.addEventListener("click", () =>
    notify(phrase("To go on later, choose “More” on the home page, and then “Open a record”.")),
  );

/** @type {Record<string, () => void>} */
const KEYS = { ArrowLeft: CLICKS.back, ArrowRight: CLICKS.forward, Home: CLICKS.first, End: CLICKS.last };

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.metaKey || part("table").hidden) return;
  KEYS[event.key]?.();
});
