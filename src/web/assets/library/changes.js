// Makes a change to the library, says what was done, and offers to undo it.

/** @import { Query } from "../types.js" */
/** @import { Action, ChangeAddress, PastChange } from "../types.js" */
import { post } from "../api.js";
import { button, firstClick } from "../dom.js";
import { say } from "../words.js";
import { attempt, dateMessage, tell } from "./activity.js";
import { poll, status } from "./status.js";

/** How many characters of a note the history shows. */
const QUOTED_LENGTH = 40;

let isChanging = false;

/** @param {Action} action */
export function describe(action) {
  switch (action.kind) {
    case "edit": {
      const tags = action.tags.map(([name, value]) =>
        say("library-tag-set", { name: say("library-tag", { name }), value }),
      );
      const which = records(action);
      return say("library-did-edit", { which, tags: tags.join(say("library-comma")) });
    }
    case "revert":
    case "remove":
    case "prune":
    case "restore":
      return say(`library-did-${action.kind}`, { which: records(action) });
    case "join-players":
    case "reject-joins": {
      const [[person, other]] = action.pairs;
      return say(`library-did-${action.kind}`, { person, other, count: action.pairs.length });
    }
    case "split-player":
      return say("library-did-split-player", { name: action.name });
    case "join-copies":
      return say("library-did-join-copies", { one: `${action.one}`, other: `${action.other}` });
    case "dismiss-problems":
      return say("library-did-dismiss", {
        count: action.count,
        files: action.files.join(say("library-comma")),
      });
    case "annotate":
      return say(action.deleted.length > 0 ? "coach-did-delete-notes" : "coach-did-annotate", {
        words: action.notes.find(({ comment }) => comment)?.comment?.slice(0, QUOTED_LENGTH) ?? "",
      }).trim();
    case "add-to-list":
    case "remove-from-list":
    case "move-in-list":
      return say(`coach-did-${action.kind}`, { list: action.list, count: action.records });
    case "rename-list":
      return say("coach-did-rename-list", { list: action.list, to: action.to });
    case "delete-list":
      return say("coach-did-delete-list", { list: action.list });
    case "split-copy":
      return say("library-did-split-copy", { one: `${action.one}` });
  }
}

/** @param {PastChange} made */
function describeWithGame({ action, games: [game] }) {
  const count = "records" in action ? action.records : 1;
  // A note is written on the game that is open, so that needs no naming.
  return game && action.kind !== "annotate"
    ? say("library-done-to", { what: describe(action), game, count })
    : describe(action);
}

/** @param {{ records: number, first: number }} action */
const records = ({ records, first }) =>
  say(first ? "library-which" : "library-how-many", { count: records, id: `${first}` });

/**
 * Ignores a request while another is running. After a change the list moves up, so a second press
 * on the same spot would act on a different row.
 * @param {() => Promise<void>} request
 * @returns {Promise<boolean>} Whether the request was made.
 */
async function oneAtATime(request) {
  if (isChanging) return false;
  isChanging = true;
  document.body.classList.add("changing");
  if (status.progress) tell(say("library-after-reading"));
  try {
    await request();
    return true;
  } finally {
    isChanging = false;
    document.body.classList.remove("changing");
  }
}

/** @param {PastChange} made */
export const undo = (made) =>
  oneAtATime(async () => {
    await post("undo", { change: made.id });
    tell(say("library-undone", { what: describe(made.action) }));
  });

/**
 * Fails with the server's message.
 * @param {ChangeAddress} name
 * @param {Query} query
 * @param {unknown} [body]
 */
export const change = (name, query, body) =>
  oneAtATime(async () => {
    const { change: made } = await post(name, query, JSON.stringify(body)).catch(async (error) => {
      // The page is brought up to date first, since a refusal may be about what it did not know.
      await poll();
      throw error;
    });
    const action = made ? changeButton(say("library-undo"), () => undo(made)) : undefined;
    tell(made ? describeWithGame(made) : say("library-no-change"), { action });
    await poll();
    dateMessage();
  });

/**
 * A button that asks for a change. It is disabled in a library that is read-only.
 * @param {string} label
 * @param {() => Promise<unknown>} request
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function changeButton(label, request, properties = {}) {
  const element = button(label, () => {}, {
    onclick: firstClick(() => attempt(request)),
    ...properties,
  });
  element.disabled ||= status.read_only;
  return element;
}
