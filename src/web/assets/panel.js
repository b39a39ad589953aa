// Shows the server's answers in the panels of the search page, or an error in their place. An
// answer is dropped if the address has changed since it was asked for.

import { Failure } from "./api.js";
import { reportSilence, whenSilent } from "./connection.js";
import { button, byId, errorNotice, fill } from "./dom.js";
import { showFilterError } from "./filters.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** How many times the page has been drawn. Each request notes the count at which it was made. */
let drawing = 0;

export const beginDrawing = () => void drawing++;

const retry = () => button(say("page-retry"), () => state.adjust({}));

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
 * @param {object} [handlers]
 * @param {() => void} [handlers.onFailure] The server has refused.
 * @param {() => void} [handlers.onSilence] It has stopped or hangs. The panel keeps what it shows, dimmed.
 */
export async function showAnswer(panelId, asked, show, { onFailure, onSilence } = {}) {
  const [panel, askedIn] = [byId(panelId), drawing];
  const markStale = () => {
    if (askedIn !== drawing) return;
    panel.classList.add("stale");
    panel.ariaBusy = "false";
    onSilence?.();
  };
  panel.ariaBusy = "true";
  const stopWaiting = whenSilent(markStale);
  try {
    const answer = await asked;
    if (askedIn !== drawing) return;
    panel.classList.remove("stale");
    show(answer);
  } catch (error) {
    if (askedIn !== drawing) return;
    if (error instanceof Failure && error.status === 0) return reportSilence();
    panel.classList.remove("stale");
    fill(panel, explanation(error));
    onFailure?.();
  } finally {
    stopWaiting();
  }
  if (askedIn === drawing) panel.ariaBusy = "false";
}

/**
 * Whether a panel shows the answer for the page as it is now.
 * @param {HTMLElement} panel
 */
export const isFresh = (panel) => panel.ariaBusy !== "true" && !panel.classList.contains("stale");
