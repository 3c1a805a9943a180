/** The dialog in which a study is given a title, saved, shared and downloaded. */

import { button, find, html, part, setText } from "../common/dom.js";
import { linkTo } from "../common/platform.js";
import { ask } from "../common/requests.js";

/** @import { SharedStudyView } from "nolipan.learning.study_sharing" */
/** @import { Study } from "./study.js" */

export const SHARED = "#study=";
// Chat programs refuse or cut much longer messages.
const LONG_LINK = 2000;
const PAUSE_MS = 300;

/** @param {Study} study */
export function setUpStudyDialog(study) {
  const [title, link] = [find("#study-title", HTMLInputElement), find("#study-link", HTMLInputElement)];
  const [plainHeading, plainTitle] = [part("heading").textContent ?? "", document.title];
  let [timer, latest] = [0, 0];
  /** @type {SharedStudyView | null} */
  let shared = null;
  let failure = "";

  function draw() {
    const named = study.title.trim();
    if (title.value !== study.title) title.value = study.title;
    setText(part("heading"), named || plainHeading);
    document.title = named ? `${named} · ${plainTitle}` : plainTitle;
    button("open-study").dataset.state = study.state;
    for (const state of ["saving", "saved"]) part(`study-${state}`).hidden = study.state !== state;
    button("save-study").hidden = study.state === "saving" || study.state === "saved";
    setText(part("study-problem"), study.problem || failure);
    part("study-problem").hidden = !(study.problem || failure);
    link.value = shared ? linkTo(`/tusks/analysis${SHARED}${shared.code}`) : "";
    button("copy-study").disabled = button("download-study").disabled = !shared;
    part("long-link").hidden = link.value.length <= LONG_LINK;
  }

  /** Asks for the link and the file ahead, because a browser copies and saves only during a tap. */
  function prepare(/** @type {number} */ delay) {
    const asked = ++latest;
    [shared, failure] = [null, ""];
    clearTimeout(timer);
    timer = setTimeout(async () => {
      let message = "";
      const answer = await ask("/tusks/studies/share", study.draft, (reason) => {
        message = reason;
      });
      if (asked !== latest) return;
      [shared, failure] = [answer, message];
      draw();
    }, delay);
    draw();
  }

  function save() {
    study.changed(true);
    study.flush();
  }

  title.addEventListener("input", () => {
    study.title = title.value;
    study.changed(true);
    prepare(PAUSE_MS);
  });
  part("study-form").addEventListener("submit", (event) => {
    event.preventDefault();
    save();
  });
  for (const opener of document.querySelectorAll("[data-opens=study]")) {
    opener.addEventListener("click", () => prepare(0));
  }
  button("download-study").addEventListener("click", () => shared && download(shared));
  study.addEventListener("change", draw);
  draw();
}

/** @param {SharedStudyView} shared */
function download({ text, fileName }) {
  // Safari would add ".txt" to a file of plain text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: fileName }).click();
}
