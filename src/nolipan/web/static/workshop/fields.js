/** Fills a form's fields with saved values. */

/**
 * A list is for fields that share a name: the boxes to tick, or the value of each in turn.
 * @param {HTMLFormElement} form
 * @param {Record<string, string | number | (string | number)[]>} values
 */
export function fillIn(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const texts = [value].flat().map(String);
    form.querySelectorAll(`[name=${name}]`).forEach((field, index) => {
      if (field instanceof HTMLInputElement && ["radio", "checkbox"].includes(field.type)) {
        field.checked = texts.includes(field.value);
      } else if (field instanceof HTMLInputElement || field instanceof HTMLSelectElement) {
        field.value = texts[index] ?? "";
      }
    });
  }
  // Only the page hears this, and shows the parts that go with the choices.
  dispatchEvent(new Event("change"));
}
