// The board. It shows what it is given, and offers only the moves that it is told are legal.

/** @import { DrawingJson, Game, Pieces, Side } from "./types.js" */
/** @import { Point } from "./surface.js" */
/** @import { Gesture } from "./pointer.js" */
import { followKeys } from "./cursor.js";
import { byId, fill, html, svg } from "./dom.js";
import { drawPiece, pieceName } from "./pieces.js";
import { followPointer } from "./pointer.js";
import * as state from "./state.js";
import { Surface } from "./surface.js";
import { say } from "./words.js";

/**
 * @typedef {object} Scene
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

/** @type {Scene} */
let scene = { game: "xiangqi", pieces: {} };
let surface = new Surface("xiangqi", false);
/** @type {string | undefined} */
let selected;
/** The moves between which a promotion must choose, by the square on which each is offered. */
let promotions = /** @type {Map<string | undefined, string>} */ (new Map());
/** A dropped piece is already where it is going, so it must not slide there. */
let wasDropped = false;

/** @param {string} move */
export const squaresOf = (move) => [move.slice(0, 2), move.slice(2, 4)];
/** @param {string | undefined} square */
const movesFrom = (square) => scene.legal?.filter((move) => squaresOf(move)[0] === square) ?? [];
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
  shape.style.transform = translation(surface.centre(square));
  shape.dataset.square = square;
  return shape;
}

/**
 * @param {string} kind
 * @param {string} square
 */
function mark(kind, square) {
  const shape =
    scene.game === "chess"
      ? svg("rect", { x: -50, y: -50, width: 100, height: 100 })
      : svg("circle", { r: scene.pieces[square] ? 51 : 24 });
  shape.classList.add("mark", kind, scene.game);
  return placed(shape, square);
}

export function mountBoard() {
  const spoken = html("p", { className: "unseen", ariaLive: "polite" });
  byId("board").append(element, spoken);
  followPointer(element, press);
  followKeys(element, {
    surface: () => surface,
    press: (square) => press(surface.centre(square))?.click(),
    letGo() {
      const wasHeld = selected !== undefined;
      select(undefined);
      return wasHeld;
    },
    show(square) {
      const frame = svg("rect", { class: "cursor", x: -47, y: -47, width: 94, height: 94, rx: 10 });
      fill(layers.cursor, square && placed(frame, square));
      const letter = square && scene.pieces[square];
      fill(spoken, square, letter && ` ${pieceName(scene.game, letter)}`);
    },
  });
}

export const shownScene = () => scene;

export const showEmptyBoard = () => showBoard({ game: state.game(), pieces: {} });

/**
 * Gives the position on the board its legal moves, which may come later than its pieces.
 * @param {string[]} legal
 */
export function allowMoves(legal) {
  scene = { ...scene, legal };
  markMovable();
  if (promotions.size === 0) select(selected);
}

/** @param {Scene} next */
export function showBoard(next) {
  const [before, flipped] = [scene, state.get("flip") !== undefined];
  scene = next;
  if (!layers.surface.firstChild || next.game !== surface.game || flipped !== surface.flipped) {
    surface = new Surface(next.game, flipped);
    element.setAttribute("viewBox", Object.values(surface.frame).join(" "));
    fill(layers.surface, surface.draw());
    fill(layers.cursor);
  }
  fill(layers.drawings, ...(next.drawings ?? []).map(draw));
  drawPieces();
  select(undefined);
  if (!wasDropped && before.game === next.game) slide(before.pieces);
  wasDropped = false;
}

/**
 * Points out a move, or with none takes the arrow away.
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
  const [start, end] = [surface.centre(from), surface.centre(to)];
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
  const pieces = Object.entries(scene.pieces);
  fill(layers.pieces, ...pieces.map(([at, letter]) => placed(drawPiece(scene.game, letter), at)));
  markMovable();
}

function markMovable() {
  for (const square of Object.keys(scene.pieces)) {
    const isMovable = Boolean(scene.editor) || movesFrom(square).length > 0;
    pieceOn(square)?.classList.toggle("movable", isMovable);
  }
}

/**
 * Slides pieces from where they stood, if the change is as small as one move.
 * @param {Pieces} before
 */
function slide(before) {
  const left = Object.keys(before).filter((square) => before[square] !== scene.pieces[square]);
  if (left.length > 2 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const [square, letter] of Object.entries(scene.pieces)) {
    const origin = before[square] !== letter && left.find((from) => before[from] === letter);
    if (!origin) continue;
    const path = [origin, square].map((end) => translation(surface.centre(end)));
    pieceOn(square)?.animate({ transform: path }, { duration: 140, easing: "ease-out" });
  }
}

/** @param {string | undefined} square */
function select(square) {
  selected = square;
  promotions = new Map();
  const [from, to] = squaresOf(scene.lastMove ?? "");
  const last = from === to ? [] : [mark("last", from), mark("last", to)];
  fill(
    layers.marks,
    ...last,
    scene.check && mark("check", scene.check),
    square && mark("selected", square),
  );
  const targets = new Set(movesFrom(square).map((move) => squaresOf(move)[1]));
  /** @param {string} target */
  const hint = (target) =>
    svg(
      "circle",
      scene.pieces[target] ? { class: "hint capture", r: 46 } : { class: "hint", r: 14 },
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
  const { play } = scene;
  // Until the next position arrives, these moves are no longer the legal ones.
  scene = { ...scene, legal: [] };
  select(undefined);
  play?.(move);
}

/** @param {string[]} moves */
function offerPromotions(moves) {
  const [from, to] = squaresOf(moves[0]);
  const { x, y } = surface.centre(to);
  const isWhite = scene.pieces[from] === "P";
  const choices = moves.map((move, index) => {
    const square = surface.squareAt({ x, y: y + index * (y === 0 ? 100 : -100) }) ?? to;
    promotions.set(square, move);
    const piece = drawPiece(scene.game, isWhite ? move[4].toUpperCase() : move[4]);
    return placed(svg("g", { class: "promotion" }, svg("circle", { r: 49 }), piece), square);
  });
  fill(layers.overlay, svg("rect", { class: "veil", ...surface.frame }), ...choices);
}

/**
 * @param {Point} point
 * @returns {Gesture | undefined}
 */
function press(point) {
  const square = surface.squareAt(point);
  const { editor } = scene;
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
      const target = surface.squareAt(at);
      wasDropped = true;
      if (editor) return editor.carry(square, target);
      wasDropped = moveTo(target);
      if (piece) placed(piece, wasDropped && target ? target : square);
    },
  };
}
