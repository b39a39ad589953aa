// The files that are gone, and the games that were rewritten in their files.

/** @import { GameJson, GoneFile, Rewriting, View } from "../types.js" */
import { ask, post } from "../api.js";
import { emptyNotice, html } from "../dom.js";
import { say } from "../words.js";
import { tell } from "./activity.js";
import { addressOf, get } from "./address.js";
import { changeButton } from "./changes.js";
import { pagedPanel } from "./panel.js";
import { card, fileName, gameName, link, note, occasion, rows, tabLinks } from "./parts.js";

/** @param {GoneFile} file */
const goneFile = ({ path, records }) =>
  html(
    "li",
    {},
    html(
      "span",
      { className: "person" },
      fileName(path),
      html("small", {}, say("library-records", { count: records })),
    ),
    link(addressOf("remove", { source: path }), say("library-remove-its-games")),
  );

/**
 * @param {"old" | "new"} age
 * @param {GameJson} game
 * @param {number} comments
 */
function version(age, game, comments) {
  const size = [
    say("library-plies", { count: game.plies }),
    comments > 0 && say("library-comments", { count: comments }),
  ];
  const facts = [gameName(game), occasion(game), ...size].filter(Boolean).join(" · ");
  return html("span", {}, link(`./?id=${game.id}`, say(`library-version-${age}`)), ` ${facts}`);
}

/** @param {Rewriting} rewriting */
function rewrittenGame({ old, new: now, comments }) {
  const lost = old.plies - now.plies;
  return html(
    "li",
    {},
    html(
      "div",
      { className: "person" },
      version("old", old, comments[0]),
      version("new", now, comments[1]),
      lost > 0 && html("span", { className: "was" }, say("library-plies-lost", { count: lost })),
      html("small", {}, fileName(now.source)),
    ),
    changeButton(say("coach-keep-old-version"), async () => {
      await post("add-game", { id: old.id }, "{}");
      tell(say("coach-old-version-kept"));
    }),
  );
}

/** @returns {View} */
export function changedFilesView() {
  const shown = get("tab") === "gone" ? "gone" : "rewritten";
  /** @param {HTMLElement[]} items */
  const listed = (items) =>
    items.length > 0
      ? [note(say(`library-${shown}-hint`)), rows(items)]
      : [emptyNotice(say(`library-none-${shown}`))];
  const list =
    shown === "gone"
      ? pagedPanel(
          (paging, signal) => ask("gone-files", paging, signal),
          ({ items }) => listed(items.map(goneFile)),
        )
      : pagedPanel(
          (paging, signal) => ask("old-versions", paging, signal),
          ({ items }) => listed(items.map(rewrittenGame)),
        );
  return {
    parts: [card(undefined, tabLinks("files", ["rewritten", "gone"], shown), list.element)],
    refresh: list.refresh,
  };
}
