// Shows each answer in its panel, unless the page has moved on since it was asked for.

import { Failure } from "./api.js";
import { button, byId, errorNotice, fill, html } from "./dom.js";
import { blameFilter } from "./filters.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** Counts the drawings of the page, so that an answer to an earlier one can be told and dropped. */
let drawing = 0;

export const beginDrawing = () => void drawing++;

function retry() {
  return button(say("page-retry"), () => {
    showConnection(true);
    state.adjust({});
  });
}

/** @param {unknown} error */
export const isUnreachable = (error) => error instanceof Failure && error.status === 0;

/**
 * One notice stands for all the panels, which keep what they show.
 * @param {boolean} isReached
 */
export function showConnection(isReached) {
  const banner = byId("connection");
  if (isReached) fill(banner);
  else if (!banner.firstChild) fill(banner, html("p", {}, say("page-unreachable")), retry());
}

/**
 * Says what went wrong where it can be put right.
 * @param {unknown} error
 */
function explanation(error) {
  const isOwnFault = error instanceof Failure && [400, 404].includes(error.status);
  if (!isOwnFault) return errorNotice(error, retry());
  const reset = button(say("page-reset"), () => state.go(state.NO_LINE));
  return blameFilter(error) ?? errorNotice(error, reset);
}

/**
 * Shows an answer, or in its panel why there is none.
 * @template Answer
 * @param {string} panelId
 * @param {Promise<Answer>} asked
 * @param {(answer: Answer) => unknown} show
 * @param {() => void} [onFailure]
 */
export async function present(panelId, asked, show, onFailure) {
  const [panel, askedIn] = [byId(panelId), drawing];
  panel.ariaBusy = "true";
  try {
    const answer = await asked;
    if (askedIn !== drawing) return;
    panel.classList.remove("stale");
    show(answer);
  } catch (error) {
    if (askedIn !== drawing) return;
    panel.classList.toggle("stale", isUnreachable(error));
    if (isUnreachable(error)) {
      showConnection(false);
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
