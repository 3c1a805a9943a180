/** The server turns a large post away unread, with all that was typed. So it is stopped before it leaves. */

import { html } from "./dom.js";
import { phrase } from "./i18n.js";

const MAX_BYTES = 1024 * 1024;
// Less than the server allows beside the largest field, since the encoding takes its share.
const OTHER_FIELDS_BYTES = 48 * 1024;

/** @param {FormDataEntryValue} value */
const sizeOf = (value) => (value instanceof File ? value : new Blob([value.replace(/\r?\n/g, "\r\n")])).size;

addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || form.enctype !== "multipart/form-data") return;
  const sizes = [...new FormData(form).values()].map(sizeOf);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (Math.max(...sizes) <= MAX_BYTES && total <= MAX_BYTES + OTHER_FIELDS_BYTES) return;
  event.preventDefault();
  // A file that stayed chosen would also stop whatever is pasted next.
  for (const input of form.querySelectorAll("input")) if (input.type === "file") input.value = "";
  const message = phrase("That is too large to send. The limit is {most} MB.", { most: 1 });
  const problem = html("p", { class: "problem", role: "alert" }, message);
  document.querySelector(".problem")?.remove();
  form.before(problem);
  problem.scrollIntoView({ block: "center" });
});
