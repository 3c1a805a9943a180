/** The teacher's console: the stage, and beside it the class. */

import { button, find, part } from "../dom.js";
import { Desk } from "./desk.js";
import { Pupils } from "./pupils.js";
import { Setup } from "./setup.js";
import { showTabs } from "./tabs.js";

const locked = find("#lock", HTMLInputElement);
const ranking = find("#choose-ranking", HTMLSelectElement);

/** @type {Desk} */
const desk = new Desk((view) => {
  part("console").hidden = false;
  part("play").hidden = !view.activity && !view.standings.length;
  part("setup").hidden = Boolean(view.activity) || view.ended;
  part("lesson-over").hidden = !view.ended;
  for (const element of document.querySelectorAll(".while-open"))
    element.toggleAttribute("hidden", view.ended);
  locked.checked = view.locked;
  ranking.value = view.ranking;
  pupils.show(view);
  setup.show(view);
  showTabs(view);
});
const pupils = new Pupils(desk);
const setup = new Setup(desk);

locked.addEventListener("change", () => desk.command(locked.checked ? "lock" : "unlock"));
ranking.addEventListener("change", () => desk.act({ type: "choose-ranking", ranking: ranking.value }));
button("really-end-lesson").addEventListener("click", () => desk.command("end-lesson"));
