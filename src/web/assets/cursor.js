// Works the board from the keyboard: arrows move a cursor, and Enter or Space is a click under it.

/** @import { BoardGeometry } from "./geometry.js" */
import { CELL } from "./geometry.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The near side's middle pawn, on either board. */
const HOME = { x: 4 * CELL, y: 6 * CELL };

/**
 * The cursor appears only when the board is reached with Tab or Enter. Otherwise the arrow keys
 * keep their usual job of stepping through the moves.
 * @param {SVGSVGElement} element
 * @param {object} board
 * @param {() => BoardGeometry} board.geometry
 * @param {(square: string | undefined) => void} board.show
 * @param {(square: string) => unknown} board.press
 * @param {() => boolean} board.deselect Puts the selected piece back, and says if there was one.
 */
export function followKeys(element, { geometry, show, press, deselect }) {
  /** @type {typeof HOME | undefined} */
  let cursor;
  /** @param {typeof HOME} [point] */
  const moveTo = (point) => {
    const square = point && geometry().squareAt(point);
    if (point && !square) return;
    cursor = point;
    show(square);
  };

  element.addEventListener("keyup", ({ key }) => key === "Tab" && moveTo(HOME));
  element.addEventListener("blur", () => moveTo());
  element.addEventListener("pointerdown", () => moveTo());
  element.addEventListener("keydown", (event) => {
    const [direction, square] = [DIRECTIONS[event.key], cursor && geometry().squareAt(cursor)];
    if (event.key === "Enter" || event.key === " ") {
      if (square) press(square);
      moveTo(square ? cursor : HOME);
    } else if (cursor && direction && !event.altKey) {
      moveTo({ x: cursor.x + direction[0] * CELL, y: cursor.y + direction[1] * CELL });
    } else if (cursor && event.key === "Escape") {
      if (!deselect()) moveTo();
    } else {
      return;
    }
    event.preventDefault();
  });
}
