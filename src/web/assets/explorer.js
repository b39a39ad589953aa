// The moves played from the position, each with its share of the games and their results.

/** @import { ExplorationJson, TallyJson } from "./types.js" */
import { showArrow } from "./board.js";
import { button, byId, emptyNotice, fill, firstClick, focus, html } from "./dom.js";
import { openingName, playInLine } from "./line.js";
import { isFresh } from "./panel.js";
import { findsPlace, valueOf } from "./query.js";
import * as state from "./state.js";
import { grouped, say } from "./words.js";

/** A narrower part of a bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 20;

/** @param {number | null} share From 0 to 1. */
export const percent = (share) => (share === null ? "" : `${Math.round(100 * share)}%`);

/**
 * The three parts of a bar: a named player's wins, draws and losses, or else each side's wins.
 * @param {TallyJson} tally
 * @param {boolean} isPlayers
 */
function parts({ results, record }, isPlayers) {
  if (isPlayers) {
    const names = ["won", "drawn", "lost"];
    return names.map((name, at) => ({
      name,
      label: say(`page-outcome-${name}`),
      count: record[at],
    }));
  }
  const { red, black } = state.sideNames();
  return [
    { name: "red", label: say("page-wins", { side: red }), count: results["1-0"] },
    { name: "draw", label: say("page-draw"), count: results["1/2-1/2"] },
    { name: "black", label: say("page-wins", { side: black }), count: results["0-1"] },
  ];
}

/**
 * @param {TallyJson} tally
 * @param {boolean} isPlayers
 */
function resultBar(tally, isPlayers) {
  const finished = tally.games - tally.results["*"];
  if (finished === 0) return html("span", { className: "aside" }, say("page-no-result"));
  const all = parts(tally, isPlayers);
  const title = all.map(({ label, count }) => `${label} ${grouped(count)}`).join(" · ");
  const spans = all.map(({ name, count }) => {
    const share = count / finished;
    // One player's games are few enough to count.
    const figure = isPlayers ? grouped(count) : percent(share);
    const part = html("span", { className: name }, 100 * share >= LEAST_LABELLED_PERCENT && figure);
    part.style.width = `${100 * share}%`;
    return part;
  });
  return html("div", { className: "results", role: "img", ariaLabel: title, title }, ...spans);
}

/**
 * @param {TallyJson} tally
 * @param {ExplorationJson} total
 */
function figures(tally, total) {
  const share = tally.games / total.games;
  return [
    html("td", { className: "count" }, grouped(tally.games)),
    html("td", { className: "share" }, tally !== total && (share < 0.005 ? "<1%" : percent(share))),
    html("td", { className: "points" }, percent(tally.score)),
    html("td", { className: "bar" }, resultBar(tally, total.subject !== null)),
  ];
}

/**
 * Whose scores these are, and with which colour.
 * @param {string} name
 */
function caption(name) {
  const choices = Object.entries({ "": say("page-both-colours"), ...state.sideNames() });
  const colours = choices.map(([colour, label]) =>
    button(label, () => state.go({ colour: colour || undefined, page: undefined }), {
      ariaPressed: String(colour === (state.get("colour") ?? "")),
    }),
  );
  return html(
    "div",
    { className: "head subject" },
    html("h3", {}, say("page-scores-of", { name })),
    state.get("player") && html("div", { className: "segments" }, ...colours),
  );
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const row = /** @type {HTMLElement} */ (event.target).closest("tr");
  const next = { ArrowUp: row?.previousElementSibling, ArrowDown: row?.nextElementSibling }[
    event.key
  ];
  if (next === undefined) return;
  event.preventDefault();
  next?.querySelector("button")?.focus();
}

/** @param {ExplorationJson} exploration */
function table(exploration) {
  const rows = exploration.moves.map((next) => {
    const handlers = {
      // Rows stay in view until the next answer, and belong to the position before it.
      onclick: firstClick(() => isFresh(byId("explorer")) && playInLine(next.coordinates)),
      onmouseenter: () => showArrow(next.coordinates),
      onmouseleave: () => showArrow(),
    };
    // Tab stops at the first row only, and the arrow keys go from row to row.
    const move = html(
      "button",
      { type: "button", tabIndex: next === exploration.moves[0] ? 0 : -1 },
      next.move,
    );
    move.onblur = handlers.onmouseleave;
    move.onfocus = () => move.matches(":focus-visible") && showArrow(next.coordinates);
    return html(
      "tr",
      handlers,
      html("th", { scope: "row" }, move),
      ...figures(next, exploration),
      html("td", { className: "named" }, openingName(next)),
    );
  });
  const { red, black } = state.sideNames();
  const outcomes =
    exploration.subject === null
      ? [red, say("page-draw"), black]
      : parts(exploration, true).map(({ label }) => label);
  const headings = [
    html("th", {}, say("page-move")),
    html("th", { className: "count" }, say("page-game-count")),
    html("th", { className: "share" }, say("page-share")),
    html("th", { className: "points", title: say("page-score-meaning") }, say("page-score")),
    html("th", { className: "bar" }, outcomes.join(" / ")),
    html("th", { className: "unseen" }, say("page-filter-opening")),
  ];
  const total = [
    html("th", { scope: "row" }, say("page-total")),
    ...figures(exploration, exploration),
  ];
  return html(
    "table",
    {},
    html("thead", {}, html("tr", {}, ...headings)),
    html("tbody", { onkeydown: moveFocus }, ...rows),
    html("tfoot", {}, html("tr", {}, ...total)),
  );
}

/** @param {ExplorationJson} exploration */
function whyNoMoves({ games }) {
  if (games > 0) return say("page-games-end-here", { count: games });
  return say(state.ply() > 0 || state.get("fen") ? "page-none-reach" : "page-none-from-start");
}

/** @type {ExplorationJson | undefined} */
let shown;
/** How many games the list has. */
let listed = 0;
const reasons = html("p", { className: "aside totals" });

/** Says why the rows, the total and the list's count differ, where they do. */
function explainTotals() {
  if (!shown) return;
  const { games, moves } = shown;
  const unlisted = games - moves.reduce((sum, next) => sum + next.games, 0);
  const isStart = !findsPlace(state.boardQuery());
  const sentences = [
    isStart && listed > games && say("page-total-set-ups", { count: listed - games }),
    valueOf("near") && listed > games && say("page-total-near", { count: listed - games }),
    moves.length > 0 && unlisted > 0 && say("page-total-ending", { count: unlisted }),
    unlisted < 0 && say("page-total-copies"),
  ];
  reasons.textContent = sentences.filter(Boolean).join(" ");
}

/** @param {number} total The count of the list of games. */
export function compareWithList(total) {
  listed = total;
  explainTotals();
}

/** @param {ExplorationJson} exploration */
export function showExplorer(exploration) {
  if (exploration === shown) return;
  const isSamePosition = exploration.fen === shown?.fen;
  shown = exploration;
  explainTotals();
  const { subject, games, moves } = exploration;
  const panel = byId("explorer");
  const scrolled = isSamePosition ? panel.scrollTop : 0;
  const wasInRow = panel.querySelector("tbody :focus") !== null || panel.matches(":focus");
  fill(
    panel,
    subject !== null && caption(subject),
    reasons,
    games > 0 && table(exploration),
    moves.length === 0 && emptyNotice(whyNoMoves(exploration)),
  );
  if (wasInRow) focus(panel.querySelector("tbody")?.querySelector("button") ?? panel);
  panel.scrollTop = scrolled;
}
