// Steps through a list with a pupil. The moves of each item stay hidden until they are played.

/** @import { GameAnswer, ListAnswer } from "./types.js" */
/** @import { Node } from "./tree.js" */
import { requester } from "./api.js";
import { allowMoves, showBoard, showEmptyBoard } from "./board.js";
import { button, byId, emptyNotice, fill, html } from "./dom.js";
import { addressOf } from "./library/address.js";
import { numbered } from "./line.js";
import { paragraphs } from "./notes.js";
import { showAnswer } from "./panel.js";
import * as state from "./state.js";
import { Tree, continuations, pathTo } from "./tree.js";
import { say } from "./words.js";

const [askList, askGame, askPosition] = [
  requester("list"),
  requester("game"),
  requester("position"),
];

const itemNumber = () => state.getCount("item") ?? 0;
/** What to say of the pupil's last try, and at which address that was. */
let verdict = { address: "", text: "" };

/** @param {number} item */
const goToItem = (item) => state.go({ item, at: undefined });
export const endPractice = () =>
  location.assign(addressOf("lists", { name: state.get("practice") ?? "" }));

/**
 * The game's own move is answered at once with the other side's reply. Any other is taken back.
 * @param {Node} node
 * @param {string} played
 */
function tryMove(node, played) {
  const next = continuations(node);
  const found = next.find(({ move }) => move.coordinates === played);
  const isRight = found !== undefined && found === next[0];
  const changes = isRight ? { at: (continuations(found)[0] ?? found).place } : {};
  const outcome = isRight ? "right" : found ? "variation" : "wrong";
  verdict = { address: state.addressWith(changes), text: say(`coach-try-${outcome}`) };
  state.adjust(changes);
}

/**
 * @param {ListAnswer} list
 * @param {GameAnswer} record
 */
function showItem({ name, total, items: [item] }, record) {
  if (record.game !== state.game()) return state.adjust({ game: record.game });
  const tree = new Tree(record);
  const [start, node] = [tree.at(item.at ?? 0), tree.at(state.getCount("at") ?? item.at ?? 0)];
  const [{ move }, next] = [node, continuations(node)];
  const turn = move ? (move.side === "red" ? "black" : "red") : record.turn;
  const play = (/** @type {string} */ played) => tryMove(node, played);
  showBoard({
    game: record.game,
    pieces: tree.piecesAt(node),
    turn,
    lastMove: move?.coordinates,
    check: move?.check,
    play,
  });
  if (next.length > 0)
    askPosition({ fen: move?.fen ?? record.start }).then(
      ({ legal }) => allowMoves(legal),
      () => {},
    );

  const played = pathTo(node).slice(pathTo(start).length);
  const moves = played.flatMap(({ move, comments }) => [
    html("b", {}, `${numbered(move)} `),
    ...paragraphs(comments),
  ]);
  const prompt =
    next.length > 0
      ? say("page-to-move", { side: state.sideNames()[turn] })
      : say("coach-item-done");
  const [number, isDone] = [itemNumber(), next.length === 0];
  fill(
    byId("practice"),
    html(
      "div",
      { className: "head" },
      html("h2", {}, `${name} · ${number + 1} / ${total}`),
      button(say("coach-end-practice"), endPractice, { className: "quiet" }),
    ),
    html(
      "div",
      { className: "body" },
      html(
        "p",
        { className: "prompt", role: "status" },
        verdict.address === state.addressWith({}) && `${verdict.text} `,
        prompt,
      ),
      item.is_gone && html("p", { className: "damage" }, say("coach-position-gone")),
      html(
        "div",
        { className: "row" },
        button(say("coach-show-move"), () => state.adjust({ at: next[0].place }), {
          disabled: isDone,
        }),
        button(say("coach-again"), () => state.adjust({ at: undefined }), {
          disabled: node === start,
        }),
        button(say("coach-previous-item"), () => goToItem(number - 1), { disabled: number === 0 }),
        button(say("coach-next-item"), () => goToItem(number + 1), {
          disabled: number + 1 >= total,
          className: isDone ? "primary" : "",
        }),
      ),
      html("div", { className: "played" }, ...moves),
    ),
  );
  document.title = `${name} · ${number + 1} · qiku 棋库`;
}

export function drawPractice() {
  askPosition.abort();
  const load = async () => {
    const list = await askList({ name: state.get("practice"), offset: itemNumber(), limit: 1 });
    const game = list.items.at(0)?.game;
    return {
      list,
      record: game && (await askGame({ id: game.id, notation: state.notation(game.game) })),
    };
  };
  /** @param {Awaited<ReturnType<typeof load>>} loaded */
  const show = ({ list, record }) => {
    if (record) return showItem(list, record);
    showEmptyBoard();
    fill(
      byId("practice"),
      emptyNotice(say("coach-no-items"), undefined, button(say("coach-end-practice"), endPractice)),
    );
  };
  showAnswer("practice", load(), show, { onFailure: showEmptyBoard });
}
