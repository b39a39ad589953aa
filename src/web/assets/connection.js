// Says so when the server has stopped or does not answer, on the search page and the library page.

import { button, fill, html } from "./dom.js";
import { say } from "./words.js";

const banner = html("div", { id: "connection", role: "alert" });
document.body.append(banner);

/** @type {Set<() => unknown>} */
const silenceListeners = new Set();
/** @type {() => void} */
let askAgain = () => {};

/** @param {() => unknown} redraw Asks again for all that the page shows. */
export const onReconnection = (redraw) => void (askAgain = redraw);

export const isSilent = () => banner.hasChildNodes();

/**
 * Calls `listener` once the server is known not to answer. Returns the function that cancels that.
 * @param {() => unknown} listener
 */
export function whenSilent(listener) {
  silenceListeners.add(listener);
  if (isSilent()) listener();
  return () => silenceListeners.delete(listener);
}

export function reportSilence() {
  if (isSilent()) return;
  fill(banner, html("p", {}, say("page-unreachable")), button(say("page-retry"), reportAnswer));
  for (const listener of silenceListeners) listener();
}

/** Takes the banner away, if it shows, and draws the page again. */
export function reportAnswer() {
  if (!isSilent()) return;
  // The button that has the focus is about to go.
  const main = /** @type {HTMLElement} */ (document.querySelector("#study, #view"));
  if (banner.contains(document.activeElement)) Object.assign(main, { tabIndex: -1 }).focus();
  fill(banner);
  askAgain();
}
