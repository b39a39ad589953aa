// The dialog that saves the line on the board, or the pasted game that it shows, as a new game.

import { post } from "./api.js";
import { chosenIn, openDialog } from "./dialog.js";
import { field, html, select } from "./dom.js";
import { draftOf, dropDrafts, keepDraft } from "./drafts.js";
import { tell } from "./library/activity.js";
import { poll } from "./library/status.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** Well within what browsers let a page store. */
const MAX_KEPT_LENGTH = 1_000_000;

/** @typedef {{ fen?: string, moves: string[], text: string, facts: [string, string][] }} PastedGame */

const lineKey = () => JSON.stringify([state.get("fen"), state.get("moves")]);
/** @type {PastedGame | undefined} */
let pasted;

/**
 * Keeps the text of the game that has just been put on the board, since only the text has its notes.
 * @param {string} text
 * @param {[string, string][]} facts
 */
export function rememberPasted(text, facts) {
  pasted = { fen: state.get("fen"), moves: state.line(), text, facts };
  if (text.length > MAX_KEPT_LENGTH) return;
  // One store outlives a paste in another tab, and the other serves an address that is opened anew.
  for (const store of [sessionStorage, localStorage])
    store.setItem("pasted", JSON.stringify(pasted));
}

function forgetPasted() {
  pasted = undefined;
  for (const store of [sessionStorage, localStorage]) store.removeItem("pasted");
}

/** The pasted game, if the board shows its moves, and perhaps more after them. */
function pastedOnBoard() {
  /** @type {(PastedGame | undefined)[]} */
  const [ofTab, ofAnyTab] = [sessionStorage, localStorage].map((store) =>
    JSON.parse(store.getItem("pasted") ?? "null"),
  );
  const line = state.line();
  return [pasted, ofTab, state.get("pasted") ? ofAnyTab : undefined].find(
    (game) =>
      game &&
      game.fen === state.get("fen") &&
      game.moves.every((played, ply) => played === line[ply]),
  );
}

export function openNewGame() {
  const [game, source, subject] = [state.game(), pastedOnBoard(), `new game ${lineKey()}`];
  const first = game === "chess" ? "White" : "Red";
  const given = Object.fromEntries(source?.facts ?? JSON.parse(state.get("pasted") ?? "[]"));
  /** @type {Record<string, string | undefined>} */
  const values = {
    [first]: given.Red ?? given.White,
    ...given,
    ...JSON.parse(draftOf(subject)?.text ?? "{}"),
  };
  const { red, black } = state.sideNames();
  const results = {
    "*": say("page-no-result"),
    "1-0": say("page-wins", { side: red }),
    "1/2-1/2": say("page-draw"),
    "0-1": say("page-wins", { side: black }),
  };
  const names = [first, "Black", "Result", "Date", "Event"];
  const fields = names.map((name) => {
    const value =
      name === "Date" ? values.Date?.replace(/\.\?.*/, "").replaceAll(".", "-") : values[name];
    const control =
      name === "Result"
        ? select(results, { name, value: value ?? "*" })
        : html("input", {
            name,
            value: value ?? "",
            autocomplete: "off",
            placeholder: name === "Date" ? "2024-05-01" : "",
          });
    return field(say("library-tag", { name }), control);
  });

  const form = openDialog({
    title: say("coach-save-game"),
    body: [
      html(
        "p",
        { className: "aside" },
        say(source ? "coach-save-pasted-hint" : "coach-save-line-hint", {
          count: state.line().length,
        }),
      ),
      html("div", { className: "fields" }, ...fields),
    ],
    actions: [html("button", { className: "primary" }, say("library-save"))],
    async submit(chosen) {
      const tags = Object.fromEntries(names.map((name) => [name, chosen[name] ?? ""]));
      const line = { game, fen: state.get("fen"), moves: state.get("moves") };
      const { id } = await post("add-game", line, JSON.stringify({ tags, text: source?.text }));
      dropDrafts(subject, "");
      if (source) forgetPasted();
      form.closest("dialog")?.close();
      state.go({ ...state.NO_LINE, id });
      tell(say("coach-game-saved"));
      await poll();
      return [];
    },
  });
  form.addEventListener("input", () =>
    keepDraft({ subject, text: JSON.stringify(chosenIn(form)) }),
  );
}
