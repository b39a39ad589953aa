// The dialog that makes a report on an opponent.

import { Failure, ask, reportAddress } from "./api.js";
import { openDialog, save } from "./dialog.js";
import { field, html } from "./dom.js";
import * as state from "./state.js";
import { suggest } from "./suggest.js";
import { language, say } from "./words.js";

/** @param {string} name */
const input = (name) => html("input", { name, value: state.get(name) ?? "", autocomplete: "off" });

/** @type {Parameters<typeof openDialog>[0]["submit"]} */
async function submit({ action, player, opponent, from }, signal) {
  /** @param {string} error */
  const refusal = (error) => new Failure(400, { error, field: "player" });
  if (!player) throw refusal(say("page-report-whom"));
  const games = { game: state.game(), player, from };
  // A new tab could show a failure only as JSON, so the filters are tried here first.
  const [{ total }] = await Promise.all([
    ask("search", { ...games, limit: 0 }, signal),
    ask("search", { ...games, opponent, limit: 0 }, signal),
  ]);
  if (total === 0) throw refusal(say("page-report-no-games", { name: player }));

  const query = { ...games, opponent, lang: language, notation: state.notation() };
  if (action === "save") return save("report", query, signal, `${player}.html`);
  const href = reportAddress(query);
  open(href);
  return [html("a", { href, target: "_blank" }, say("page-report-ready", { name: player }))];
}

export function openReport() {
  const player = input("player");
  const opponent = input("opponent");
  for (const name of [player, opponent]) suggest(name, "players");
  const fields = [
    field(say("page-report-on"), player),
    field(say("page-report-against"), opponent),
    field(say("page-filter-from"), input("from")),
  ];
  openDialog({
    title: say("page-report"),
    body: [
      html("p", { className: "aside" }, say("page-report-hint")),
      html("div", { className: "fields" }, ...fields),
    ],
    actions: [
      html("button", { className: "primary" }, say("page-report-open")),
      html("button", { name: "action", value: "save" }, say("page-download")),
    ],
    submit,
  });
}
