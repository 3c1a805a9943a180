/** What the two daily challenges share: the day on which the page was opened, and the result at the end. */

import { button, find, part, setText } from "../common/dom.js";
import { keptHere } from "./work.js";

/** @import { DailyResultView } from "nolipan.learning.challenges" */

/**
 * Returns the day on which this tab first opened the challenge, which a reload after midnight must not change.
 * @param {string} today the server's date when it sent the page
 * @returns {string}
 */
export function firstOpened(today) {
  const opened = keptHere("opened");
  opened.keep(opened.before ?? today);
  return opened.before ?? today;
}

/** @param {DailyResultView | null} result */
export function offerToShare(result) {
  if (!result) return;
  button("share").hidden = false;
  setText(part("score"), `${result.marks} 🔥${result.streak}`);
  find("#shared", HTMLInputElement).value = result.text;
  setText(part("not-counted"), result.notCounted ?? "");
  part("not-counted").hidden = !result.notCounted;
  part("to-today").hidden = result.today;
}
