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
/** With this tool, one click picks a piece up and the next puts it down. */
const HAND = "hand";
/** The hand, the eraser, or the letter of the piece that a click puts down. */
let tool = HAND;
/** The square of the piece that the hand has picked up. */
let held = /** @type {string | undefined} */ (undefined);
/** The patterns before each edit since the set-up began. */
let earlier = /** @type {string[]} */ ([]);
/** Shows which tool is chosen. */
let showTool = () => {};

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
  if (state.mode() === "setup") earlier.push(state.get("pattern") ?? "");
  else [earlier, tool] = [[], HAND];
  held = undefined;
  state.go({ ...state.NO_GAME, pattern: patternOf(pieces), turn, page: undefined });
}

export function undoSetup() {
  held = undefined;
  if (earlier.length > 0) state.adjust({ pattern: earlier.pop(), page: undefined });
}

export const endSetup = () => state.go(state.NO_SETUP);

/** The position that has been set up. */
export async function setupFen() {
  const turn = { red: "w", black: "b" }[state.get("turn") ?? ""];
  return (await ask("setup", { game: state.game(), pieces: patternOf(setupPieces()), turn })).fen;
}

/** @param {Pieces} changes */
function edit(changes) {
  const [before, pattern] = [
    state.get("pattern") ?? "",
    patternOf({ ...setupPieces(), ...changes }),
  ];
  if (pattern !== before) earlier.push(before);
  held = undefined;
  state.adjust({ pattern, page: undefined });
}

/** @type {Editor["carry"]} */
function carry(from, to) {
  const letter = setupPieces()[from];
  edit(letter && from !== to ? { [from]: ERASER, ...(to && { [to]: letter }) } : {});
}

/** @param {string} square */
function click(square) {
  const pieces = setupPieces();
  if (tool !== HAND) {
    // A side has one king, so putting it down moves it.
    const king = Object.keys(pieces).find((other) => pieces[other] === tool && /k/i.test(tool));
    return edit({
      ...(king && { [king]: ERASER }),
      [square]: pieces[square] === tool ? ERASER : tool,
    });
  }
  if (held) return carry(held, square);
  held = pieces[square] ? square : undefined;
  drawSetup();
}

function palette() {
  const game = state.game();
  const element = html("div", { className: "palette" });
  /** @param {string} letter */
  const choose = (letter) => {
    // Choosing a piece again puts it back.
    [tool, held] = [letter === tool ? HAND : letter, undefined];
    drawSetup();
  };
  showTool = () => {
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
    iconButton("hand", say("page-move-pieces"), () => choose(HAND), { value: HAND }),
    eraser,
  );
  return element;
}

const undo = button(say("library-undo"), undoSetup);
const notice = html("div");
const turn = html("select", { name: "turn" });
turn.onchange = () => state.adjust({ turn: turn.value || undefined });

export function drawSetup() {
  const game = state.game();
  showBoard({ game, pieces: setupPieces(), editor: { held, click, carry } });
  if (byId("setup").dataset.game !== game) build();
  turn.value = state.get("turn") ?? "";
  undo.ariaDisabled = String(earlier.length === 0);
  showTool();
  fill(notice);
}

function build() {
  const [panel, game] = [byId("setup"), state.game()];
  panel.dataset.game = game;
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
      undo,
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
