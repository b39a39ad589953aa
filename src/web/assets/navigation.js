// The buttons under the board, and the keys that do the same.

import { button, byId, fill, iconButton } from "./dom.js";
import { closeGame } from "./game.js";
import * as state from "./state.js";
import { say } from "./words.js";

/**
 * @param {object} actions
 * @param {(plies: number) => void} actions.step Goes back or forward, as far as there are moves.
 * @param {() => void} actions.toggleSetup
 */
export function mountNavigation({ step, toggleSetup }) {
  const first = () => step(-Infinity);
  const back = () => step(-1);
  const forward = () => step(1);
  const last = () => step(Infinity);
  const flip = () => state.adjust({ flip: state.get("flip") ? undefined : "true" });
  fill(
    byId("controls"),
    iconButton("flip", say("page-flip"), flip),
    iconButton("first", say("page-first"), first),
    iconButton("back", say("page-back"), back),
    iconButton("forward", say("page-forward"), forward),
    iconButton("last", say("page-last"), last),
    button(say("page-set-up"), toggleSetup, { className: "quiet" }),
    button(say("page-reset"), () => state.go(state.NO_LINE), { className: "quiet" }),
  );

  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    Home: first,
    ArrowLeft: back,
    ArrowRight: forward,
    End: last,
    f: flip,
    F: flip,
    Escape: closeGame,
  };
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("input:not([type=checkbox]), select, dialog");
    const action = keys[event.key];
    if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}
