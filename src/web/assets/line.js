// The moves played on the board so far, and the opening that they make.

/** @import { ExplorationJson, OpeningJson, PositionAnswer, MoveJson } from "./types.js" */
import { showEmptyBoard } from "./board.js";
import { button, byId, fill, html, revealCurrent } from "./dom.js";
import { addVariation } from "./game.js";
import { status } from "./library/status.js";
import { openNewGame } from "./new-game.js";
import * as state from "./state.js";
import { showTitle } from "./title.js";
import { say } from "./words.js";

/**
 * Plays a move. If the user has stepped back and plays the line's own next move, the rest of the
 * line is kept. Any other move replaces it.
 * @param {string} move
 */
export function playInLine(move) {
  const [line, ply] = [state.line(), state.ply()];
  if (line[ply] === move) return state.go({ ply: ply + 1, page: undefined });
  state.go({
    ...state.toLine(state.get("fen"), [...line.slice(0, ply), move]),
    back: state.get("back"),
  });
}

/** @param {number} ply */
export function goToPly(ply) {
  state.adjust({ ply: ply < state.line().length ? Math.max(ply, 0) : undefined, page: undefined });
}

/** @param {MoveJson} written */
const numberOf = ({ number, side }) => (side === "red" ? `${number}.` : `${number}…`);

/** @param {MoveJson} written */
export const numbered = (written) => `${numberOf(written)} ${written.move}`;

/**
 * A move in a move list. Black's shows its number only if it `resumes` the line after a comment or
 * a variation. Tab skips these buttons, since the arrow keys already go from move to move.
 * @param {MoveJson} written
 * @param {boolean} resumes
 * @param {() => void} onclick
 */
export function moveButton(written, resumes, onclick) {
  return html(
    "button",
    { type: "button", className: "move", tabIndex: -1, onclick },
    (resumes || written.side === "red") && html("small", {}, numberOf(written)),
    written.move,
  );
}

/** @param {OpeningJson} named */
export const openingName = ({ opening, opening_name }) =>
  opening && html("span", { className: "opening" }, html("small", {}, opening.code), opening_name);

export const noveltyButton = () =>
  button(say("page-find-novelty"), () => state.adjust({ novelty: "true" }), { className: "quiet" });

/** @param {string} fen */
function copyButton(fen) {
  const copy = async () => {
    await navigator.clipboard.writeText(fen);
    element.textContent = say("page-copied");
  };
  const element = button(say("page-copy-fen"), copy, { className: "quiet", title: fen });
  return element;
}

/** The position that is on show, and the opening of the games that reach it. */
let shown = /** @type {{ position?: PositionAnswer, reached?: ExplorationJson }} */ ({});

function showHeading() {
  const { position, reached } = shown;
  if (!position) return;
  const toMove = position.either_turn
    ? say("page-either-to-move")
    : say("page-to-move", { side: state.sideNames()[position.turn] });
  const isSamePosition = reached?.fen.split(" ")[0] === position.fen.split(" ")[0];
  const name = openingName(position) || (reached && isSamePosition && openingName(reached));
  const isSetUp = state.get("fen") !== undefined;
  fill(
    byId("line-head"),
    html("h2", {}, name || toMove),
    name && isSetUp && html("small", {}, toMove),
  );
}

/**
 * A FEN has no moves to name its opening by, so it takes that of the games that reach it.
 * @param {ExplorationJson} reached
 */
export function nameByGames(reached) {
  shown = { ...shown, reached };
  showHeading();
}

export function forgetLine() {
  shown = {};
  showEmptyBoard();
  fill(byId("line-head"), html("h2", {}, say("page-moves")));
  fill(byId("line-tools"));
}

/** @param {PositionAnswer} position */
export function showLine(position) {
  const { line, impossible, fen, opening_name } = position;
  const [isSameMove, scrolled] = [fen === shown.position?.fen, byId("line").scrollTop];
  shown = { ...shown, position };
  const moves = line.map((written, index) =>
    moveButton(written, index === 0, () => goToPly(index + 1)),
  );
  moves[state.ply() - 1]?.setAttribute("aria-current", "step");
  const hint = impossible ? say("page-impossible", { reason: impossible }) : say("page-no-line");
  const origin = Number(new URLSearchParams(state.get("back")).get("id")) || undefined;
  showHeading();
  fill(byId("line"), ...moves, moves.length === 0 && html("p", { className: "aside" }, hint));
  fill(
    byId("line-tools"),
    state.get("back") && button(say("page-back-to-game"), state.returnToGame),
    !status.read_only &&
      origin !== undefined &&
      button(say("coach-keep-variation"), () => addVariation(origin, state.line().join(" "))),
    !status.read_only &&
      !impossible &&
      (line.length > 0 || state.get("fen")) &&
      button(say("coach-save-game"), openNewGame, { className: "quiet" }),
    line.length > 0 && noveltyButton(),
    copyButton(fen),
  );
  byId("line").ariaLabel = say("page-moves");
  if (isSameMove) byId("line").scrollTop = scrolled;
  else revealCurrent(byId("line"));
  const last = line[state.ply() - 1];
  showTitle(opening_name, last && numbered(last), state.get("fen"));
}
