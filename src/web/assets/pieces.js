// The pieces, each drawn in a square of 100 units around the origin.

/** @import { Game } from "./types.js" */
import { svg } from "./dom.js";
import { say } from "./words.js";

/** @type {Record<Game, string>} */
export const LETTERS = { xiangqi: "KABNRCP", chess: "KQRBNP" };

/** @type {Record<string, string>} */
const CHARACTERS = {
  ...{ K: "帥", A: "仕", B: "相", N: "馬", R: "車", C: "炮", P: "兵" },
  ...{ k: "將", a: "士", b: "象", n: "馬", r: "車", c: "砲", p: "卒" },
};

const FOOT = "M-26 38v-4q0-7 8-7h36q8 0 8 7v4z";

/**
 * @param {number} x
 * @param {number} y
 * @param {number} radius
 */
const ball = (x, y, radius) =>
  `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0z`;

/**
 * Solid parts from back to front, and the lines engraved on them. Paths need no chess font.
 * @type {Record<string, { parts: string[], lines?: string }>}
 */
const FIGURES = {
  p: {
    parts: [
      "M-7-2c0 14-5 23-14 29q-3 3-3 11h48q0-8-3-11c-9-6-14-15-14-29z",
      ball(0, -18, 12.5),
      "M-12-8h24q4 3.5 0 7h-24q-4-3.5 0-7z",
    ],
  },
  r: {
    parts: ["M-15-12h30l4 39h-38z", "M-23-34h11v8h6.5v-8h11v8h6.5v-8h11v15l-8 8h-30l-8-8z", FOOT],
    lines: "M-12-11h24M-15 27h30",
  },
  n: {
    parts: [
      "M-18 27c0-15 15-19 16-33c-4 5-10 5-14 9c-3 4-5 7-9 6c-6-2-10-6-8-11c4-7 9-11 12-19q2-4 7-7l-1-11l10 8l5-8l4 9c19 3 24 27 20 57z",
      FOOT,
    ],
    lines: "M-14-18l2-2M-27 1l1-1M8-22c9 7 11 22 10 40M-15 27h34",
  },
  b: {
    parts: [
      "M-8 12c0 7-3 12-8 15h32c-5-3-8-8-8-15z",
      "M0-30c10 8 19 17 19 26q0 9-8 13h-22q-8-4-8-13c0-9 9-18 19-26z",
      ball(0, -34, 5),
      "M-14 8h28q4 3.5 0 7h-28q-4-3.5 0-7z",
      FOOT,
    ],
    lines: "M7-17l-8 13M-10 8h20M-13 27h26",
  },
  q: {
    parts: [
      "M-20 27q1-6-1-11l-11-34l16 19l-1-29l11 26l6-31l6 31l11-26l-1 29l16-19l-11 34q-2 5-1 11z",
      ...[
        ball(-32, -20, 4.5),
        ball(-17, -30, 4.5),
        ball(0, -35, 4.5),
        ball(17, -30, 4.5),
        ball(32, -20, 4.5),
      ],
      FOOT,
    ],
    lines: "M-17 17q17-5 34 0M-17 27h34",
  },
  k: {
    parts: [
      "M-3-42h6v6h6v6h-6v12h-6v-12h-6v-6h6z",
      "M-20 27q1-7-2-12c-16-13-13-29 1-29q12 0 21 10q9-10 21-10c14 0 17 16 1 29q-3 5-2 12z",
      "M0 8c-5-9-9-14-9-20c0-13 18-13 18 0c0 6-4 11-9 20z",
      FOOT,
    ],
    lines: "M-17 17q17-5 34 0M-17 27h34M-8-9q3 8 8 17q5-9 8-17",
  },
};

/**
 * @param {Game} game
 * @param {string} letter A FEN letter: capitals are Red or White.
 */
export function drawPiece(game, letter) {
  const side = letter === letter.toUpperCase() ? "red" : "black";
  const shapes = game === "xiangqi" ? disc(letter) : figure(letter);
  return svg("g", { class: `piece ${game} ${side}`, "data-piece": letter }, ...shapes);
}

/**
 * @param {Game} game
 * @param {string} letter
 */
export function pieceName(game, letter) {
  const side = letter === letter.toUpperCase() ? say("page-red", { game }) : say("page-black");
  return `${side} ${say(`page-piece-${game}`, { letter: letter.toLowerCase() })}`;
}

/** @param {string} letter */
function disc(letter) {
  return [
    svg("circle", { class: "shadow", cx: 1.5, cy: 4, r: 45 }),
    svg("circle", { class: "disc", r: 44 }),
    svg("circle", { class: "ring", r: 36.5 }),
    // Placed by its baseline, which Chinese fonts agree on better than on their middle.
    svg("text", { y: 18 }, CHARACTERS[letter]),
  ];
}

/** @param {string} letter */
function figure(letter) {
  const { parts = [], lines = "" } = FIGURES[letter.toLowerCase()] ?? {};
  return [...parts.map((d) => svg("path", { d })), svg("path", { class: "engraving", d: lines })];
}
