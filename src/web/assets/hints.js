// What to try when no game matches: the changes of the search that would find some.

/** @import { Changes } from "./state.js" */
import { ask } from "./api.js";
import { button, emptyNotice, fill, html } from "./dom.js";
import { describeFilter } from "./filters.js";
import { countsCopies, filterQuery, findsPlace, narrowing } from "./query.js";
import * as state from "./state.js";
import { say } from "./words.js";

let controller = new AbortController();

export const forgetHints = () => controller.abort();

/** @returns {[string, Changes][]} */
function candidates() {
  const [filters, hasPlace] = [narrowing(), findsPlace(filterQuery())];
  const hasBoard = findsPlace(state.boardQuery());
  const game = state.game() === "chess" ? "xiangqi" : "chess";
  const widenings = ["variations", "either-colour", ...(game === "chess" ? ["mirror"] : [])];
  const otherGame = say("page-hint-other-game", { name: say("page-game", { game }) });
  /** @type {([string, Changes] | false)[]} */
  const all = [
    (filters.length > 0 || !state.hasRecords()) && [otherGame, { ...state.NO_LINE, game }],
    state.mode() === "explore" &&
      state.ply() > 0 && [say("page-hint-back"), { ply: state.ply() - 1 }],
    hasBoard && filters.length > 0 && [say("page-hint-any-position"), state.NO_LINE],
  ];
  for (const name of widenings)
    all.push(hasPlace && !state.get(name) && [say(`page-filter-${name}`), { [name]: "true" }]);
  for (const name of filters)
    all.push([say("page-hint-without", { filter: describeFilter(name) }), { [name]: undefined }]);
  return all.filter((candidate) => candidate !== false);
}

/**
 * Searches with each change, and adds a button for those that find games. They are tried one at a
 * time, so that the server stays free for the user's next search.
 * @param {HTMLElement} list
 * @param {AbortSignal} signal
 */
async function offer(list, signal) {
  for (const [label, changes] of candidates()) {
    if (signal.aborted) return;
    const query = { ...state.withChanges(changes, filterQuery), unique: !countsCopies(), limit: 0 };
    // A filter may make no sense in the other game, which then has nothing to offer.
    const { total } = await ask("search", query, signal).catch(() => ({ total: 0 }));
    if (total === 0) continue;
    const hint = button(label, () => state.go({ ...changes, page: undefined }));
    hint.append(html("small", {}, say("page-counted", { count: total })));
    list.append(hint);
  }
  if (!list.firstChild && state.hasRecords()) fill(list, say("page-no-hint"));
  list.ariaBusy = "false";
}

export function noGamesNotice() {
  controller = new AbortController();
  const hints = html("div", { className: "hints", ariaBusy: "true" });
  offer(hints, controller.signal);
  if (state.hasRecords()) return emptyNotice(say("page-no-games"), undefined, hints);
  const add = html("a", { className: "button", href: "library.html" }, say("page-add-games"));
  return emptyNotice(say("page-empty-library"), undefined, hints, add);
}
