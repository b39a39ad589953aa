// Shows the server's answers in the panels of the search page, or an error in their place. An
// answer is dropped if the address has changed since it was asked for.

import { Failure } from "./api.js";
import { button, byId, errorNotice, fill, focus, html } from "./dom.js";
import { showFilterError } from "./filters.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** How many times the page has been drawn. Each request notes the count at which it was made. */
let drawing = 0;

export const beginDrawing = () => void drawing++;

function tryAgain() {
  const banner = byId("connection");
  if (banner.contains(document.activeElement)) focus(byId("study"));
  fill(banner);
  state.adjust({});
}

const retry = () => button(say("page-retry"), tryAgain);

/** If the page had lost the server, asks again for everything that it shows. */
export const reconnect = () => byId("connection").hasChildNodes() && tryAgain();

/** One notice stands for all the panels, which keep what they show. */
function showDisconnection() {
  const banner = byId("connection");
  if (!banner.hasChildNodes()) fill(banner, html("p", {}, say("page-unreachable")), retry());
}

/**
 * The notice for a failed request. An error in a filter is also shown at that filter's field.
 * @param {unknown} error
 */
function explanation(error) {
  const isOwnFault = error instanceof Failure && [400, 404].includes(error.status);
  if (!isOwnFault) return errorNotice(error, retry());
  const reset = button(say("page-reset"), () => state.go(state.NO_LINE));
  return showFilterError(error) ?? errorNotice(error, reset);
}

/**
 * Shows an answer, or in its panel why there is none.
 * @template Answer
 * @param {string} panelId
 * @param {Promise<Answer>} asked
 * @param {(answer: Answer) => unknown} show
 * @param {() => void} [onFailure]
 */
export async function showAnswer(panelId, asked, show, onFailure) {
  const [panel, askedIn] = [byId(panelId), drawing];
  panel.ariaBusy = "true";
  try {
    const answer = await asked;
    if (askedIn !== drawing) return;
    panel.classList.remove("stale");
    show(answer);
  } catch (error) {
    if (askedIn !== drawing) return;
    const isUnreachable = error instanceof Failure && error.status === 0;
    panel.classList.toggle("stale", isUnreachable);
    if (isUnreachable) {
      showDisconnection();
    } else {
      fill(panel, explanation(error));
      onFailure?.();
    }
  }
  if (askedIn === drawing) panel.ariaBusy = "false";
}

/**
 * Whether a panel shows the answer for the page as it is now.
 * @param {HTMLElement} panel
 */
export const isFresh = (panel) => panel.ariaBusy !== "true" && !panel.classList.contains("stale");
