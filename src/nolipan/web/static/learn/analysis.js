/** The analysis board: play either side, branch and go back, and watch each move's result come in. */

import { button, find, html, part, redraw } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { JobSocket } from "../common/job-socket.js";
import { linkTo, pageAddress } from "../common/platform.js";
import { address, ask } from "../common/requests.js";
import { keep, kept } from "../common/tab-storage.js";
import { onBoard } from "../play/tusks/notation.js";
import { badge } from "./assessments.js";
import { Editor } from "./editor.js";
import { moveAddress, say, task } from "./task.js";
import { Branch } from "./tree.js";
import { board, onMove, showTallies } from "./tusks-table.js";

/** @import { AnalysisView, AssessmentView } from "nolipan.learning.engine_jobs" */
/** @import { LineView } from "nolipan.learning.lines" */

// Time for a finger to come down on the move that it was aiming at.
const STEADY_MS = 1500;

/** @type {LineView} */
const opening = task;
const [firstFrame, start = ""] = [opening.frames[0], opening.positions[0]];
if (!firstFrame) throw new Error("The page has no position");
// The address names the tree that this tab keeps. So a reload, Back and a change of language find its
// branches again, and a new visit starts with none.
const tree = new URLSearchParams(pageAddress().search).get("tree") ?? Math.random().toString(36).slice(2, 8);
const keptAs = `analysis ${tree} ${opening.board.code} ${start}`;
const saved = kept(keptAs);
const root = saved ? Branch.restore(saved) : new Branch(firstFrame, start);
let here = root.grow(opening);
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
  const line = known?.offer
    ? null
    : await ask(address("/tusks/line", { ...onBoard(opening.board, start), moves: moves.join(" ") }));
  const branch = line ? root.grow(line) : known?.offer && known;
  if (branch && here === from) show(branch);
  else board.putBack();
}

/** @type {(branch: Branch | undefined) => void} */
const goTo = (branch) => void (branch && !editor.isOpen && go(branch.moves, branch));

/** @param {string} move */
const playMove = (move) => go([...here.moves, move], here.after(move));

/** @param {Branch} branch */
function show(branch) {
  const legalMoves = branch.offer?.legalMoves ?? [];
  board.show(opening.board, branch.frame, legalMoves, branch.parent === here);
  showTallies(opening.board, branch.frame);
  here = branch;
  here.take();
  button("first").disabled = button("back").disabled = here === root;
  button("forward").disabled = !here.next;
  if (root.children.length) keep(keptAs, root.save());
  const moves = here.moves.join(" ");
  moveAddress(address("/tusks/analysis", { ...onBoard(opening.board, start), moves, tree }));
  showVariation();
  options = new Map(legalMoves.map((move) => [move, option(move)]));
  part("options").replaceChildren(...options.values());
  part("options").scrollTo(0, 0);
  touchedAt = -STEADY_MS;
  engine.follow(
    legalMoves.length ? address("/tusks/analysis/socket", onBoard(opening.board, here.position)) : null,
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
  const ending = here.offer?.ending;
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
  const blue = here.frame.turn === "blue";
  const [worst, best] = [
    Math.max(...moves.map((one) => one.worst)),
    Math.max(...moves.map((one) => one.best)),
  ];
  if (!moves.length || worst !== best) return blue ? phrase("Blue to move") : phrase("Yellow to move");
  if (worst === 0) return phrase("A draw");
  return worst > 0 === blue ? phrase("Blue wins") : phrase("Yellow wins");
}

function showVariation() {
  /** @type {(branch: Branch, isOther: boolean) => HTMLElement} */
  const jump = (branch, isOther) => {
    const colour = branch.parent?.frame.turn === "yellow" ? "Y" : "B";
    const attributes = { class: isOther && "other", "aria-current": branch === here && "true" };
    const key = html(
      "button",
      attributes,
      html("small", { class: colour }, branch.moves.length),
      branch.frame.move,
    );
    key.addEventListener("click", () => goTo(branch));
    return key;
  };
  const items = root.onward.map((branch) => {
    const others = branch.parent?.children.filter((sibling) => sibling !== branch) ?? [];
    return html("li", {}, jump(branch, false), ...others.map((other) => jump(other, true)));
  });
  const hint = html("li", { class: "quiet" }, phrase("Move either colour, or pick a move above."));
  part("variation").replaceChildren(...(items.length ? items : [hint]));
  part("variation").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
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
    editor.edit(here.frame);
  },
  "open-text": () => {
    find("#link", HTMLInputElement).value = linkTo(
      address("/tusks/analysis", onBoard(opening.board, here.position)),
    );
    find("#paste textarea", HTMLTextAreaElement).value = here.position;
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
show(here);
if (editor.resume()) engine.follow(null);
