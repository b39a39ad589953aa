// Removes records, after showing which. The server refuses if they are no longer the ones shown.

/** @import { Query } from "../types.js" */
/** @import { GameJson, SelectionAnswer, View } from "../types.js" */
import { ask, parametersOf } from "../api.js";
import { emptyNotice, html } from "../dom.js";
import { say } from "../words.js";
import { addressOf, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { pagedPanel } from "./panel.js";
import { actions, card, choiceBox, choiceSwitch, fileName, gameName, link } from "./parts.js";
import { note, occasion, recordAddress, rows, nameList } from "./parts.js";

const USUAL_FILTERS = ["player", "event", "source", "id", "max-plies"];
const NO_FILTERS = ["view", "page"];

/** @returns {Query} */
function filters() {
  const parameters = new URLSearchParams(location.search);
  const names = [...parameters.keys()].filter((name) => !NO_FILTERS.includes(name));
  return Object.fromEntries(names.map((name) => [name, parameters.getAll(name)]));
}

/**
 * Whether some filters leave any game out. The search page adds these switches by itself.
 * @param {Query} asked
 */
const restricts = (asked) =>
  Object.keys(asked).some((name) => !["game", "unique", "material-apart"].includes(name));

/** @param {GameJson} record */
const recordRow = (record) =>
  html(
    "li",
    {},
    html(
      "span",
      { className: "person" },
      link(recordAddress(record.id), gameName(record)),
      html("small", {}, occasion(record)),
    ),
    html("small", {}, fileName(record.source)),
  );

/** @param {SelectionAnswer} selection */
function byFile({ files, file_count: count }) {
  /** @param {[string, number]} file */
  const row = ([source, count]) =>
    html(
      "li",
      {},
      html("a", { href: addressOf("remove", { source }), className: "link" }, fileName(source)),
      html("small", {}, say("library-records", { count })),
    );
  return html(
    "details",
    {},
    html("summary", {}, say("library-from-files", { count })),
    rows(files.map(row)),
    count > files.length && note(say("library-more-files", { count: count - files.length })),
  );
}

/** @param {SelectionAnswer & { asked: Query }} selection */
function preview(selection) {
  const { asked, total: count, people, fingerprint } = selection;
  if (!restricts(asked)) return [emptyNotice(say("library-no-filter"))];
  if (count === 0) {
    const hint = asked.source ? say("library-source-hint") : undefined;
    return [emptyNotice(say("library-no-match"), hint)];
  }
  const remove = () => change("remove", { ...asked, previewed: fingerprint });
  return [
    html("h2", {}, say("library-will-remove", { count })),
    selection.games < count &&
      note(say("library-games-in-records", { count: selection.games, records: count })),
    people.length > 0 &&
      html(
        "div",
        { className: "names" },
        say("library-names"),
        nameList(people, "library-some-people"),
      ),
    actions(changeButton(say("library-remove-these", { count }), remove, { className: "danger" })),
    byFile(selection),
    rows(selection.items.map(recordRow)),
  ];
}

/** @returns {View} */
export function removalView() {
  const boxes = html("div", { className: "choices" });
  /** The preview cannot be used while the boxes say something else than it was made for. */
  const lockOutdatedPreview = () => {
    const differs = (/** @type {HTMLInputElement} */ input) =>
      (input.type === "checkbox" ? (input.checked ? "true" : "") : input.value.trim()) !==
      (previewed.get(input.name) ?? "").trim();
    list.element.inert = [...boxes.querySelectorAll("input")].some(differs);
    list.element.classList.toggle("stale", list.element.inert);
  };
  let previewed = new URLSearchParams(location.search);
  boxes.addEventListener("input", lockOutdatedPreview);

  /** @param {SelectionAnswer & { asked: Query }} selection */
  const draw = (selection) => {
    previewed = parametersOf(selection.asked);
    lockOutdatedPreview();
    return preview(selection);
  };
  const list = pagedPanel(async (paging, signal) => {
    const asked = filters();
    const nothing = {
      total: 0,
      games: 0,
      items: [],
      files: [],
      file_count: 0,
      people: [],
      fingerprint: "",
    };
    return {
      ...(restricts(asked) ? await ask("selection", { ...asked, ...paging }, signal) : nothing),
      asked,
    };
  }, draw);
  /** @param {string} name */
  const box = (name) =>
    (get(name) === "true" ? choiceSwitch : choiceBox)(
      name,
      say("library-filter", { name }),
      list.restart,
    );
  const names = new Set([...USUAL_FILTERS, ...Object.keys(filters())]);
  names.delete("unique");
  boxes.append(...[...names].map(box));
  return {
    parts: [
      note(say("library-remove-hint")),
      card(undefined, boxes),
      card(undefined, list.element),
    ],
    refresh: list.refresh,
  };
}
