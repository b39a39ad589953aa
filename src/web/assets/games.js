// The list of matching games, a page at a time.

/** @import { HeadingJson, SearchRow, HitJson, SearchAnswer, Query, Outcome, Side } from "./types.js" */
import { addMatchesToList } from "./add-to-list.js";
import { parametersOf } from "./api.js";
import { button, byId, fill, html, select } from "./dom.js";
import { openDownload } from "./download.js";
import { compareWithList } from "./explorer.js";
import { clearFilterErrors } from "./filters.js";
import { noGamesNotice } from "./hints.js";
import { status } from "./library/status.js";
import { pager } from "./pager.js";
import {
  FINDING_MOVES,
  countsCopies,
  filterQuery,
  findsPlace,
  narrowing,
  valueOf,
} from "./query.js";
import * as state from "./state.js";
import { say } from "./words.js";

const PAGE_SIZE = 20;
const NAMES_SHOWN = 8;
const RESULTS = { "1-0": "red", "1/2-1/2": "draw", "0-1": "black", "*": "unknown" };

const page = () => state.getCount("page") || 1;
/** The orders that only some searches have, each of which is then the usual one. */
const ownSorts = () => ({
  ...(valueOf("near") && { near: say("ideas-sort-nearest") }),
  ...(valueOf("list") && { id: say("coach-sort-list") }),
});
const SORTS = {
  date: say("page-sort-newest"),
  "-date": say("page-sort-oldest"),
  rating: say("page-sort-highest"),
  "-rating": say("page-sort-lowest"),
  length: say("page-sort-longest"),
  "-length": say("page-sort-shortest"),
  id: say("page-sort-first"),
  "-id": say("page-sort-last"),
};
/** A key of `SORTS`, in which a leading minus reverses the order. */
function sort() {
  const [asked, own] = [state.get("sort") ?? "", Object.keys(ownSorts())];
  return [...own, ...Object.keys(SORTS)].includes(asked) ? asked : (own[0] ?? "date");
}

/** @returns {Query} */
const listQuery = () => ({ ...filterQuery(), unique: !countsCopies() });
const orderQuery = () => ({ sort: sort().replace(/^-/, ""), reverse: sort().startsWith("-") });

/** @returns {Query} */
export const pageQuery = () => ({
  ...listQuery(),
  ...orderQuery(),
  offset: (page() - 1) * PAGE_SIZE,
  limit: PAGE_SIZE,
  notation: state.notation(),
});

/** @param {Outcome} result */
export function resultBadge(result) {
  const name = RESULTS[result];
  return html(
    "span",
    { className: `result ${name}` },
    say(`page-result-${name}`, { game: state.game() }),
  );
}

/** @param {HeadingJson} heading */
const hasPlayers = ({ red, black }) => red.name !== null || black.name !== null;

/**
 * The event. A game with no players has none here, since its caption shows the event already.
 * @param {HeadingJson} heading
 */
export const occasion = (heading) => (hasPlayers(heading) ? heading.event : null);

/**
 * A composition has no players, and goes by its title or its file.
 * @param {{ heading: HeadingJson, source: string }} game
 */
export function caption({ heading, source }) {
  if (hasPlayers(heading)) return `${heading.red.name ?? "?"} – ${heading.black.name ?? "?"}`;
  return heading.event ?? source.split(/[/\\]/).at(-1);
}

/**
 * The two players, or else the caption.
 * @param {{ heading: HeadingJson, source: string }} game
 */
export function players({ heading, source }) {
  /** @param {Side} side */
  const player = (side) => {
    const { name, rating } = heading[side];
    return html(
      "div",
      { className: `player ${side}` },
      html("span", { title: name ?? "" }, name ?? "?"),
      rating !== null && html("small", {}, String(rating)),
    );
  };
  const lines = hasPlayers(heading)
    ? [player("red"), player("black")]
    : [html("div", {}, caption({ heading, source }))];
  return html("div", { className: "players" }, ...lines);
}

/**
 * @param {HitJson} game
 * @param {(string | false | null | undefined)[]} [more] What to tell after the year.
 */
export function gameRow(game, more = []) {
  const opened = { ...state.NO_GAME, id: game.id, at: game.at };
  const event = occasion(game.heading);
  const facts = [game.heading.date?.slice(0, 4), ...more].filter(Boolean).join(" · ");
  const link = html(
    "a",
    {
      href: state.addressWith(opened),
      ariaCurrent: game.id === state.getCount("id") ? "true" : null,
    },
    players(game),
    html(
      "div",
      { className: "facts" },
      html("div", { title: event ?? "" }, event),
      html("div", { title: facts }, facts),
    ),
    resultBadge(game.result),
    game.opening_name && html("div", { className: "opening-line" }, game.opening_name),
  );
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    if (click.detail > 1) return;
    state.go(opened);
    scrollTo({ top: 0 });
  };
  return html("li", {}, link);
}

/** @param {SearchRow} hit */
function row(hit) {
  // Where a pattern or a run of moves was found says more than how long the game is.
  const isPlaceUnknown = state.get("pattern") || [...FINDING_MOVES, "near", "list"].some(state.get);
  const item = gameRow(hit, [
    valueOf("near") && say("ideas-differ", { count: hit.pieces_apart }),
    (isPlaceUnknown && hit.last_move) || say("page-length", { count: hit.plies }),
    hit.damaged && say("page-damaged"),
  ]);
  if (hit.quotation)
    item.firstElementChild?.append(
      html("div", { className: "opening-line" }, `“${hit.quotation}”`),
    );
  return item;
}

/** @param {number} to */
function turnTo(to) {
  state.go({ page: to });
  byId("games-head").scrollIntoView({ block: "nearest" });
}

const count = html("h2", { ariaLive: "polite" });
const order = select(SORTS, {
  name: "sort",
  ariaLabel: say("page-sort"),
  onchange: () => state.go({ sort: order.value, page: undefined }),
});
/** A mate is matched at its last move, and an exercise must start before that. */
const usualPliesBefore = () =>
  !state.get("mate-in") && (state.theme()?.is_finish || state.get("mate")) ? 1 : 0;
const addToList = button(say("coach-add-to-list"), () =>
  addMatchesToList(
    { ...listQuery(), ...orderQuery() },
    findsPlace(listQuery()) ? usualPliesBefore() : undefined,
  ),
);
const download = button(say("page-download"), () =>
  openDownload({
    game: state.game(),
    games: listQuery(),
    order: orderQuery(),
    before: usualPliesBefore(),
    description: count.textContent ?? "",
  }),
);
/** @type {{ matches: SearchAnswer, openId: string | undefined } | undefined} */
let shown;

export function mountGames() {
  fill(byId("games-head"), count, order, addToList, download);
  byId("pager").ariaLabel = say("page-pages");
}

/** Clears the count and the pager after a search has failed. */
export function forgetGames() {
  count.textContent = say("page-game-count");
  download.disabled = addToList.disabled = true;
  shown = undefined;
  fill(byId("pager"));
}

/** Leads to the preview of removing every match, if the search leaves any game out. */
function removalLink() {
  if (status.read_only || (narrowing().length === 0 && !findsPlace(filterQuery())))
    return undefined;
  const href = `library.html?${parametersOf({ view: "remove", ...listQuery() })}`;
  return html("p", { className: "aside upkeep" }, html("a", { href }, say("page-remove-matches")));
}

/** @param {SearchAnswer} matches */
export function showGames(matches) {
  const { total, copies, undated, people, games } = matches;
  const pages = Math.max(1, Math.ceil(total / PAGE_SIZE));
  if (page() > pages) return state.adjust({ page: pages });
  clearFilterErrors();
  const [isSame, openId] = [matches === shown?.matches, state.get("id")];
  if (isSame && openId === shown?.openId && total > 0) return;
  shown = { matches, openId };

  count.textContent = say("page-counted", { count: total });
  compareWithList(total);
  order.replaceChildren(...select({ ...SORTS, ...ownSorts() }, {}).options);
  order.value = sort();
  download.disabled = addToList.disabled = total === 0;
  addToList.hidden = status.read_only;
  const found =
    people.slice(0, NAMES_SHOWN).join("; ") + (people.length > NAMES_SHOWN ? "; …" : "");
  const notes = [
    found && say("page-names-matched", { names: found }),
    ...matches.unknown_names,
    copies > 0 && say("page-with-copies", { count: copies }),
    undated > 0 && say("page-undated", { count: undated }),
  ];
  const list = byId("games");
  fill(
    list,
    ...notes.map((note) => note && html("p", { className: "aside remark", title: note }, note)),
    total > 0 ? html("ol", { className: "games" }, ...games.map(row)) : noGamesNotice(),
    total > 0 && removalLink(),
  );
  fill(byId("pager"), ...(pages > 1 ? pager(page, pages, turnTo) : []));
  if (!isSame) list.scrollTop = 0;
}
