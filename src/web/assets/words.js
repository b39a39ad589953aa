// Fetches the page's messages in the reader's language, and fills in their variables.

/**
 * @typedef {string | { variable: string } | { message: string } | Choice} Part
 * @typedef {{ selector: { variable: string }, variants: Variant[] }} Choice
 * @typedef {{ key: string, isDefault: boolean, parts: Part[] }} Variant
 * @typedef {Record<string, string | number>} Values
 * @typedef {Record<string, string>} Translations A text by the tag of each language.
 */

// It must take the key out of the address before anything else reads or rewrites that.
import "./key.js";

const lang = localStorage.getItem("language") ?? navigator.languages.join();
const response = await fetch(`words.json?${new URLSearchParams({ lang })}`);
/** @type {{ language: string, languages: Translations, messages: Record<string, Part[]> }} */
const catalogue = await response.json();

/** The tag of the reader's language, and each language's name for itself. */
export const { language, languages } = catalogue;
const plurals = new Intl.PluralRules(language);

/** @param {number} count */
export const grouped = (count) => count.toLocaleString("en");

/**
 * A message with its variables filled in. Numbers are grouped by thousands, so give a year as text.
 * @param {string} id
 * @param {Values} [values]
 * @returns {string}
 */
export function say(id, values = {}) {
  const parts = catalogue.messages[id];
  if (!parts) throw new Error(`the catalogue has no message ${id}`);
  return render(parts, values);
}

/**
 * @param {Part[]} parts
 * @param {Values} values
 * @returns {string}
 */
function render(parts, values) {
  const texts = parts.map((part) => {
    if (typeof part === "string") return part;
    if ("message" in part) return say(part.message, values);
    if ("selector" in part) return render(choose(part, values), values);
    const value = values[part.variable];
    return typeof value === "number" ? grouped(value) : value;
  });
  return texts.join("");
}

/**
 * The first variant whose key is the value or its plural form, or else the default.
 * @param {Choice} choice
 * @param {Values} values
 */
function choose({ selector, variants }, values) {
  const value = values[selector.variable];
  const keys = typeof value === "number" ? [String(value), plurals.select(value)] : [value];
  const chosen =
    variants.find(({ key }) => keys.includes(key)) ?? variants.find(({ isDefault }) => isDefault);
  return chosen?.parts ?? [];
}
