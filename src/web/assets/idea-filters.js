// The choices and examples for the filters that search for ideas, so that nobody need learn their
// syntax. The examples of moves are in the catalogue.

/** @import { Name } from "./query.js" */
import { field, html, select } from "./dom.js";
import * as state from "./state.js";
import { afterTyping } from "./typing.js";
import { say } from "./words.js";

const MOST_PIECES_APART = 6;
const EXAMPLES = 5;
/** The filters that the page offers to negate. */
const NEGATABLE = ["event", "player", "opening", "site", "comment", "theme", "speed", "list"];

/** @type {(values: (string | number)[], label: (value: any) => string) => Record<string, string>} */
const labelled = (values, label) =>
  Object.fromEntries(values.map((value) => [value, label(value)]));
const upTo = (/** @type {number} */ most) => Array.from({ length: most }, (_, index) => index + 1);

/**
 * The labels of each filter's choices by their values, without that for none.
 * @returns {Partial<Record<Name, Record<string, string>>>}
 */
export function ideaChoices() {
  const side = state.sideNames().red;
  const lead = (/** @type {string} */ test) =>
    say(test[0] === ">" ? "ideas-ahead" : "ideas-behind", { side, pawns: test.slice(-1) });
  return {
    theme: Object.fromEntries(state.themes().map(({ name, label }) => [name, label])),
    list: labelled(state.database().lists, String),
    near: labelled(upTo(MOST_PIECES_APART), (count) => say("ideas-pieces-apart", { count })),
    "mate-in": labelled(upTo(state.database().games[state.game()].longest_mate), (count) =>
      say("ideas-mate-in", { count }),
    ),
    within: labelled([2, 4, 10, 20], (count) => say("ideas-within", { count })),
    eval: labelled([">=1", ">=3", ">=5", "<=-1", "<=-3", "<=-5"], lead),
  };
}

/**
 * A menu of examples, each in words, which fills in a field of moves.
 * @param {"sequence" | "then"} name
 * @param {(moves: string) => unknown} choose
 */
export function exampleMenu(name, choose) {
  const examples = upTo(EXAMPLES).map((number) =>
    say(`ideas-${name}-${state.game()}-${number}`).split(" = "),
  );
  const labels = Object.fromEntries(
    examples.map(([moves, words]) => [moves, `${words} (${moves})`]),
  );
  const menu = select({ "": say("ideas-choose"), ...labels }, { name: `${name}-example` });
  menu.onchange = () => {
    choose(menu.value);
    menu.value = "";
  };
  return field(say("ideas-examples"), menu);
}

/**
 * The fields for `not`, whose value is `FILTER=TEXT`: a menu of filters, and that filter's text or
 * choices. Gives them with the function that shows a value in them.
 * @param {(name: string) => Record<string, string> | undefined} choicesOf
 * @param {(value: string) => unknown} apply
 */
export function exclusionFields(choicesOf, apply) {
  const kind = select(
    labelled(NEGATABLE, (name) => say(`page-filter-${name}`)),
    { name: "not-kind" },
  );
  const text = html("input", {
    name: "not",
    type: "search",
    autocomplete: "off",
    placeholder: say("ideas-not-example"),
  });
  const menu = html("select", { name: "not" });
  const [textField, menuField] = [text, menu].map((control) =>
    field(say("ideas-not-value"), control),
  );
  const changed = (/** @type {string} */ value) =>
    apply(value.trim() && `${kind.value}=${value.trim()}`);
  /** @param {string} value */
  function showValue(value) {
    const choices = choicesOf(kind.value);
    [textField.hidden, menuField.hidden] = [Boolean(choices), !choices];
    menu.replaceChildren(...select(choices ?? {}, {}).options);
    if (choices) menu.value = value;
    else if (text.value.trim() !== value) text.value = value;
  }
  kind.onchange = () => {
    showValue("");
    changed("");
  };
  menu.onchange = () => changed(menu.value);
  afterTyping(text, changed);
  showValue("");
  /** @param {string} value */
  const show = (value) => {
    const [, name, rest] = value.match(/^([^=]*)=(.*)$/s) ?? [];
    if (name) kind.value = name;
    showValue(rest ?? "");
  };
  return {
    fields: [field(say("page-filter-not"), kind), textField, menuField],
    control: text,
    show,
  };
}
