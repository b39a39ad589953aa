// One record: its tags, which can be corrected, its moves and its copies.

/** @import { GameJson, EditableTag, View } from "../types.js" */
import { ask, Failure } from "../api.js";
import { showFieldError, errorNotice, field, html, select } from "../dom.js";
import { say } from "../words.js";
import { attempt } from "./activity.js";
import { addressOf, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { comparison, joinForm } from "./copies.js";
import { panel } from "./panel.js";
import { actions, card, gameName, link, note, occasion, parentOf, plainDate } from "./parts.js";
import { resultText } from "./parts.js";
import { replay } from "./replay.js";
import { status } from "./status.js";

const RESULTS = /** @type {const} */ (["1-0", "1/2-1/2", "0-1", "*"]);

/**
 * The tags to show boxes for: players, result, date, event and site, then the record's other tags.
 * The first four show the game's facts, which may come from its title and not from a tag.
 * @param {GameJson & { tags: EditableTag[] }} record
 * @returns {EditableTag[]}
 */
function editable({ game, red, black, date, result, tags }) {
  const hasWhite = tags.some(({ name }) => name === "White");
  const usual = Object.entries({
    [game === "chess" || hasWhite ? "White" : "Red"]: red,
    Black: black,
    Result: result,
    Date: plainDate(date),
    Event: null,
    Site: null,
  });
  const first = usual.map(([name, fact]) => {
    const tag = tags.find((tag) => tag.name === name);
    return { name, written: null, is_fixed: false, ...tag, value: fact ?? tag?.value ?? "" };
  });
  const isOther = (/** @type {EditableTag} */ tag) => usual.every(([name]) => name !== tag.name);
  return [...first, ...tags.filter((tag) => !tag.is_fixed && isOther(tag))];
}

/**
 * @param {GameJson} record
 * @param {EditableTag} tag
 */
function tagBox(record, { name, value, written }) {
  const results = RESULTS.map((result) => [result, resultText({ ...record, result })]);
  const control =
    name === "Result"
      ? select(Object.fromEntries(results), { value })
      : html("input", { value, placeholder: name === "Date" ? "1999-05-22" : "" });
  Object.assign(control, { name, disabled: status.read_only });
  const element = field(say("library-tag", { name }), control);
  element.classList.toggle("wide", name === "Event" || name === "Title");
  if (written !== null)
    element.append(html("small", { className: "was" }, say("library-file-says", { written })));
  // A box cannot hold a line break, so what it first shows is what counts as unchanged.
  return { name, control, element, shown: control.value };
}

/** @param {GameJson & { tags: EditableTag[] }} record */
function tagForm(record) {
  const { id } = record;
  const boxes = editable(record).map((tag) => tagBox(record, tag));
  const [newName, newValue] = [0, 1].map(() => html("input", { disabled: status.read_only }));

  async function save() {
    const changed = boxes.filter(({ control, shown }) => control.value !== shown);
    const tags = changed.map(({ name, control }) => [name, control.value]);
    if (newName.value || newValue.value) tags.push([newName.value, newValue.value]);
    for (const control of [...boxes.map((box) => box.control), newName]) showFieldError(control);
    try {
      await change("edit", { id }, Object.fromEntries(tags));
    } catch (error) {
      if (!(error instanceof Failure && error.field !== undefined)) throw error;
      const control = boxes.find(({ name }) => name === error.field)?.control ?? newName;
      showFieldError(control, errorNotice(error));
      control.focus();
    }
  }

  const isEdited = record.tags.some(({ written }) => written !== null);
  const form = html(
    "form",
    { className: "stack" },
    html(
      "div",
      { className: "tag-boxes" },
      ...boxes.map(({ element }) => element),
      Object.assign(field(say("library-new-tag"), newName), { className: "field new" }),
      field(say("library-new-value"), newValue),
    ),
    actions(
      html("button", { className: "primary", disabled: status.read_only }, say("library-save")),
      isEdited && changeButton(say("library-revert"), () => change("revert", { id })),
    ),
    note(say("library-edit-hint")),
  );
  form.onsubmit = (submit) => {
    submit.preventDefault();
    attempt(save);
  };
  return form;
}

/** @param {GameJson} record */
function fileCard({ id, source }) {
  /**
   * @param {Record<string, string>} filters
   * @param {string} label
   */
  const removal = (filters, label) => link(addressOf("remove", filters), label, "button");
  return card(
    say("library-file"),
    html("p", { className: "path" }, source),
    actions(
      removal({ id: String(id) }, say("library-remove-this")),
      removal({ source }, say("library-remove-file")),
      removal({ source: parentOf(source) }, say("library-remove-folder")),
    ),
  );
}

/** @returns {View} */
export function recordView() {
  const id = get("id");
  const tags = panel(
    (signal) => ask("record", { id }, signal),
    (record) => [
      card(
        gameName(record),
        note(
          [say("library-record", { id: `${record.id}` }), occasion(record)]
            .filter(Boolean)
            .join(" · "),
        ),
        html("div", { className: "beside" }, tagForm(record), replay(record)),
      ),
      fileCard(record),
    ],
  );
  const copies = panel(
    (signal) => ask("copies", { id }, signal),
    ({ items: [group] }) => [
      card(
        say("library-view-copies"),
        group ? comparison(group) : note(say("library-has-no-copies")),
        joinForm(Number(id)),
      ),
    ],
  );
  return {
    parts: [tags.element, copies.element],
    refresh: () => Promise.all([tags.refresh(), copies.refresh()]),
  };
}
