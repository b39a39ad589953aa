// The page's whole state is its address, so links, reloading and the back button need no more.
//
//   game, fen, moves, ply   the line on the board, and how far along it is
//   pattern                 the pieces of the set-up mode, which is on while this is present
//   id, at                  the open game, and the place in it
//   sort, page, notation, flip, and the filters by their names

/** @import { Game, Library, Query } from "./types.js" */
import { say } from "./words.js";

/** @typedef {Record<string, string | number | undefined>} Changes An undefined value removes its key. */

/** @type {Changes} */
export const NO_GAME = { id: undefined, at: undefined };
/** @type {Changes} */
export const NO_LINE = {
  ...NO_GAME,
  fen: undefined,
  moves: undefined,
  ply: undefined,
  pattern: undefined,
  page: undefined,
};

/** @type {Library} */
let library;
let redraw = () => {};

/** @param {string} name */
export const get = (name) => new URLSearchParams(location.search).get(name) ?? undefined;

/** @param {string} name */
export function getCount(name) {
  const text = get(name) ?? "";
  return /^\d+$/.test(text) ? Number(text) : undefined;
}

/**
 * Calls `draw` now and after each change of the address.
 * @param {Library} described
 * @param {() => void} draw
 */
export function watch(described, draw) {
  [library, redraw] = [described, draw];
  addEventListener("popstate", draw);
  draw();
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

/**
 * Makes a change too small to deserve a place in the history.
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

/** The notations of the game on the board, the usual one first. */
export const notations = () => library.games[game()].notations;

export const notation = () =>
  notations().find((name) => name === get("notation")) ?? notations()[0];

export const formats = () => library.formats;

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
export const sideNames = () => ({
  red: say("page-red", { game: game() }),
  black: say("page-black"),
});
