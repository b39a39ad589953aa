// An open game. A place in it is the number of steps up to a move, and 0 is the start.

/** @import { GameRecord, MoveStep } from "./types.js" */
import { button, byId, fill, html, iconButton, revealCurrent } from "./dom.js";
import { openDownload } from "./download.js";
import { occasion, players, resultBadge } from "./games.js";
import { moveButton } from "./line.js";
import * as state from "./state.js";
import { say } from "./words.js";

const BRIEF_COMMENT_LENGTH = 8;

/** @type {{ record: GameRecord, score: HTMLElement, buttons: Map<number, HTMLElement> } | undefined} */
let shown;

/** @param {GameRecord} record */
const placeIn = (record) =>
  (moveAt(record, state.getCount("at") ?? 0) && state.getCount("at")) || 0;

/**
 * @param {GameRecord} record
 * @param {number} place
 * @returns {MoveStep | undefined}
 */
function moveAt({ steps }, place) {
  const step = steps[place - 1];
  return step?.kind === "move" ? step : undefined;
}

/** @param {GameRecord} record */
export const currentMove = (record) => moveAt(record, placeIn(record));

/**
 * The place that follows another, by a given move or else by the line's own; 0 if there is none.
 * @param {GameRecord} record
 * @param {number} place
 * @param {string} [move]
 */
function placeAfter({ steps }, place, move) {
  return (
    1 +
    steps.findIndex(
      (step) =>
        step.kind === "move" && step.parent === place && (!move || step.coordinates === move),
    )
  );
}

/**
 * Goes some moves on, or back, as far as the line allows.
 * @param {GameRecord} record
 * @param {number} plies
 */
export function stepInGame(record, plies) {
  let place = placeIn(record);
  for (let left = Math.abs(plies); left > 0; left--) {
    const next = plies < 0 ? moveAt(record, place)?.parent : placeAfter(record, place) || undefined;
    if (next === undefined) break;
    place = next;
  }
  state.adjust({ at: place });
}

/**
 * Closes the game, and keeps its moves so far on the board.
 * @param {GameRecord} record
 * @param {...string} further
 */
function exploreFrom(record, ...further) {
  const moves = [];
  for (let step = currentMove(record); step; step = moveAt(record, step.parent))
    moves.unshift(step.coordinates);
  state.go({
    ...state.toLine(record.usual_start ? undefined : record.start, [...moves, ...further]),
    game: record.game,
  });
}

/**
 * Follows the game if it has this move, and leaves it otherwise.
 * @param {GameRecord} record
 * @param {string} move
 */
export function playInGame(record, move) {
  const place = placeAfter(record, placeIn(record), move);
  if (place) state.adjust({ at: place });
  else exploreFrom(record, move);
}

export const closeGame = () => state.go(state.NO_GAME);

/**
 * A few words, or a program's `[%clk 0:03]` after every move, would not be worth a paragraph.
 * @param {string} text
 */
function comment(text) {
  const isBrief = text.replace(/\[%.*?\]/g, "").trim().length <= BRIEF_COMMENT_LENGTH;
  // PGN wraps its lines in mid-sentence. Other line breaks are the writer's own.
  const unwrapped = text.replace(/(?<=[\w,]) *\n(?=\w)|\n(?=[a-z])/g, " ");
  return html("p", { className: isBrief ? "comment brief" : "comment" }, unwrapped);
}

/** @param {GameRecord} record */
function writeScore(record) {
  const score = html("div", { className: "score" });
  /** @type {Map<number, HTMLElement>} */
  const buttons = new Map();
  /** @type {HTMLElement} */
  let line = score;
  let resumes = true;
  for (const [index, step] of record.steps.entries()) {
    if (step.kind === "move") {
      buttons.set(
        index + 1,
        line.appendChild(moveButton(step, resumes, () => state.adjust({ at: index + 1 }))),
      );
    } else if (step.kind === "open") {
      line = line.appendChild(html("div", { className: "variation" }));
    } else if (step.kind === "close") {
      line = line.parentElement ?? score;
    } else {
      line.append(
        step.kind === "comment"
          ? comment(step.text)
          : html("span", { className: "glyph" }, step.text),
      );
    }
    resumes = step.kind !== "move" && step.kind !== "glyph";
  }
  return { score, buttons };
}

/** @param {GameRecord} record */
function header(record) {
  const tags = [...record.tags, [say("page-source"), record.source], ["ID", String(record.id)]];
  const list = html(
    "dl",
    {},
    ...tags.flatMap(([name, text]) => [html("dt", {}, name), html("dd", {}, text)]),
  );
  return html(
    "header",
    {},
    html(
      "div",
      { className: "title" },
      players(record),
      resultBadge(record.result),
      iconButton("close", say("page-close-game"), closeGame),
    ),
    html(
      "details",
      {},
      html(
        "summary",
        {},
        [occasion(record.heading), record.heading.date].filter(Boolean).join(" · ") ||
          say("page-details"),
      ),
      list,
    ),
    record.damage !== null &&
      html("p", { className: "damage" }, `${say("page-damaged")}: ${record.damage}`),
  );
}

/** @param {GameRecord} record */
export function showGame(record) {
  if (shown?.record !== record || !shown.score.isConnected) {
    shown = { record, ...writeScore(record) };
    const explore = button(say("page-explore-here"), () => exploreFrom(record));
    const download = button(say("page-download"), () =>
      openDownload({ id: record.id }, say("page-counted", { count: 1 })),
    );
    fill(byId("game"), header(record), shown.score, html("footer", {}, explore, download));
  }
  shown.score.querySelector("[aria-current]")?.removeAttribute("aria-current");
  shown.buttons.get(placeIn(record))?.setAttribute("aria-current", "step");
  revealCurrent(shown.score);
}
