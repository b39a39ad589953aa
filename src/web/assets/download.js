// The dialog that saves games to a file.

/** @import { Query } from "./types.js" */
import { request } from "./api.js";
import { button, errorNotice, field, fill, html, select } from "./dom.js";
import * as state from "./state.js";
import { say } from "./words.js";

/** @type {Record<string, string>} */
const FORMAT_NAMES = { text: "TXT", parquet: "Parquet", dhtmlxq: "DhtmlXQ" };
const ENCODINGS = {
  "": say("page-usual"),
  "utf-8": "UTF-8",
  gbk: "GBK",
  gb18030: "GB18030",
  big5: "Big5",
};
/** Long enough for the browser to have begun copying the file. */
const KEEP_FILE_MS = 60_000;

/**
 * Saves an export, and returns the server's report on it. It is fetched and not linked to, so
 * that a refusal can be shown in the dialog.
 * @param {Query} query
 * @param {AbortSignal} signal
 */
async function save(query, signal) {
  const response = await request("export", query, signal);
  const name = response.headers.get("content-disposition")?.match(/filename="(.+)"/)?.[1] ?? "qiku";
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
  const report = new URLSearchParams(response.headers.get("qiku-report") ?? "");
  return [
    `${say("page-saved", { name })} · ${say("page-counted", { count: Number(report.get("games")) })}`,
    ...report.getAll("note"),
  ];
}

function options() {
  const formats = state.formats().map((name) => [name, FORMAT_NAMES[name] ?? name.toUpperCase()]);
  const notations = state.notations().map((name) => [name, say("page-notation-name", { name })]);
  /** @type {(name: string, value?: string) => HTMLInputElement} */
  const box = (name, value = "true") => html("input", { type: "checkbox", name, value });
  const notation = { name: "notation", value: state.get("notation") ? state.notation() : "" };
  return [
    field(say("page-format"), select(Object.fromEntries(formats), { name: "format" })),
    field(
      say("page-notation"),
      select({ "": say("page-usual"), ...Object.fromEntries(notations) }, notation),
    ),
    field(say("page-encoding"), select(ENCODINGS, { name: "output-encoding" })),
    field(say("page-no-comments"), box("no-comments")),
    field(say("page-no-variations"), box("no-variations")),
    field(say("page-position-rows"), box("rows", "positions")),
    field(say("page-lossy"), box("lossy")),
  ];
}

/**
 * @param {Query} games The filters that select them.
 * @param {string} description
 */
export function openDownload(games, description) {
  const controller = new AbortController();
  const status = html("div", { role: "status" });
  const submit = html("button", { className: "primary" }, say("page-download"));
  const dialog = document.body.appendChild(html("dialog"));
  const actions = html(
    "div",
    { className: "row" },
    button(say("page-close"), () => dialog.close()),
    submit,
  );
  const form = html(
    "form",
    {},
    html("h2", {}, `${say("page-download")} · ${description}`),
    html("div", { className: "fields" }, ...options()),
    status,
    actions,
  );
  dialog.append(form);
  dialog.onclose = () => {
    controller.abort();
    dialog.remove();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const chosen = [...new FormData(form)].map(([name, value]) => [
      name,
      String(value) || undefined,
    ]);
    submit.disabled = true;
    fill(status, html("p", {}, say("page-preparing")));
    try {
      const report = await save({ ...games, ...Object.fromEntries(chosen) }, controller.signal);
      fill(status, ...report.map((line) => html("p", {}, line)));
    } catch (error) {
      fill(status, errorNotice(error));
    }
    submit.disabled = false;
  };
  dialog.showModal();
}
