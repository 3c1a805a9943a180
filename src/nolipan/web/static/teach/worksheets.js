/** Keeps the worksheets in step with the choices above them, so that what is printed is what was chosen. */

import { button, find, part } from "../common/dom.js";
import { phrase } from "../common/i18n.js";
import { notify } from "../common/notice.js";
import { fetchPage } from "../common/requests.js";
import { moveAddress } from "../learn/address.js";

const TYPING_MS = 250;

const form = find("#choices", HTMLFormElement);
const chosen = () =>
  `/worksheets?${new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]))}`;
let shown = chosen();
let timer = 0;

/** Stale sheets are dimmed. If the browser's menu prints them, a line saying so is printed instead. */
function markIfStale() {
  find("main", HTMLElement).classList.toggle("stale", chosen() !== shown);
}

/** Fetches the sheets for the choices. Resolves to whether those on the page now match them. */
async function update() {
  clearTimeout(timer);
  while (chosen() !== shown) {
    if (!form.checkValidity()) return false;
    const wanted = chosen();
    const page = await fetchPage(wanted);
    const [problem, sheets] = ["#problem", "#sheets"].map((selector) => page?.querySelector(selector));
    if (!problem || !sheets) {
      notify(phrase("The server cannot be reached. Try again."));
      return false;
    }
    if (wanted !== chosen()) continue;
    part("problem").replaceWith(problem);
    part("sheets").replaceWith(sheets);
    button("print").disabled = problem.childElementCount > 0;
    shown = wanted;
    moveAddress(wanted);
    markIfStale();
  }
  return true;
}

let printing = false;

async function printChosen() {
  if (printing || !form.reportValidity()) return;
  printing = true;
  const ready = await update();
  printing = false;
  if (ready && !button("print").disabled) print();
}

form.addEventListener("input", () => {
  markIfStale();
  button("print").disabled &&= chosen() === shown;
  clearTimeout(timer);
  timer = setTimeout(update, TYPING_MS);
});
button("print").addEventListener("click", printChosen);
addEventListener("keydown", (event) => {
  // By the key's place as well, since a Korean keyboard types another letter there.
  if (!(event.ctrlKey || event.metaKey) || event.shiftKey || (event.key !== "p" && event.code !== "KeyP"))
    return;
  event.preventDefault();
  printChosen();
});
