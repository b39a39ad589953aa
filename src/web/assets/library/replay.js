// A record's main line on the board, for checking it. The search page is where games are read.

/** @import { Game, GameAnswer } from "../types.js" */
import { ask } from "../api.js";
import { mountBoard, showBoard, squaresOf } from "../board.js";
import { errorNotice, fill, html, iconButton } from "../dom.js";
import { lineFrom, Tree } from "../tree.js";
import { preferredNotation } from "../state.js";
import { say } from "../words.js";
import { link } from "./parts.js";

/** There is one board, which moves to the replay that was opened last. It takes no moves. */
const frame = html("div", { id: "board", inert: true });

/**
 * @param {HTMLElement} element
 * @param {GameAnswer} record
 * @param {string | null} [faultyMove]
 */
function play(element, record, faultyMove) {
  const tree = new Tree(record);
  const line = [tree.root, ...lineFrom(tree.root.next[0])];
  const last = line.length - 1;
  const caption = html("output");
  const reader = link("./", say("library-read-game"));
  let ply = last;

  /** @param {number} to */
  function go(to) {
    ply = Math.max(0, Math.min(to, last));
    const { move, place } = line[ply];
    const pieces = tree.piecesAt(line[ply]);
    const [from, end] = squaresOf(faultyMove ?? "");
    const drawings = ply === last && from !== end ? [{ colour: "R", from, to: end }] : [];
    showBoard({
      game: record.game,
      pieces,
      drawings,
      check: move?.check,
      lastMove: move?.coordinates,
    });
    caption.value = `${move?.move ?? ""} ${ply} / ${last}`;
    reader.href = `./?id=${record.id}&at=${place}`;
  }

  const controls = html(
    "div",
    { className: "pages" },
    iconButton("first", say("library-ply-first"), () => go(0)),
    iconButton("back", say("library-ply-back"), () => go(ply - 1)),
    caption,
    iconButton("forward", say("library-ply-forward"), () => go(ply + 1)),
    iconButton("last", say("library-ply-last"), () => go(last)),
  );
  controls.onkeydown = ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") go(ply + (key === "ArrowLeft" ? -1 : 1));
  };
  document.body.dataset.game = record.game;
  fill(element, frame, controls, reader);
  if (!frame.firstChild) mountBoard();
  go(ply);
}

/**
 * Opens at the last move, which in a damaged game is the last that could be read.
 * @param {{ id: number, game: Game }} record
 * @param {string | null} [faultyMove] The move that could not be played there, to be drawn as an arrow.
 */
export function replay({ id, game }, faultyMove) {
  const element = html("div", { className: "replay", ariaBusy: "true" });
  ask("game", { id, notation: preferredNotation(game) })
    .then((record) => (element.isConnected ? play(element, record, faultyMove) : undefined))
    .catch((error) => fill(element, errorNotice(error)))
    .finally(() => (element.ariaBusy = "false"));
  return element;
}
