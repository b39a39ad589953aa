// A view and its choices are in the address, so links, reloading and the back button need no more.

/** @typedef {Record<string, string | number | undefined>} Changes An empty value removes its key. */

/** @param {string} name */
export const get = (name) => new URLSearchParams(location.search).get(name) ?? undefined;

/** @param {Changes} changes */
export function adjust(changes) {
  const parameters = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries(changes)) {
    if (value) parameters.set(name, String(value));
    else parameters.delete(name);
  }
  history.replaceState(null, "", `?${parameters}`);
}

/**
 * @param {string} view
 * @param {Record<string, string>} [choices]
 */
export const addressOf = (view, choices) =>
  `library.html?${new URLSearchParams({ view, ...choices })}`;
