// The user's lists, and the items of one: to put in order, print, download and practise.

/** @import { ListAnswer, ListHeading, ListedItem, View } from "../types.js" */
import { ask, parametersOf } from "../api.js";
import { button, emptyNotice, field, fill, html } from "../dom.js";
import { openDownload } from "../download.js";
import { allDrafts, discardDraft } from "../drafts.js";
import * as state from "../state.js";
import { say } from "../words.js";
import { attempt } from "./activity.js";
import { addressOf, adjust, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { pagedPanel, panel } from "./panel.js";
import { actions, card, gameName, link, note, occasion, rows } from "./parts.js";
import { status } from "./status.js";

const ITEMS_TO_A_PAGE = 100;

/** @param {ListHeading} list */
const listRow = ({ name, total }) =>
  html(
    "li",
    {},
    link(addressOf("lists", { name }), name),
    html("small", {}, say("coach-items", { count: total })),
  );

/** The comments that were typed in this browser and never saved. Their games may be gone. */
function draftsCard() {
  const drafts = allDrafts().filter(({ title }) => title);
  const items = drafts.map((draft) => {
    const discard = () => {
      discardDraft(draft);
      item.remove();
    };
    const text = html(
      "div",
      { className: "person" },
      link(`./${draft.address}`, draft.title ?? ""),
      html("span", { className: "draft" }, draft.text),
    );
    /** @type {HTMLElement} */
    const item = html("li", {}, text, button(say("coach-discard"), discard));
    return item;
  });
  return items.length > 0 && card(say("coach-drafts"), rows(items));
}

/** @returns {View} */
function allLists() {
  const lists = panel(
    (signal) => ask("lists", {}, signal),
    (all) => [
      all.length > 0
        ? rows(all.map(listRow))
        : emptyNotice(say("coach-no-lists"), say("coach-no-lists-hint")),
    ],
  );
  return {
    parts: [note(say("coach-lists-hint")), card(undefined, lists.element), draftsCard()],
    refresh: lists.refresh,
  };
}

/**
 * @param {ListAnswer} list
 * @param {ListedItem} item
 */
function itemRow({ name, total }, { place, game, at, ply, moves, is_gone: isGone }) {
  const shown = { name, place, record: game.id, moves: moves ?? undefined };
  const where = isGone
    ? say("coach-position-gone")
    : ply === null
      ? say("coach-whole-game")
      : say("coach-after-plies", { count: ply });
  /** @type {(sign: string, label: string, to: number) => HTMLElement} */
  const mover = (sign, label, to) =>
    changeButton(sign, () => change("move-in-list", { ...shown, to }), {
      ariaLabel: label,
      title: label,
      disabled: to < 0 || to >= total,
    });
  return html(
    "li",
    { className: "list-item" },
    html(
      "span",
      { className: "person" },
      link(
        `./?${parametersOf({ game: game.game, id: game.id, at: at ?? undefined })}`,
        `${place + 1}. ${gameName(game)}`,
      ),
      html("small", {}, [where, occasion(game)].filter(Boolean).join(" · ")),
    ),
    actions(
      mover("↑", say("coach-move-up"), place - 1),
      mover("↓", say("coach-move-down"), place + 1),
      changeButton(say("coach-take-out"), () => change("remove-from-list", shown), {
        className: "quiet",
      }),
    ),
  );
}

/** @param {ListAnswer} list */
function listTools({ name, total, items }) {
  const game = items.at(0)?.game.game;
  if (!game) return undefined;
  const selection = { game, games: { list: name }, order: {}, description: name, count: total };
  return actions(
    button(say("page-kind-sheet"), () => openDownload({ ...selection, kind: "sheet" }), {
      className: "primary",
    }),
    link(`./?${parametersOf({ game, practice: name })}`, say("coach-practise"), "button"),
    button(say("page-download"), () => openDownload(selection)),
    link(`./?${parametersOf({ game, list: name })}`, say("coach-search-list"), "button"),
  );
}

/** @param {string} name */
function renaming(name) {
  const to = html("input", { value: name, required: true, disabled: status.read_only });
  /** @type {(action: "rename-list" | "delete-list", next: string | undefined) => Promise<void>} */
  const leaveFor = async (action, next) => {
    // The address changes first, since the change has the view drawn again.
    adjust({ name: next, page: undefined });
    await change(action, { name, to: next }).catch((error) => {
      adjust({ name });
      throw error;
    });
  };
  const form = html(
    "form",
    { className: "actions" },
    field(say("coach-new-name"), to),
    html("button", { disabled: status.read_only }, say("coach-rename")),
    changeButton(say("coach-delete-list"), () => leaveFor("delete-list", undefined)),
  );
  form.onsubmit = (submit) => {
    submit.preventDefault();
    attempt(() => leaveFor("rename-list", to.value.trim()));
  };
  return html("details", {}, html("summary", {}, say("coach-rename-or-delete")), form);
}

/** @returns {View} */
export function listsView() {
  const all = allLists();
  const one = pagedPanel(
    async (paging, signal) => {
      state.describe(await ask("database", {}, signal));
      return ask("list", { name: get("name"), ...paging }, signal);
    },
    (/** @type {ListAnswer} */ list) => [
      card(
        list.name,
        listTools(list),
        list.absent > 0 && note(say("coach-absent-items", { count: list.absent })),
        list.total > 0
          ? rows(list.items.map((item) => itemRow(list, item)))
          : emptyNotice(say("coach-no-items")),
        renaming(list.name),
      ),
    ],
    ITEMS_TO_A_PAGE,
  );
  // Deleting a list leads to the overview without loading the page, so that its Undo stays.
  const shown = html("div", { className: "stack" });
  function refresh() {
    const isOne = get("name") !== undefined;
    if (isOne !== shown.contains(one.element) || !shown.firstChild)
      fill(shown, ...(isOne ? [one.element] : all.parts));
    return isOne ? one.refresh() : all.refresh();
  }
  return { parts: [shown], refresh };
}
