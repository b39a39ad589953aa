// Turns a mouse, pen or finger on the board into presses, drags and drops.

/** @import { Point } from "./geometry.js" */

/** In the board's units. A hand that shakes less than this has clicked, not dragged. */
const DRAG_DISTANCE = 15;

/**
 * @typedef {object} Gesture What follows one press.
 * @property {(point: Point) => void} drag
 * @property {(point: Point) => void} drop
 * @property {() => void} click
 * @property {() => void} cancel
 */

/**
 * @param {SVGSVGElement} element
 * @param {(point: Point) => Gesture | undefined} press
 */
export function followPointer(element, press) {
  /** @type {{ gesture: Gesture, origin: Point, hasMoved: boolean } | undefined} */
  let held;
  /** @param {PointerEvent} event */
  const pointOf = (event) =>
    new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM()?.inverse());

  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    const origin = pointOf(event);
    const gesture = press(origin);
    held = gesture && { gesture, origin, hasMoved: false };
    if (held) element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    if (!held || !event.isPrimary) return;
    const point = pointOf(event);
    held.hasMoved ||= Math.hypot(point.x - held.origin.x, point.y - held.origin.y) > DRAG_DISTANCE;
    if (held.hasMoved) held.gesture.drag(point);
  });
  element.addEventListener("pointerup", (event) => {
    if (!event.isPrimary) return;
    if (held?.hasMoved) held.gesture.drop(pointOf(event));
    else held?.gesture.click();
    held = undefined;
  });
  element.addEventListener("pointercancel", () => {
    held?.gesture.cancel();
    held = undefined;
  });
  // A finger on a piece drags it; anywhere else it scrolls the page.
  element.addEventListener("touchstart", (event) => held && event.preventDefault(), {
    passive: false,
  });
}
