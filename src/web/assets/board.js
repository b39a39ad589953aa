// The board. It shows what it is given, and offers only the moves that it is told are legal.

/** @import { Game, Pieces } from "./types.js" */
/** @import { Point } from "./surface.js" */
/** @import { Gesture } from "./pointer.js" */
import { byId, fill, svg } from "./dom.js";
import { drawPiece } from "./pieces.js";
import { followPointer } from "./pointer.js";
import { Surface } from "./surface.js";
import { say } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {Game} game
 * @property {boolean} flipped
 * @property {Pieces} pieces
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
  hints: svg("g"),
  overlay: svg("g"),
};
const element = svg(
  "svg",
  { role: "img", "aria-label": say("page-board") },
  ...Object.values(layers),
);

/** @type {Scene} */
let scene = { game: "xiangqi", flipped: false, pieces: {} };
let surface = new Surface("xiangqi", false);
/** @type {string | undefined} */
let selected;
/** The moves between which a promotion must choose, by the square on which each is offered. */
let promotions = /** @type {Map<string | undefined, string>} */ (new Map());
/** A dropped piece is already where it is going, so it must not slide there. */
let wasDropped = false;

/** @param {string} move */
const squaresOf = (move) => [move.slice(0, 2), move.slice(2, 4)];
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
  byId("board").append(element);
  followPointer(element, press);
}

/** @param {Scene} next */
export function showBoard(next) {
  const before = scene;
  scene = next;
  if (
    !layers.surface.firstChild ||
    next.game !== surface.game ||
    next.flipped !== surface.flipped
  ) {
    surface = new Surface(next.game, next.flipped);
    element.setAttribute("viewBox", Object.values(surface.frame).join(" "));
    fill(layers.surface, surface.draw());
  }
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
  if (from === to) return fill(layers.overlay);
  const [start, end] = [surface.centre(from), surface.centre(to)];
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const degrees = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const d = `M20-8H${length - 42}v-16l40 24l-40 24v-16H20z`;
  fill(
    layers.overlay,
    svg("path", {
      class: "arrow",
      d,
      transform: `translate(${start.x} ${start.y}) rotate(${degrees})`,
    }),
  );
}

function drawPieces() {
  const pieces = Object.entries(scene.pieces).map(([square, letter]) => {
    const piece = placed(drawPiece(scene.game, letter), square);
    piece.classList.toggle("movable", Boolean(scene.editor) || movesFrom(square).length > 0);
    return piece;
  });
  fill(layers.pieces, ...pieces);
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
