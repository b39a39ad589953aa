// Requests to the server.

/** @import { Answers, Query } from "./types.js" */
import { say } from "./words.js";

/**
 * Fetches an address of the API. A failure becomes an error with the server's message.
 * @param {string} name
 * @param {Query} query
 * @param {AbortSignal} [signal]
 */
export async function request(name, query, signal) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== false);
  const parameters = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  const response = await fetch(`api/${name}?${parameters}`, { signal }).catch((error) => {
    throw signal?.aborted ? error : new Error(say("page-unreachable"));
  });
  if (response.ok) return response;
  const failure = await response.json().catch(() => ({ error: response.statusText }));
  throw new Error(failure.error);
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
 * Asks one address again and again, as a panel does. An unchanged question gets the same answer
 * with no request, and a new question gives up the one before.
 * @template {keyof Answers} Name
 * @param {Name} name
 * @returns {(query: Query) => Promise<Answers[Name]>}
 */
export function channel(name) {
  /** @type {{ key: string, answer: Promise<Answers[Name]>, controller: AbortController } | undefined} */
  let latest;
  return (query) => {
    const key = JSON.stringify(query);
    if (latest?.key === key) return latest.answer;
    latest?.controller.abort();
    const controller = new AbortController();
    const asked = { key, controller, answer: ask(name, query, controller.signal) };
    asked.answer.catch(() => (asked.key = ""));
    latest = asked;
    return asked.answer;
  };
}
