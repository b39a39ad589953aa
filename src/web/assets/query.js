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
  "theme",
  "event",
  "from",
  "to",
  "list",
  "mirror",
  "near",
  "mate-in",
  "eval",
  "material",
  "sequence",
  "then",
  "within",
  "not",
  "result",
  "site",
  "speed",
  "min-elo",
  "max-elo",
  "comment",
  "min-plies",
  "max-plies",
  "tag",
  "source",
  "copies",
  "variations",
  "either-colour",
  "mate",
  "intact",
]);

/** @type {Name[]} Those that match at some move of a game. */
export const FINDING_MOVES = [
  "material",
  "sequence",
  "then",
  "theme",
  "eval",
  "mate-in",
  "mate",
  "comment",
];

/** @type {Name[]} Those that say from which positions the moves of `then` are to be played. */
const PLACES_FOR_THEN = ["material", "sequence", "theme", "eval", "mate-in"];

/** @type {Name[]} */
export const WIDENING = ["mirror", "copies", "variations", "either-colour"];

/**
 * What a filter needs before it means anything, if that is missing. It is then not applied, and its
 * field is disabled.
 * @param {Name} name
 */
export function unmetNeed(name) {
  const { fen, moves, pattern } = state.boardQuery();
  if (name === "colour" && !state.get("player") && !state.get("opponent")) return "player";
  if (name === "near" && !fen && !moves) return "position";
  const hasPlace = fen || moves || pattern || PLACES_FOR_THEN.some(state.get);
  if ((name === "then" || name === "within") && !hasPlace) return "place";
  return name === "within" && !state.get("then") ? "then" : undefined;
}

/** @param {Name} name */
export const valueOf = (name) => (unmetNeed(name) ? undefined : state.get(name));

/** The filters in use that leave games out. */
export const narrowing = () => FILTERS.filter((name) => valueOf(name) && !WIDENING.includes(name));

export const countsCopies = () => state.get("copies") === "true";

/**
 * The board and the form. `copies` is left to the caller, since `explore` and `search` differ in
 * their default.
 * @returns {Query}
 */
export function filterQuery() {
  const given = Object.fromEntries(FILTERS.map((name) => [name, valueOf(name)]));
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
export const findsPlace = (query) =>
  ["fen", "moves", "pattern", "list", ...FINDING_MOVES].some((name) => query[name]);
