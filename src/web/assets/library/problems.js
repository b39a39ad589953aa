// What could not be read: each problem with its file, its line and the game itself.

/** @import { ProblemRow, View } from "../types.js" */
import { ask } from "../api.js";
import { button, emptyNotice, fill, html } from "../dom.js";
import { grouped, say } from "../words.js";
import { addressOf, adjust, get } from "./address.js";
import { change, changeButton } from "./changes.js";
import { pagedPanel, panel } from "./panel.js";
import { actions, card, fileName, gameName, link, note, recordAddress, rows } from "./parts.js";
import { replay } from "./replay.js";

/** @type {ProblemRow["kind"][]} */
const KINDS = ["game", "rejected", "file", "copies", "skipped"];

/**
 * The lines of the file, scrolled to the one at fault.
 * @param {ProblemRow} problem
 * @param {number} line
 */
function passage({ source, text }, line) {
  /** @param {string} words */
  function marked(words) {
    const at = text ? words.indexOf(text) : -1;
    if (!text || at < 0) return [words];
    return [words.slice(0, at), html("mark", {}, text), words.slice(at + text.length)];
  }
  const lines = panel(
    (signal) => ask("passage", { source, line }, signal),
    (found) => {
      if (!found) return [note(say("library-no-passage"))];
      const items = found.lines.map((words, index) =>
        found.first_line + index === line
          ? html("li", { className: "at-fault" }, ...marked(words))
          : html("li", {}, words),
      );
      const list = html("ol", { start: found.first_line }, ...items);
      const ariaLabel = say("library-passage");
      return [html("div", { className: "passage", role: "group", tabIndex: 0, ariaLabel }, list)];
    },
  );
  lines.refresh().then(() => {
    const box = lines.element.querySelector(".passage");
    const fault = /** @type {HTMLElement | null} */ (lines.element.querySelector(".at-fault"));
    if (box && fault) box.scrollTop = fault.offsetTop - box.clientHeight / 2;
  });
  return lines.element;
}

/** @param {ProblemRow} problem */
function dismissButtons({ kind, source, key, record }) {
  const ofFile = { source, kind: kind === "skipped" ? kind : undefined };
  return [
    changeButton(say(record ? "library-accept" : "library-dismiss"), () =>
      change("dismiss-problems", { ...ofFile, problem: key }),
    ),
    kind !== "skipped" &&
      changeButton(say("library-dismiss-file"), () => change("dismiss-problems", ofFile)),
  ];
}

/** @param {ProblemRow} problem */
function boardAndLines(problem) {
  const { record, line, kind } = problem;
  const id = String(record?.id);
  return [
    record && replay(record, problem.faulty_move),
    html(
      "div",
      { className: "stack" },
      note(say(`library-advice-${kind}`)),
      html("p", { className: "path" }, problem.source),
      line !== undefined && passage(problem, line),
      actions(
        record &&
          kind === "copies" &&
          link(addressOf("copies", { id }), say("library-compare"), "button primary"),
        ...(kind === "copies" ? [] : dismissButtons(problem)),
        record && link(recordAddress(record.id), say("library-correct"), "button"),
        record && link(addressOf("remove", { id }), say("library-remove-this"), "button"),
      ),
    ),
  ];
}

/** @param {ProblemRow} problem */
function row(problem) {
  const { kind, message, source, line, record } = problem;
  const body = html("div", { className: "beside" });
  const summary = html(
    "summary",
    {},
    html("span", { className: `kind ${kind}` }, say(`library-kind-${kind}`)),
    html("strong", {}, message),
    html(
      "small",
      {},
      fileName(source),
      line !== undefined && ` · ${say("library-line", { line: String(line) })}`,
      record && ` · ${gameName(record)}`,
    ),
  );
  const details = html("details", { name: "problem", className: "problem" }, summary, body);
  details.ontoggle = () => fill(body, ...(details.open ? boardAndLines(problem) : []));
  return html("li", {}, details);
}

/** @returns {View} */
export function problemsView() {
  /**
   * @param {string | undefined} kind
   * @param {number} count
   */
  const tab = (kind, count) => {
    const choose = () => {
      adjust({ kind });
      list.restart();
    };
    const label = `${say(`library-kind-${kind ?? "all"}`)} ${grouped(count)}`;
    return button(label, choose, { ariaPressed: String(kind === get("kind")) });
  };
  const list = pagedPanel(
    async (paging, signal) => {
      const kind = get("kind");
      return { ...(await ask("problems", { kind, ...paging }, signal)), kind };
    },
    ({ counts, items, total, kind }) => {
      // Copies that disagree are settled by choosing a result, and cannot be dismissed.
      const count = kind === "copies" ? 0 : total - (kind ? 0 : (counts.copies ?? 0));
      const dismissAll = () => change("dismiss-problems", { kind, previewed: count });
      const faults = Object.values({ ...counts, skipped: 0 }).reduce((sum, count) => sum + count);
      const tabs = KINDS.map((kind) => counts[kind] !== undefined && tab(kind, counts[kind]));
      return [
        html("div", { className: "tabs" }, tab(undefined, faults), ...tabs),
        count > 0 && actions(changeButton(say("library-dismiss-all", { count }), dismissAll)),
        items.length > 0 ? rows(items.map(row)) : emptyNotice(say("library-no-problems")),
      ];
    },
  );
  return {
    parts: [note(say("library-problems-hint")), card(undefined, list.element)],
    refresh: list.refresh,
  };
}
