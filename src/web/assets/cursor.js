// Works the board from the keyboard: arrows move a cursor, and Enter or Space is a click under it.

/** @import { Surface } from "./surface.js" */
import { CELL } from "./surface.js";

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** The near side's middle pawn, on either board. */
const HOME = { x: 4 * CELL, y: 6 * CELL };

/**
 * The cursor shows only for one who came by keyboard. Without it, the arrows step through moves.
 * @param {SVGSVGElement} element
 * @param {object} board
 * @param {() => Surface} board.surface
 * @param {(square: string | undefined) => void} board.show
 * @param {(square: string) => unknown} board.press
 * @param {() => boolean} board.letGo Puts the selected piece back, and says if there was one.
 */
export function followKeys(element, { surface, show, press, letGo }) {
  /** @type {typeof HOME | undefined} */
  let cursor;
  /** @param {typeof HOME} [point] */
  const moveTo = (point) => {
    const square = point && surface().squareAt(point);
    if (point && !square) return;
    cursor = point;
    show(square);
  };

  element.addEventListener("keyup", ({ key }) => key === "Tab" && moveTo(HOME));
  element.addEventListener("blur", () => moveTo());
  element.addEventListener("pointerdown", () => moveTo());
  element.addEventListener("keydown", (event) => {
    const [direction, square] = [DIRECTIONS[event.key], cursor && surface().squareAt(cursor)];
    if (event.key === "Enter" || event.key === " ") {
      if (square) press(square);
      moveTo(square ? cursor : HOME);
    } else if (cursor && direction && !event.altKey) {
      moveTo({ x: cursor.x + direction[0] * CELL, y: cursor.y + direction[1] * CELL });
    } else if (cursor && event.key === "Escape") {
      if (!letGo()) moveTo();
    } else {
      return;
    }
    event.preventDefault();
  });
}
