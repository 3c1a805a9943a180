/** Takes the explorer's answer away while the form asks something else, since it would seem to be about that. */

import { find, part } from "../common/dom.js";

const form = find("form.setup", HTMLFormElement);
const question = () => JSON.stringify([...new FormData(form)]);
const answered = question();

form.addEventListener("input", () => {
  part("answer").hidden = question() !== answered;
});
