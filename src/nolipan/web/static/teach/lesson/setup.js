/** The console's form for choosing what to play next. Each activity reads its own fields. */

import { find } from "../../common/dom.js";
import { activities } from "./desk.js";

/** @import { DeskView } from "nolipan.classroom.lesson.lesson" */
/** @import { Desk } from "./desk.js" */

export class SetupForm {
  #form = find("#setup", HTMLFormElement);
  #setups = activities.map(({ script }) => ({ ways: script.ways, setup: script.createSetup(this.#form) }));

  /** @param {Desk} desk */
  constructor(desk) {
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      const data = new FormData(this.#form);
      const chosen = this.#setups.find(({ ways }) => ways.includes(String(data.get("way"))));
      if (chosen) desk.act(chosen.setup.action(data));
    });
  }

  /** @param {DeskView} view */
  show(view) {
    for (const { setup } of this.#setups) setup.show?.(view);
  }
}
