// Shows each answer in its panel, unless the page has moved on since it was asked for.

import { Failure } from "./api.js";
import { button, byId, errorNotice, fill, focus, html } from "./dom.js";
import { blameFilter } from "./filters.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** Counts the drawings of the page, so that an answer to an earlier one can be told and dropped. */
let drawing = 0;

export const beginDrawing = () => void drawing++;

function tryAgain() {
  const banner = byId("connection");
  if (banner.contains(document.activeElement)) focus(byId("study"));
  fill(banner);
  state.adjust({});
}

const retry = () => button(say("page-retry"), tryAgain);

/** Takes up again where the page lost the server, if it did. */
export const reconnect = () => byId("connection").hasChildNodes() && tryAgain();

/** One notice stands for all the panels, which keep what they show. */
function showDisconnection() {
  const banner = byId("connection");
  if (!banner.hasChildNodes()) fill(banner, html("p", {}, say("page-unreachable")), retry());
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
