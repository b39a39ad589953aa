// The dialog in which a folder of this computer is picked, to be followed.

/** @import { NamedFolder, FoldersAnswer } from "../types.js" */
import { ask, post } from "../api.js";
import { button, errorNotice, field, fill, firstClick, html } from "../dom.js";
import { say } from "../words.js";
import { panel } from "./panel.js";
import { actions, note } from "./parts.js";
import { poll } from "./status.js";

export function pickFolder() {
  const path = html("input", { name: "path", required: true, spellcheck: false });
  const fault = html("div");
  /** @type {FoldersAnswer | undefined} */
  let shown;

  /** @param {AbortSignal} signal */
  async function list(signal) {
    try {
      const asked = path.value;
      shown = await ask("folders", { path: asked || undefined }, signal);
      // The user may have typed another path meanwhile.
      if (path.value === asked) path.value = shown.path;
      fill(fault);
    } catch (error) {
      // After a mistyped path, the last folder stays listed, so that the user can go on from it.
      if (!shown || signal.aborted) throw error;
      fill(fault, errorNotice(error));
    }
    return shown;
  }

  /** @param {NamedFolder} folder */
  const opener = ({ name, path: target }) =>
    button(name, () => {}, {
      onclick: firstClick(async () => {
        path.value = target;
        await listing.refresh();
        // The folders inside come next.
        /** @type {HTMLElement | null} */ (dialog.querySelector(".trail > :last-child"))?.focus();
      }),
    });

  const listing = panel(list, ({ places, trail, folders, files }) => [
    actions(...places.map((place) => opener({ ...place, name: say("library-place", place) }))),
    html("div", { className: "trail" }, ...trail.map(opener)),
    html("div", { className: "folders" }, ...folders.map(opener)),
    note(say("library-folder-holds", { folders: folders.length, files })),
  ]);

  async function follow() {
    try {
      await post("follow", { path: path.value });
      dialog.close();
      await poll();
    } catch (error) {
      fill(fault, errorNotice(error));
    }
  }

  const form = html(
    "form",
    { className: "typed-path" },
    field(say("library-path"), path),
    html("button", {}, say("library-open")),
  );
  form.onsubmit = (submit) => {
    submit.preventDefault();
    listing.refresh();
  };
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { className: "picker", ariaLabel: say("library-follow-title"), onclose: () => dialog.remove() },
    html("h2", {}, say("library-follow-title")),
    note(say("library-follow-hint")),
    form,
    fault,
    listing.element,
    actions(
      button(say("library-cancel"), () => dialog.close()),
      button(say("library-follow-this"), follow, { className: "primary" }),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  listing.refresh();
}
