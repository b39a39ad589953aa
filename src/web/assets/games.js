// The list of matching games, a page at a time.

/** @import { Heading, Hit, Matches, Query, Result, Side } from "./types.js" */
import { button, byId, emptyNotice, fill, html, iconButton, select } from "./dom.js";
import { openDownload } from "./download.js";
import { countsCopies, filterQuery } from "./filters.js";
import * as state from "./state.js";
import { grouped, say } from "./words.js";

const PAGE_SIZE = 20;
const NAMES_SHOWN = 8;
const RESULTS = {
  "1-0": { text: "1–0", className: "red" },
  "1/2-1/2": { text: "½–½", className: "draw" },
  "0-1": { text: "0–1", className: "black" },
  "*": { text: "*", className: "unknown" },
};

const page = () => state.getCount("page") || 1;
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
const sort = () => state.get("sort") ?? "date";

/** @returns {Query} */
const listQuery = () => ({
  ...filterQuery(),
  unique: !countsCopies(),
  sort: sort().replace(/^-/, ""),
  reverse: sort().startsWith("-"),
});

/** @returns {Query} */
export const pageQuery = () => ({
  ...listQuery(),
  offset: (page() - 1) * PAGE_SIZE,
  limit: PAGE_SIZE,
  notation: state.notation(),
});

/** @param {Result} result */
export const resultBadge = (result) =>
  html("span", { className: `result ${RESULTS[result].className}` }, RESULTS[result].text);

/** @param {Heading} heading */
const hasPlayers = ({ red, black }) => red.name !== null || black.name !== null;

/**
 * The event, unless it already stands in for the players.
 * @param {Heading} heading
 */
export const occasion = (heading) => (hasPlayers(heading) ? heading.event : null);

/**
 * The two players. A composition has none, and goes by its title or its file.
 * @param {{ heading: Heading, source: string }} game
 */
export function players({ heading, source }) {
  /** @param {Side} side */
  const player = (side) => {
    const { name, rating } = heading[side];
    return html(
      "div",
      { className: `player ${side}` },
      html("span", {}, name ?? "?"),
      rating !== null && html("small", {}, String(rating)),
    );
  };
  const lines = hasPlayers(heading)
    ? [player("red"), player("black")]
    : [html("div", {}, heading.event ?? source.split(/[/\\]/).at(-1))];
  return html("div", { className: "players" }, ...lines);
}

/** @param {Hit} hit */
function row(hit) {
  const opened = { id: hit.id, at: hit.at };
  const event = occasion(hit.heading);
  // Where a pattern or a run of moves was found says more than how long the game is.
  const isPlaceUnknown = state.get("pattern") || state.get("sequence") || state.get("material");
  const facts = [
    hit.heading.date?.slice(0, 4),
    (isPlaceUnknown && hit.last_move) || say("page-length", { count: hit.plies }),
    hit.damaged && say("page-damaged"),
  ];
  const link = html(
    "a",
    {
      href: state.addressWith(opened),
      ariaCurrent: hit.id === state.getCount("id") ? "true" : null,
    },
    players(hit),
    html(
      "div",
      { className: "facts" },
      html("div", { title: event ?? "" }, event),
      html("div", {}, facts.filter(Boolean).join(" · ")),
    ),
    resultBadge(hit.result),
  );
  link.onclick = (click) => {
    if (click.ctrlKey || click.metaKey || click.shiftKey) return;
    click.preventDefault();
    state.go(opened);
    byId("board").scrollIntoView({ block: "nearest" });
  };
  return html("li", {}, link);
}

/** @param {number} total */
function pager(total) {
  const pages = Math.ceil(total / PAGE_SIZE);
  if (pages <= 1 && page() === 1) return [];
  return [
    iconButton(
      "back",
      say("page-previous-page"),
      () => state.go({ page: Math.min(page() - 1, pages) }),
      {
        disabled: page() === 1,
      },
    ),
    html("span", {}, `${grouped(page())} / ${grouped(pages)}`),
    iconButton("forward", say("page-next-page"), () => state.go({ page: page() + 1 }), {
      disabled: page() >= pages,
    }),
  ];
}

const count = html("h2", { ariaLive: "polite" });
const order = select(SORTS, {
  name: "sort",
  ariaLabel: say("page-sort"),
  onchange: () => state.go({ sort: order.value, page: undefined }),
});
const download = button(say("page-download"), () =>
  openDownload(listQuery(), count.textContent ?? ""),
);
/** @type {Matches | undefined} */
let shown;

export function mountGames() {
  fill(byId("games-head"), count, order, download);
}

/** Takes away what belonged to the last list, when there is no new one. */
export function forgetGames() {
  count.textContent = say("page-game-count");
  download.disabled = true;
  fill(byId("pager"));
}

/** @param {Matches} matches */
export function showGames(matches) {
  const { total, copies, names, games } = matches;
  count.textContent = say("page-counted", { count: total });
  order.value = sort();
  download.disabled = total === 0;
  const found = names.slice(0, NAMES_SHOWN).join("; ") + (names.length > NAMES_SHOWN ? "; …" : "");
  const notes = [
    found && say("page-names-matched", { names: found }),
    copies > 0 && say("page-with-copies", { count: copies }),
  ];
  const nothing = state.hasRecords()
    ? emptyNotice(say("page-no-games"), say("page-no-moves-hint"))
    : emptyNotice(say("page-empty-library"), say("page-empty-library-hint"));
  const list = byId("games");
  fill(
    list,
    ...notes.map((note) => note && html("p", { className: "aside" }, note)),
    games.length > 0 ? html("ol", {}, ...games.map(row)) : nothing,
  );
  fill(byId("pager"), ...pager(total));
  if (matches !== shown) list.scrollTop = 0;
  shown = matches;
}
