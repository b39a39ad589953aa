// The document's title, which tells one bookmark from another.

import { describeFilters } from "./filters.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** @param {...(string | null | undefined | false)} shown What is on the board. */
export function showTitle(...shown) {
  const game = state.game();
  const parts = [
    ...(state.mode() === "game" ? [] : describeFilters()),
    ...shown,
    state.mode() === "setup" && `${say("page-set-up")} ${state.get("pattern")}`,
  ].filter(Boolean);
  if (parts.length === 0) parts.push(say("page-game", { game }), state.database().name);
  document.title = [...parts, "qiku 棋库"].join(" · ");
}
