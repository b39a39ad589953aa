// The moves played on the board so far, and the opening that they make.

/** @import { OpeningJson, PositionAnswer, MoveJson } from "./types.js" */
import { showEmptyBoard } from "./board.js";
import { button, byId, fill, html, revealCurrent } from "./dom.js";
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
  state.go({ ...state.toLine(state.get("fen"), [...line.slice(0, ply), move]), ...state.origin() });
}

/** @param {number} ply */
export function goToPly(ply) {
  state.adjust({ ply: ply < state.line().length ? Math.max(ply, 0) : undefined, page: undefined });
}

/** Opens the game that the line branched off from, where it did. */
export function returnToOrigin() {
  const id = state.get("origin");
  if (id) state.go({ ...state.NO_GAME, id, at: state.get("origin-at") });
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

export function forgetLine() {
  showEmptyBoard();
  fill(byId("line-head"), html("h2", {}, say("page-moves")));
  fill(byId("line-tools"));
}

/** @param {PositionAnswer} position */
export function showLine(position) {
  const { line, impossible, fen, turn, opening_name } = position;
  const moves = line.map((written, index) =>
    moveButton(written, index === 0, () => goToPly(index + 1)),
  );
  moves[state.ply() - 1]?.setAttribute("aria-current", "step");
  const hint = impossible ? say("page-impossible", { reason: impossible }) : say("page-no-line");
  const toMove = say("page-to-move", { side: state.sideNames()[turn] });
  fill(byId("line-head"), html("h2", {}, openingName(position) || toMove));
  fill(byId("line"), ...moves, moves.length === 0 && html("p", { className: "aside" }, hint));
  fill(
    byId("line-tools"),
    state.get("origin") && button(say("page-back-to-game"), returnToOrigin),
    line.length > 0 && noveltyButton(),
    copyButton(fen),
  );
  byId("line").ariaLabel = say("page-moves");
  revealCurrent(byId("line"));
  const last = line[state.ply() - 1];
  showTitle(opening_name, last && numbered(last), state.get("fen"));
}
