/** The text of a Tusks game's status panel, and the two players' cards. */

import { html, part, redraw } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { GameClock } from "./clock.js";
import { PLAYERS } from "./notation.js";
import { scoringOf } from "./scoring.js";
import { token } from "./token.js";

/** @import { FrameView, Player, TusksView } from "nolipan.games.tusks.view" */

/** @type {(view: TusksView, player: Player | null) => import("nolipan.games.view").SeatView | undefined} */
export const seatOf = (view, player) => (player ? view.seats[PLAYERS.indexOf(player)] : undefined);

/** The face of the computer's animal, in a game where it plays. */
export const portrait = document.querySelector("#animal > svg");

export const clocks = { yellow: new GameClock(), blue: new GameClock() };

/** @type {(player: Player | null) => string} */
export const colourName = (player) => (player === "blue" ? phrase("Blue") : phrase("Yellow"));

/**
 * The headline and the line under it, for the game as it stands.
 * @param {TusksView} view
 * @param {FrameView} frame
 * @returns {[string, string]}
 */
export function liveStatus(view, frame) {
  if (view.ending) return [view.ending.headline, view.ending.why];
  const seat = seatOf(view, frame.turn);
  const name = seat?.name ?? "";
  let headline = phrase("{name} to move", { name });
  if (seat?.level) headline = phrase("{name} is thinking…", { name });
  else if (seat?.mine && !view.seats.every(({ mine }) => mine)) headline = phrase("Your turn");
  return [headline, frame.stuck ?? aside(view, frame)];
}

/**
 * @param {TusksView} view
 * @param {FrameView} frame
 */
function aside(view, frame) {
  if (view.tableNews) return view.tableNews;
  if (seatOf(view, view.undoAskedBy)?.mine) return phrase("You asked to undo. Waiting for the answer…");
  if (seatOf(view, view.undoDeclinedFor)?.mine) return phrase("The undo was declined.");
  if (view.clockNews) return view.clockNews;
  if (frame.turn && seatOf(view, frame.turn)?.away) {
    return view.clocks[frame.turn]
      ? phrase("They are away, and their clock is running.")
      : phrase("They are away. The game will wait for them.");
  }
  if (view.engineFailure && view.seats.some(({ level }) => level)) {
    return phrase("{failure} A simpler player stands in.", { failure: view.engineFailure });
  }
  if (seatOf(view, frame.turn)?.level && !view.engineWarm) {
    return phrase("It is still waking up, so it plays more simply for now.");
  }
  if (view.legalMoves.length && view.frames.length < 5) {
    return phrase("Pick a stack. It moves as far as it is high, onto another.");
  }
  return view.animal?.says ?? scoringOf(view.board).hint;
}

/**
 * @param {Pick<TusksView, "board" | "clocks"> & { seats: Partial<import("nolipan.games.view").SeatView>[] }} view
 * @param {FrameView} frame
 * @param {Player | null} active
 */
export function showPlayers(view, frame, active) {
  redraw(part("players"), [view.seats, frame.heights, active], () =>
    PLAYERS.map((player) => {
      const seat = view.seats[PLAYERS.indexOf(player)];
      const { figure, unit } = scoringOf(view.board).tally(frame.heights[player]);
      const level = seat?.level === seat?.name ? null : seat?.level;
      const note = seat?.away ? phrase("Away") : (level ?? colourName(player));
      return html(
        "div",
        { class: `player ${player === active ? "active" : ""}`, "data-player": player },
        seat?.level && portrait,
        token(player === "yellow" ? "Y" : "B"),
        html(
          "span",
          { class: "who" },
          html("bdi", {}, seat?.name),
          view.clocks[player] ? clocks[player].face : note !== seat?.name && html("small", {}, note),
        ),
        html("span", { class: "tally" }, html("b", {}, figure), html("small", {}, unit)),
      );
    }),
  );
}

/**
 * The last move in words, for a screen reader.
 * @param {TusksView} view
 */
export function lastMove(view) {
  const move = view.frames.at(-1)?.move;
  return move ? `${colourName(view.frames.at(-2)?.turn ?? null)} ${move}` : "";
}
