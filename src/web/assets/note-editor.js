// The panel in which the user writes a comment and chooses a glyph for the current move.

/** @import { GameAnswer } from "./types.js" */
/** @import { Node } from "./tree.js" */
import { Failure, ask } from "./api.js";
import { button, byId, errorNotice, fill, html, iconButton } from "./dom.js";
import { discardDraft, draftOf, dropDrafts, keepDraft } from "./drafts.js";
import { caption } from "./games.js";
import { change, changeButton } from "./library/changes.js";
import { numbered } from "./line.js";
import * as state from "./state.js";
import { movesTo, twinsOf } from "./tree.js";
import { say } from "./words.js";

/** The six glyphs that judge a move, in the order of PGN's numbers from 1. */
const GLYPHS = [
  ["!", "good"],
  ["?", "mistake"],
  ["!!", "brilliant"],
  ["??", "blunder"],
  ["!?", "interesting"],
  ["?!", "dubious"],
];

const box = html("textarea", {
  name: "comment",
  rows: 3,
  ariaLabel: say("coach-your-comment"),
  placeholder: say("coach-your-comment"),
});
const [tools, notice] = [html("div", { className: "row" }), html("div", { role: "status" })];
const heading = html("h2");

/** @type {{ record: GameAnswer, node: Node, subject: string } | undefined} */
let shown;

/** @type {(record: GameAnswer, node: Node) => string} */
const subjectOf = (record, node) =>
  JSON.stringify([state.database().name, record.id, movesTo(node)]);
const ownNote = () => shown?.record.notes.find(({ at }) => at === shown?.node.place);
const savedText = () => ownNote()?.comment ?? "";

/** @type {(record: GameAnswer, node: Node) => boolean} */
export const hasDraft = (record, node) => draftOf(subjectOf(record, node)) !== undefined;

/** @param {string} [was] By default, what was saved when the typing began. */
function keepTyped(was) {
  if (!shown) return;
  const { record, node, subject } = shown;
  if (box.value.trim() === savedText()) return dropDrafts(subject, savedText());
  keepDraft({
    subject,
    text: box.value,
    was: was ?? draftOf(subject)?.was ?? savedText(),
    title: [caption(record), node.move && numbered(node.move)].filter(Boolean).join(" · "),
    address: state.addressWith({ at: undefined, to: movesTo(node) }),
  });
}

async function save() {
  if (!shown) return;
  const { record, node, subject } = shown;
  const comment = box.value;
  try {
    const body = { comment, was: draftOf(subject)?.was ?? savedText() };
    const isMade = await change("note", { id: record.id, moves: movesTo(node) }, body);
    // What was typed while the request was under way is still a draft.
    if (isMade && shown.subject === subject && box.value !== comment) keepTyped(comment.trim());
    else if (isMade) dropDrafts(subject, comment);
    showStatus();
  } catch (error) {
    // The other text is shown above the box, so saving again replaces it knowingly.
    if (error instanceof Failure && error.status === 409) {
      const { notes } = await ask("game", { id: record.id }).catch(() => record);
      keepTyped(notes.find(({ line }) => line.moves === movesTo(node))?.comment ?? savedText());
    }
    fill(notice, errorNotice(error, html("p", {}, say("coach-draft-kept"))));
  }
}

function showStatus() {
  const draft = shown && draftOf(shown.subject);
  const discard = () => {
    if (draft) discardDraft(draft);
    box.value = (shown && draftOf(shown.subject)?.text) ?? savedText();
    showStatus();
  };
  const unsaved = [
    say("coach-unsaved"),
    button(say("coach-discard"), discard, { className: "quiet" }),
  ];
  fill(
    notice,
    html("p", { className: "aside" }, ...(draft ? unsaved : [say("coach-variation-hint")])),
  );
}

box.oninput = () => {
  keepTyped();
  showStatus();
};
box.addEventListener(
  "keydown",
  ({ key, ctrlKey, metaKey }) => key === "Enter" && (ctrlKey || metaKey) && save(),
);

/**
 * @param {GameAnswer} record
 * @param {Node} current
 */
export function showNoteEditor(record, current) {
  const [node] = twinsOf(current);
  const panel = byId("note-editor");
  panel.hidden = !state.isAnnotating();
  if (panel.hidden) return void (shown = undefined);
  const [subject, before] = [subjectOf(record, node), shown];
  shown = { record, node, subject };
  if (before?.record === record && before.node === node) return;
  const text = draftOf(subject)?.text ?? savedText();
  if (before?.subject !== subject || box.value.trim() !== text.trim()) box.value = text;
  if (before?.subject !== subject || !notice.querySelector(".error")) showStatus();

  const place = { id: record.id, moves: movesTo(node) };
  const glyphs = GLYPHS.map(([sign, meaning], index) => {
    const isChosen = ownNote()?.glyph === index + 1;
    const title = say("page-glyph", { meaning, game: record.game });
    const choose = () => change("note", place, { glyph: isChosen ? 0 : index + 1 });
    return changeButton(sign, choose, {
      title,
      ariaLabel: title,
      ariaPressed: String(isChosen),
      disabled: !node.move,
    });
  });
  const remove = () => change("delete-note", place);
  heading.textContent = say("coach-note-on", {
    move: node.move ? numbered(node.move) : say("page-start"),
  });
  fill(
    tools,
    button(say("library-save"), save, { className: "primary", title: "Ctrl+Enter" }),
    html("div", { className: "segments" }, ...glyphs),
    (node.move?.isOwn || ownNote()) &&
      changeButton(say(node.move?.isOwn ? "coach-delete-variation" : "coach-delete-note"), remove, {
        className: "quiet",
      }),
  );
  if (panel.firstChild) return;
  const close = iconButton("close", say("coach-stop-annotating"), () =>
    state.adjust({ annotate: undefined }),
  );
  fill(
    panel,
    html("div", { className: "head" }, heading, close),
    html("div", { className: "body" }, box, tools, notice),
  );
}
