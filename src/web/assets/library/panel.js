// A part of a view that is drawn from an answer, and again whenever that may have changed.

/** @import { Child } from "../dom.js" */
import { button, errorNotice, fill, html } from "../dom.js";
import { pager } from "../pager.js";
import { say } from "../words.js";
import { adjust, get } from "./address.js";

/** @typedef {{ total: number }} Counted */

/**
 * @template Answer
 * @param {(signal: AbortSignal) => Promise<Answer>} question
 * @param {(answer: Answer) => Child[]} draw
 */
export function panel(question, draw) {
  const element = html("div", { className: "panel", ariaBusy: "true" });
  let controller = new AbortController();
  /** An answer that is as before leaves the panel as it is, with whatever is open or typed in it. */
  let drawn = "";

  async function refresh() {
    controller.abort();
    const { signal } = (controller = new AbortController());
    element.ariaBusy = "true";
    try {
      const answer = await question(signal);
      signal.throwIfAborted();
      if (drawn !== (drawn = JSON.stringify([answer]))) fill(element, ...draw(answer));
    } catch (error) {
      if (signal.aborted) return;
      drawn = "";
      fill(element, errorNotice(error, button(say("page-retry"), refresh)));
    }
    element.ariaBusy = "false";
  }
  return { element, refresh };
}

/**
 * A panel that shows a list a page at a time.
 * @template Answer
 * @param {(paging: { offset: number, limit: number }, signal: AbortSignal) => Promise<Answer & Counted>} question
 * @param {(answer: Answer) => Child[]} draw
 */
export function pagedPanel(question, draw, size = 20) {
  const page = () => Math.max(1, Math.trunc(Number(get("page"))) || 1);
  /** @param {Counted} answer */
  const pages = (answer) => Math.max(1, Math.ceil(answer.total / size));

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Answer & Counted>}
   */
  async function askPage(signal) {
    const answer = await question({ offset: (page() - 1) * size, limit: size }, signal);
    if (page() <= pages(answer)) return answer;
    adjust({ page: pages(answer) });
    return askPage(signal);
  }

  const { element, refresh } = panel(askPage, (answer) => [
    ...draw(answer),
    pages(answer) > 1 && html("div", { className: "pages" }, ...pager(page, pages(answer), show)),
  ]);

  /** @param {number} to */
  async function show(to) {
    adjust({ page: to > 1 ? to : undefined });
    await refresh();
    if (element.getBoundingClientRect().top < 0) element.scrollIntoView();
  }
  return { element, refresh, restart: () => show(1) };
}
