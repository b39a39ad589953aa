// The bar at the top: which game, and the reader's notation, language and theme.

/** @import { Game, DatabaseAnswer } from "./types.js" */
import { button, byId, fill, html, iconButton, select } from "./dom.js";
import * as state from "./state.js";
import { grouped, language, languages, say } from "./words.js";

const root = document.documentElement;

export function applyPreferences() {
  root.lang = language;
  root.dataset.theme = localStorage.getItem("theme") ?? "";
}

function languageMenu() {
  const menu = select(languages, {
    name: "language",
    title: say("page-language"),
    ariaLabel: say("page-language"),
    value: language,
  });
  menu.onchange = () => {
    localStorage.setItem("language", menu.value);
    location.reload();
  };
  return menu;
}

/** Switching back to the system's theme forgets the choice, so the page follows the system again. */
function switchTheme() {
  const opposite = matchMedia("(prefers-color-scheme: dark)").matches ? "light" : "dark";
  if (root.dataset.theme === opposite) localStorage.removeItem("theme");
  else localStorage.setItem("theme", opposite);
  applyPreferences();
}

/** The reader's language and theme. */
export const preferenceControls = () => [
  languageMenu(),
  iconButton("theme", say("page-theme"), switchTheme),
];

/** On a narrow screen the settings are a menu, which this button opens. */
export function mountHeader() {
  const settings = byId("settings");
  /** @type {(name: string, selector: string) => HTMLElement} */
  const skipTo = (name, selector) =>
    button(
      say(`page-skip-to-${name}`),
      () => /** @type {HTMLElement | null} */ (document.querySelector(selector))?.focus(),
      { className: "skip" },
    );
  byId("top").prepend(skipTo("filters", "[name=player]"), skipTo("games", "#games a"));
  settings.before(
    html("a", { className: "button", href: "library.html?view=lists" }, say("coach-lists")),
    html("a", { className: "button", href: "library.html" }, say("library-name")),
    iconButton("menu", say("page-settings"), () => {}, { popoverTargetElement: settings }),
  );
}

/** @param {DatabaseAnswer} library */
export function showHeader(library) {
  const { xiangqi, chess } = library.games;
  const drawnFor = [state.game(), state.notation(), xiangqi.games, chess.games].join();
  if (byId("settings").dataset.drawnFor === drawnFor) return;
  byId("settings").dataset.drawnFor = drawnFor;

  /** @param {Game} game */
  const tab = (game) => {
    const onclick = () =>
      state.go({ ...state.NO_LINE, ...(game !== state.game() && state.noThemes()), game });
    const count = html("small", {}, grouped(library.games[game].games));
    return html(
      "button",
      { type: "button", ariaPressed: String(game === state.game()), onclick },
      say("page-game", { game }),
      count,
    );
  };
  const labels = Object.fromEntries(
    state.notations().map((name) => [name, say("page-notation-name", { name })]),
  );
  const notation = select(labels, {
    name: "notation",
    title: say("page-notation"),
    ariaLabel: say("page-notation"),
    value: state.notation(),
  });
  notation.onchange = () => state.chooseNotation(notation.value);

  fill(byId("tabs"), tab("xiangqi"), tab("chess"));
  fill(byId("settings"), notation, ...preferenceControls());
}
