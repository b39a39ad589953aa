// Draws the page from its address. Every action changes the address, and ends up in `draw`.

/** @import { GameRecord, Library, Pieces } from "./types.js" */
/** @import { Scene } from "./board.js" */
import { ask, channel } from "./api.js";
import { mountBoard, showBoard } from "./board.js";
import { byId, errorNotice, fill } from "./dom.js";
import { showExplorer } from "./explorer.js";
import { countsCopies, filterQuery, showFilters } from "./filters.js";
import { currentMove, playInGame, showGame, stepInGame } from "./game.js";
import { forgetGames, mountGames, pageQuery, showGames } from "./games.js";
import { applyPreferences, showHeader } from "./header.js";
import { goToPly, mountPaste, playInLine, showLine } from "./line.js";
import { mountNavigation } from "./navigation.js";
import { beginSetup, editor, endSetup, setupPieces, showSetup } from "./setup.js";
import * as state from "./state.js";

const askPosition = channel("position");
const askExplore = channel("explore");
const askSearch = channel("search");
const askGame = channel("game");

/** Counts the calls of `draw`, so that an answer to an earlier one can be told and dropped. */
let drawing = 0;
/** @type {GameRecord | undefined} */
let openGame;
/** @type {Pieces} */
let piecesShown = {};

function mode() {
  if (state.get("id") !== undefined) return "game";
  return state.get("pattern") === undefined ? "explore" : "setup";
}

/**
 * Shows an answer, or in its panel why there is none.
 * @template Answer
 * @param {string} panelId
 * @param {Promise<Answer>} asked
 * @param {(answer: Answer) => void} show
 * @param {() => void} [onFailure]
 */
async function present(panelId, asked, show, onFailure) {
  const [panel, askedIn] = [byId(panelId), drawing];
  panel.ariaBusy = "true";
  try {
    const answer = await asked;
    if (askedIn === drawing) show(answer);
  } catch (error) {
    if (askedIn !== drawing) return;
    fill(panel, errorNotice(error));
    onFailure?.();
  }
  if (askedIn === drawing) panel.ariaBusy = "false";
}

/** @param {Omit<Scene, "flipped">} scene */
function drawBoard(scene) {
  piecesShown = scene.pieces;
  showBoard({ ...scene, flipped: state.get("flip") !== undefined });
}

const drawEmptyBoard = () => drawBoard({ game: state.game(), pieces: {} });

function drawExplorer() {
  const notation = state.notation();
  const line = {
    game: state.get("moves") ? state.get("game") : state.game(),
    fen: state.get("fen"),
    moves: state.get("moves"),
    ply: state.getCount("ply"),
    notation,
  };
  present(
    "line",
    askPosition(line),
    (position) => {
      // A link may be written in any notation, and leave out the game. The page needs both settled.
      const moves = position.line.map((written) => written.coordinates);
      if (position.game !== state.game() || moves.join() !== state.line().join()) {
        return state.adjust({ game: position.game, moves: moves.join(" ") || undefined });
      }
      drawBoard({ ...position, lastMove: moves[state.ply() - 1], play: playInLine });
      showLine(position);
    },
    drawEmptyBoard,
  );
  present(
    "explorer",
    askExplore({ ...filterQuery(), copies: countsCopies(), notation }),
    showExplorer,
  );
}

function drawGame() {
  const askedIn = drawing;
  const asked = askGame({ id: state.get("id"), notation: state.notation() }).then(
    async (record) => {
      if (askedIn !== drawing) throw new Error("overtaken by a later change");
      return {
        record,
        position: await askPosition({ fen: currentMove(record)?.fen ?? record.start }),
      };
    },
  );
  present(
    "game",
    asked,
    ({ record, position }) => {
      if (record.game !== state.game()) return state.adjust({ game: record.game });
      openGame = record;
      drawBoard({
        ...position,
        lastMove: currentMove(record)?.coordinates,
        play: (move) => playInGame(record, move),
      });
      showGame(record);
    },
    drawEmptyBoard,
  );
}

function drawSetup() {
  drawBoard({ game: state.game(), pieces: setupPieces(), editor });
  showSetup();
}

/** @param {Library} library */
function draw(library) {
  drawing++;
  Object.assign(document.body.dataset, { mode: mode(), game: state.game() });
  showHeader(library);
  showFilters();
  ({ explore: drawExplorer, game: drawGame, setup: drawSetup })[mode()]();
  present("games", askSearch(pageQuery()), showGames, forgetGames);
}

/** @param {number} plies */
function step(plies) {
  if (mode() === "explore") goToPly(state.ply() + plies);
  else if (mode() === "game" && openGame && openGame.id === state.getCount("id"))
    stepInGame(openGame, plies);
}

applyPreferences();
try {
  const library = await ask("database", {});
  mountBoard();
  mountPaste();
  mountGames();
  mountNavigation({
    step,
    toggleSetup: () => (mode() === "setup" ? endSetup() : beginSetup(piecesShown)),
  });
  byId("filters").toggleAttribute(
    "open",
    matchMedia("(min-width: 1200px) and (min-height: 760px)").matches,
  );
  state.watch(library, () => draw(library));
} catch (error) {
  fill(byId("main"), errorNotice(error));
}
