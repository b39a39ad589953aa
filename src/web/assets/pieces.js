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

// The chess figures are put into the page once, and each piece refers to one of them. The page's
// policy lets no script parse markup, so the browser is asked for them as a document.
const figures = new XMLHttpRequest();
figures.open("GET", "figures.svg");
figures.onload = () => {
  const definitions = svg("defs", {}, figures.responseXML?.documentElement);
  document.body.append(svg("svg", { class: "figures", "aria-hidden": "true" }, definitions));
};
figures.send();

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

/**
 * The same drawing as in printed diagrams. It needs no chess font.
 * @param {string} letter
 */
function figure(letter) {
  return [svg("use", { href: `#figure-${letter.toUpperCase()}` })];
}
