// The form of filters. Each field is a key of the address.

/** @import { Failure } from "./api.js" */
/** @import { Name } from "./query.js" */
import {
  showFieldError,
  button,
  byId,
  emptyNotice,
  errorNotice,
  field,
  fill,
  html,
} from "./dom.js";
import { exampleMenu, exclusionFields, ideaChoices } from "./idea-filters.js";
import { FILTERS, WIDENING, narrowing, unmetNeed, valueOf } from "./query.js";
import { openReport } from "./report.js";
import * as state from "./state.js";
import { suggest } from "./suggest.js";
import { afterTyping } from "./typing.js";
import { say } from "./words.js";

/** The form has three parts, of which the second and the third start folded. */
const [FIRST_IDEA, FIRST_OTHER] = [FILTERS.indexOf("near"), FILTERS.indexOf("result")];
/** @type {Name[]} */
const SWITCHES = [...WIDENING, "mate", "intact"];
/** @type {Partial<Record<Name, "players" | "openings">>} */
const SUGGESTED = { player: "players", opponent: "players", opening: "openings" };
const SPEEDS = ["ultrabullet", "bullet", "blitz", "rapid", "classical", "correspondence"];

const badge = html("span", { className: "badge" });
/** What the chosen theme means. */
const themeMeaning = html("p", { className: "aside" });
/** Shows the value of `not`, which has several fields. */
let showExclusion = /** @type {(value: string) => void} */ (() => {});
/** @type {Map<Name, HTMLInputElement | HTMLSelectElement>} */
const controls = new Map();
/**
 * The field being typed in. Its further changes replace the first one in the history.
 * @type {Name | undefined}
 */
let typedIn;

/** @param {string} name */
const label = (name) => say(`page-filter-${name}`);

/** @returns {Partial<Record<string, string>>} */
function examples() {
  const game = state.game();
  return {
    player: say("page-example-player", { game }),
    opening: say("page-example-opening", { game }),
    material: say("page-example-material", { game }),
    sequence: say("page-example-sequence", { game }),
    from: "1990",
    to: "2020",
    "min-elo": "2400",
    "max-elo": "2600",
    "min-plies": "40",
    "max-plies": "60",
    tag: "Round=3",
  };
}

/** @returns {Partial<Record<Name, Record<string, string>>>} */
function choices() {
  const { red, black } = state.sideNames();
  const ideas = Object.entries(ideaChoices()).map(([name, labels]) => [
    name,
    { "": say(name === "within" ? "ideas-at-once" : "page-any"), ...labels },
  ]);
  return {
    ...Object.fromEntries(ideas),
    colour: { "": say("page-any"), red, black },
    speed: {
      "": say("page-any"),
      ...Object.fromEntries(SPEEDS.map((speed) => [speed, say("page-speed", { speed })])),
    },
    result: {
      "": say("page-any"),
      "1-0": say("page-wins", { side: red }),
      "1/2-1/2": say("page-draw"),
      "0-1": say("page-wins", { side: black }),
      "*": say("page-no-result"),
      won: say("ideas-player-won"),
      lost: say("ideas-player-lost"),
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
function textField(name) {
  const example = examples()[name];
  const placeholder = example ? say("page-such-as", { example }) : "";
  const input = html("input", { name, type: "search", autocomplete: "off", placeholder });
  const actNow = afterTyping(input, (text) => {
    if (text === (state.get(name) ?? "")) return;
    apply(name, text);
    typedIn = name;
  });
  input.onblur = () => {
    actNow();
    typedIn = undefined;
  };
  if (SUGGESTED[name]) suggest(input, SUGGESTED[name], actNow);
  return input;
}

/** @param {Name} name */
function control(name) {
  const labels = choices()[name];
  if (labels) {
    // A number as a key would come before the empty one.
    const ordered = Object.entries(labels).sort(
      ([one], [other]) => Number(other === "") - Number(one === ""),
    );
    const list = html(
      "select",
      { name, onchange: () => apply(name, list.value) },
      ...ordered.map(([value, text]) => new Option(text, value)),
    );
    return list;
  }
  if (!SWITCHES.includes(name)) return textField(name);
  const box = html("input", {
    name,
    type: "checkbox",
    onchange: () => apply(name, box.checked ? "true" : ""),
  });
  return box;
}

/** @param {Name[]} names */
function fields(names) {
  const isOffered = (/** @type {Name} */ name) =>
    name === "mirror"
      ? state.game() === "xiangqi"
      : name !== "list" || state.database().lists.length > 0 || state.get("list");
  const labelled = names.filter(isOffered).flatMap((name) => {
    if (name === "not") {
      const exclusion = exclusionFields(
        (kind) => choices()[/** @type {Name} */ (kind)],
        (value) => apply(name, value),
      );
      controls.set(name, exclusion.control);
      showExclusion = exclusion.show;
      return exclusion.fields;
    }
    const made = control(name);
    controls.set(name, made);
    const hasExamples = name === "sequence" || name === "then";
    const labelledControl = field(label(name), made);
    const menu = hasExamples && exampleMenu(name, (moves) => apply(name, moves));
    return [
      menu ? html("div", { className: "with-examples" }, labelledControl, menu) : labelledControl,
      name === "theme" && themeMeaning,
      name === "then" &&
        html("p", { className: "aside" }, say("ideas-wildcards", { game: state.game() })),
    ];
  });
  return html("div", { className: "fields" }, ...labelled);
}

function build() {
  const clear = () =>
    state.go(Object.fromEntries([...FILTERS, "page"].map((name) => [name, undefined])));
  controls.clear();
  const head = html(
    "div",
    { className: "head" },
    html("h2", {}, say("page-filters"), badge),
    button(say("page-clear-filters"), clear, { className: "quiet" }),
    button(say("page-report"), openReport),
  );
  /** @type {(title: string, names: Name[]) => HTMLElement} */
  const folded = (title, names) => {
    const summary = html("summary", {}, title);
    // The panel is short, so what unfolds would be below its edge.
    summary.onclick = () =>
      requestAnimationFrame(() => {
        const panel = byId("filters");
        panel.scrollTop += summary.getBoundingClientRect().top - panel.getBoundingClientRect().top;
      });
    return html("details", {}, summary, fields(names));
  };
  const body = html(
    "div",
    { className: "body" },
    fields(FILTERS.slice(0, FIRST_IDEA)),
    folded(say("ideas-title"), FILTERS.slice(FIRST_IDEA, FIRST_OTHER)),
    folded(say("page-more-filters"), FILTERS.slice(FIRST_OTHER)),
  );
  fill(byId("filters"), head, body);
}

/** @param {HTMLElement} control */
const unfold = (control) => control.closest("details")?.setAttribute("open", "");

export function showFilters() {
  const panel = byId("filters");
  const lists = JSON.stringify(state.database().lists);
  if (panel.dataset.game !== state.game() || panel.dataset.lists !== lists) build();
  Object.assign(panel.dataset, { game: state.game(), lists });
  themeMeaning.textContent = state.theme()?.meaning ?? "";
  for (const [name, element] of controls) {
    const [value, need] = [valueOf(name) ?? "", unmetNeed(name)];
    element.disabled = need !== undefined;
    const menu = element.closest(".with-examples")?.querySelector("select");
    if (menu) menu.disabled = element.disabled;
    element.title = need ? say(`ideas-needs-${need}`) : "";
    // The page may be redrawn while the user types, so a field is set only if the address changed.
    if (value === element.dataset.shown) continue;
    element.dataset.shown = value;
    // A link may have a value that the menu does not offer.
    if (
      element instanceof HTMLSelectElement &&
      ![...element.options].some((option) => option.value === value)
    )
      element.append(new Option(value, value));
    if (name === "not") showExclusion(value);
    else if (element instanceof HTMLInputElement && element.type === "checkbox")
      element.checked = value === "true";
    else if (element.value.trim() !== value) element.value = value;
    if (value) unfold(element);
  }
  badge.textContent = String(narrowing().length + WIDENING.filter(state.get).length || "");
}

export function clearFilterErrors() {
  for (const element of controls.values()) showFieldError(element);
}

/**
 * Shows a failure at its field, if it has one here. Gives a notice that leads there.
 * @param {Failure} failure
 */
export function showFilterError(failure) {
  const isSide = failure.field === "red" || failure.field === "black";
  const name = isSide ? (state.get("player") ? "player" : "opponent") : (failure.field ?? "");
  const element = controls.get(/** @type {Name} */ (name));
  if (!element) return undefined;
  const example = examples()[name];
  const isNeeded = example && !failure.message.includes(example);
  clearFilterErrors();
  showFieldError(
    element,
    errorNotice(failure, isNeeded && html("p", {}, say("page-example", { example }))),
  );
  unfold(element);
  const correct = button(say("page-correct-filter"), () => element.focus());
  return emptyNotice(say("page-bad-filter", { field: label(name) }), undefined, correct);
}

/** @param {Name} name */
export function describeFilter(name) {
  const value = state.get(name) ?? "";
  if (SWITCHES.includes(name)) return label(name);
  const [, kind, rest] = (name === "not" && value.match(/^([^=]*)=(.*)$/s)) || [];
  const isKnown = FILTERS.some((known) => known === kind);
  const shown = isKnown ? `${label(kind)} ${rest}` : (choices()[name]?.[value] ?? value);
  return say("page-filter-with", { field: label(name), value: shown });
}

/** The filters in use, in words. A player's or an opening's name needs no label before it. */
export const describeFilters = () =>
  narrowing().map((name) => (SUGGESTED[name] ? state.get(name) : describeFilter(name)));
