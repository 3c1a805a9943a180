/** A pupil's page: waiting between games, and playing with the whole class. */

import { button, html, icon, part, redraw, setText } from "../../common/dom.js";
import { counted, phrase } from "../../common/i18n.js";
import { Live } from "../../common/live.js";
import { play } from "../../common/sound.js";
import { keep, kept } from "../../common/tab-storage.js";
import { Keypad } from "../../play/pharaoh/keypad.js";
import { chip, schoolSigns, signed } from "../../play/pharaoh/notation.js";
import { solutions } from "../../play/pharaoh/results.js";
import { howToPlay } from "../../play/pharaoh/status.js";
import { roundName, Scene, stakes } from "./scene.js";
import { scoreInWords, scoreMark } from "./scores.js";

/** @import { TileFace } from "../../play/pharaoh/pyramid.js" */
/** @import { PupilRace, PupilView } from "./types.js" */

const keypad = new Keypad();
const scene = new Scene((slot) => pick(slot === picked ? null : slot));
const title = part("heading").textContent ?? "";
/** @type {number | null} */
let picked = null;
/** The picked tile is kept across a reload, so that the keypad opens again with its half-typed sum. */
const PICKED = `picked ${location.pathname}`;

/** @type {Live<PupilView>} */
const lesson = new Live((view, before) => {
  const [answer, earlier] = [view.race?.answer, before?.race?.answer];
  if (!before) picked = kept(PICKED)?.mark === markOf(view) ? kept(PICKED).slot : null;
  else if (markOf(view) !== markOf(before)) picked = null;
  if (before && answer && answer.proof !== earlier?.proof)
    play(answer.verdict === "correct" ? "gain" : "loss");
  render();
});

/**
 * A picked tile holds only until the round ends or is answered.
 * @param {PupilView} view
 */
const markOf = (view) => `${view.round} ${view.race?.answer?.slot}`;

/** @param {number | null} slot */
function pick(slot) {
  picked = slot;
  keep(PICKED, lesson.view && { mark: markOf(lesson.view), slot });
  render();
}

/** @param {PupilRace} race */
const mayAnswer = (race) => race.phase === "open" && (!race.answer || race.answer.late);

function render() {
  const { view } = lesson;
  if (!view?.me) return;
  const { me, race } = view;
  const place = me.place ? phrase("Place {place}", { place: me.place }) : "";
  part("waiting").hidden = Boolean(race);
  part("table").hidden = !race;
  setText(part("heading"), race ? roundName(race) : title);
  if (race) {
    redraw(part("me"), me, () => [
      html("bdi", {}, me.name),
      html("small", {}, place),
      scoreMark(me.score ?? 0, "scarabs"),
    ]);
    showRace(view, race);
    return;
  }
  setText(part("my-name"), me.name);
  setText(part("my-score"), view.finished && me.score !== null ? scoreInWords(me.score, view.unit) : "");
  setText(part("my-place"), view.finished ? place : "");
  setText(
    part("my-tie-break"),
    view.finished && me.tieBreak !== null
      ? phrase("Equal points are ranked by the opponents' points. Yours: {total}", { total: me.tieBreak })
      : "",
  );
  setText(part("what-next"), view.whatNext ?? whatNext(view));
}

/** @param {PupilView} view */
function whatNext({ ended, finished, me }) {
  if (ended) return phrase("This lesson has ended.");
  const scored = finished && me?.score !== null;
  return scored
    ? phrase("Well played! Wait for the next game.")
    : phrase("You are in. Watch the big screen.");
}

/**
 * @param {PupilView} view
 * @param {PupilRace} race
 */
function showRace(view, race) {
  const slot = mayAnswer(race) ? picked : null;
  part("table").dataset.phase = race.phase;
  scene.show(race, view.held, slot, (one) => marks(race, one));
  keypad.show(
    slot !== null && race.dice
      ? {
          key: `${view.round} ${race.dice} ${slot}`,
          dice: race.dice,
          faces: race.faces,
          operations: race.operations,
          tile: chip(race, race, slot),
          prove: (text) => lesson.connection.send({ type: "answer", round: view.round, slot, text }),
          giveUp: () => pick(null),
        }
      : null,
  );
  const [headline, detail] = slot === null ? status(view, race) : [phrase("Show your sum"), ""];
  setText(part("headline"), headline);
  setText(part("detail"), detail);
  const mark = race.answer?.verdict === "correct" ? "right" : "wrong";
  part("mark").hidden = race.phase !== "open" || mayAnswer(race);
  redraw(part("mark"), mark, () => [html("span", { class: mark }, icon(mark))]);
  button("pass").hidden = !mayAnswer(race) || Boolean(race.satOut);
  part("results").hidden = race.phase !== "closed";
  redraw(part("results"), [view.round, race.phase], () =>
    solutions(race.ways ?? [], (one) => chip(race, race, one)),
  );
}

/**
 * @param {PupilRace} race
 * @param {number} slot
 * @returns {Partial<TileFace>}
 */
function marks(race, slot) {
  const { answer } = race;
  const mine = answer?.slot === slot && !answer.late;
  const stamp = mine ? (answer.verdict === "correct" ? "right" : "wrong") : undefined;
  if (race.phase !== "closed") return { stamp, state: mayAnswer(race) ? "open" : "" };
  const way = race.ways?.find((one) => one.slot === slot)?.ways[0];
  return { stamp, state: way ? "" : "missed", caption: way && schoolSigns(way) };
}

/**
 * @param {PupilView} view
 * @param {PupilRace} race
 * @returns {[string, string]}
 */
function status(view, race) {
  const { answer } = race;
  if (race.phase === "ready") return [phrase("Ready?"), howToPlay(race.operations)];
  const [headline, detail] = answer ? verdict(race, answer) : unanswered(race);
  if (!view.finished) return [headline, detail];
  return [phrase("The end: {score}", { score: scoreInWords(view.me?.score ?? 0, "scarabs") }), detail];
}

/**
 * @param {PupilRace} race
 * @returns {[string, string]}
 */
function unanswered(race) {
  if (race.phase === "closed") return [phrase("The round's results"), ""];
  if (race.satOut) return [phrase("Waiting for the others"), phrase("You can still take a tile.")];
  return [phrase("Which tile can you make?"), stakes(race)];
}

/**
 * @param {PupilRace} race
 * @param {import("./types.js").Answer} answer
 * @returns {[string, string]}
 */
function verdict(race, { slot, proof, verdict: code, why, late, scarabs }) {
  const sum = schoolSigns(proof ?? "");
  if (late) {
    const again = race.phase === "open" ? phrase("It cost you nothing. Try another tile!") : sum;
    return [phrase("Right, but too late"), again];
  }
  if (code !== "correct") {
    const loss = scarabs && !race.practice ? ` (${signed(scarabs)})` : "";
    return [phrase("Not quite") + loss, `${sum} · ${why}`];
  }
  const won =
    scarabs && !race.practice && counted("You win {count} scarab!", "You win {count} scarabs!", scarabs);
  return [won || why, sum.includes("=") ? sum : `${sum} = ${race.tiles?.[slot]}`];
}

button("pass").addEventListener("click", () => lesson.act({ type: "sit-out", round: lesson.view?.round }));
