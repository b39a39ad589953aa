// The copies of a game side by side, with what they disagree about.

/** @import { Child } from "../dom.js" */
/** @import { Conflict, CopiesJson, CopyJson, View } from "../types.js" */
import { ask } from "../api.js";
import { emptyNotice, field, html } from "../dom.js";
import { say } from "../words.js";
import { attempt } from "./activity.js";
import { addressOf, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { pagedPanel } from "./panel.js";
import { actions, card, choiceBox, choiceSwitch, fileName, gameName, link } from "./parts.js";
import { note, plainDate, recordAddress, resultText } from "./parts.js";
import { status } from "./status.js";

const GROUPS_TO_A_PAGE = 10;

/**
 * For each fact on which copies can conflict, its tag, and the text that would set it.
 * @type {Record<Conflict, { tag: string, value: (copy: CopyJson) => string | null }>}
 */
const FACTS = {
  red: { tag: "Red", value: (copy) => copy.spellings.red },
  black: { tag: "Black", value: (copy) => copy.spellings.black },
  date: { tag: "Date", value: (copy) => plainDate(copy.date) },
  result: { tag: "Result", value: (copy) => (copy.result === "*" ? null : copy.result) },
};

/**
 * @param {string} name
 * @param {Child[][]} cells
 * @param {string} [className]
 */
const tableRow = (name, cells, className = "") =>
  html(
    "tr",
    { className },
    html("th", { scope: "row" }, name),
    ...cells.map((cell) => html("td", {}, ...cell)),
  );

/**
 * @param {CopiesJson} copies
 * @param {Conflict} fact
 */
function factRow({ records, conflicts }, fact) {
  const { tag, value } = FACTS[fact];
  const isDisputed = conflicts.includes(fact);
  /** @param {CopyJson} copy */
  const cell = (copy) => {
    const text = value(copy);
    if (text === null) return ["—"];
    const shown = fact === "result" ? resultText(copy) : text;
    const id = records
      .filter((other) => comparable(other, fact) !== comparable(copy, fact))
      .map((other) => other.id);
    const useValue = () => change("edit", { id: id.join() }, { [tag]: text });
    const ariaLabel = say("library-adopt-value", { value: shown });
    return [shown, isDisputed && changeButton(say("library-adopt"), useValue, { ariaLabel })];
  };
  const name = fact === "red" && records[0].game === "chess" ? "White" : tag;
  return tableRow(say("library-tag", { name }), records.map(cell), isDisputed ? "conflict" : "");
}

/** @param {CopyJson} copy */
function contents({ plies, variation_plies: variations, comments, mirrored }) {
  const parts = [
    say("library-plies", { count: plies }),
    variations > 0 && say("library-variation-plies", { count: variations }),
    comments > 0 && say("library-comments", { count: comments }),
    mirrored && say("library-mirrored"),
  ];
  return [parts.filter(Boolean).join(" · ")];
}

/** @param {CopyJson} copy */
const choices = ({ id }) => [
  actions(
    changeButton(say("library-not-a-copy"), () => change("split-copy", { id })),
    link(addressOf("remove", { id: String(id) }), say("library-remove-this")),
  ),
];

/**
 * A copy's value for a fact, to compare with other copies. For a player it is the person, so that
 * 許銀川 and 许银川 do not count as a disagreement.
 * @param {CopyJson} copy
 * @param {Conflict} fact
 */
const comparable = (copy, fact) =>
  fact === "red" || fact === "black" ? copy[fact] : FACTS[fact].value(copy);

/**
 * Orders the copies so that one for each differing value comes first. A game may have more copies
 * than fit on the screen, and the disagreement must be in view.
 * @param {CopiesJson} copies
 */
function disagreeingFirst({ records, conflicts }) {
  const firsts = conflicts.flatMap((fact) => {
    const values = records.map((copy) => comparable(copy, fact));
    return records.filter((_, at) => values[at] !== null && values.indexOf(values[at]) === at);
  });
  return [...new Set([...firsts, ...records])];
}

/** @param {CopiesJson} group */
export function comparison(group) {
  const records = disagreeingFirst(group);
  const copies = { ...group, records };
  /** @param {CopyJson} copy */
  const heading = ({ id }) =>
    html("th", { scope: "col" }, link(recordAddress(id), say("library-record", { id: `${id}` })));
  const table = html(
    "table",
    {},
    html("thead", {}, html("tr", {}, html("td"), ...records.map(heading))),
    html(
      "tbody",
      {},
      factRow(copies, "red"),
      factRow(copies, "black"),
      factRow(copies, "result"),
      factRow(copies, "date"),
      tableRow(
        say("library-tag", { name: "Event" }),
        records.map((copy) => [copy.title ?? "—"]),
      ),
      tableRow(say("library-moves"), records.map(contents)),
      tableRow(
        say("library-file"),
        records.map((copy) => [fileName(copy.source)]),
      ),
      tableRow(say("library-overrule"), records.map(choices)),
    ),
  );
  return html("div", { className: "comparison" }, table);
}

/** @param {number} [known] One of the two records, which then need not be typed. */
export function joinForm(known) {
  const box = () => html("input", { inputMode: "numeric", required: true, size: 8 });
  const [one, other] = [box(), box()];
  const form = html(
    "form",
    { className: "actions" },
    known === undefined && field(say("library-one-number"), one),
    field(say("library-other-number"), other),
    html("button", { disabled: status.read_only }, say("library-join-copies")),
  );
  /** @param {HTMLInputElement} input */
  const number = (input) => input.value.normalize("NFKC").replace("#", "").trim();
  form.onsubmit = (submit) => {
    submit.preventDefault();
    attempt(() => change("join-copies", { id: known ?? number(one), other: number(other) }));
  };
  return html("details", {}, html("summary", {}, say("library-join-by-number")), form);
}

/** @param {CopiesJson} copies */
function groupCard(copies) {
  const { records, conflicts } = copies;
  const title = html(
    "h2",
    {},
    gameName(records[0]),
    html("small", {}, say("library-copy-count", { count: records.length })),
    conflicts.length > 0 && html("span", { className: "kind copies" }, say("library-disagree")),
  );
  return card(undefined, title, comparison(copies));
}

/** @returns {View} */
export function copiesView() {
  const list = pagedPanel(
    (paging, signal) => {
      const [player, event, id, conflicts] = ["player", "event", "id", "conflicts"].map(get);
      return ask("copies", { player, event, id, conflicts, ...paging }, signal);
    },
    ({ total, items }) =>
      total > 0
        ? [
            note(say(get("conflicts") ? "library-disputes" : "library-groups", { count: total })),
            ...items.map(groupCard),
          ]
        : [card(undefined, emptyNotice(say("library-no-copies")))],
    GROUPS_TO_A_PAGE,
  );
  /** @param {string} name */
  const box = (name) => choiceBox(name, say("library-filter", { name }), list.restart);
  const filters = html(
    "div",
    { className: "choices" },
    ...["player", "event", "id"].map(box),
    choiceSwitch("conflicts", say("library-only-conflicts"), list.restart),
  );
  return {
    parts: [note(say("library-copies-hint")), card(undefined, filters, joinForm()), list.element],
    refresh: list.refresh,
  };
}
