/** The console's form for choosing what to play next. */

import { find, html, part } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";

/** @import { Action } from "../../common/connection.js" */
/** @import { Desk } from "./desk.js" */
/** @import { DeskView } from "./types.js" */

export class Setup {
  #form = find("#setup", HTMLFormElement);
  /** @type {Map<number, { line: HTMLElement, name: HTMLElement, table: HTMLInputElement }>} */
  #seats = new Map();

  /** @param {Desk} desk */
  constructor(desk) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      desk.act(this.#action());
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLElement && target.getAttribute("name") === "size") this.#fillTablesInOrder();
      this.#showTeamNames();
    });
    this.#showTeamNames();
  }

  /** @param {DeskView} view */
  show(view) {
    const joined = view.pupils.filter((pupil) => pupil.joined);
    for (const [id, { line }] of this.#seats) {
      if (joined.some((pupil) => pupil.id === id)) continue;
      line.remove();
      this.#seats.delete(id);
    }
    for (const { id, label } of joined) {
      const { name } = this.#seats.get(id) ?? this.#addSeat(id);
      name.textContent = label;
    }
    // Once the teacher is seating by hand, a latecomer must not undo that work.
    if (part("by-hand").hidden) this.#fillTablesInOrder();
  }

  /** @param {number} id */
  #addSeat(id) {
    const name = html("bdi");
    const table = html("input", {
      type: "number",
      min: 1,
      max: 30,
      placeholder: phrase("Any"),
      "data-pupil": id,
    });
    const seat = { line: part("seating").appendChild(html("label", {}, name, table)), name, table };
    this.#seats.set(id, seat);
    return seat;
  }

  #fillTablesInOrder() {
    const pupils = [...this.#seats].sort(([a], [b]) => a - b);
    const count = Math.max(1, Math.min(Math.ceil(pupils.length / this.#number("size")), pupils.length >> 1));
    for (const [place, [, { line, table }]] of pupils.entries()) {
      table.value = String(1 + Math.floor((place * count) / pupils.length));
      part("seating").append(line);
    }
  }

  #showTeamNames() {
    this.#form.querySelectorAll("[name=team]").forEach((input, index) => {
      input.toggleAttribute("hidden", index >= this.#number("teams"));
    });
  }

  /** @param {string} name */
  #number(name) {
    return Number(new FormData(this.#form).get(name));
  }

  /** @returns {Action} */
  #action() {
    const data = new FormData(this.#form);
    const [way, tiles, operations] = [data.get("way"), data.get("tiles"), data.getAll("operations").join("")];
    if (way === "tournament") {
      const [rounds, minutes, level] = ["swiss-rounds", "minutes", "level"].map((name) => this.#number(name));
      return { type: "start-tournament", board: data.get("board"), rounds, minutes, level };
    }
    if (way === "tables") {
      const tables = data.get("seating") === "hand" ? this.#tablesByHand() : null;
      return {
        type: "start-tables",
        size: this.#number("size"),
        tables,
        expert: data.has("expert"),
        tiles,
        operations,
      };
    }
    return {
      type: "start-race",
      rounds: this.#number("rounds"),
      seconds: this.#number("seconds"),
      winners: this.#number("winners"),
      penalty: data.has("penalty"),
      tiles,
      operations,
      teams: way === "teams" ? data.getAll("team").slice(0, this.#number("teams")) : null,
    };
  }

  #tablesByHand() {
    const seats = [...this.#seats].map(([id, { table }]) => ({ id, table: Number(table.value) }));
    const count = Math.max(0, ...seats.map(({ table }) => table));
    return Array.from({ length: count }, (_, index) =>
      seats.filter(({ table }) => table === index + 1).map(({ id }) => id),
    );
  }
}
