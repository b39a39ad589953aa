// Sends dropped or chosen files to the server, which keeps them and reads them.

import { post } from "../api.js";
import { html } from "../dom.js";
import { say } from "../words.js";
import { attempt, showTransfer, tell } from "./activity.js";
import { status } from "./status.js";

/** @typedef {{ path: string, file: File }} Found */

/** Small files go together, since a request for each would take minutes for a large collection. */
const BATCH = { files: 500, bytes: 16 << 20 };

let isSending = false;

/** @param {FileSystemEntry} entry */
async function fileOf(entry) {
  const found = /** @type {FileSystemFileEntry} */ (entry);
  return { path: entry.fullPath, file: await new Promise(found.file.bind(found)) };
}

/**
 * @param {FileSystemEntry[]} entries
 * @returns {AsyncGenerator<Found>}
 */
async function* filesIn(entries) {
  // Each file is a request to the browser's main process, and one at a time is slow.
  yield* await Promise.all(entries.filter(({ isFile }) => isFile).map(fileOf));
  for (const folder of entries.filter(({ isDirectory }) => isDirectory)) {
    const reader = /** @type {FileSystemDirectoryEntry} */ (folder).createReader();
    // Each call gives some of the entries, and the last gives none.
    for (let inner; (inner = await new Promise(reader.readEntries.bind(reader))).length > 0;)
      yield* filesIn(inner);
  }
}

/** @param {DataTransfer} dropped Its items can be taken only while the event lasts. */
function droppedFiles(dropped) {
  const items = [...dropped.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  return (async function* () {
    for (const item of items) {
      if (item instanceof File) yield { path: item.name, file: item };
      else if (item) yield* filesIn([item]);
    }
  })();
}

/**
 * @param {AsyncIterable<Found> | Iterable<Found>} source
 * @param {AbortController} controller
 */
async function gather(source, controller) {
  const [found, limits] = [/** @type {Found[]} */ ([]), status.limits];
  let bytes = 0;
  for await (const next of source) {
    controller.signal.throwIfAborted();
    bytes += next.file.size;
    if (found.push(next) > limits.files || bytes > limits.bytes) {
      const gigabytes = limits.bytes / 2 ** 30;
      throw new Error(say("library-large-drop", { gigabytes, files: limits.files }));
    }
    if (found.length % 100 !== 1) continue;
    const label = say("library-finding", { count: found.length });
    showTransfer({ label, stop: () => controller.abort() });
  }
  if (found.length === 0) throw new Error(say("library-no-files"));
  return found;
}

/**
 * @param {Found[]} found
 * @param {string} drop
 * @param {AbortController} controller
 */
async function upload(found, drop, controller) {
  // Making a file takes about as long as sending this much.
  const weight = (/** @type {File} */ file) => file.size + (32 << 10);
  const total = found.reduce((sum, { file }) => sum + weight(file), 0);
  for (let [at, done] = [0, 0]; at < found.length;) {
    const label = say("library-sending", { done: at, count: found.length });
    showTransfer({ label, part: done ? done / total : undefined, stop: () => controller.abort() });
    const form = new FormData();
    for (let [first, bytes] = [at, 0]; at - first < BATCH.files && bytes < BATCH.bytes; at++) {
      if (at === found.length) break;
      const { path, file } = found[at];
      form.append("file", file, encodeURIComponent(path));
      [bytes, done] = [bytes + file.size, done + weight(file)];
    }
    await post("upload", { drop }, form, controller.signal);
  }
}

/**
 * Nothing is added unless every file arrives.
 * @param {AsyncIterable<Found> | Iterable<Found>} source
 * @param {() => void} [then]
 */
async function send(source, then) {
  if (status.read_only) return tell(say("library-read-only"), { isFailure: true });
  if (isSending) return tell(say("library-still-sending"), { isFailure: true });
  const [drop, controller] = [crypto.randomUUID(), new AbortController()];
  await attempt(async () => {
    try {
      isSending = true;
      await upload(await gather(source, controller), drop, controller);
      await post("import", { drop });
    } catch (error) {
      await post("discard", { drop });
      if (controller.signal.aborted) return tell(say("library-not-sent"));
      throw error instanceof DOMException ? new Error(say("library-unreadable-drop")) : error;
    } finally {
      isSending = false;
      showTransfer();
    }
    then?.();
  });
}

/** @param {{ isFolder: boolean }} options */
export function chooseFiles({ isFolder }) {
  const input = html("input", { type: "file", multiple: true, webkitdirectory: isFolder });
  input.onchange = () => {
    const files = [...(input.files ?? [])];
    send(files.map((file) => ({ path: file.webkitRelativePath || file.name, file })));
  };
  input.click();
}

/** @param {() => void} [then] Is called once the server has begun to read a drop. */
export function acceptDrops(then) {
  const overlay = html(
    "div",
    { id: "drop-overlay", hidden: true },
    html("p", {}, say("library-let-go")),
  );
  document.body.append(overlay);
  /** @param {DragEvent} event */
  const hasFiles = (event) => Boolean(event.dataTransfer?.types.includes("Files"));
  // Both must be cancelled, or a drop is refused just after the pointer comes over the overlay.
  for (const type of /** @type {const} */ (["dragenter", "dragover"])) {
    addEventListener(type, (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      overlay.hidden = false;
    });
  }
  // Once it shows, the overlay is all that the pointer can be over.
  overlay.ondragleave = () => (overlay.hidden = true);
  addEventListener("drop", (event) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    overlay.hidden = true;
    send(droppedFiles(event.dataTransfer), then);
  });
  addEventListener("beforeunload", (event) => isSending && event.preventDefault());
}
