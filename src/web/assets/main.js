// Draws the page from its address. Every action changes the address, and ends up in `draw`.

import { ask, requester, forgetAnswers } from "./api.js";
import { mountBoard, showBoard } from "./board.js";
import { onReconnection } from "./connection.js";
import { button, byId, errorNotice, fill, focus } from "./dom.js";
import { showExplorer } from "./explorer.js";
import { showFilters } from "./filters.js";
import { drawGame, leaveGame, stepInGame } from "./game.js";
import { forgetGames, mountGames, pageQuery, showGames } from "./games.js";
import { applyPreferences, mountHeader, showHeader } from "./header.js";
import { forgetHints } from "./hints.js";
import { connectToLibrary } from "./library/search-page.js";
import { forgetLine, goToPly, nameByGames, playInLine, showLine } from "./line.js";
import { mountNavigation } from "./navigation.js";
import { drawNovelty } from "./novelty.js";
import { beginDrawing, showAnswer } from "./panel.js";
import { dropOutdatedPasteNotice, mountPaste } from "./paste.js";
import { drawPractice } from "./practice.js";
import { countsCopies, filterQuery } from "./query.js";
import { drawSetup } from "./setup.js";
import * as state from "./state.js";
import { showTitle } from "./title.js";
import { say } from "./words.js";

const askPosition = requester("position");
const askExplore = requester("explore");
const askSearch = requester("search");

function drawExplorer() {
  const notation = state.notation();
  const line = {
    game: state.get("moves") ? state.get("game") : state.game(),
    fen: state.get("fen"),
    moves: state.get("moves"),
    ply: state.getCount("ply"),
    notation,
  };
  showAnswer(
    "line",
    askPosition(line),
    (position) => {
      // A link may be written in any notation, and leave out the game. The page needs both settled.
      const moves = position.line.map((written) => written.coordinates);
      if (position.game !== state.game() || moves.join() !== state.line().join()) {
        return state.adjust({ game: position.game, moves: moves.join(" ") || undefined });
      }
      showBoard({ ...position, lastMove: moves[state.ply() - 1], play: playInLine });
      showLine(position);
    },
    { onFailure: forgetLine, onSilence: () => byId("board").classList.add("stale") },
  );
  showAnswer(
    "explorer",
    // The table is of this very position, while the list may have similar ones.
    askExplore({ ...filterQuery(), near: undefined, copies: countsCopies(), notation }),
    (exploration) => {
      showExplorer(exploration);
      nameByGames(exploration);
    },
  );
}

function draw() {
  const mode = state.mode();
  beginDrawing();
  if (mode !== "explore") for (const asked of [askPosition, askExplore]) asked.abort();
  if (mode !== "game") leaveGame();
  forgetHints();

  const focused = document.activeElement;
  Object.assign(document.body.dataset, { mode, game: state.game() });
  showHeader(state.database());
  showFilters();
  if (mode !== "game") showTitle();
  ({ explore: drawExplorer, game: drawGame, setup: drawSetup, practice: drawPractice })[mode]();
  drawNovelty();
  showAnswer("games", askSearch(pageQuery()), showGames, { onFailure: forgetGames });
  dropOutdatedPasteNotice();
  // A change of mode hides the panel that may have had the focus.
  if (focused?.isConnected && !focused.checkVisibility()) focus(byId("study"));
}

/** Draws the page from new answers, since the database has changed. */
async function refresh() {
  forgetAnswers();
  const described = await ask("database", {}).catch(() => state.database());
  // A page that names no game must not change boards because the other game has grown.
  if (state.hasRecords()) history.replaceState(null, "", state.addressWith({}));
  state.describe(described);
  draw();
}

/** @param {number} plies */
function step(plies) {
  if (state.mode() === "explore") goToPly(state.ply() + plies);
  else if (state.mode() === "game") stepInGame(plies);
}

applyPreferences();
try {
  state.describe(await ask("database", {}));
  mountHeader();
  mountBoard();
  mountPaste();
  mountGames();
  mountNavigation(step);
  const isEmpty = Object.values(state.database().games).every(({ records }) => records === 0);
  await connectToLibrary(isEmpty, refresh);
  onReconnection(() => {
    forgetAnswers();
    draw();
  });
  state.watch(draw);
} catch (error) {
  const retry = button(say("page-retry"), () => location.reload());
  fill(byId("main"), errorNotice(error, retry));
}
