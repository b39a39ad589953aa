// The buttons under the board, and the keys that do the same.

import { button, byId, fill, iconButton } from "./dom.js";
import { chooseFork, closeGame, returnToMainLine } from "./game.js";
import { endPractice } from "./practice.js";
import { beginSetup, endSetup } from "./setup.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** Browsers refuse more than about ten changes of address in a second, and a held key is faster. */
const REPEAT_MS = 110;

/** @param {(plies: number) => void} step Goes back or forward, as far as there are moves. */
export function mountNavigation(step) {
  const first = () => step(-Infinity);
  const back = () => step(-1);
  const forward = () => step(1);
  const last = () => step(Infinity);
  const flip = () => state.adjust({ flip: state.get("flip") ? undefined : "true" });
  const toggleSetup = () => (state.mode() === "setup" ? endSetup() : beginSetup());
  const leave = () =>
    ({ game: closeGame, setup: endSetup, explore: state.returnToGame, practice: endPractice })[
      state.mode()
    ]();
  fill(
    byId("controls"),
    iconButton("flip", say("page-flip"), flip),
    iconButton("first", say("page-first"), first),
    iconButton("back", say("page-back"), back),
    iconButton("forward", say("page-forward"), forward),
    iconButton("last", say("page-last"), last),
    button(say("page-set-up"), toggleSetup, { className: "quiet" }),
    button(say("page-reset"), () => state.go(state.NO_LINE), { className: "quiet reset" }),
  );

  /**
   * An action that gives false leaves its key to the browser.
   * @type {Record<string, (() => unknown) | undefined>}
   */
  const keys = {
    home: first,
    arrowleft: back,
    arrowright: forward,
    end: last,
    arrowup: () => chooseFork(-1),
    arrowdown: () => chooseFork(1),
    m: returnToMainLine,
    f: flip,
    "/": () => /** @type {HTMLElement | null} */ (document.querySelector("[name=player]"))?.focus(),
    escape: leave,
  };
  let lastTime = 0;
  addEventListener("keydown", (event) => {
    const action = keys[event.key?.toLowerCase()];
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("input:not([type=checkbox]), textarea, select");
    const isTaken = event.defaultPrevented || document.querySelector("dialog[open], :popover-open");
    if (!action || isTyping || isTaken || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.repeat && event.timeStamp - lastTime < REPEAT_MS) return event.preventDefault();
    if (action() === false) return;
    event.preventDefault();
    lastTime = event.timeStamp;
  });
}
