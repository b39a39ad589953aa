// The changes that have been made, the latest first, each of which can be undone.

/** @import { PastChange, View } from "../types.js" */
import { ask, post } from "../api.js";
import { save } from "../dialog.js";
import { button, emptyNotice, fill, html } from "../dom.js";
import { language, say } from "../words.js";
import { attempt } from "./activity.js";
import { changeButton, describe, undo } from "./changes.js";
import { panel } from "./panel.js";
import { actions, card, note, rows } from "./parts.js";
import { status } from "./status.js";

const times = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });

/** The most games that are listed under one change. */
const GAMES_LISTED = 200;

/**
 * The games that a change touched besides the first few. They are asked for when it is unfolded.
 * @param {PastChange} change
 */
function otherGames({ id, action, games }) {
  const count = ("records" in action ? action.records : 0) - games.length;
  if (count <= 0) return undefined;
  const list = panel(
    (signal) =>
      ask("history/games", { change: id, offset: games.length, limit: GAMES_LISTED }, signal),
    (names) => [
      ...names.map((name) => html("small", {}, name)),
      count > GAMES_LISTED &&
        html("small", {}, say("library-more-files", { count: count - GAMES_LISTED })),
    ],
  );
  list.element.ariaBusy = "false";
  list.element.classList.add("captions");
  const summary = html("summary", {}, say("library-other-games", { count }));
  return html("details", { ontoggle: list.refresh }, summary, list.element);
}

/** @param {PastChange} change */
const row = (change) =>
  html(
    "li",
    {},
    html(
      "div",
      { className: "person" },
      describe(change.action),
      ...change.games.map((game) => html("small", {}, game)),
      otherGames(change),
      change.time > 0 && html("small", {}, times.format(change.time * 1000)),
    ),
    change.can_undo && changeButton(say("library-undo"), () => undo(change)),
  );

const clear = async () => confirm(say("library-clear-question")) && post("clear-history", {});

/** Saves all changes as a file, or applies such a file to this library. */
function backupCard() {
  const outcome = html("div", { role: "status" });
  const download = () =>
    attempt(async () =>
      fill(outcome, ...(await save("actions", {}, new AbortController().signal))),
    );
  const input = html("input", { type: "file", accept: ".jsonl", hidden: true });
  input.onchange = () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      const { applied, waiting } = await post("apply-actions", {}, await file.text());
      input.value = "";
      fill(
        outcome,
        note(say("coach-applied", { count: applied })),
        waiting > 0 && note(say("coach-applied-waiting", { count: waiting })),
      );
    });
  return card(
    say("coach-backup"),
    note(say("coach-backup-hint", { folder: status.inbox })),
    actions(
      button(say("coach-save-actions"), download),
      button(say("coach-apply-actions"), () => input.click(), { disabled: status.read_only }),
      input,
    ),
    outcome,
  );
}

/** @returns {View} */
export function historyView() {
  const list = panel(
    (signal) => ask("history", {}, signal),
    (changes) =>
      changes.length > 0
        ? [rows(changes.map(row)), actions(changeButton(say("library-clear"), clear))]
        : [emptyNotice(say("library-no-history"))],
  );
  return {
    parts: [note(say("library-history-hint")), backupCard(), card(undefined, list.element)],
    refresh: list.refresh,
  };
}
