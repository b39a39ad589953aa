// The page's whole state is its address, so links, reloading and the back button need no more.
//
//   game, fen, moves, ply   the line on the board, and how far along it is
//   pattern, turn           the pieces of the set-up mode, which is on while they are present
//   id, at                  the open game, and the place in it
//   to                      in a link, moves that lead to that place; notes do not shift them
//   annotate                notes are being written on the open game
//   practice, item          the list that a pupil is stepping through, and the place in it
//   back                    the whole address of the game from which the line branched off
//   pasted                  the tags of a pasted game, as JSON, while its moves are the line
//   sort, page, notation, flip, novelty, and the filters by their names

/** @import { Game, DatabaseAnswer, Query } from "./types.js" */
import { language, say } from "./words.js";

/** @typedef {Record<string, string | number | undefined>} Changes An undefined value removes its key. */

/** @type {Changes} */
export const NO_GAME = { id: undefined, at: undefined, novelty: undefined, annotate: undefined };
/**
 * The changes that drop the filters which differ between xiangqi and chess.
 * @returns {Changes}
 */
export const noThemes = () => ({
  theme: undefined,
  "mate-in": undefined,
  ...(get("not")?.startsWith("theme=") && { not: undefined }),
});
/** @type {Changes} */
export const NO_SETUP = { pattern: undefined, turn: undefined, page: undefined };
/** @type {Changes} */
export const NO_LINE = {
  ...NO_GAME,
  ...NO_SETUP,
  fen: undefined,
  moves: undefined,
  ply: undefined,
  back: undefined,
  pasted: undefined,
  practice: undefined,
  item: undefined,
};

/** @type {DatabaseAnswer} */
let library;
let redraw = () => {};
/** @type {string | undefined} */
let changedAddress;

/** @param {string} name */
export const get = (name) =>
  new URLSearchParams(changedAddress ?? location.search).get(name) ?? undefined;

/**
 * Runs `read` as if the address had these changes, without making them.
 * @template Value
 * @param {Changes} changes
 * @param {() => Value} read
 */
export function withChanges(changes, read) {
  changedAddress = addressWith(changes);
  try {
    return read();
  } finally {
    changedAddress = undefined;
  }
}

/** @param {string} name */
export function getCount(name) {
  const text = get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/** @param {DatabaseAnswer} described */
export const describe = (described) => void (library = described);

export const database = () => library;

/**
 * Calls `draw` now and after each change of the address.
 * @param {() => void} draw
 */
export function watch(draw) {
  redraw = draw;
  addEventListener("popstate", draw);
  draw();
}

export const isAnnotating = () => get("annotate") !== undefined;

export function mode() {
  if (get("practice") !== undefined) return "practice";
  if (get("id") !== undefined) return "game";
  return get("pattern") === undefined ? "explore" : "setup";
}

/** @param {Changes} changes */
export function addressWith(changes) {
  // The game is always named, so that a link means the same after the database has grown.
  const parameters = new URLSearchParams(location.search);
  for (const [name, value] of Object.entries({ game: game(), ...changes })) {
    if (value === undefined) parameters.delete(name);
    else parameters.set(name, String(value));
  }
  return `?${parameters}`;
}

/**
 * Makes a change that the back button undoes.
 * @param {Changes} changes
 */
export function go(changes) {
  const address = addressWith(changes);
  if (address !== location.search) history.pushState(null, "", address);
  redraw();
}

/** The changes that let `returnToGame` come back to the page as it is now. */
export const returningHere = () => ({ back: addressWith({}).slice(1) });

/** Goes back to the game that the line branched off from, with the search that had found it. */
export function returnToGame() {
  const address = get("back");
  if (address === undefined) return;
  history.pushState(null, "", `?${new URLSearchParams(address)}`);
  redraw();
}

/**
 * Makes a change that the back button skips, such as one step through a game.
 * @param {Changes} changes
 */
export function adjust(changes) {
  history.replaceState(null, "", addressWith(changes));
  redraw();
}

/** @returns {Game} */
export function game() {
  const named = get("game");
  if (named === "xiangqi" || named === "chess") return named;
  return library.games.chess.records > library.games.xiangqi.records ? "chess" : "xiangqi";
}

/** The notations of a game, the usual one first. */
export const notations = (of = game()) => library.games[of].notations;

/**
 * The notation that the reader last chose for a game, or else the usual one of their language.
 * @param {Game} of
 */
export const preferredNotation = (of) =>
  localStorage.getItem(`notation-${of}`) ??
  (of === "chess"
    ? "san"
    : ({ "zh-CN": "chinese", "zh-TW": "chinese-traditional" }[language] ?? "wxf"));

export function notation(of = game()) {
  const wanted = [get("notation"), preferredNotation(of)];
  return wanted.find((name) => name && notations(of).includes(name)) ?? notations(of)[0];
}

/** @param {string} name */
export function chooseNotation(name) {
  localStorage.setItem(`notation-${game()}`, name);
  adjust({ notation: name });
}

export const downloads = (of = game()) => library.games[of].downloads;

export const themes = () => library.games[game()].themes;

/** The theme that the filters name. */
export const theme = () => themes().find(({ name }) => name === get("theme"));

export const hasRecords = () => library.games[game()].records > 0;

/** Every move of the line, with those that have been taken back. */
export const line = () => get("moves")?.split(" ").filter(Boolean) ?? [];

export const ply = () => Math.min(getCount("ply") ?? Infinity, line().length);

/**
 * The filters that name what is on the board.
 * @returns {Query}
 */
export function boardQuery() {
  const pattern = get("pattern");
  if (pattern !== undefined) return { game: game(), pattern: pattern || undefined };
  return { game: game(), fen: get("fen"), moves: line().slice(0, ply()).join(" ") || undefined };
}

/**
 * The changes that put a line on the board, at its end.
 * @param {string | null | undefined} fen
 * @param {string[]} moves
 * @returns {Changes}
 */
export const toLine = (fen, moves) => ({
  ...NO_LINE,
  fen: fen ?? undefined,
  moves: moves.join(" ") || undefined,
});

/** What the sides are called in the game that is shown. */
export const sideNames = (of = game()) => ({
  red: say("page-red", { game: of }),
  black: say("page-black"),
});

/** What the board shows, as a text that differs for each game, line and move. */
export const boardKey = () => JSON.stringify([boardQuery(), get("id"), get("at")]);
