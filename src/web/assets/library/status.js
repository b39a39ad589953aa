// Polls the server for the indexer's progress, and for whether the database has changed.

/** @import { StatusAnswer } from "../types.js" */
import { ask } from "../api.js";
import { reportAnswer, reportSilence } from "../connection.js";

const BUSY_PAUSE_MS = 250;
const IDLE_PAUSE_MS = 2000;
/** The status never waits for a search, so a server that takes this long over it has hung. */
const TIME_LIMIT_MS = 5000;

/** @type {StatusAnswer} */
export let status;
/** @type {(() => unknown)[]} */
const listeners = [];
/** @type {(() => unknown) | undefined} */
let onChange;
/** The revision that the page shows, and when it was last brought up to date. */
let shown = { revision: 0, time: 0 };
let timer = 0;
/** Each request waits for the one before, so that an older status never replaces a newer. */
let asking = Promise.resolve();

async function update() {
  status = await ask("status", {}, AbortSignal.timeout(TIME_LIMIT_MS));
  reportAnswer();
  for (const listener of listeners) listener();
  // Games are stored several times a second, and redrawing as often would only slow that down.
  const isDue = !status.progress || performance.now() - shown.time > IDLE_PAUSE_MS;
  if (status.revision === shown.revision || !isDue) return;
  shown = { revision: status.revision, time: performance.now() };
  onChange?.();
}

/** Asks now, and from then on at intervals while the page is in view. */
export async function poll() {
  await (asking = asking.then(update).catch(reportSilence));
  clearTimeout(timer);
  if (!document.hidden) timer = setTimeout(poll, status.progress ? BUSY_PAUSE_MS : IDLE_PAUSE_MS);
}

/** @param {() => unknown} refresh Is called after each change of the database, by anybody. */
export async function watchDatabase(refresh) {
  await update();
  onChange = refresh;
  document.addEventListener("visibilitychange", poll);
  timer = setTimeout(poll, BUSY_PAUSE_MS);
}

/** @param {() => unknown} listener Is called now, and with every answer. */
export function watchStatus(listener) {
  listeners.push(listener);
  listener();
}
