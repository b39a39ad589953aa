// Keeps text that is typed but not yet saved in the browser, so that it outlives a reload, a closed
// tab and a stopped server. Each tab has its own drafts, so that two never overwrite each other's.

/**
 * @typedef {object} Draft
 * @property {string} subject What the text is for, such as one move of one game.
 * @property {string} text
 * @property {string} [was] The saved text that it is to replace.
 * @property {string} [title] The subject in words.
 * @property {string} [address] Where it can be finished.
 */

const PREFIX = "draft ";
const tab = (sessionStorage.tab ??= crypto.randomUUID());

/** The subjects that this page has finished with. Another tab's draft must not take their place. */
const finished = new Set();

/** @param {string} subject */
const ownKey = (subject) => `${PREFIX}${tab} ${subject}`;

/** @returns {(Draft & { key: string })[]} */
export const allDrafts = () =>
  Object.entries(localStorage)
    .filter(([key]) => key.startsWith(PREFIX))
    .map(([key, json]) => ({ ...JSON.parse(json), key }));

/**
 * This tab's draft, or else one that another tab has left.
 * @param {string} subject
 */
export function draftOf(subject) {
  const drafts = allDrafts().filter((draft) => draft.subject === subject);
  const own = drafts.find(({ key }) => key === ownKey(subject));
  return finished.has(subject) ? own : (own ?? drafts.at(0));
}

/** @param {Draft} draft */
export const keepDraft = (draft) =>
  localStorage.setItem(ownKey(draft.subject), JSON.stringify(draft));

/** @param {{ key: string }} draft */
export const discardDraft = ({ key }) => localStorage.removeItem(key);

/**
 * Drops this tab's draft, and those of other tabs that say nothing more than a saved text.
 * @param {string} subject
 * @param {string} saved
 */
export function dropDrafts(subject, saved) {
  const isSaved = (/** @type {Draft & { key: string }} */ draft) =>
    draft.subject === subject &&
    (draft.key === ownKey(subject) || saved.includes(draft.text.trim()));
  allDrafts().filter(isSaved).forEach(discardDraft);
  finished.add(subject);
}
