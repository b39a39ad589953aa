// Draws the board, and lets the user move pieces on it. It knows no rules: the caller gives it the
// pieces and the legal moves.

/** @import { DrawingJson, Game, Pieces, Side } from "./types.js" */
/** @import { Point } from "./geometry.js" */
/** @import { Gesture } from "./pointer.js" */
import { followKeys } from "./cursor.js";
import { byId, fill, html, svg } from "./dom.js";
import { drawPiece, pieceName } from "./pieces.js";
import { followPointer } from "./pointer.js";
import * as state from "./state.js";
import { BoardGeometry } from "./geometry.js";
import { say } from "./words.js";

/**
 * @typedef {object} BoardState
 * @property {Game} game
 * @property {Pieces} pieces
 * @property {Side} [turn]
 * @property {DrawingJson[]} [drawings]
 * @property {string[]} [legal] Moves as coordinates: two squares, and perhaps a promotion.
 * @property {(move: string) => void} [play]
 * @property {string} [lastMove]
 * @property {string | null} [check]
 * @property {Editor} [editor] With this, any piece may go anywhere.
 *
 * @typedef {object} Editor
 * @property {string} [held] The square of the piece that the next click will move.
 * @property {(square: string) => void} click
 * @property {(from: string, to: string | undefined) => void} carry
 */

const layers = {
  surface: svg("g"),
  marks: svg("g"),
  pieces: svg("g"),
  drawings: svg("g"),
  hints: svg("g"),
  overlay: svg("g"),
  cursor: svg("g"),
};
const element = svg(
  "svg",
  { role: "application", tabindex: 0, "aria-label": say("page-board") },
  ...Object.values(layers),
);

/** @type {BoardState} */
let shown = { game: "xiangqi", pieces: {} };
let geometry = new BoardGeometry("xiangqi", false);
/** @type {string | undefined} */
let selected;
/** The moves between which a promotion must choose, by the square on which each is offered. */
let promotions = /** @type {Map<string | undefined, string>} */ (new Map());
/** A dropped piece is already where it is going, so it must not slide there. */
let wasDropped = false;

/** @param {string} move */
export const squaresOf = (move) => [move.slice(0, 2), move.slice(2, 4)];
/** @param {string | undefined} square */
const movesFrom = (square) => shown.legal?.filter((move) => squaresOf(move)[0] === square) ?? [];
/** @param {Point} point */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;
/** @param {string} square */
const pieceOn = (square) =>
  /** @type {SVGElement | null} */ (layers.pieces.querySelector(`[data-square="${square}"]`));

/**
 * @param {SVGElement} shape
 * @param {string} square
 */
function placed(shape, square) {
  shape.style.transform = translation(geometry.centre(square));
  shape.dataset.square = square;
  return shape;
}

/**
 * @param {string} kind
 * @param {string} square
 */
function mark(kind, square) {
  const shape =
    shown.game === "chess"
      ? svg("rect", { x: -50, y: -50, width: 100, height: 100 })
      : svg("circle", { r: shown.pieces[square] ? 51 : 24 });
  shape.classList.add("mark", kind, shown.game);
  return placed(shape, square);
}

export function mountBoard() {
  const spoken = html("p", { className: "unseen", ariaLive: "polite" });
  byId("board").append(element, spoken);
  followPointer(element, press);
  followKeys(element, {
    geometry: () => geometry,
    press: (square) => press(geometry.centre(square))?.click(),
    deselect() {
      const wasHeld = selected !== undefined;
      select(undefined);
      return wasHeld;
    },
    show(square) {
      const frame = svg("rect", { class: "cursor", x: -47, y: -47, width: 94, height: 94, rx: 10 });
      fill(layers.cursor, square && placed(frame, square));
      const letter = square && shown.pieces[square];
      fill(spoken, square, letter && ` ${pieceName(shown.game, letter)}`);
    },
  });
}

export const shownBoard = () => shown;

export const showEmptyBoard = () => showBoard({ game: state.game(), pieces: {} });

/**
 * Gives the position on the board its legal moves, which may come later than its pieces.
 * @param {string[]} legal
 */
export function allowMoves(legal) {
  shown = { ...shown, legal };
  markMovable();
  if (promotions.size === 0) select(selected);
}

/** @param {BoardState} next */
export function showBoard(next) {
  const [before, flipped] = [shown, state.get("flip") !== undefined];
  shown = next;
  element.parentElement?.classList.remove("stale");
  if (!layers.surface.firstChild || next.game !== geometry.game || flipped !== geometry.flipped) {
    geometry = new BoardGeometry(next.game, flipped);
    element.setAttribute("viewBox", Object.values(geometry.frame).join(" "));
    fill(layers.surface, geometry.draw());
    fill(layers.cursor);
  }
  fill(layers.drawings, ...(next.drawings ?? []).map(draw));
  drawPieces();
  select(next.editor?.held);
  if (!wasDropped && before.game === next.game) slide(before.pieces);
  wasDropped = false;
}

/**
 * Draws an arrow for a move. Without a move, removes the arrow.
 * @param {string} [move]
 */
export function showArrow(move) {
  if (promotions.size > 0) return;
  const [from, to] = squaresOf(move ?? "");
  fill(layers.overlay, from !== to && draw({ colour: "chosen", from, to }));
}

/** @param {DrawingJson} drawing */
function draw({ colour, from, to }) {
  if (!to) return placed(svg("circle", { class: "circled", "data-colour": colour, r: 46 }), from);
  const [start, end] = [geometry.centre(from), geometry.centre(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return svg("path", {
    class: "arrow",
    "data-colour": colour,
    d: `M20-8H${length - 42}v-16l40 24l-40 24v-16H20z`,
    transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
  });
}

function drawPieces() {
  const pieces = Object.entries(shown.pieces);
  fill(layers.pieces, ...pieces.map(([at, letter]) => placed(drawPiece(shown.game, letter), at)));
  markMovable();
}

function markMovable() {
  for (const square of Object.keys(shown.pieces)) {
    const isMovable = Boolean(shown.editor) || movesFrom(square).length > 0;
    pieceOn(square)?.classList.toggle("movable", isMovable);
  }
}

/**
 * Slides pieces from where they stood, if the change is as small as one move.
 * @param {Pieces} before
 */
function slide(before) {
  const left = Object.keys(before).filter((square) => before[square] !== shown.pieces[square]);
  if (left.length > 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [square, letter] of Object.entries(shown.pieces)) {
    const origin = before[square] !== letter && left.find((from) => before[from] === letter);
    if (!origin) continue;
    const path = [origin, square].map((end) => translation(geometry.centre(end)));
    pieceOn(square)?.animate({ transform: path }, { duration: 140, easing: "ease-out" });
  }
}

/** @param {string | undefined} square */
function select(square) {
  selected = square;
  promotions = new Map();
  const [from, to] = squaresOf(shown.lastMove ?? "");
  const last = from === to ? [] : [mark("last", from), mark("last", to)];
  fill(
    layers.marks,
    ...last,
    shown.check && mark("check", shown.check),
    square && mark("selected", square),
  );
  const targets = new Set(movesFrom(square).map((move) => squaresOf(move)[1]));
  /** @param {string} target */
  const hint = (target) =>
    svg(
      "circle",
      shown.pieces[target] ? { class: "hint capture", r: 46 } : { class: "hint", r: 14 },
    );
  fill(layers.hints, ...[...targets].map((target) => placed(hint(target), target)));
  fill(layers.overlay);
}

/**
 * Plays the selected piece to a square, and says whether it may go there.
 * @param {string | undefined} target
 */
function moveTo(target) {
  const moves = movesFrom(selected).filter((move) => squaresOf(move)[1] === target);
  if (moves.length === 1) play(moves[0]);
  if (moves.length > 1) offerPromotions(moves);
  return moves.length > 0;
}

/** @param {string} move */
function play(move) {
  const { play } = shown;
  // Until the next position arrives, these moves are no longer the legal ones.
  shown = { ...shown, legal: [] };
  select(undefined);
  play?.(move);
}

/** @param {string[]} moves */
function offerPromotions(moves) {
  const [from, to] = squaresOf(moves[0]);
  const { x, y } = geometry.centre(to);
  const isWhite = shown.pieces[from] === "P";
  const choices = moves.map((move, index) => {
    const square = geometry.squareAt({ x, y: y + index * (y === 0 ? 100 : -100) }) ?? to;
    promotions.set(square, move);
    const piece = drawPiece(shown.game, isWhite ? move[4].toUpperCase() : move[4]);
    return placed(svg("g", { class: "promotion" }, svg("circle", { r: 49 }), piece), square);
  });
  fill(layers.overlay, svg("rect", { class: "dimmer", ...geometry.frame }), ...choices);
}

/**
 * @param {Point} point
 * @returns {Gesture | undefined}
 */
function press(point) {
  const square = geometry.squareAt(point);
  const { editor } = shown;
  const promotion = promotions.get(square);
  if (promotion) return void play(promotion);
  if (promotions.size === 0 && moveTo(square)) return undefined;
  if (promotions.size > 0) drawPieces();
  if (!square || (!editor && movesFrom(square).length === 0)) return void select(undefined);

  const wasSelected = selected === square;
  const piece = pieceOn(square);
  if (!editor) select(square);
  return {
    click: () => (editor ? editor.click(square) : wasSelected && select(undefined)),
    cancel: drawPieces,
    drag(to) {
      if (!piece?.isConnected) return;
      if (piece.nextSibling) layers.pieces.append(piece);
      piece.style.transform = `${translation(to)} scale(1.1)`;
    },
    drop(at) {
      const target = geometry.squareAt(at);
      wasDropped = true;
      if (editor) return editor.carry(square, target);
      wasDropped = moveTo(target);
      if (piece) placed(piece, wasDropped && target ? target : square);
    },
  };
}
