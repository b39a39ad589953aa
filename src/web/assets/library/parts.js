// Elements that several of the library's views use: cards, names of games and files, and inputs.

/** @import { Child } from "../dom.js" */
/** @import { GameJson } from "../types.js" */
import { field, html } from "../dom.js";
import { suggest } from "../suggest.js";
import { afterTyping } from "../typing.js";
import { say } from "../words.js";
import { addressOf, adjust, get } from "./address.js";
import { status } from "./status.js";

const NAMES_SHOWN = 3;

/**
 * @param {string | undefined} title
 * @param {...Child} children
 */
export const card = (title, ...children) =>
  html("section", { className: "card" }, title && html("h2", {}, title), ...children);

/** @param {Child[]} items */
export const rows = (items) => html("ul", { className: "rows" }, ...items);

/** @param {...Child} children */
export const actions = (...children) => html("div", { className: "actions" }, ...children);

/** @param {...Child} children */
export const note = (...children) => html("p", { className: "note" }, ...children);

/**
 * @param {string} href
 * @param {string} label
 * @param {string} [className] `button` makes it look like one.
 */
export const link = (href, label, className = "link") => html("a", { href, className }, label);

/**
 * The links to a view's tabs.
 * @param {string} view
 * @param {string[]} tabs
 * @param {string} shown
 */
export function tabLinks(view, tabs, shown) {
  const links = tabs.map((tab) =>
    html(
      "a",
      { href: addressOf(view, { tab }), ariaCurrent: tab === shown ? "true" : null },
      say(`library-tab-${tab}`),
    ),
  );
  return html("div", { className: "tabs" }, ...links);
}

/** @param {number} id */
export const recordAddress = (id) => addressOf("record", { id: String(id) });

/** @param {string | null} date As in PGN, with question marks for what is unknown. */
export const plainDate = (date) => date?.replace(/\.\?.*/, "").replaceAll(".", "-") ?? null;

/** @param {GameJson} facts */
export const resultText = ({ game, result }) =>
  say("library-result", {
    game,
    winner: { "1-0": "red", "1/2-1/2": "draw", "0-1": "black", "*": "unknown" }[result],
  });

/**
 * The players, or for a study its title.
 * @param {GameJson} facts
 */
export const gameName = ({ id, spellings: { red, black }, title }) =>
  red || black ? `${red ?? "?"} – ${black ?? "?"}` : (title ?? `#${id}`);

/**
 * What tells a game from others of the same players.
 * @param {GameJson} facts
 */
export function occasion(facts) {
  const { title, date, result } = facts;
  const { red, black } = facts.spellings;
  const parts = [(red || black) && title, plainDate(date), result !== "*" && resultText(facts)];
  return parts.filter(Boolean).join(" · ");
}

/**
 * A few names, or many that are folded behind the first.
 * @param {string[]} names
 * @param {"library-spellings" | "library-some-people"} message What says how many they are.
 */
export function nameList(names, message) {
  const all = html("span", {}, names.join(say("library-comma")));
  const summary = say(message, { first: names[0], count: names.length });
  return names.length > NAMES_SHOWN ? html("details", {}, html("summary", {}, summary), all) : all;
}

/** @param {string} path */
export const parentOf = (path) => path.replace(/[/\\][^/\\]*$/, "");

/**
 * A file's path from the folder that the user dropped or follows.
 * @param {string} path
 */
export function shortPath(path) {
  /** @param {string} folder */
  const holds = (folder) => path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length));
  if (holds(status.inbox)) return path.slice(status.inbox.length).replace(/^.\d+./, "");
  const followed = status.followed.find(holds);
  return followed ? path.slice(parentOf(followed).length + 1) : path;
}

/** @param {string} path */
export const fileName = (path) => html("span", { className: "path", title: path }, shortPath(path));

/**
 * A text box whose value is kept in the address under `name`.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onchange
 * @param {string} [placeholder]
 */
export function choiceBox(name, label, onchange, placeholder = "") {
  const input = html("input", { type: "search", name, placeholder, value: get(name) ?? "" });
  const actNow = afterTyping(input, (text) => {
    adjust({ [name]: text });
    onchange();
  });
  if (name === "player") suggest(input, "players", actNow);
  return field(label, input);
}

/**
 * A tick box whose value is kept in the address under `name`.
 * @param {string} name
 * @param {string} label
 * @param {() => unknown} onchange
 */
export function choiceSwitch(name, label, onchange) {
  const input = html("input", { type: "checkbox", name, checked: get(name) === "true" });
  input.onchange = () => {
    adjust({ [name]: input.checked ? "true" : undefined });
    onchange();
  };
  return field(label, input);
}
