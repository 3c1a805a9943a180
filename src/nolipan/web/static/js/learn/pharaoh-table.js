/** What the Pharaoh pages for one player share: a roll before a pyramid, and the keypad for one tile. */

import { ask } from "../asking.js";
import { find, part, setText } from "../dom.js";
import { DiceTray } from "../pharaoh/dice.js";
import { HourGlass } from "../pharaoh/hourglass.js";
import { Keypad } from "../pharaoh/keypad.js";
import { tileChip } from "../pharaoh/notation.js";
import { TilePyramid } from "../pharaoh/pyramid.js";
import { play } from "../sound.js";

/** @import { TileFace } from "../pharaoh/pyramid.js" */

/** @typedef {{ slots: string[], faces: number[], operations: string, dice: number[], tiles: number[] }} Deal */
/** @typedef {{ correct: boolean, final: boolean, why: string, tip: string | null }} Verdict */

const pyramid = find("tile-pyramid", TilePyramid);
const tray = find("dice-tray", DiceTray);
const keypad = new Keypad();
export const hourglass = find("hour-glass", HourGlass);

/** @type {(text: string, tone?: "right" | "wrong" | "") => void} */
export function coach(text, tone = "") {
  setText(part("coach"), text);
  part("coach").className = tone;
}

export class SoloTable {
  /** @type {number | null} the tile whose sum is being typed */
  slot = null;
  #attempt = 0;
  #sending = false;
  #page;

  /**
   * `send` names the path and the fields beside the tile and the sum. `judged` gets all that is not a typo.
   * @param {{ send(): [string, object], picked(): void, judged(verdict: Verdict & Record<string, any>, slot: number, sum: string): void }} page
   */
  constructor(page) {
    this.#page = page;
    pyramid.addEventListener("click", ({ target }) => {
      const slot = pyramid.tiles.findIndex((tile) => target instanceof Node && tile.contains(target));
      if (!pyramid.tiles[slot]?.classList.contains("open")) return;
      play("take");
      this.#pick(slot);
    });
  }

  /**
   * @param {Deal} deal
   * @param {(slot: number) => Omit<TileFace, "number">} face
   * @param {{ rolled?: boolean, pointAt?: number | null }} [options]
   */
  show(deal, face, { rolled = true, pointAt = null } = {}) {
    const { slot } = this;
    pyramid.show(
      deal.slots,
      deal.tiles.map((number, at) => ({ number, ...face(at) })),
    );
    for (const [at, tile] of pyramid.tiles.entries()) {
      tile.classList.toggle("picked", at === slot);
      tile.classList.toggle("pointed", at === pointAt && at !== slot);
    }
    tray.show(deal.faces, rolled ? deal.dice : null);
    keypad.show(
      slot === null
        ? null
        : {
            ...deal,
            key: [deal.dice, deal.tiles[slot], this.#attempt].join(" "),
            tile: tileChip({ colour: deal.slots[slot], number: deal.tiles[slot] }),
            prove: (text) => this.#prove(slot, text),
            giveUp: () => this.#pick(null),
          },
    );
  }

  roll() {
    tray.tumble();
    play("roll");
  }

  /** @param {number | null} slot */
  #pick(slot) {
    this.slot = slot;
    this.#page.picked();
  }

  /**
   * @param {number} slot
   * @param {string} text
   */
  async #prove(slot, text) {
    if (this.#sending) return null;
    const [path, fields] = this.#page.send();
    this.#sending = true;
    /** @type {Verdict | null} */
    const verdict = await ask(path, { ...fields, slot, text });
    this.#sending = false;
    if (!verdict || JSON.stringify(fields) !== JSON.stringify(this.#page.send()[1])) return null;
    if (!verdict.final) return { code: "typo", message: verdict.why };
    play(verdict.correct ? "gain" : "loss");
    // A wrong sum stays, to be mended.
    if (verdict.correct) this.#attempt += 1;
    else coach([verdict.why, verdict.tip].filter(Boolean).join(" "), "wrong");
    this.#page.judged(verdict, slot, text);
    return null;
  }
}
