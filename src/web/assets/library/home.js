// The first view: a welcome, ways to add games, what came of the last time, and what needs a look.

/** @import { RunEnding, IndexSummary, View } from "../types.js" */
import { ask, post } from "../api.js";
import { button, html } from "../dom.js";
import { openDownload } from "../download.js";
import * as state from "../state.js";
import { grouped, say } from "../words.js";
import { addressOf } from "./address.js";
import { changeButton } from "./changes.js";
import { pickFolder } from "./folders.js";
import { panel } from "./panel.js";
import { actions, card, link, note, rows } from "./parts.js";
import { status, watchStatus } from "./status.js";
import { chooseFiles } from "./transfer.js";

function dropZone() {
  const { bytes, files } = status.limits;
  return html(
    "section",
    { className: "drop-zone" },
    html("h2", {}, say("library-drop-here")),
    note(say("library-formats")),
    actions(
      button(say("library-choose-folder"), () => chooseFiles({ isFolder: true }), {
        className: "primary",
      }),
      button(say("library-choose-files"), () => chooseFiles({ isFolder: false })),
      button(say("library-follow"), pickFolder),
    ),
    note(say("library-drop-terms", { gigabytes: bytes / 2 ** 30, files })),
  );
}

/**
 * @param {Extract<RunEnding, { summary: IndexSummary }>} outcome
 * @param {boolean} hasProblems Whether any are still listed. The run's may have been dismissed.
 */
function summaryCard({ summary, known, unreadable }, hasProblems) {
  /**
   * @param {number} count
   * @param {string} name
   * @param {string} [address]
   */
  const line = (count, name, address) =>
    count > 0 &&
    html(
      "li",
      {},
      html("span", {}, say(`library-summary-${name}`, { count })),
      address && link(address, say("library-look")),
    );
  const { games, files } = summary;
  const encodings = Object.entries(summary.encodings)
    .filter(([name]) => name)
    .map(([name, count]) => `${name} ${grouped(count)}`);
  return card(
    games > 0
      ? say("library-added", { games, files })
      : say(summary.restored > 0 ? "library-added-again" : "library-added-none"),
    encodings.length > 0 &&
      note(say("library-encodings", { names: encodings.join(say("library-comma")) })),
    rows([
      summary.restored === 0 && line(known, "known"),
      line(summary.restored, "restored"),
      line(summary.kept_out, "kept-out", addressOf("history")),
      line(summary.corrected, "corrected", addressOf("files")),
      line(summary.moved, "moved"),
      hasProblems && line(summary.damaged, "damaged", addressOf("problems", { kind: "game" })),
      hasProblems &&
        line(summary.rejected, "rejected", addressOf("problems", { kind: "rejected" })),
      hasProblems && line(summary.problems, "problems", addressOf("problems")),
      line(summary.skipped, "skipped", addressOf("problems", { kind: "skipped" })),
      line(summary.missing, "missing", addressOf("remove", { missing: "true" })),
      line(summary.gone, "gone", addressOf("files", { tab: "gone" })),
      ...unreadable.map((why) => html("li", { className: "fault" }, why)),
    ]),
  );
}

/**
 * @param {RunEnding | null} outcome
 * @param {boolean} hasProblems
 */
function outcomeCard(outcome, hasProblems) {
  if (!outcome) return false;
  if ("summary" in outcome) return summaryCard(outcome, hasProblems);
  return card(
    "is_stopped" in outcome ? say("library-stopped") : say("library-import-failed"),
    "error" in outcome && html("p", { className: "fault" }, outcome.error),
    note(say("library-stopped-hint")),
    actions(changeButton(say("library-carry-on"), () => post("import", {}))),
  );
}

/** @param {string[]} folders */
function followedCard(folders) {
  /** @param {string} path */
  const row = (path) =>
    html(
      "li",
      {},
      html("span", { className: "path" }, path),
      actions(
        link(addressOf("remove", { source: path }), say("library-remove-its-games")),
        changeButton(say("library-unfollow"), () => post("unfollow", { path })),
      ),
    );
  return card(say("library-followed"), note(say("library-follow-hint")), rows(folders.map(row)));
}

/** @param {AbortSignal} signal */
async function askCounts(signal) {
  const [database, stats, suggestions, conflicts] = await Promise.all([
    ask("database", {}, signal),
    ask("stats", {}, signal),
    ask("suggestions", { limit: 0 }, signal),
    ask("copies", { conflicts: true, limit: 0 }, signal),
  ]);
  state.describe(database);
  return { ...stats, suggestions: suggestions.total, conflicts: conflicts.total };
}

/** A button for each of xiangqi and chess, since they are written in different formats. */
function downloadButtons() {
  const games = /** @type {const} */ (["xiangqi", "chess"]).filter(
    (game) => state.database().games[game].games > 0,
  );
  return games.map((game) => {
    const description = say("page-counted", { count: state.database().games[game].games });
    const download = () =>
      openDownload({ game, games: { game, unique: true }, order: {}, description });
    return button(say("library-download", { name: say("page-game", { game }) }), download);
  });
}

/** @param {Awaited<ReturnType<typeof askCounts>>} counts */
function overview({ games, copies, files, problems, suggestions, conflicts }) {
  if (games + problems === 0) return [];
  /**
   * @param {string} name
   * @param {number} count
   * @param {string} href
   */
  const tile = (name, count, href) =>
    html(
      "a",
      { href, className: count === 0 ? "clear" : name === "games" ? "" : "waiting" },
      html("strong", {}, grouped(count)),
      say(`library-tile-${name}`),
    );
  return [
    card(
      say("library-holds"),
      note(say("library-holds-detail", { records: games, files, copies })),
      html(
        "div",
        { className: "tiles" },
        tile("games", games - copies, "./"),
        tile("problems", problems, addressOf("problems")),
        tile("suggestions", suggestions, addressOf("players", { tab: "suggested" })),
        tile("conflicts", conflicts, addressOf("copies", { conflicts: "true" })),
      ),
      actions(link(addressOf("players"), say("library-prepare"), "button"), ...downloadButtons()),
    ),
  ];
}

/** @returns {View} */
export function homeView() {
  const welcome = html("p", { className: "welcome", hidden: true }, say("library-welcome"));
  const news = panel(
    async (signal) => {
      const outcome = status.progress ? null : status.outcome;
      const listed = outcome && (await ask("problems", { limit: 0 }, signal));
      return { outcome, hasProblems: Boolean(listed?.total) };
    },
    ({ outcome, hasProblems }) => [outcomeCard(outcome, hasProblems)],
  );
  news.element.role = "status";
  const followed = panel(
    async () => status.followed,
    (folders) => [folders.length > 0 && followedCard(folders)],
  );
  const holdings = panel(askCounts, (counts) => {
    welcome.hidden = counts.games > 0 || status.read_only;
    return overview(counts);
  });
  watchStatus(() => [news.refresh(), followed.refresh()]);
  return {
    parts: [
      welcome,
      !status.read_only && dropZone(),
      ...[news, holdings, followed].map(({ element }) => element),
    ],
    refresh: holdings.refresh,
  };
}
