/** Which buttons the teacher has at each moment. */

import { phrase } from "../../common/i18n.js";

/** @import { DeskRace, DeskView, Tournament } from "./types.js" */
/** @typedef {{ command: string, label: string, symbol?: string, primary?: boolean }} Control */
/** @typedef {(Control | false | null | undefined)[]} Candidates */

/** @param {DeskView} view */
export function controlsFor(view) {
  const { activity } = view;
  if (!activity) return [];
  /** @type {Control} */
  const pause = view.held
    ? { command: "release", label: phrase("Go on"), symbol: "forward", primary: true }
    : { command: "hold", label: phrase("Pause"), symbol: "pause" };
  const end = view.finished
    ? { command: "end-activity", label: phrase("Finish"), symbol: "cup", primary: true }
    : { command: "end-activity", label: phrase("End the game"), symbol: "flag" };
  /** @type {Candidates} */
  let own;
  if (activity.way === "tournament") own = forTournament(view, activity);
  else if (activity.way === "tables") own = forTables();
  else own = forRace(view, activity);
  return [...own, (view.held || !view.finished) && pause, end].filter((control) => !!control);
}

/** @type {(view: DeskView, race: DeskRace) => Candidates} */
function forRace(view, race) {
  const teams = race.way === "teams";
  const undo = teams &&
    race.phase !== "ready" && { command: "step-back", label: phrase("Take back"), symbol: "undo" };
  if (race.phase === "open") {
    return [
      teams && !race.clock && { command: "start-clock", label: phrase("Turn the hourglass"), primary: true },
      {
        command: "skip",
        label: teams ? phrase("Show the results") : phrase("Skip to the results"),
        symbol: "last",
      },
      race.clock && { command: "extend", label: phrase("+15 seconds") },
      undo,
    ];
  }
  const next = race.number ? phrase("Next round") : phrase("Roll the dice");
  return [
    !view.finished && { command: "next", label: next, symbol: "forward", primary: true },
    !view.finished && { command: "practise", label: phrase("Practice round") },
    undo,
  ];
}

/**
 * Always there: tables change phase all the time, and the buttons must not move with them.
 * @returns {Candidates}
 */
function forTables() {
  return [
    { command: "skip", label: phrase("Close the round"), symbol: "last" },
    { command: "extend", label: phrase("+15 seconds") },
  ];
}

/** @type {(view: DeskView, tournament: Tournament) => Candidates} */
function forTournament(view, { playing, timed }) {
  return [
    !playing &&
      !view.finished && { command: "next", label: phrase("Next round"), symbol: "forward", primary: true },
    playing && { command: "skip", label: phrase("Count the boards now"), symbol: "last" },
    playing && timed && { command: "extend", label: phrase("+1 minute") },
  ];
}
