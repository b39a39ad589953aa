// The notices at the bottom of both pages: a progress bar, and a message about the last change.

import { Failure, post } from "../api.js";
import { button, fill, html, iconButton } from "../dom.js";
import { say } from "../words.js";
import { poll, status, watchStatus } from "./status.js";

/** @typedef {{ label: string, part?: number, stop: () => unknown }} Job `part` is from 0 to 1. */

const label = html("span", { id: "job-label" });
const bar = html("progress");
const stopButton = button(say("library-stop"), () => job()?.stop());
const strip = html("div", { id: "job", hidden: true }, label, stopButton, bar);
const toast = html("div", { id: "toast", role: "status" });
/** @type {Job | undefined} */
let transfer;
/** The database's revision once the change that the message is about had been made. */
let toldAt = /** @type {number | undefined} */ (undefined);

/** A message about one change may be untrue after the next, which another tab may have made. */
function dropOutdatedMessage() {
  if (toldAt !== undefined && toldAt !== status.revision && !status.progress) clearMessage();
}

export function clearMessage() {
  toldAt = undefined;
  fill(toast);
}

/** Notes that the message on show is true of the database as it is now. */
export const dateMessage = () =>
  void (toldAt = toast.hasChildNodes() ? status.revision : undefined);

/** @returns {Job | undefined} */
function job() {
  const { progress } = status;
  if (transfer || !progress) return transfer;
  const stop = () => attempt(() => post("stop", {}));
  if ("is_waiting" in progress) return { label: say("library-waiting"), stop };
  if (progress.total === 0) return { label: say("library-looking"), stop };
  const part = progress.bytes / progress.total;
  return { label: say("library-reading", { count: progress.games }), part, stop };
}

function drawJob() {
  const shown = job();
  strip.hidden = !shown;
  label.textContent = shown?.label ?? "";
  if (shown?.part === undefined) bar.removeAttribute("value");
  else bar.value = shown.part;
}

/** @param {Job} [next] An upload's progress. It is shown in place of the indexer's. */
export function showTransfer(next) {
  transfer = next;
  drawJob();
}

/**
 * Shows a message, which replaces the one before.
 * @param {string} text
 * @param {{ action?: HTMLElement, isFailure?: boolean }} [options]
 */
export function tell(text, { action, isFailure } = {}) {
  const close = iconButton("close", say("library-close"), clearMessage);
  toldAt = undefined;
  toast.classList.toggle("failure", Boolean(isFailure));
  fill(toast, html("span", {}, text), action, close);
}

/**
 * Runs something that the user has asked for, and says why if it fails.
 * @param {() => Promise<unknown>} request
 */
export async function attempt(request) {
  if (toast.classList.contains("failure")) clearMessage();
  try {
    await request();
  } catch (error) {
    // The banner tells of a server that does not answer, and goes when it answers again.
    if (error instanceof Failure && error.status === 0) clearMessage();
    else tell(/** @type {Error} */ (error).message, { isFailure: true });
  }
  await poll();
  dateMessage();
}

export function mountActivity() {
  bar.setAttribute("aria-labelledby", label.id);
  const ariaLabel = say("library-activity");
  document.body.append(html("aside", { id: "activity", ariaLabel }, strip, toast));
  watchStatus(drawJob);
  watchStatus(dropOutdatedMessage);
}
