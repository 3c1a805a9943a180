/** The console's list of pupils, and their requests to move a seat. */

import { html, icon, part, redraw, setText } from "../../common/dom.js";
import { phrase } from "../../common/i18n.js";
import { settle } from "../../common/tap-guard.js";

/** @import { Desk } from "./desk.js" */
/** @import { DeskView } from "nolipan.classroom.lesson.lesson" */

export class Pupils {
  /** @type {Map<number, HTMLButtonElement>} kept, so that a tap is not lost when an answer arrives */
  #rows = new Map();
  #desk;
  #onTap;

  /**
   * @param {Desk} desk
   * @param {(pupil: number) => void} onTap
   */
  constructor(desk, onTap) {
    this.#desk = desk;
    this.#onTap = onTap;
  }

  /** @param {DeskView} view */
  show(view) {
    setText(
      part("joined-count"),
      phrase("{count} joined", { count: view.pupils.filter((one) => one.joined).length }),
    );
    for (const [id, row] of this.#rows) row.hidden = !view.pupils.some((pupil) => pupil.id === id);
    for (const pupil of view.pupils) this.#showRow(view, pupil);
    const requests = () => view.requests.map((request) => this.#request(request));
    // A request that goes makes way for the next one, or for the controls.
    if (redraw(part("requests"), view.requests, requests)) {
      settle(part("requests"));
      settle(part("controls"));
    }
  }

  /**
   * @param {DeskView} view
   * @param {DeskView["pupils"][number]} pupil
   */
  #showRow(view, pupil) {
    const { activity, ended, pupils } = view;
    const row = this.#rows.get(pupil.id) ?? this.#addRow(pupil.id);
    const status = this.#desk.stageOf(view)?.statusOf?.(activity, pupil.id);
    let note = status?.note ?? "";
    if (pupil.number === null && pupils.some(({ number }) => number !== null))
      note ||= phrase("Not on the list");
    if (pupil.away && !ended) note = phrase("Away");
    if (!pupil.joined) note = pupil.removed ? phrase("Removed") : phrase("Not joined");
    row.classList.toggle("absent", ended ? !pupil.joined : pupil.away);
    redraw(row, [pupil, note, status?.state], () => [
      html("small", {}, pupil.number),
      html("bdi", {}, pupil.number === null ? pupil.label : pupil.name),
      status?.answer?.() ?? html("small", {}, note),
      icon("pencil"),
    ]);
  }

  /** @param {number} id */
  #addRow(id) {
    const row = part("pupils").appendChild(html("button", { class: "pupil", "data-pupil": id }));
    row.addEventListener("click", () => this.#onTap(id));
    this.#rows.set(id, row);
    return row;
  }

  /** @param {DeskView["requests"][number]} request */
  #request({ number, label, moving }) {
    const [question, yes] = moving
      ? [phrase("{name} is asking from another device.", { name: label }), phrase("Move the seat")]
      : [phrase("{name} is asking to come back in.", { name: label }), phrase("Let in")];
    const answers = [true, false].map((allow) => {
      const key = html(
        "button",
        { class: allow ? "button primary" : "button" },
        allow ? yes : phrase("Decline"),
      );
      key.addEventListener("click", () => this.#desk.act({ type: "answer-move", request: number, allow }));
      return key;
    });
    return html("div", { class: "request" }, html("p", {}, question), ...answers);
  }
}
