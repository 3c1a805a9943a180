/** The projector: the invitation until play begins, and then the stage. */

import { button, find, html, part, redraw, setText } from "../../common/dom.js";
import { counted, phrase } from "../../common/i18n.js";
import { play } from "../../common/sound.js";
import { Desk } from "./desk.js";
import { fit, widthOf } from "./fit.js";

const SMALLEST_SUMS = 0.7;

let inviting = false;

const desk = new Desk((view, before) => {
  if (view.round !== before?.round) inviting = false;
  if (before && view.pupils.length > before.pupils.length) play("take");
  if (before && view.finished && !before.finished) play("end");
  render();
});

function render() {
  const { view } = desk;
  if (!view) return;
  const staged = Boolean(view.activity) || view.finished || view.ended;
  const invites = !view.ended && (inviting || !staged);
  part("welcome").hidden = !invites;
  part("play").hidden = invites;
  part("well-played").hidden = Boolean(view.activity);
  button("invite").hidden = !staged || view.ended;
  button("invite").setAttribute("aria-pressed", String(inviting));
  part("locked").hidden = !view.locked;
  document.body.classList.toggle("dusk", view.unit === "points");
  setText(part("joined-count"), phrase("{count} joined", { count: view.pupils.length }));
  const names = view.pupils.map(({ label }) => label);
  redraw(part("joined"), names, () => names.map((name) => html("li", {}, html("bdi", {}, name))));
  if (invites) fitNames();
  // No names: the class can read this, and the console is where the teacher answers.
  const waiting = view.ended ? 0 : view.requests.length;
  part("waiting").hidden = !waiting;
  setText(
    part("waiting"),
    counted("{count} seat request: see the console", "{count} seat requests: see the console", waiting),
  );
  // Until someone has scored, a ranking would only take room from the names at the tables.
  const atTables = view.activity?.way === "tables" || view.activity?.way === "tournament";
  if (atTables && view.standings.every(({ score }) => score === 0)) part("ranking").hidden = true;
  if (!part("discussion").hidden) fit(find(".board-notes", HTMLElement), 1.8);
  part("ranking").style.setProperty("--name", String(widthOf(view.standings.map(({ name }) => name))));
  fit(part("ranking"), 1);
  if (view.activity?.way === "tables") fitTables();
  if (view.activity?.way === "tournament") fitBoards();
}

/** The QR code stays large for the back row until the names need its room. */
function fitNames() {
  const joined = part("joined");
  part("welcome").classList.remove("crowd");
  joined.style.removeProperty("--fit");
  part("welcome").classList.toggle("crowd", joined.scrollHeight > joined.clientHeight);
  fit(joined, 1);
}

/** The names come first. The sums of a table's last round then take what room is left. */
function fitTables() {
  const cards = [...part("tables").querySelectorAll("li.card")].filter((card) => card instanceof HTMLElement);
  const discussing = cards.filter((card) => card.querySelector(".discussion"));
  for (const card of discussing) card.style.setProperty("--fit", String(SMALLEST_SUMS));
  fit(part("tables"), 1.4, cards);
  for (const card of discussing) fit(card, 1.8);
}

let boardsFittedFor = "";

/** Laying out thirty boards is slow, so a move alone does not do it again. */
function fitBoards() {
  const names = [...part("boards").querySelectorAll("bdi")].map((name) => name.textContent);
  const layout = JSON.stringify([names, part("boards").offsetWidth, part("boards").offsetHeight]);
  if (layout !== boardsFittedFor) fit(part("boards"), 1, [...part("boards").children]);
  boardsFittedFor = layout;
}

addEventListener("resize", render);

button("invite").addEventListener("click", () => {
  inviting = !inviting;
  render();
});
button("whole-screen").hidden = !document.fullscreenEnabled;
button("whole-screen").addEventListener("click", () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
);
