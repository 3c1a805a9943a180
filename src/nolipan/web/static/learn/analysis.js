/** The analysis board: play either side, branch, comment, and watch each move's result come in. */

import { button, find, html, part, redraw } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { JobSocket } from "../common/job-socket.js";
import { linkTo, pageAddress } from "../common/platform.js";
import { address, ask } from "../common/requests.js";
import { openDialog } from "../common/tap-guard.js";
import { onBoard } from "../play/tusks/notation.js";
import { badge } from "./assessments.js";
import { Comments } from "./comments.js";
import { Editor } from "./editor.js";
import { Study } from "./study.js";
import { SHARED, setUpStudyDialog } from "./study-dialog.js";
import { moveAddress, say, task } from "./task.js";
import { board, onMove, showTallies } from "./tusks-table.js";
import { showVariation } from "./variation.js";
import { reloadWhenCaughtUp } from "./work.js";

/** @import { AnalysisView, AssessmentView } from "nolipan.learning.engine_jobs" */
/** @import { OpenedStudyView } from "nolipan.learning.study_draft" */
/** @import { Branch } from "./tree.js" */

// Time for a finger to come down on the move that it was aiming at.
const STEADY_MS = 1500;

/** Returns the study that a shared link holds, or null. */
function openLink() {
  const { hash } = pageAddress();
  if (!hash.startsWith(SHARED)) return null;
  return ask("/tusks/studies/open", { code: hash.slice(SHARED.length) }, (message) => {
    part("unopened-reason").textContent = message;
    openDialog(find("#unopened", HTMLDialogElement));
  });
}

/** @type {OpenedStudyView} */
const opened = (await openLink()) ?? task;
const opening = opened.line;
const [start = ""] = opening.positions;
// The address names the tree that this tab keeps. So a reload, Back and a change of language find its
// branches again, and a new visit starts with none.
const tree = new URLSearchParams(pageAddress().search).get("tree") ?? Math.random().toString(36).slice(2, 8);
const keptAs = `study ${tree} ${opening.board.code} ${start}`;
const study = new Study(opened, keptAs);
const { root } = study;
let here = study.grow(opening);
let touchedAt = -STEADY_MS;
/** @type {Map<string, HTMLElement>} */
let options = new Map();

/** @type {JobSocket<AnalysisView>} */
const engine = new JobSocket(showFindings);
const editor = new Editor(opening.board, start.split(" ")[0] ?? "", `${keptAs} setup`, () => show(here));

/**
 * @param {string[]} moves from the start
 * @param {Branch} [known]
 */
async function go(moves, known) {
  const from = here;
  const line = known?.scene
    ? null
    : await ask(address("/tusks/line", { ...onBoard(opening.board, start), moves: moves.join(" ") }));
  const branch = line ? study.grow(line) : known?.scene && known;
  if (branch && here === from) show(branch);
  else board.putBack();
}

/** @type {(branch: Branch | undefined) => void} */
const goTo = (branch) => void (branch && !editor.isOpen && go(branch.moves, branch));

/** @param {string} move */
const playMove = (move) => go([...here.moves, move], here.after(move));

const comments = new Comments(study, goTo);
let shownAddress = "";

/** Draws all that depends on the study's moves and comments. */
function showStudy() {
  button("first").disabled = button("back").disabled = here === root;
  button("forward").disabled = !here.next;
  showVariation(root, here, goTo);
  comments.show(here);
  const place = { ...onBoard(opening.board, start), moves: here.moves.join(" "), tree };
  const path = address("/tusks/analysis", study.id ? { ...place, study: study.id } : place);
  // Safari throws if a page changes its address at the pace of typing.
  if (path !== shownAddress) moveAddress(path);
  shownAddress = path;
}

/** @param {Branch} branch */
function show(branch) {
  if (!branch.scene) return;
  const { frame, position, legalMoves } = branch.scene;
  board.show(opening.board, frame, legalMoves, branch.parent === here);
  showTallies(opening.board, frame, study.names);
  here = branch;
  here.take();
  showStudy();
  options = new Map(legalMoves.map((move) => [move, option(move)]));
  part("options").replaceChildren(...options.values());
  part("options").scrollTo(0, 0);
  touchedAt = -STEADY_MS;
  engine.follow(
    legalMoves.length ? address("/tusks/analysis/socket", onBoard(opening.board, position)) : null,
  );
  showFindings();
}

/** @param {string} move */
function option(move) {
  const key = html("button", { "data-move": move }, html("b", {}, move), html("span"));
  key.addEventListener("click", () => playMove(move));
  return html("li", {}, key);
}

function showFindings() {
  if (editor.isOpen) return;
  const { depth = 0, moves = [] } = engine.found ?? {};
  const [best] = moves;
  const proved = moves.filter((one) => one.worst === one.best).length;
  const progress = best
    ? phrase("Depth {depth} · {proved} of {total} proved", { depth, proved, total: moves.length })
    : "";
  const ending = here.scene?.ending;
  say(ending?.headline ?? headline(moves), ending?.why ?? (engine.problem || progress));
  part("options").setAttribute("aria-busy", String(engine.working));
  board.mark({ better: best?.move });
  for (const one of moves) {
    const slot = options.get(one.move)?.querySelector("button > span");
    if (slot) redraw(slot, one, () => [badge(one)]);
  }
  const inUse = performance.now() - touchedAt < STEADY_MS || part("options").querySelector(":focus-visible");
  if (inUse) return;
  for (const [rank, { move }] of moves.entries()) {
    const [item, there] = [options.get(move), part("options").children[rank]];
    if (item && item !== there) there?.before(item);
  }
}

/** @param {AssessmentView[]} moves */
function headline(moves) {
  const blue = here.scene?.frame.turn === "blue";
  const [worst, best] = [
    Math.max(...moves.map((one) => one.worst)),
    Math.max(...moves.map((one) => one.best)),
  ];
  if (!moves.length || worst !== best) return blue ? phrase("Blue to move") : phrase("Yellow to move");
  if (worst === 0) return phrase("A draw");
  return worst > 0 === blue ? phrase("Blue wins") : phrase("Yellow wins");
}

for (const touch of ["pointerdown", "pointermove", "wheel"]) {
  part("options").addEventListener(
    touch,
    () => {
      touchedAt = performance.now();
      setTimeout(showFindings, STEADY_MS + 50);
    },
    { passive: true },
  );
}

onMove(playMove);
const CLICKS = {
  first: () => goTo(root),
  back: () => goTo(here.parent),
  forward: () => goTo(here.next),
  edit: () => {
    engine.follow(null);
    if (here.scene) editor.edit(here.scene.frame);
  },
  "open-text": () => {
    const position = here.scene?.position ?? start;
    find("#link", HTMLInputElement).value = linkTo(
      address("/tusks/analysis", onBoard(opening.board, position)),
    );
    find("#paste textarea", HTMLTextAreaElement).value = position;
  },
};
for (const [id, click] of Object.entries(CLICKS)) button(id).addEventListener("click", click);

/** @type {Record<string, () => void>} */
const KEYS = { ArrowLeft: CLICKS.back, ArrowRight: CLICKS.forward, Home: CLICKS.first };
addEventListener("keydown", (event) => {
  if (event.defaultPrevented || event.altKey || event.metaKey || document.querySelector("dialog[open]"))
    return;
  KEYS[event.key]?.();
});
study.addEventListener("change", showStudy);
setUpStudyDialog(study);
// The server drew this page before it had the last page's work.
if (study.state === "saved") reloadWhenCaughtUp();
show(here);
if (editor.resume()) engine.follow(null);
