// A record's main line on the board, for checking it. The search page is where games are read.

/** @import { GameRecord, MoveStep } from "../types.js" */
import { ask } from "../api.js";
import { mountBoard, showBoard } from "../board.js";
import { errorNotice, fill, html, iconButton } from "../dom.js";
import { language, say } from "../words.js";
import { link } from "./parts.js";

/** There is one board, which moves to the replay that was opened last. */
const frame = html("div", { id: "board" });

/** @param {GameRecord} record */
function mainLine({ steps }) {
  /** @type {(MoveStep & { at: number })[]} */
  const line = [];
  let depth = 0;
  for (const [index, step] of steps.entries()) {
    depth += Number(step.kind === "open") - Number(step.kind === "close");
    if (step.kind === "move" && depth === 0) line.push({ ...step, at: index + 1 });
  }
  return line;
}

/**
 * @param {HTMLElement} element
 * @param {GameRecord} record
 */
function play(element, record) {
  const line = mainLine(record);
  const caption = html("output");
  const reader = link("./", say("library-read-game"));
  let ply = line.length;

  /** @param {number} to */
  async function go(to) {
    const asked = (ply = Math.max(0, Math.min(to, line.length)));
    const move = line[ply - 1];
    const position = await ask("position", { fen: move?.fen ?? record.start });
    if (asked !== ply || !element.contains(frame)) return;
    const { game, pieces, check } = position;
    showBoard({ game, pieces, check, lastMove: move?.coordinates, flipped: false });
    caption.value = `${move?.move ?? ""} ${ply} / ${line.length}`;
    reader.href = `./?id=${record.id}&at=${move?.at ?? 0}`;
  }

  const controls = html(
    "div",
    { className: "pages" },
    iconButton("first", say("library-ply-first"), () => go(0)),
    iconButton("back", say("library-ply-back"), () => go(ply - 1)),
    caption,
    iconButton("forward", say("library-ply-forward"), () => go(ply + 1)),
    iconButton("last", say("library-ply-last"), () => go(line.length)),
  );
  controls.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") go(ply + (key === "ArrowLeft" ? -1 : 1));
  };
  document.body.dataset.game = record.game;
  fill(element, frame, controls, reader);
  if (!frame.firstChild) mountBoard();
  return go(ply);
}

/**
 * Opens at the last move, which in a damaged game is the last that could be read.
 * @param {{ id: number, game: string }} record
 */
export function replay({ id, game }) {
  const element = html("div", { className: "replay", ariaBusy: "true" });
  const chinese = language === "zh-TW" ? "chinese-traditional" : "chinese";
  ask("game", { id, notation: game === "chess" ? "san" : chinese })
    .then((record) => (element.isConnected ? play(element, record) : undefined))
    .catch((error) => fill(element, errorNotice(error)))
    .finally(() => (element.ariaBusy = "false"));
  return element;
}
