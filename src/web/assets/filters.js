// The form of filters. Each field is a key of the address, and nearly all are the API's names too.

/** @import { Query } from "./types.js" */
import { button, byId, field, fill, html, select } from "./dom.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** @typedef {(typeof NAMES)[number]} Name */

const NAMES = /** @type {const} */ ([
  "player",
  "colour",
  "opponent",
  "event",
  "from",
  "to",
  "result",
  "mirror",
  "copies",
  "site",
  "opening",
  "min-elo",
  "min-plies",
  "max-plies",
  "material",
  "sequence",
  "comment",
  "tag",
  "source",
  "variations",
  "either-colour",
  "intact",
]);
/** @type {Name[]} */
const COMMON = [
  "player",
  "colour",
  "opponent",
  "event",
  "from",
  "to",
  "result",
  "mirror",
  "copies",
];
/** @type {Name[]} */
const SWITCHES = ["mirror", "copies", "variations", "either-colour", "intact"];
/** @type {Partial<Record<Name, string>>} */
const EXAMPLES = {
  from: "1990",
  to: "2020-06",
  opening: "B20-B99",
  material: "KRP v KR",
  tag: "Round=3",
};
const TYPING_PAUSE_MS = 250;

const badge = html("span", { className: "badge" });
/** @type {Map<Name, HTMLInputElement | HTMLSelectElement>} */
const controls = new Map();
/**
 * The field being typed in. Its further changes replace the first one in the history.
 * @type {Name | undefined}
 */
let typedIn;

/** @returns {Partial<Record<Name, Record<string, string>>>} */
function choices() {
  const { red, black } = state.sideNames();
  return {
    colour: { "": say("page-any"), red, black },
    result: {
      "": say("page-any"),
      "1-0": say("page-wins", { side: red }),
      "1/2-1/2": say("page-draw"),
      "0-1": say("page-wins", { side: black }),
      "*": say("page-no-result"),
    },
  };
}

/**
 * @param {Name} name
 * @param {string} value
 */
function apply(name, value) {
  (typedIn === name ? state.adjust : state.go)({ [name]: value || undefined, page: undefined });
}

/** @param {Name} name */
function control(name) {
  const labels = choices()[name];
  if (labels) {
    const list = select(labels, { name, onchange: () => apply(name, list.value) });
    return list;
  }
  if (SWITCHES.includes(name)) {
    const box = html("input", {
      name,
      type: "checkbox",
      onchange: () => apply(name, box.checked ? "true" : ""),
    });
    return box;
  }
  const input = html("input", {
    name,
    type: "search",
    autocomplete: "off",
    placeholder: EXAMPLES[name] ?? "",
  });
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    if (input.value.trim() === (state.get(name) ?? "")) return;
    apply(name, input.value.trim());
    typedIn = name;
  };
  input.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(settle, TYPING_PAUSE_MS);
  };
  input.onblur = () => {
    settle();
    typedIn = undefined;
  };
  return input;
}

/** @param {Name[]} names */
function fields(names) {
  const shown = names.filter((name) => name !== "mirror" || state.game() === "xiangqi");
  const labelled = shown.map((name) => {
    const made = control(name);
    controls.set(name, made);
    return field(say(`page-filter-${name}`), made);
  });
  return html("div", { className: "fields" }, ...labelled);
}

function build() {
  const clear = () =>
    state.go(Object.fromEntries([...NAMES, "page"].map((name) => [name, undefined])));
  const rest = NAMES.filter((name) => !COMMON.includes(name));
  const more = html(
    "details",
    { open: rest.some(state.get) },
    html("summary", {}, say("page-more-filters")),
    fields(rest),
  );
  const body = html(
    "div",
    { className: "body" },
    fields(COMMON),
    more,
    button(say("page-clear-filters"), clear, { className: "quiet" }),
  );
  fill(byId("filters"), html("summary", {}, say("page-filters"), badge), body);
}

export function showFilters() {
  const panel = byId("filters");
  if (panel.dataset.game !== state.game()) build();
  panel.dataset.game = state.game();
  for (const [name, element] of controls) {
    const value = state.get(name) ?? "";
    if (element instanceof HTMLInputElement && element.type === "checkbox")
      element.checked = value === "true";
    else if (element.value.trim() !== value) element.value = value;
  }
  badge.textContent = String(NAMES.filter(state.get).length || "");
}

/**
 * The board and the form as the API's filters. `copies` is left to the caller, since `explore`
 * and `search` differ in their default.
 * @returns {Query}
 */
export function filterQuery() {
  const given = Object.fromEntries(NAMES.map((name) => [name, state.get(name)]));
  const { colour, player, opponent, ...others } = given;
  const players = {
    red: { red: player, black: opponent },
    black: { black: player, red: opponent },
  }[colour ?? ""];
  return {
    ...state.boardQuery(),
    ...others,
    ...(players ?? { player, opponent }),
    copies: undefined,
  };
}

export const countsCopies = () => state.get("copies") === "true";
