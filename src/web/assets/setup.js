// The set-up mode. Its pieces are the address's `pattern`, so the list of games follows each edit.

/** @import { Pieces } from "./types.js" */
/** @import { Editor } from "./board.js" */
import { ask } from "./api.js";
import { shownBoard, showBoard } from "./board.js";
import { button, byId, errorNotice, field, fill, html, iconButton, select, svg } from "./dom.js";
import { LETTERS, drawPiece, pieceName } from "./pieces.js";
import * as state from "./state.js";
import { say } from "./words.js";

const ERASER = "";
/** The letter of the piece that a click puts down. */
let tool = "K";

/** @returns {Pieces} */
function setupPieces() {
  const placed = state.get("pattern")?.match(/\b[a-z][a-i]\d\b/gi) ?? [];
  return Object.fromEntries(placed.map((word) => [word.slice(1), word[0]]));
}

/** @param {Pieces} pieces */
function patternOf(pieces) {
  const placed = Object.entries(pieces).filter(([, letter]) => letter !== ERASER);
  return placed.map(([square, letter]) => letter + square).join(" ");
}

/**
 * Starts from what the board shows, with the same side to move.
 * @param {{ pieces: Pieces, turn?: string }} [position]
 */
export function beginSetup({ pieces, turn = state.get("turn") } = shownBoard()) {
  state.go({ ...state.NO_GAME, pattern: patternOf(pieces), turn, page: undefined });
}

export const endSetup = () => state.go(state.NO_SETUP);

/** The position that has been set up. */
export async function setupFen() {
  const turn = { red: "w", black: "b" }[state.get("turn") ?? ""];
  return (await ask("setup", { game: state.game(), pieces: patternOf(setupPieces()), turn })).fen;
}

/** @param {Pieces} changes */
const edit = (changes) =>
  state.adjust({ pattern: patternOf({ ...setupPieces(), ...changes }), page: undefined });

/** @type {Editor} */
const editor = {
  click: (square) => edit({ [square]: setupPieces()[square] === tool ? ERASER : tool }),
  carry(from, to) {
    const letter = setupPieces()[from];
    edit(letter ? { [from]: ERASER, ...(to && { [to]: letter }) } : {});
  },
};

function palette() {
  const game = state.game();
  const element = html("div", { className: "palette" });
  /** @param {string} letter */
  const choose = (letter) => {
    tool = letter;
    for (const choice of element.querySelectorAll("button"))
      choice.ariaPressed = String(choice.value === tool);
  };
  /** @param {string} letter */
  const choice = (letter) => {
    const picture = svg("svg", { viewBox: "-50 -50 100 100" }, drawPiece(game, letter));
    return html(
      "button",
      {
        type: "button",
        value: letter,
        ariaLabel: pieceName(game, letter),
        onclick: () => choose(letter),
      },
      picture,
    );
  };
  const eraser = iconButton("close", say("page-erase"), () => choose(ERASER), { value: ERASER });
  fill(
    element,
    html("div", {}, ...[...LETTERS[game]].map(choice)),
    html("div", {}, ...[...LETTERS[game].toLowerCase()].map(choice)),
    eraser,
  );
  choose("K");
  return element;
}

const turn = html("select", { name: "turn" });
turn.onchange = () => state.adjust({ turn: turn.value || undefined });

export function drawSetup() {
  const game = state.game();
  showBoard({ game, pieces: setupPieces(), editor });
  if (byId("setup").dataset.game !== game) build();
  turn.value = state.get("turn") ?? "";
}

function build() {
  const [panel, game] = [byId("setup"), state.game()];
  panel.dataset.game = game;
  const notice = html("div");
  /** @param {() => Promise<void>} action */
  const reported = (action) => () =>
    action().then(
      () => fill(notice),
      (error) => fill(notice, errorNotice(error)),
    );
  fill(turn, ...select({ ...state.sideNames(), "": say("page-any") }, {}).options);
  const restore = reported(async () => beginSetup(await ask("position", { game })));
  const search = reported(async () => state.go(state.toLine(await setupFen(), [])));
  const body = html(
    "div",
    { className: "body" },
    palette(),
    html("p", { className: "aside" }, say("page-set-up-hint")),
    html(
      "div",
      { className: "row" },
      button(say("page-clear-board"), () => beginSetup({ pieces: {} })),
      button(say("page-usual-start"), restore),
    ),
    html("h3", {}, say("page-as-pattern")),
    html("p", { className: "aside" }, say("page-pattern-hint")),
    html("h3", {}, say("page-exactly")),
    html(
      "div",
      { className: "row" },
      field(say("page-turn"), turn),
      button(say("page-search-exactly"), search, { className: "primary" }),
    ),
    notice,
  );
  fill(
    panel,
    html(
      "div",
      { className: "head" },
      html("h2", {}, say("page-set-up")),
      iconButton("close", say("page-close"), endSetup),
    ),
    body,
  );
}
