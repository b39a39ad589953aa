// A dialog whose form sends a request, and the saving of a file that comes back.

/** @import { Query } from "./types.js" */
import { Failure, request } from "./api.js";
import { showFieldError, button, errorNotice, fill, html } from "./dom.js";
import { say } from "./words.js";

/** Long enough for the browser to have begun copying the file. */
const KEEP_FILE_MS = 60_000;

/**
 * Saves an answer as a file. It is fetched and not linked to, so that a refusal can be shown.
 * @param {string} route
 * @param {Query} query
 * @param {AbortSignal} signal
 * @param {string} [ownName] By default the server names the file.
 */
export async function save(route, query, signal, ownName) {
  const response = await request(route, query, signal);
  const given = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1];
  const [name, href] = [ownName ?? given ?? "qiku", URL.createObjectURL(await response.blob())];
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  const report = new URLSearchParams(response.headers.get("qiku-report") ?? "");
  const games = report.has("games") && say("page-counted", { count: Number(report.get("games")) });
  const saved = [say("page-saved", { name }), games].filter(Boolean).join(" · ");
  return [saved, ...report.getAll("note")].map((line) => html("p", {}, line));
}

/**
 * The fields that are filled in.
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} [submitter]
 * @returns {Record<string, string | undefined>}
 */
export function chosenIn(form, submitter) {
  const fields = [...new FormData(form, submitter)];
  return Object.fromEntries(
    fields.map(([name, value]) => [name, String(value).trim() || undefined]),
  );
}

/**
 * @param {object} parts
 * @param {string} parts.title
 * @param {import("./dom.js").Child[]} parts.body
 * @param {HTMLButtonElement[]} parts.actions The first is the one that Enter presses.
 * @param {(chosen: ReturnType<chosenIn>, signal: AbortSignal) => Promise<Node[]>} parts.submit
 *   Gives what to tell. Closing the dialog abandons it.
 */
export function openDialog({ title, body, actions, submit }) {
  const controller = new AbortController();
  const status = html("div", { role: "status" });
  const dialog = html("dialog", { id: "dialog", ariaLabel: title });
  const close = button(say("page-close"), () => dialog.close());
  const row = html("div", { className: "row actions" }, ...actions, close);
  const form = html("form", { noValidate: true }, html("h2", {}, title), ...body, status, row);
  dialog.onclose = () => {
    controller.abort();
    dialog.remove();
  };

  /** @param {unknown} error */
  const tell = (error) => {
    const control = error instanceof Failure && form.elements.namedItem(error.field ?? "");
    if (!(control instanceof HTMLInputElement)) return fill(status, errorNotice(error));
    const example = control.defaultValue;
    fill(status);
    showFieldError(
      control,
      errorNotice(error, example && html("p", {}, say("page-example", { example }))),
    );
    control.focus();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    // The buttons stay enabled, since a disabled one drops the focus.
    if (row.ariaBusy === "true") return;
    row.ariaBusy = "true";
    for (const control of form.querySelectorAll("input")) showFieldError(control);
    fill(status, html("p", {}, say("page-preparing")));
    const asked = submit(chosenIn(form, event.submitter), controller.signal);
    await asked.then((told) => fill(status, ...told), tell);
    row.ariaBusy = "false";
  };
  // What was saved or refused is no longer true of the new choices.
  form.addEventListener("input", () => row.ariaBusy === "true" || fill(status));
  dialog.append(form);
  document.body.appendChild(dialog).showModal();
  return form;
}
