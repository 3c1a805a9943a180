/** Translates the scripts' texts, from the part of the catalogue that the server puts in each page. */

/**
 * `translations` has each English text's plural forms, in the order of the language's `.po` file.
 * `forms` has a number for each count from 0 up, which says which of those forms the count takes.
 * @type {{ translations?: Record<string, string[]>, forms?: number[] }}
 */
const { translations = {}, forms = [] } = JSON.parse(
  document.getElementById("messages")?.textContent ?? "{}",
);

/** @typedef {Record<string, string | number>} Values */

/**
 * Returns the index of the plural form that a count takes.
 *
 * Intl names categories ("one", "few"), while gettext numbers its forms in any order that the file likes.
 * So a large or fractional count takes the form of a listed count in the same category.
 * @param {number} count
 */
function pluralForm(count) {
  const listed = forms[count];
  if (listed !== undefined) return listed;
  const rules = new Intl.PluralRules([document.documentElement.lang, "en"]);
  const alike = forms.filter((_, other) => rules.select(other) === rules.select(count));
  return alike.at(-1) ?? forms.at(-1) ?? 0;
}

/**
 * @param {string} text
 * @param {Values} values
 */
function filledIn(text, values) {
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/**
 * Translates a text and fills in its placeholders. A text with no translation stays in English.
 * @type {(text: string, values?: Values) => string}
 */
export const phrase = (text, values = {}) => filledIn(translations[text]?.[0] || text, values);

/**
 * Does the same for a text whose form depends on a count.
 * @type {(singular: string, plural: string, count: number, values?: Values) => string}
 */
export const counted = (singular, plural, count, values = {}) => {
  const translation = translations[singular]?.[pluralForm(Math.abs(count))];
  return filledIn(translation || (count === 1 ? singular : plural), { count, ...values });
};
