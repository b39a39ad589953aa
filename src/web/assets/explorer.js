// The moves played from the position, each with its share of the games and their results.

/** @import { Exploration, Tally } from "./types.js" */
import { showArrow } from "./board.js";
import { byId, emptyNotice, fill, html } from "./dom.js";
import { playInLine } from "./line.js";
import * as state from "./state.js";
import { grouped, say } from "./words.js";

/** A narrower part of a bar has no room for its figure. */
const LEAST_LABELLED_PERCENT = 14;

/** @param {Tally} tally */
function resultBar({ games, results }) {
  const finished = games - results["*"];
  if (finished === 0) return html("span", { className: "aside" }, say("page-no-result"));
  const sides = state.sideNames();
  const parts = [
    { className: "red", label: say("page-wins", { side: sides.red }), count: results["1-0"] },
    { className: "draw", label: say("page-draw"), count: results["1/2-1/2"] },
    { className: "black", label: say("page-wins", { side: sides.black }), count: results["0-1"] },
  ].map(({ className, label, count }) => {
    const percent = (100 * count) / finished;
    const figure = percent >= LEAST_LABELLED_PERCENT && `${Math.round(percent)}%`;
    const part = html("span", { className, title: `${label}: ${grouped(count)}` }, figure);
    part.style.width = `${percent}%`;
    return part;
  });
  return html("div", { className: "results" }, ...parts);
}

/**
 * @param {Tally} tally
 * @param {Tally} total
 */
function figures(tally, total) {
  const share = Math.round((100 * tally.games) / total.games);
  return [
    html("td", { className: "share" }, share > 0 ? `${share}%` : "<1%"),
    html("td", { className: "count" }, grouped(tally.games)),
    html("td", {}, resultBar(tally)),
  ];
}

/** @param {Exploration} exploration */
export function showExplorer(exploration) {
  const panel = byId("explorer");
  if (exploration.moves.length === 0)
    return fill(panel, emptyNotice(say("page-no-moves"), say("page-no-moves-hint")));
  const rows = exploration.moves.map((next) => {
    const handlers = {
      // Rows stay in view until the next answer, and belong to the position before it.
      onclick: () => panel.ariaBusy !== "true" && playInLine(next.coordinates),
      onmouseenter: () => showArrow(next.coordinates),
      onmouseleave: () => showArrow(),
    };
    return html(
      "tr",
      handlers,
      html("th", { scope: "row" }, html("button", { type: "button" }, next.move)),
      ...figures(next, exploration),
    );
  });
  const sides = state.sideNames();
  const headings = [
    html("th", {}, say("page-move")),
    html("th", { colSpan: 2, className: "count" }, say("page-game-count")),
    html("th", {}, `${sides.red} / ${say("page-draw")} / ${sides.black}`),
  ];
  const total = html(
    "tr",
    {},
    html("th", { scope: "row" }, say("page-total")),
    ...figures(exploration, exploration),
  );
  fill(
    panel,
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, ...headings)),
      html("tbody", {}, ...rows),
      html("tfoot", {}, total),
    ),
  );
  panel.scrollTop = 0;
}
