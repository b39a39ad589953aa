// The box that takes a FEN, some moves or a whole game. The server reads them.

/** @import { Excerpt, PasteAnswer, Query } from "./types.js" */
import { Failure, post } from "./api.js";
import { showFieldError, byId, errorNotice, fill, html, quotation } from "./dom.js";
import { shownLine } from "./game.js";
import { rememberPasted } from "./new-game.js";
import { setupFen } from "./setup.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** A longer line would not fit in an address. */
const MAX_PLIES = 4000;
/** Fewer moves than this are a line to look up, and not a game with a novelty to find. */
const PLIES_OF_A_GAME = 10;

/**
 * The line that leads to what the board shows, in any mode.
 * @returns {Promise<Query>}
 */
async function board() {
  if (state.mode() === "setup") return { fen: await setupFen() };
  if (state.mode() === "explore") return state.boardQuery();
  return shownLine() ?? { game: state.game() };
}

/**
 * What the user should know of the reading, if anything.
 * @param {PasteAnswer} pasted
 */
function remarks({ games, moves, problems }) {
  const parts = [
    games > 1 && html("p", {}, say("page-paste-several", { count: games })),
    ...problems.flatMap(({ reason, excerpt }) => [
      html("p", {}, reason),
      excerpt && quotation(excerpt),
    ]),
    problems.length > 0 && html("p", {}, say("page-paste-read", { count: moves.length })),
  ];
  return parts.some(Boolean)
    ? html("div", { className: "warning", role: "alert" }, ...parts)
    : undefined;
}

/** The board that the notice under the box is about. */
let noticeFor = "";

export function dropOutdatedPasteNotice() {
  const box = byId("paste").querySelector("textarea");
  if (box && noticeFor !== state.boardKey()) showFieldError(box);
}

export function mountPaste() {
  const [form, label] = [/** @type {HTMLFormElement} */ (byId("paste")), say("page-paste")];
  const box = html("textarea", {
    name: "paste",
    rows: 1,
    placeholder: label,
    ariaLabel: label,
    spellcheck: false,
    autocapitalize: "off",
  });
  fill(form, box, html("button", {}, say("page-go")));
  let controller = new AbortController();

  /**
   * @param {HTMLElement | undefined} notice
   * @param {Excerpt | null} [excerpt]
   */
  const tell = (notice, excerpt) => {
    noticeFor = state.boardKey();
    showFieldError(box, notice);
    notice?.scrollIntoView({ block: "nearest" });
    if (!excerpt || !box.value.startsWith(excerpt.fault, excerpt.start)) return;
    box.setSelectionRange(excerpt.start, excerpt.start + excerpt.fault.length);
    box.focus();
  };

  const load = async () => {
    const text = box.value;
    if (!text.trim()) return;
    controller.abort();
    const { signal } = (controller = new AbortController());
    form.ariaBusy = "true";
    try {
      const pasted = await post("paste", await board(), text, signal);
      const { kind, game, fen, moves, tags, problems } = pasted;
      if (moves.length > MAX_PLIES) throw new Error(say("page-paste-long", { count: MAX_PLIES }));
      const isGame = kind === "game" && moves.length >= PLIES_OF_A_GAME;
      const origin = state.mode() === "game" ? state.returningHere() : { back: state.get("back") };
      const line = state.toLine(fen, moves);
      // The text stays if there is something in it to put right.
      if (!problems?.length) box.value = "";
      state.go({
        ...line,
        ...(kind === "moves" && origin),
        pasted: kind === "game" ? JSON.stringify(tags) : undefined,
        game,
        novelty: isGame ? "true" : undefined,
      });
      if (kind === "game") rememberPasted(text, pasted.facts);
      byId("board").scrollIntoView({ block: "nearest" });
      tell(remarks(pasted), problems?.[0]?.excerpt);
    } catch (error) {
      if (signal.aborted) return;
      const example = html("p", {}, say("page-paste-example", { game: state.game() }));
      const excerpt = error instanceof Failure ? error.excerpt : undefined;
      tell(errorNotice(error, error instanceof Failure && error.field && example), excerpt);
    }
    form.ariaBusy = "false";
  };

  box.oninput = () => showFieldError(box);
  box.onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    form.requestSubmit();
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    load();
  };
  // Pasting outside any field is pasting on the board.
  document.addEventListener("paste", ({ target, clipboardData }) => {
    const isInField = target instanceof Element && target.closest("input, textarea, dialog");
    const text = clipboardData?.getData("text/plain");
    if (isInField || !text || state.mode() === "practice") return;
    box.value = text;
    load();
  });
}
