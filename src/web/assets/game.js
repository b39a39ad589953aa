// Shows the open game, and steps through it. The whole game is loaded at once, so it can be read to
// the end even if the server stops.

/** @import { DrawingJson, GameAnswer } from "./types.js" */
/** @import { Node } from "./tree.js" */
import { parametersOf, requester } from "./api.js";
import { addGameToList } from "./add-to-list.js";
import { allowMoves, showBoard, showEmptyBoard, squaresOf } from "./board.js";
import { button, byId, emptyNotice, fill, html } from "./dom.js";
import { openDownload } from "./download.js";
import { gameHeader } from "./game-header.js";
import { caption } from "./games.js";
import { attempt } from "./library/activity.js";
import { change } from "./library/changes.js";
import { status } from "./library/status.js";
import { noveltyButton, numbered } from "./line.js";
import { hasDraft, showNoteEditor } from "./note-editor.js";
import { showCurrentMove } from "./current-move.js";
import { showAnswer } from "./panel.js";
import { Score } from "./score.js";
import * as state from "./state.js";
import { showTitle } from "./title.js";
import { Tree, lineFrom, movesTo, pathTo, variationStarts } from "./tree.js";
import { say } from "./words.js";

const askGame = requester("game");
const askPosition = requester("position");

/** @type {{ tree: Tree, score: Score } | undefined} */
let loaded;
/** @type {GameAnswer | undefined} */
let latest;
/** The moves of a variation that has been sent to the server, to go to once the game has them. */
let awaitedMoves = /** @type {string | undefined} */ (undefined);
/** Which of the next moves the reader has chosen with the keys, and where. */
let choice = { place: 0, index: 0 };

/** The game that the address names and the current move in it. Undefined until it is loaded. */
function here() {
  if (!loaded || loaded.tree.record.id !== state.getCount("id")) return undefined;
  const node = loaded.tree.at(state.getCount("at"));
  const chosen = choice.place === node.place ? choice.index : 0;
  return { ...loaded, record: loaded.tree.record, node, chosen };
}

/** @param {Node | undefined} node */
const goTo = (node) => node && state.adjust({ at: node.place });

/**
 * Goes some moves on, or back, as far as the line allows.
 * @param {number} plies
 */
export function stepInGame(plies) {
  const now = here();
  if (!now) return;
  const { tree, node, chosen } = now;
  if (plies < 0) goTo(pathTo(node).slice(0, plies).at(-1) ?? tree.root);
  else goTo(lineFrom(node.next[chosen]).slice(0, plies).at(-1));
}

/** @param {number} ply */
export const goToMainPly = (ply) =>
  goTo(lineFrom(here()?.tree.root.next[0])[ply - 1] ?? here()?.tree.root);

/** Goes back to where the main line was left. */
export function returnToMainLine() {
  const node = here()?.node;
  goTo(node && variationStarts(node)[0]?.parent);
}

/**
 * Chooses another of the next moves, and says whether there was another.
 * @param {number} offset
 */
export function chooseFork(offset) {
  const now = here();
  const count = now?.node.next.length ?? 0;
  if (!now || count < 2) return false;
  choice = { place: now.node.place, index: (now.chosen + offset + count) % count };
  state.adjust({});
  return true;
}

/** The line that leads to the current move. */
export function shownLine() {
  const now = here();
  if (!now) return undefined;
  const { game, usual_start, start } = now.record;
  return { game, fen: usual_start ? undefined : start, moves: movesTo(now.node) || undefined };
}

/**
 * Closes the game, and keeps its moves so far on the board.
 * @param {string} [further] One more move.
 */
function exploreFrom(further) {
  const [now, line] = [here(), shownLine()];
  if (!now || !line) return;
  state.go({
    ...state.NO_LINE,
    ...line,
    moves: [line.moves, further].filter(Boolean).join(" ") || undefined,
    ...state.returningHere(),
    // Otherwise not even this game would be found.
    ...(variationStarts(now.node).length > 0 && { variations: "true" }),
  });
}

/**
 * Follows the game if it has this move. Otherwise the move becomes the user's variation while
 * notes are being written, and at other times leaves the game.
 * @param {string} played
 */
function play(played) {
  const now = here();
  if (!now) return;
  const moves = `${movesTo(now.node)} ${played}`.trim();
  const reached = now.tree.follow(moves);
  if (movesTo(reached) === moves) goTo(reached);
  else if (state.isAnnotating()) addVariation(now.record.id, moves);
  else exploreFrom(played);
}

/**
 * Saves some moves from a game's start as the user's variation, and goes to its end.
 * @param {number} id
 * @param {string} moves
 */
export async function addVariation(id, moves) {
  awaitedMoves = moves;
  await attempt(async () => {
    await change("note", { id, moves }, {});
    if (state.mode() !== "game") state.returnToGame();
  });
  // If it was refused, the piece must go back.
  state.adjust({});
}

export const closeGame = () => state.go(state.NO_GAME);

export function leaveGame() {
  askGame.abort();
  askPosition.abort();
}

/** @param {GameAnswer} record */
function footer({ id }) {
  const download = () => {
    // A sheet's diagram is of the position on the board.
    const place = { fen: here()?.node.move?.fen, variations: true };
    openDownload({
      game: state.game(),
      games: { id },
      place,
      description: say("page-counted", { count: 1 }),
    });
  };
  const href = `library.html?${parametersOf({ view: "record", id })}`;
  return html(
    "footer",
    { className: "tools" },
    !status.read_only &&
      button(say("coach-annotate"), () =>
        state.adjust({ annotate: state.isAnnotating() ? undefined : "true" }),
      ),
    !status.read_only &&
      button(say("coach-add-to-list"), () => addGameToList(id, shownLine()?.moves ?? "")),
    button(say("page-explore-here"), () => exploreFrom(), { className: "quiet" }),
    noveltyButton(),
    button(say("page-download"), download, { className: "quiet" }),
    html("a", { className: "button quiet", href }, say("page-tags-and-copies")),
  );
}

/** @param {GameAnswer} record */
function load(record) {
  if (record.game !== state.game()) return state.adjust({ game: record.game });
  const [before, linked] = [latest, state.get("to")];
  awaitedMoves ??= linked;
  latest = record;
  // The game is asked for again whenever the database changes, and must keep its folds.
  if (loaded && (record === before || JSON.stringify(record) === JSON.stringify(before))) return;
  // The same game in another notation, or with a corrected tag, is shown where the reader was.
  const earlier = loaded?.tree.record.id === record.id ? loaded.score : undefined;
  const [tree, scrolled] = [new Tree(record), earlier?.element.scrollTop];
  // A note changes the numbers of the places after it, so the current move is found by its moves.
  const isAwaited =
    awaitedMoves !== undefined &&
    (linked !== undefined || movesTo(tree.follow(awaitedMoves)) === awaitedMoves);
  const current = earlier && record.steps.length !== earlier.size ? here()?.node : undefined;
  const moves = isAwaited ? awaitedMoves : current && movesTo(current);
  awaitedMoves = undefined;
  if (moves !== undefined)
    history.replaceState(
      null,
      "",
      state.addressWith({ at: tree.follow(moves).place, to: undefined }),
    );
  loaded = { tree, score: new Score(tree, earlier) };
  choice = { place: 0, index: 0 };
  const isAnnotated = record.steps.some(
    (step) => step.kind === "open" || ("words" in step && step.words),
  );
  byId("now").classList.toggle("annotated", isAnnotated);
  fill(
    byId("game"),
    gameHeader(record, { close: closeGame, goToPly: goToMainPly }),
    loaded.score.element,
    footer(record),
  );
  showPlace();
  if (scrolled !== undefined && earlier?.place === here()?.node.place)
    loaded.score.element.scrollTop = scrolled;
}

function forget() {
  loaded = undefined;
  showEmptyBoard();
  fill(byId("now"));
  byId("note-editor").hidden = true;
}

/**
 * The annotator's arrows and squares. Where the game branches, an arrow for each next move too.
 * @param {Node} node
 * @param {number} chosen
 * @returns {DrawingJson[]}
 */
function drawings({ comments, next }, chosen) {
  const ways = (next.length > 1 ? next : []).flatMap(({ move }, index) => {
    const [from, to] = squaresOf(move.coordinates);
    return from === to ? [] : [{ colour: index === chosen ? "chosen" : "other", from, to }];
  });
  return [...ways, ...comments.flatMap((comment) => comment.drawings)];
}

function showPlace() {
  const now = here();
  if (!now) return;
  const { tree, score, record, node, chosen } = now;
  const [{ game }, { move }] = [record, node];
  showBoard({
    game,
    pieces: tree.piecesAt(node),
    turn: move ? (move.side === "red" ? "black" : "red") : record.turn,
    lastMove: move?.coordinates,
    check: move?.check,
    drawings: drawings(node, chosen),
    legal: node.next.map((next) => next.move.coordinates),
    play,
  });
  showCurrentMove(node, {
    id: record.id,
    game,
    chosen,
    leaveVariation: variationStarts(node).length > 0 && returnToMainLine,
  });
  if (!status.read_only && !state.isAnnotating() && hasDraft(record, node))
    byId("now").append(
      button(say("coach-finish-draft"), () => state.adjust({ annotate: "true" }), {
        className: "quiet",
      }),
    );
  showNoteEditor(record, node);
  score.show(node);
  showTitle(caption(record), record.heading.date, move && numbered(move));
  showAnswer("now", askPosition({ fen: move?.fen ?? record.start }), ({ legal }) =>
    allowMoves(legal),
  );
}

/** Another game must not stay on show in place of one that the server did not send. */
function forgetOtherGame() {
  if (here()) return;
  forget();
  fill(byId("game"), emptyNotice(say("page-game-not-loaded")));
}

export function drawGame() {
  showPlace();
  const asked = askGame({ id: state.get("id"), notation: state.notation() });
  showAnswer("game", asked, load, { onFailure: forget, onSilence: forgetOtherGame });
}
