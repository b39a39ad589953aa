// The dialog that saves games as a file, as a sheet to print, or as an opening book. It offers only
// the choices that the server says go together.

/** @import { Game, Query } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { chosenIn, openDialog, save } from "./dialog.js";
import { field, fill, html, select } from "./dom.js";
import { findsPlace } from "./query.js";
import * as state from "./state.js";
import { language, say } from "./words.js";

/** @typedef {ReturnType<typeof chosenIn>} Chosen */

/** @type {Record<string, string>} */
const FORMAT_NAMES = { text: "TXT", parquet: "Parquet", dhtmlxq: "DhtmlXQ", bin: "Polyglot" };
const SHEET = "html";

/**
 * The choice with this name. If it is no longer available, the first choice.
 * @template {{ name: string }} Choice
 * @param {Choice[]} choices
 * @param {string | undefined} name
 */
const chosenOrFirst = (choices, name) =>
  choices.find((choice) => choice.name === name) ?? choices[0];

/**
 * @param {string} name
 * @param {{ name: string }[]} choices
 * @param {{ name: string }} chosen
 */
function menu(name, choices, chosen) {
  /** @param {string} option */
  const label = (option) =>
    name === "format" ? (FORMAT_NAMES[option] ?? option.toUpperCase()) : option.replace("gb", "GB");
  const labels = Object.fromEntries(choices.map((choice) => [choice.name, label(choice.name)]));
  return field(say(`page-option-${name}`), select(labels, { name, value: chosen.name }));
}

/** @type {(chosen: Chosen, name: string, value?: string) => HTMLElement} */
const box = (chosen, name, value = "true") =>
  field(
    say(`page-option-${name}`),
    html("input", { type: "checkbox", name, value, checked: name in chosen }),
  );

/** @type {(chosen: Chosen, name: string, usual: string) => HTMLElement} */
const number = (chosen, name, usual) =>
  field(
    say(`page-option-${name}`),
    html("input", {
      name,
      inputMode: "numeric",
      defaultValue: usual,
      value: chosen[name] ?? usual,
    }),
  );

/**
 * @param {Chosen} chosen
 * @param {string[]} names
 */
function notationMenu(chosen, names) {
  const labels = Object.fromEntries(
    names.map((name) => [name, say("page-notation-name", { name })]),
  );
  const value = names.find((name) => name === chosen.notation) ?? "";
  const list = select({ "": say("page-usual"), ...labels }, { name: "notation", value });
  return names.length > 0 && field(say("page-notation"), list);
}

/** @type {Record<string, (game: Game, chosen: Chosen, hasPlace: boolean, usual: { limit: number, before: number }) => Child[]>} */
const FIELDS = {
  games(game, chosen, hasPlace) {
    const formats = state.downloads(game).formats.filter(({ name }) => name !== SHEET);
    const format = chosenOrFirst(formats, chosen.format);
    const encoding = chosenOrFirst(format.encodings, chosen["output-encoding"]);
    return [
      menu("format", formats, format),
      format.encodings.length > 1 && menu("output-encoding", format.encodings, encoding),
      notationMenu(chosen, encoding.notations),
      box(chosen, "no-comments"),
      box(chosen, "no-variations"),
      box(chosen, "no-own-notes"),
      hasPlace && box(chosen, "from-match"),
      format.is_table ? box(chosen, "rows", "positions") : box(chosen, "merge"),
      encoding.lacks_characters && box(chosen, "lossy"),
    ];
  },
  sheet: (game, chosen, hasPlace, usual) => [
    html("p", { className: "aside" }, say(hasPlace ? "page-sheet-hint" : "page-sheet-start-hint")),
    number(chosen, "limit", String(usual.limit)),
    hasPlace && number(chosen, "before", String(usual.before)),
    notationMenu(chosen, state.notations(game)),
    box(chosen, "shuffle"),
    box(chosen, "hide-captions"),
    box(chosen, "no-comments"),
    box(chosen, "no-variations"),
    box(chosen, "no-own-notes"),
  ],
  book(game, chosen) {
    const { books } = state.downloads(game);
    const book = chosenOrFirst(books, chosen.format);
    const sides = { "": say("page-both-colours"), ...state.sideNames(game) };
    return [
      html("p", { className: "aside" }, say("page-book-hint")),
      menu("format", books, book),
      number(chosen, "depth", "20"),
      number(chosen, "min-games", "1"),
      book.has_moves &&
        field(say("page-option-side"), select(sides, { name: "side", value: chosen.side ?? "" })),
    ];
  },
};

/**
 * @param {object} selection
 * @param {Game} selection.game
 * @param {Query} selection.games The filters that select them.
 * @param {string} selection.description
 * @param {Query} [selection.order] Of a list. One game has none, and makes no book.
 * @param {Query} [selection.place] The filters that find a sheet's diagram, if not those of `games`.
 * @param {string} [selection.kind] What is offered first.
 * @param {number} [selection.count] A sheet's usual number of diagrams.
 * @param {number} [selection.before] How many plies before its match a diagram usually stands.
 */
export function openDownload({
  game,
  games,
  description,
  order,
  place,
  kind = "games",
  count = 18,
  before = 0,
}) {
  const kinds = ["games", "sheet", ...(order ? ["book"] : [])].map((value) => {
    const radio = html("input", { type: "radio", name: "kind", value, checked: value === kind });
    return html("label", {}, radio, say(`page-kind-${value}`));
  });
  const fields = html("div", { className: "fields" });
  /** @param {Chosen} chosen */
  const showFields = (chosen) => {
    const hasPlace = findsPlace({ ...games, ...(chosen.kind === "sheet" && place) });
    fill(
      fields,
      ...FIELDS[chosen.kind ?? "games"](game, chosen, hasPlace, { limit: count, before }),
    );
  };
  showFields({
    kind,
    notation: state.notation(game) === state.notations(game)[0] ? undefined : state.notation(game),
  });

  const form = openDialog({
    title: `${say("page-download")} · ${description}`,
    body: [html("div", { className: "segments" }, ...kinds), fields],
    actions: [html("button", { className: "primary" }, say("page-download"))],
    submit({ kind, ...options }, signal) {
      if (kind === "book") return save("book", { ...games, ...options }, signal);
      const sheet = kind === "sheet" && {
        format: SHEET,
        lang: language,
        seed: options.shuffle && Math.floor(Math.random() * 2 ** 31),
        ...place,
      };
      return save("export", { ...games, ...order, ...options, ...sheet }, signal);
    },
  });
  form.onchange = ({ target }) => {
    const chosen = chosenIn(form);
    const name = target instanceof Element && target.getAttribute("name");
    // Each format starts from its own usual encoding.
    if (name === "format") delete chosen["output-encoding"];
    if (name === "kind") showFields({ kind: chosen.kind, notation: chosen.notation });
    else if (target instanceof HTMLSelectElement) showFields(chosen);
  };
}
