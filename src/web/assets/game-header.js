// What stands above an open game's moves: its players, tags, opening and themes.

/** @import { GameAnswer } from "./types.js" */
import { button, html, iconButton } from "./dom.js";
import { occasion, players, resultBadge } from "./games.js";
import { change, changeButton } from "./library/changes.js";
import { openingName } from "./line.js";
import * as state from "./state.js";
import { say } from "./words.js";

/**
 * A button for each theme, which goes to the move where it first shows.
 * @param {GameAnswer} record
 * @param {(ply: number) => unknown} goToPly
 */
function themeButtons({ themes, game }, goToPly) {
  const buttons = themes.map(({ label, meaning, side, ply }) => {
    const title = `${state.sideNames(game)[side]} · ${meaning}`;
    return button(label, () => goToPly(ply), { className: `theme player ${side}`, title });
  });
  return (
    themes.length > 0 &&
    html(
      "div",
      { className: "themes", role: "group", ariaLabel: say("page-filter-theme") },
      ...buttons,
    )
  );
}

/**
 * The user's notes whose moves the game no longer has, since its file has changed.
 * @param {GameAnswer} record
 */
const notesWithoutMoves = ({ id, notes }) =>
  notes
    .filter(({ at }) => at === null)
    .map(({ comment, line }) =>
      html(
        "div",
        { className: "warning" },
        html("p", {}, say("coach-move-gone")),
        html("p", { className: "comment own" }, comment),
        changeButton(say("coach-delete-note"), () => change("delete-note", { id }, line), {
          className: "quiet",
        }),
      ),
    );

/**
 * @param {GameAnswer} record
 * @param {object} actions
 * @param {() => unknown} actions.close
 * @param {(ply: number) => unknown} actions.goToPly
 */
export function gameHeader(record, { close, goToPly }) {
  const [{ id, damage }, facts] = [record, record.merged ?? record];
  const { heading } = facts;
  const named = record.tags.map(([name, text]) => [say("library-tag", { name }), text]);
  const tags = [...named, [say("page-source"), record.source], ["ID", String(id)]];
  const list = tags.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]);
  const summary = [occasion(heading), heading.date].filter(Boolean).join(" · ");
  const copies = record.annotated_copies.map((id) =>
    button(say("coach-notes-on-copy", { id: String(id) }), () => state.go({ id, at: undefined })),
  );
  return html(
    "header",
    {},
    html(
      "div",
      { className: "title" },
      players(facts),
      resultBadge(facts.result),
      iconButton("close", say("page-close-game"), close),
    ),
    html(
      "details",
      {},
      html("summary", {}, summary || say("page-details")),
      html("dl", {}, ...list),
    ),
    openingName(record),
    themeButtons(record, goToPly),
    damage !== null && html("p", { className: "damage" }, say("page-damage", { reason: damage })),
    ...copies,
    ...notesWithoutMoves(record),
  );
}
