/**
 * The number explorer's page. It hides the answer while the form holds a different question, since the answer
 * would seem to be about that one.
 */

import { find, part } from "../common/dom.js";

const form = find("form.setup", HTMLFormElement);
const question = () => JSON.stringify([...new FormData(form)]);
const answered = question();

form.addEventListener("input", () => {
  part("answer").hidden = question() !== answered;
});
