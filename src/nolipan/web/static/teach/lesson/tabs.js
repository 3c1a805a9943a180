/** On a phone the console shows one part at a time. On a laptop the stylesheet hides the tabs, and shows all. */

import { find, part } from "../../common/dom.js";

const keys = [...part("tabs").querySelectorAll("button")];

/** @param {string} tab */
export function chooseTab(tab) {
  part("console").dataset.tab = tab;
  for (const key of keys) key.setAttribute("aria-pressed", String(key.value === tab));
}

for (const key of keys) {
  key.addEventListener("click", () => {
    chooseTab(key.value);
    scrollTo(0, 0);
  });
}

/** @param {import("nolipan.classroom.lesson.lesson").DeskView} view */
export function showTabs(view) {
  find("#tabs [value=ranking]", HTMLButtonElement).disabled = !view.standings.length;
  const chosen = keys.find((key) => key.value === part("console").dataset.tab);
  if (chosen?.disabled || chosen?.hidden) chooseTab("game");
}
