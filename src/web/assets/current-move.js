// The current move of an open game, with all that is said of it and the moves that may follow.

/** @import { Game } from "./types.js" */
/** @import { Node } from "./tree.js" */
import { button, byId, fill, firstClick, html } from "./dom.js";
import { numbered } from "./line.js";
import { clock, evaluation, glyph, meaningOf, paragraphs } from "./notes.js";
import * as state from "./state.js";
import { say } from "./words.js";

/**
 * @param {Node} node
 * @param {Game} game
 * @param {number} chosen
 */
function fork({ next }, game, chosen) {
  const choices = next.map(({ move, place, glyphs }, index) => {
    const choice = button(
      move.move,
      firstClick(() => state.adjust({ at: place })),
      { ariaCurrent: index === chosen ? "true" : null },
    );
    choice.append(...glyphs.map((step) => glyph(step, game)));
    return choice;
  });
  const label = html(
    "span",
    { className: "aside", title: say("page-fork-keys") },
    say("page-fork"),
  );
  return html(
    "div",
    { className: "fork", role: "group", ariaLabel: say("page-fork-keys") },
    label,
    ...choices,
  );
}

/**
 * @param {Node} node
 * @param {object} context
 * @param {number} context.id
 * @param {Game} context.game
 * @param {number} context.chosen Which of the next moves going forward would play.
 * @param {(() => void) | false} context.leaveVariation
 */
export function showCurrentMove(node, { id, game, chosen, leaveVariation }) {
  const { move, preface, comments, glyphs, next } = node;
  const heading = html(
    "h2",
    {},
    move ? numbered(move) : say("page-start"),
    ...glyphs.map((step) => glyph(step, game)),
  );
  const meanings = glyphs.map((step) => meaningOf(step, game)).join(" · ");
  const head = html(
    "div",
    { className: "head" },
    heading,
    meanings && html("span", { className: "aside" }, meanings),
    evaluation(comments),
    clock(comments),
    leaveVariation &&
      button(say("page-main-line"), leaveVariation, { className: "quiet", title: "M" }),
  );
  const panel = byId("now");
  // A redraw of the same move must not lose the reader's place in a long comment.
  const scrolled = panel.dataset.move === `${id} ${node.place}` ? panel.scrollTop : 0;
  panel.dataset.move = `${id} ${node.place}`;
  fill(
    panel,
    head,
    next.length > 1 && fork(node, game, chosen),
    ...paragraphs([...preface, ...comments]),
  );
  panel.ariaLabel = say("page-current-move");
  panel.scrollTop = scrolled;
}
