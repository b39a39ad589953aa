// The library's document: it draws the view that its address names, and keeps it up to date.

import { onReconnection } from "../connection.js";
import { button, byId, errorNotice, fill, html } from "../dom.js";
import { applyPreferences, preferenceControls } from "../header.js";
import { say } from "../words.js";
import { mountActivity } from "./activity.js";
import { addressOf, get } from "./address.js";
import { changedFilesView } from "./changed-files.js";
import { copiesView } from "./copies.js";
import { historyView } from "./history.js";
import { homeView } from "./home.js";
import { listsView } from "./lists.js";
import { link, note } from "./parts.js";
import { playersView } from "./players.js";
import { problemsView } from "./problems.js";
import { recordView } from "./record.js";
import { removalView } from "./removal.js";
import { status, watchDatabase } from "./status.js";
import { acceptDrops } from "./transfer.js";

const LISTED = {
  home: homeView,
  lists: listsView,
  problems: problemsView,
  players: playersView,
  copies: copiesView,
  files: changedFilesView,
  remove: removalView,
  history: historyView,
};
const VIEWS = { ...LISTED, record: recordView };

const asked = get("view") ?? "";
const name = /** @type {keyof VIEWS} */ (Object.hasOwn(VIEWS, asked) ? asked : "home");

/** @param {string} view */
const viewName = (view) => say(view === "lists" ? "coach-lists" : `library-view-${view}`);

function drawFrame() {
  /** @param {string} view */
  const entry = (view) =>
    html(
      "a",
      { href: addressOf(view), ariaCurrent: view === name ? "page" : null },
      viewName(view),
    );
  applyPreferences();
  document.title = `${viewName(name)} · qiku 棋库`;
  fill(byId("settings"), link("./", say("library-to-search"), "button"), ...preferenceControls());
  byId("views").ariaLabel = say("library-name");
  fill(byId("views"), ...Object.keys(LISTED).map(entry));
}

drawFrame();
try {
  await watchDatabase(() => view.refresh());
  const view = VIEWS[name]();
  const title = html("h1", {}, viewName(name));
  fill(byId("view"), title, status.read_only && note(say("library-read-only")), ...view.parts);
  onReconnection(view.refresh);
  mountActivity();
  acceptDrops(() => name === "home" || location.assign(addressOf("home")));
  view.refresh();
} catch (error) {
  fill(
    byId("view"),
    errorNotice(
      error,
      button(say("page-retry"), () => location.reload()),
    ),
  );
}
