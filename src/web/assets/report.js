// The dialog that makes a report on an opponent.

import { Failure, ask, reportAddress } from "./api.js";
import { openDialog, save } from "./dialog.js";
import { field, html } from "./dom.js";
import { describeFilter } from "./filters.js";
import { findsPlace, narrowing } from "./query.js";
import * as state from "./state.js";
import { suggest } from "./suggest.js";
import { language, say } from "./words.js";

/** @param {string} name */
const input = (name) => html("input", { name, value: state.get(name) ?? "", autocomplete: "off" });

/** The dialog has fields for these. */
const OWN_FIELDS = ["player", "opponent", "from", "to"];
/** These are about the game as a whole, and so can narrow a report. */
const OF_WHOLE_GAMES = [
  "opening",
  "event",
  "site",
  "speed",
  "min-elo",
  "max-elo",
  "min-plies",
  "max-plies",
  "tag",
  "source",
  "intact",
  "not",
  "list",
];

/** @type {Parameters<typeof openDialog>[0]["submit"]} */
async function submit({ action, opponent, ...filters }, signal) {
  const { player } = filters;
  /** @param {string} error */
  const refusal = (error) => new Failure(400, { error, field: "player" });
  if (!player) throw refusal(say("page-report-whom"));
  const games = { game: state.game(), ...filters };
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
    field(say("page-filter-to"), input("to")),
  ];
  const others = narrowing().filter((name) => !OWN_FIELDS.includes(name));
  for (const name of others.filter((name) => OF_WHOLE_GAMES.includes(name)))
    fields.push(
      field(
        describeFilter(name),
        html("input", { type: "checkbox", name, value: state.get(name), checked: true }),
      ),
    );
  const unused = others.filter((name) => !OF_WHOLE_GAMES.includes(name)).map(describeFilter);
  if (findsPlace(state.boardQuery())) unused.unshift(say("page-report-board"));
  openDialog({
    title: say("page-report"),
    body: [
      html("p", { className: "aside" }, say("page-report-hint")),
      html("div", { className: "fields" }, ...fields),
      unused.length > 0 &&
        html(
          "p",
          { className: "aside" },
          say("page-report-unused", { filters: unused.join("; ") }),
        ),
    ],
    actions: [
      html("button", { className: "primary" }, say("page-report-open")),
      html("button", { name: "action", value: "save" }, say("page-download")),
    ],
    submit,
  });
}
