// The address's filters as the API takes them. Nearly all have the same name in both.

/** @import { Query } from "./types.js" */
import * as state from "./state.js";

/** @typedef {(typeof FILTERS)[number]} Name */

/** In the order of the form. */
export const FILTERS = /** @type {const} */ ([
  "player",
  "colour",
  "opponent",
  "opening",
  "mirror",
  "event",
  "from",
  "to",
  "result",
  "site",
  "speed",
  "min-elo",
  "max-elo",
  "comment",
  "min-plies",
  "max-plies",
  "tag",
  "material",
  "source",
  "sequence",
  "copies",
  "variations",
  "either-colour",
  "mate",
  "intact",
]);

/** @type {Name[]} */
export const WIDENING = ["mirror", "copies", "variations", "either-colour"];

/** A colour is some player's, so without a name it filters nothing. */
export const lacksPlayer = () => !state.get("player") && !state.get("opponent");

/** The filters in use that leave games out. */
export const narrowing = () =>
  FILTERS.filter(
    (name) => state.get(name) && !WIDENING.includes(name) && !(name === "colour" && lacksPlayer()),
  );

export const countsCopies = () => state.get("copies") === "true";

/**
 * The board and the form. `copies` is left to the caller, since `explore` and `search` differ in
 * their default.
 * @returns {Query}
 */
export function filterQuery() {
  const given = Object.fromEntries(FILTERS.map((name) => [name, state.get(name)]));
  const { colour, player, opponent, material } = given;
  const sides = { red: ["red", "black"], black: ["black", "red"] }[colour ?? ""];
  return {
    ...state.boardQuery(),
    ...given,
    // The player stays named as such, so that the scores are still the player's.
    ...(sides && (player ? { [sides[0]]: player } : { [sides[1]]: opponent, opponent: undefined })),
    // With a position on the board, material is the ending that its games reach.
    "material-apart": material !== undefined,
    colour: undefined,
    copies: undefined,
  };
}

/**
 * Whether a query matches at a certain move of each game, as a position does and a player does not.
 * @param {Query} query
 */
export const findsPlace = ({ fen, moves, pattern, material, sequence }) =>
  Boolean(fen || moves || pattern || material || sequence);
