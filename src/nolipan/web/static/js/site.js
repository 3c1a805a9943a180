/** What every page needs: forms that submit once and whole, a few common buttons, and times in the visitor's own zone. */

import { find } from "./dom.js";
import { notify } from "./notice.js";
import { openDialog } from "./settling.js";
import { phrase } from "./words.js";

const SUBMIT_GAP_MS = 700;

/** @type {EventTarget | null} */
let enterWaitsOn = null;

// Enter in the middle of a Hangul syllable first ends the syllable. Depending on the system, the key then
// arrives again or not at all. So submit when the syllable ends, and let the guard below drop a repeat.
addEventListener("keydown", (event) => {
  const isEnter = event.key === "Enter" || event.code?.endsWith("Enter");
  enterWaitsOn = isEnter && event.isComposing ? event.target : null;
});

addEventListener("compositionend", (event) => {
  const { target } = event;
  // For Japanese and Chinese, that Enter only picks a spelling.
  const hangul = /\p{Script=Hangul}/u.test(event.data);
  if (target === enterWaitsOn && target instanceof HTMLInputElement && hangul) {
    setTimeout(() => target.form?.requestSubmit());
  }
  enterWaitsOn = null;
});

let lastSubmitted = { content: "", at: 0 };

addEventListener(
  "submit",
  (event) => {
    if (!(event.target instanceof HTMLFormElement)) return;
    const content = JSON.stringify([event.target.dataset.about, ...new FormData(event.target)]);
    if (content === lastSubmitted.content && event.timeStamp - lastSubmitted.at < SUBMIT_GAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastSubmitted = { content, at: event.timeStamp };
    }
  },
  { capture: true },
);

/** Shows each part marked `data-when="field=value …"` only while one of those choices is made. */
function showChosenParts() {
  for (const part of document.querySelectorAll("[data-when]")) {
    const form = part.closest("form");
    if (!form || !(part instanceof HTMLElement)) continue;
    const chosen = [...new FormData(form)].map(([field, value]) => `${field}=${value}`);
    part.hidden = !part.dataset.when?.split(" ").some((choice) => chosen.includes(choice));
  }
}

addEventListener("click", ({ target }) => {
  const { copies, opens, prints, returns } =
    (target instanceof Element && target.closest("button")?.dataset) || {};
  if (opens) openDialog(find(`#${opens}`, HTMLDialogElement));
  if (prints) print();
  if (returns) history.back();
  if (copies) {
    // The Clipboard API is withheld over plain HTTP; this older way is not.
    find(`#${copies}`, HTMLInputElement).select();
    notify(document.execCommand("copy") ? phrase("Copied.") : phrase("Copy the selected text."));
  }
});

document.querySelector("[data-returns]")?.toggleAttribute("hidden", history.length < 2);

addEventListener("change", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.submits) target.closest("form")?.requestSubmit();
});
addEventListener("change", showChosenParts);
addEventListener("pageshow", showChosenParts);
showChosenParts();

for (const time of document.querySelectorAll("time")) {
  const moment = new Date(time.dateTime);
  const today = moment.toDateString() === new Date().toDateString();
  const short = time.closest(".games, .chart");
  time.textContent = moment.toLocaleString(document.documentElement.lang, {
    dateStyle: short && today ? undefined : "medium",
    timeStyle: short && !today ? undefined : "short",
  });
}
