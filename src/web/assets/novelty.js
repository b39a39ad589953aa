// Where the open game, or the line on the board, leaves the games of the database.

/** @import { NoveltyJson } from "./types.js" */
import { requester } from "./api.js";
import { button, byId, fill, html, iconButton } from "./dom.js";
import { percent } from "./explorer.js";
import { goToMainPly } from "./game.js";
import { gameRow } from "./games.js";
import { goToPly, numbered } from "./line.js";
import { showAnswer } from "./panel.js";
import * as state from "./state.js";
import { say } from "./words.js";

const KNOWN_MOVES = 3;

const askNovelty = requester("novelty");

function ask() {
  const options = { mirror: state.get("mirror"), notation: state.notation() };
  if (state.mode() === "game") return askNovelty({ id: state.get("id"), ...options });
  const line = { fen: state.get("fen"), moves: state.get("moves") };
  // A pasted game's tags tell its own copies in the database from other games.
  return askNovelty({ game: state.game(), ...line, tags: state.get("pasted"), ...options });
}

/** @param {NoveltyJson} novelty */
function show(novelty) {
  const close = iconButton("close", say("page-close"), () => state.adjust({ novelty: undefined }));
  const title = html("h2", {}, say("page-novelty"));
  const { ply, written, known, nearest } = novelty;
  if (ply === null || !written || !known) {
    const none = html("p", { className: "aside" }, say("page-no-novelty"));
    return fill(byId("novelty"), html("div", { className: "head" }, title, close), none);
  }
  const goThere = () => (state.mode() === "game" ? goToMainPly(ply) : goToPly(ply));
  title.append(button(numbered(written), goThere, { className: "primary" }));
  const instead = known.moves.slice(0, KNOWN_MOVES).map(({ move, games, score }) => {
    const figures = [say("page-counted", { count: games }), percent(score)].filter(Boolean);
    return html("span", { className: "known" }, html("b", {}, move), figures.join(" · "));
  });
  const summary = say(instead.length > 0 ? "page-known-moves" : "page-known-end", {
    count: known.games,
  });
  fill(
    byId("novelty"),
    html("div", { className: "head" }, title, close),
    html("p", { className: "aside" }, summary, ...instead),
    html("ol", { className: "games" }, ...nearest.map((game) => gameRow(game))),
  );
}

export function drawNovelty() {
  const isWanted = state.get("novelty") !== undefined && state.mode() !== "setup";
  byId("novelty").hidden = !isWanted;
  if (isWanted) return void showAnswer("novelty", ask(), show);
  askNovelty.abort();
  byId("novelty").replaceChildren();
}
