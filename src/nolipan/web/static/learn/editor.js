/**
 * The position editor, where a position is set up by tapping or by pasting its text. The server checks it.
 */

import { button, find, part } from "../common/dom.js";
import { loadPage } from "../common/platform.js";
import { address, ask } from "../common/requests.js";
import { keep, kept } from "../common/tab-storage.js";
import { onBoard } from "../play/tusks/notation.js";
import { board } from "./tusks-table.js";

/** @import { BoardView, FrameView } from "nolipan.games.tusks.view" */

const form = find("#editing", HTMLFormElement);

/**
 * @param {Record<string, string>} position
 * @param {(message: string) => void} [report]
 */
async function open(position, report) {
  if (await ask(address("/tusks/line", position), undefined, report)) {
    loadPage(address("/tusks/analysis", position));
  }
}

export class Editor {
  /** @type {string[]} */
  #stacks = [];
  #layout;
  #name;
  #keptAs;

  /**
   * @param {BoardView} layout
   * @param {string} name the board's, as a position spells it
   * @param {string} keptAs the name under which a position is kept while it is being set up
   * @param {() => void} cancelled
   */
  constructor(layout, name, keptAs, cancelled) {
    this.#layout = layout;
    this.#name = name;
    this.#keptAs = keptAs;
    find("[name=piece][value=N]", HTMLInputElement).parentElement?.toggleAttribute(
      "hidden",
      !layout.neutrals,
    );
    form.addEventListener("change", () => this.#keep());
    board.addEventListener("point", (event) => {
      if (!(event instanceof CustomEvent) || event.detail < 0) return;
      const piece = new FormData(form).get("piece");
      this.#stacks[event.detail] = piece === "-" ? "" : `${this.#stacks[event.detail]}${piece}`;
      this.#draw();
    });
    button("clear").addEventListener("click", () => {
      this.#stacks.fill("");
      this.#draw();
    });
    button("cancel").addEventListener("click", () => {
      keep(keptAs, null);
      this.#reveal(false);
      cancelled();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      open(onBoard(layout, this.#text));
    });
    part("paste").addEventListener("submit", (event) => {
      event.preventDefault();
      open(onBoard(layout, find("#paste textarea", HTMLTextAreaElement).value.trim()), (message) => {
        part("unreadable").textContent = message;
        part("unreadable").hidden = false;
      });
    });
  }

  get isOpen() {
    return !form.hidden;
  }

  /** Opens the position that was being set up before a reload or Back, and returns whether there was one. */
  resume() {
    const frame = kept(this.#keptAs);
    if (frame) this.edit(frame);
    return Boolean(frame);
  }

  /** @param {Pick<FrameView, "stacks" | "turn">} frame */
  edit(frame) {
    this.#stacks = [...frame.stacks];
    find(`[name=turn][value=${frame.turn === "blue" ? "b" : "y"}]`, HTMLInputElement).checked = true;
    this.#reveal(true);
    board.mark({});
    this.#draw();
  }

  /** @param {boolean} editing */
  #reveal(editing) {
    form.hidden = !editing;
    part("analysing").hidden = part("players").hidden = editing;
    board.classList.toggle("editing", editing);
  }

  #keep() {
    const turn = new FormData(form).get("turn") === "b" ? "blue" : "yellow";
    keep(this.#keptAs, { stacks: this.#stacks, turn });
  }

  #draw() {
    this.#keep();
    const heights = { yellow: [], blue: [] };
    board.show(this.#layout, { stacks: [...this.#stacks], move: null, turn: null, stuck: null, heights }, []);
  }

  get #text() {
    const cells = this.#layout.points.map(({ row }, index, points) => {
      const layers = this.#stacks[index] ?? "";
      const cell = layers ? `${layers.at(-1)}${layers.length > 1 ? layers.length : ""}` : ".";
      return index && row !== points[index - 1]?.row ? `/${cell}` : cell;
    });
    return `${this.#name} ${cells.join("")} ${new FormData(form).get("turn")}`;
  }
}
