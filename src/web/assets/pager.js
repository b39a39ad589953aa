// The buttons that turn the pages of a list.

import { html, iconButton } from "./dom.js";
import { grouped, say } from "./words.js";

/**
 * @param {() => number} page Is asked at each click, since a second may come before the next list.
 * @param {number} pages
 * @param {(page: number) => unknown} turnTo
 */
export function pager(page, pages, turnTo) {
  /**
   * A button that is truly disabled would drop the focus.
   * @param {"first" | "back" | "forward" | "last"} icon
   * @param {() => number} target
   */
  const turn = (icon, target) => {
    const wanted = () => Math.max(1, Math.min(target(), pages));
    const onclick = () => wanted() === page() || turnTo(wanted());
    const ariaDisabled = String(wanted() === page());
    return iconButton(icon, say(`page-turn-${icon}`), onclick, { ariaDisabled });
  };
  return [
    turn("first", () => 1),
    turn("back", () => page() - 1),
    html("span", {}, `${grouped(page())} / ${grouped(pages)}`),
    turn("forward", () => page() + 1),
    turn("last", () => pages),
  ];
}
