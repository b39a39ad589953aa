// The two empty boards, and where their squares lie.

/** @import { Game } from "./types.js" */
import { svg } from "./dom.js";

export const CELL = 100;
const FILES = "abcdefghi";
const SHAPES = {
  xiangqi: { files: 9, ranks: 10, firstRank: 0, margin: { x: 12, y: 34 } },
  chess: { files: 8, ranks: 8, firstRank: 1, margin: { x: 0, y: 0 } },
};

/** @typedef {{ x: number, y: number }} Point */

/** A board seen from one side. The centre of its top left square is the origin. */
export class BoardGeometry {
  /**
   * @param {Game} game
   * @param {boolean} flipped
   */
  constructor(game, flipped) {
    this.game = game;
    this.flipped = flipped;
    this.shape = SHAPES[game];
    const { files, ranks, margin } = this.shape;
    this.frame = {
      x: -CELL / 2 - margin.x,
      y: -CELL / 2 - margin.y,
      width: files * CELL + 2 * margin.x,
      height: ranks * CELL + 2 * margin.y,
    };
  }

  /**
   * @param {string} square
   * @returns {Point}
   */
  centre(square) {
    const { files, ranks, firstRank } = this.shape;
    const [file, rank] = [FILES.indexOf(square[0]), Number(square[1]) - firstRank];
    const [column, row] = this.flipped ? [files - 1 - file, rank] : [file, ranks - 1 - rank];
    return { x: column * CELL, y: row * CELL };
  }

  /** @param {Point} point */
  squareAt({ x, y }) {
    const { files, ranks, firstRank } = this.shape;
    const [column, row] = [Math.round(x / CELL), Math.round(y / CELL)];
    if (column < 0 || column >= files || row < 0 || row >= ranks) return undefined;
    const [file, rank] = this.flipped ? [files - 1 - column, row] : [column, ranks - 1 - row];
    return `${FILES[file]}${rank + firstRank}`;
  }

  draw() {
    const ground = svg("rect", { class: "ground", ...this.frame });
    const markings = this.game === "xiangqi" ? this.#xiangqi() : this.#chess();
    return svg("g", { class: `surface ${this.game}` }, ground, ...markings);
  }

  #chess() {
    const shapes = [];
    for (let row = 0; row < 8; row++) {
      for (let column = 0; column < 8; column++) {
        const [x, y] = [column * CELL, row * CELL];
        const [file, rank] = this.squareAt({ x, y }) ?? "";
        const isDark = (row + column) % 2 === 1;
        const label = { class: isDark ? "label on-dark" : "label" };
        if (isDark)
          shapes.push(
            svg("rect", { class: "dark", x: x - 50, y: y - 50, width: CELL, height: CELL }),
          );
        if (row === 7) shapes.push(svg("text", { ...label, x: x + 41, y: y + 45 }, file));
        if (column === 0) shapes.push(svg("text", { ...label, x: x - 41, y: y - 32 }, rank));
      }
    }
    return shapes;
  }

  #xiangqi() {
    let grid = "M300 0l200 200m0-200l-200 200M300 700l200 200m0-200l-200 200M0 400v100M800 400v100";
    for (let row = 0; row < 10; row++) grid += `M0 ${row * CELL}h800`;
    for (let column = 0; column < 9; column++) grid += `M${column * CELL} 0v400m0 100v400`;
    const posts = [
      ...[1, 7].flatMap((column) => [2, 7].map((row) => post(column, row))),
      ...[0, 2, 4, 6, 8].flatMap((column) => [3, 6].map((row) => post(column, row))),
    ];
    // Each player counts the files from their own right.
    const [far, near] = this.flipped
      ? ["一二三四五六七八九", "987654321"]
      : ["123456789", "九八七六五四三二一"];
    /** @type {(numerals: string, y: number) => SVGElement[]} */
    const labels = (numerals, y) =>
      [...numerals].map((text, column) =>
        svg("text", { class: "label", x: column * CELL, y }, text),
      );
    return [
      svg("path", { class: "grid", d: grid + posts.join("") }),
      svg("rect", { class: "border", x: -9, y: -9, width: 818, height: 918 }),
      svg("text", { class: "river", x: 220, y: 468 }, "楚河"),
      svg("text", { class: "river", x: 620, y: 468 }, "漢界"),
      ...labels(far, -56),
      ...labels(near, 974),
    ];
  }
}

/**
 * The corners that mark where a cannon or a soldier starts.
 * @param {number} column
 * @param {number} row
 */
function post(column, row) {
  const sides = [-1, 1].filter((side) => column + side >= 0 && column + side <= 8);
  /** @type {(across: number, down: number) => string} */
  const corner = (across, down) =>
    `M${column * CELL + 22 * across} ${row * CELL + 8 * down}h${-14 * across}v${14 * down}`;
  return sides.map((across) => corner(across, -1) + corner(across, 1)).join("");
}
