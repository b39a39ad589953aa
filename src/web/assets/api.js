// Requests to the server.

/** @import { Answers, FailureAnswer, Query } from "./types.js" */
import { pageKey } from "./key.js";
import { language, say } from "./words.js";

/** Why there is no answer. */
export class Failure extends Error {
  /**
   * @param {number} status 0 if the server could not be reached.
   * @param {Partial<FailureAnswer> & { error: string }} told
   */
  constructor(status, { error, field, reason, excerpt }) {
    super(reason ?? error);
    this.status = status;
    /** The parameter at fault. */
    this.field = field ?? undefined;
    this.excerpt = excerpt ?? undefined;
  }
}

/** @param {Query} query */
export function parametersOf(query) {
  const parameters = new URLSearchParams();
  for (const [key, given] of Object.entries(query)) {
    for (const value of [given].flat())
      if (value !== undefined && value !== false) parameters.append(key, String(value));
  }
  return parameters;
}

/**
 * The address of a report, for a link or a new tab.
 * @param {Query} query
 */
export const reportAddress = (query) => `api/report?${parametersOf({ ...query, key: pageKey() })}`;

/**
 * Fetches an address of the API, or throws a `Failure`. With a body, it is a POST.
 * @param {string} name
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @param {BodyInit} [body]
 */
export async function request(name, query, signal, body) {
  const response = await fetch(`api/${name}?${parametersOf(query)}`, {
    method: body === undefined ? "GET" : "POST",
    headers: { "Accept-Language": language, "Qiku-Key": pageKey() },
    body,
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Failure(0, { error: say("page-unreachable") });
  });
  if (response.ok) return response;
  const told = await response.json().catch(() => ({ error: response.statusText }));
  throw new Failure(response.status, told);
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Query} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function ask(name, query, signal) {
  return (await request(name, query, signal)).json();
}

/**
 * @template {keyof Answers} Name
 * @param {Name} name
 * @param {Query} query
 * @param {BodyInit} [body]
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Name]>}
 */
export async function post(name, query, body = "", signal) {
  return (await request(name, query, signal, body)).json();
}

/** Counts the calls of `forgetAnswers`. */
let generation = 0;

/** Makes every requester ask again, since the database has changed. */
export const forgetAnswers = () => void generation++;

/**
 * Gives a function that asks one address, and remembers only its latest request. The same query
 * again gets the same answer with no new request. A different query aborts the one before.
 * @template {keyof Answers} Name
 * @param {Name} name
 */
export function requester(name) {
  /** @type {{ key: string, answer: Promise<Answers[Name]>, controller: AbortController } | undefined} */
  let latest;
  const abort = () => {
    latest?.controller.abort();
    latest = undefined;
  };
  /** @param {Query} query */
  const askAgain = (query) => {
    const key = JSON.stringify([generation, query]);
    if (latest?.key === key) return latest.answer;
    abort();
    const controller = new AbortController();
    const answer = ask(name, query, controller.signal);
    const asked = (latest = { key, controller, answer });
    answer.catch(() => (asked.key = ""));
    return latest.answer;
  };
  return Object.assign(askAgain, { abort });
}
