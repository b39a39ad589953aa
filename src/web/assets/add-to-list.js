// The dialog that puts a game, a position or the matches of a search into a list.

/** @import { Query } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { Failure } from "./api.js";
import { openDialog } from "./dialog.js";
import { field, html } from "./dom.js";
import { change } from "./library/changes.js";
import * as state from "./state.js";
import { say } from "./words.js";

/**
 * @param {Child[]} fields What else to ask.
 * @param {(chosen: Record<string, string | undefined>) => Query} itemsOf
 */
function openAddition(fields, itemsOf) {
  const { lists } = state.database();
  const last = lists.find((name) => name === localStorage.getItem("list")) ?? lists.at(-1) ?? "";
  const name = html("input", {
    name: "name",
    value: last,
    autocomplete: "off",
    placeholder: say("coach-list-example"),
  });
  const known = lists.map((list) =>
    html("button", { type: "button", onclick: () => (name.value = list) }, list),
  );
  const form = openDialog({
    title: say("coach-add-to-list"),
    body: [
      field(say("coach-list-name"), name),
      known.length > 0 && html("div", { className: "row known-lists" }, ...known),
      ...fields,
    ],
    actions: [html("button", { className: "primary" }, say("coach-add"))],
    async submit({ name, ...chosen }) {
      if (!name) throw new Failure(400, { error: say("coach-name-the-list"), field: "name" });
      if (await change("add-to-list", { name, ...itemsOf(chosen) }))
        form.closest("dialog")?.close();
      localStorage.setItem("list", name);
      return [];
    },
  });
}

/**
 * @param {number} record
 * @param {string} moves Those that lead to the position on the board.
 */
export function addGameToList(record, moves) {
  const choices = ["position", "game"].map((value) => {
    const radio = html("input", {
      type: "radio",
      name: "kind",
      value,
      checked: value === (moves ? "position" : "game"),
    });
    return html("label", {}, radio, say(`coach-add-${value}`));
  });
  const itemsOf = (/** @type {Record<string, string | undefined>} */ { kind }) => ({
    record,
    moves: kind === "position" ? moves : undefined,
  });
  openAddition([html("div", { className: "segments" }, ...choices)], itemsOf);
}

/**
 * @param {Query} search With its order.
 * @param {number | undefined} pliesBefore The usual number, or undefined if the search finds no position.
 */
export function addMatchesToList(search, pliesBefore) {
  /** @type {(name: string, label: string, usual: number) => HTMLElement} */
  const number = (name, label, usual) =>
    field(label, html("input", { name, inputMode: "numeric", defaultValue: String(usual) }));
  const fields = html(
    "div",
    { className: "fields" },
    number("limit", say("coach-how-many"), 5),
    pliesBefore !== undefined && number("before", say("page-option-before"), pliesBefore),
  );
  const hint = html(
    "p",
    { className: "aside" },
    say(pliesBefore === undefined ? "coach-add-games-hint" : "coach-add-positions-hint"),
  );
  openAddition([fields, hint], (chosen) => ({ ...search, ...chosen }));
}
