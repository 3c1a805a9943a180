/** The scripts' share of the catalogue, which the server puts in each page. */

/** @type {Record<string, string>} */
const catalogue = JSON.parse(document.getElementById("messages")?.textContent ?? "{}");

/** @typedef {Record<string, string | number>} Values */

/**
 * @param {string} text
 * @param {Values} values
 */
function filledIn(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @type {(text: string, values?: Values) => string} */
export const phrase = (text, values = {}) => filledIn(catalogue[text] ?? text, values);

/** @type {(singular: string, plural: string, count: number, values?: Values) => string} */
export const counted = (singular, plural, count, values = {}) =>
  filledIn(catalogue[singular] ?? (count === 1 ? singular : plural), { count, ...values });
