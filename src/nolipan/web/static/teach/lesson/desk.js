/** What the console and the projector share: the stage that shows the play, and the buttons that run it. */

import { button, find, html, icon, part, redraw, setText } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { Live } from "../../common/live.js";
import { openDialog, settle } from "../../common/tap-guard.js";
import { signsOf } from "../../play/pharaoh/notation.js";
import { controlsFor } from "./controls.js";
import { Boards, showTables } from "./hall.js";
import { RaceStage } from "./race.js";
import { roundName } from "./scene.js";
import { rankingLines } from "./scores.js";

/** @import { DeskView } from "./types.js" */

const EVERY_OPERATION = "+-*/";

/** @extends {Live<DeskView>} */
export class Desk extends Live {
  #race = new RaceStage(this);
  #boards = new Boards();

  /** @param {(view: DeskView, before: DeskView | null) => void} show */
  constructor(show) {
    super((view, before) => {
      this.#show(view);
      show(view, before);
    });
    const address = document.getElementById("address");
    if (address instanceof HTMLSelectElement) {
      address.addEventListener("change", () => this.act({ type: "choose-address", address: address.value }));
    }
    part("controls").addEventListener("click", ({ target }) => {
      const type = target instanceof Element && target.closest("button")?.dataset.command;
      if (type === "end-activity" && !this.view?.finished) openDialog(find("#end-game", HTMLDialogElement));
      else if (type) this.command(type);
    });
    button("really-end-game").addEventListener("click", () => this.command("end-activity"));
  }

  /** @param {string} type */
  command(type) {
    const inRound = ["next", "practise", "start-clock", "extend", "skip", "step-back"].includes(type);
    return this.act(inRound ? { type, round: this.view?.round } : { type });
  }

  /** @param {DeskView} view */
  #show(view) {
    const { activity } = view;
    const race = activity?.way === "class" || activity?.way === "teams" ? activity : null;
    showAddress(view.address);
    part("play").dataset.way = activity?.way ?? "none";
    part("play").dataset.phase = race?.phase ?? "";
    part("race").hidden = !race;
    part("tables").hidden = activity?.way !== "tables";
    part("boards").hidden = activity?.way !== "tournament";
    part("paused").hidden = !view.held;
    if (race) this.#race.show(view, race);
    else this.#race.rest();
    if (activity?.way === "tables") showTables(activity);
    this.#boards.show(activity?.way === "tournament" ? activity : null, view.held);
    setText(part("play-heading"), heading(view));
    showSigns(activity);
    part("ranking").hidden = !view.standings.length;
    redraw(part("standings"), [view.standings, view.unit], () => rankingLines(view.standings, view.unit));
    setText(
      part("also-tied"),
      view.alsoTied ? phrase("and {count} more, tied", { count: view.alsoTied }) : "",
    );
    part("tie-breaks").hidden = view.standings.every(({ tieBreak }) => tieBreak === null);
    const controls = controlsFor(view);
    const changed = redraw(part("controls"), controls, () =>
      controls.map(({ command, label, symbol, primary }) =>
        html(
          "button",
          {
            class: `button ${primary ? "primary" : ""}`,
            "data-command": command,
            "data-repeats": command === "extend" && "yes",
          },
          symbol && icon(symbol),
          label,
        ),
      ),
    );
    if (changed) settle(part("controls"));
  }
}

/** @param {DeskView} view */
function heading({ activity, finished }) {
  if (!activity || finished) return phrase("Final results");
  if (activity.way === "tables") return phrase("Tables");
  if (activity.way !== "tournament") return roundName(activity);
  return phrase("Round {number}/{total}", { number: activity.number, total: activity.total });
}

/** @param {DeskView["activity"]} activity */
function showSigns(activity) {
  const narrowed = activity && activity.way !== "tournament" && activity.operations !== EVERY_OPERATION;
  part("signs").hidden = !narrowed;
  if (narrowed) setText(part("signs"), phrase("Use only {signs}", { signs: signsOf(activity.operations) }));
}

/** @param {string | null} chosen the teacher's choice, which may be from another network */
function showAddress(chosen) {
  const select = document.getElementById("address");
  if (!(select instanceof HTMLSelectElement)) return;
  const origin =
    [...select.options].find(({ value }) => value === chosen)?.value ?? select.options[0]?.value ?? "";
  select.value = origin;
  for (const line of document.querySelectorAll(".origin"))
    setText(line, `${origin.replace("http://", "")}/join`);
  const picture = find("#qr", HTMLImageElement);
  const source = `${picture.dataset.source}?origin=${encodeURIComponent(origin)}`;
  if (picture.getAttribute("src") !== source) picture.src = source;
}
