// The moves played on the board so far, and the box that takes pasted ones.

/** @import { Position, WrittenMove } from "./types.js" */
import { ask } from "./api.js";
import { button, byId, errorNotice, fill, html, revealCurrent } from "./dom.js";
import * as state from "./state.js";
import { say } from "./words.js";

/**
 * Plays a move. The moves that were taken back stay if it is the first of them.
 * @param {string} move
 */
export function playInLine(move) {
  const [line, ply] = [state.line(), state.ply()];
  if (line[ply] === move) state.go({ ply: ply + 1, page: undefined });
  else state.go(state.toLine(state.get("fen"), [...line.slice(0, ply), move]));
}

/** @param {number} ply */
export function goToPly(ply) {
  state.adjust({ ply: ply < state.line().length ? Math.max(ply, 0) : undefined, page: undefined });
}

/**
 * A move of a score. Black's has a number only where it `resumes` the line.
 * @param {WrittenMove} written
 * @param {boolean} resumes
 * @param {() => void} onclick
 */
export function moveButton({ move, number, side }, resumes, onclick) {
  const label = side === "red" ? `${number}.` : resumes && `${number}…`;
  return html(
    "button",
    { type: "button", className: "move", onclick },
    label && html("small", {}, label),
    move,
  );
}

/** @param {Position} position */
export function showLine({ line, impossible, fen }) {
  const moves = line.map((written, index) =>
    moveButton(written, index === 0, () => goToPly(index + 1)),
  );
  moves[state.ply() - 1]?.setAttribute("aria-current", "step");
  const hint = impossible ? `${say("page-impossible")} (${impossible})` : say("page-no-line");
  const copy = button(say("page-copy-fen"), () => navigator.clipboard.writeText(fen), {
    className: "quiet",
    title: fen,
  });
  fill(byId("line-head"), html("h2", {}, say("page-moves")), copy);
  fill(byId("line"), ...moves, moves.length === 0 && html("p", { className: "aside" }, hint));
  revealCurrent(byId("line"));
}

export function mountPaste() {
  const input = html("input", {
    name: "paste",
    placeholder: say("page-paste"),
    ariaLabel: say("page-paste"),
    autocomplete: "off",
    spellcheck: false,
  });
  const notice = html("div");
  const form = byId("paste");
  fill(form, input, html("button", {}, say("page-go")), notice);
  input.oninput = () => fill(notice);
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!input.value.trim()) return;
    try {
      const { game, fen, moves } = await ask("paste", {
        ...state.boardQuery(),
        pattern: undefined,
        text: input.value,
      });
      input.value = "";
      state.go({ ...state.toLine(fen, moves), game });
    } catch (error) {
      fill(notice, errorNotice(error));
    }
  };
}
