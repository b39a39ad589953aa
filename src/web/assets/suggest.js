// Offers names under a field while it is typed in. A `datalist` would not do: browsers hide the
// options that lack the typed letters, and pinyin must find characters.

/** @import { OpeningName, PlayerName } from "./types.js" */
import { requester } from "./api.js";
import { fill, html } from "./dom.js";
import * as state from "./state.js";
import { say } from "./words.js";

const LEAST_WIDTH = 300;
const MARGIN = 8;

let lists = 0;

/**
 * @param {HTMLInputElement} input
 * @param {"players" | "openings"} kind
 * @param {() => void} [onChosen]
 */
export function suggest(input, kind, onChosen) {
  const askNames = requester(`names/${kind}`);
  const list = html("ul", {
    id: `suggestions-${++lists}`,
    className: "suggestions",
    role: "listbox",
    popover: "manual",
    ariaLabel: say("page-suggestions"),
    // The field keeps the focus while a name is clicked.
    onmousedown: (event) => event.preventDefault(),
  });
  Object.assign(input, { role: "combobox", ariaAutoComplete: "list", ariaExpanded: "false" });
  /** @type {(OpeningName | PlayerName)[]} */
  let names = [];
  let active = -1;

  /** @param {number} index */
  const point = (index) => {
    active = index;
    for (const [at, option] of [...list.children].entries())
      option.ariaSelected = String(at === index);
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
    list.children[index]?.scrollIntoView({ block: "nearest" });
  };
  const close = () => {
    askNames.abort();
    names = [];
    point(-1);
    input.ariaExpanded = "false";
    input.removeAttribute("aria-controls");
    list.remove();
  };
  /** @param {string} name */
  const choose = (name) => {
    input.value = name;
    close();
    onChosen?.();
  };
  /** @type {(suggestion: { name: string, games?: number, codes?: string }, index: number) => HTMLElement} */
  const option = ({ name, games = 0, codes }, index) =>
    html(
      "li",
      { id: `${list.id}-${index}`, role: "option", onclick: () => choose(name) },
      html("span", {}, name),
      html("small", {}, codes ?? say("page-counted", { count: games })),
    );
  const open = async () => {
    // Failures are ignored here, because the search that runs alongside reports them.
    const found = await askNames({ text: input.value, game: state.game() }).catch(() => undefined);
    if (!found) return;
    if (found.length === 0) return close();
    names = found;
    fill(list, ...names.map(option));
    point(-1);
    (input.closest("label") ?? input).after(list);
    list.showPopover();
    input.ariaExpanded = "true";
    input.setAttribute("aria-controls", list.id);
    place(list, input);
  };

  input.addEventListener("input", open);
  input.addEventListener("click", open);
  input.addEventListener("blur", close);
  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const isOpen = names.length > 0;
    if (event.key === "ArrowDown") isOpen ? point((active + 1) % names.length) : open();
    else if (event.key === "ArrowUp" && isOpen) point(active > 0 ? active - 1 : names.length - 1);
    else if (event.key === "Enter" && active >= 0) choose(names[active].name);
    else if (event.key === "Escape" && isOpen) close();
    else return event.key === "Enter" && close();
    event.preventDefault();
  });
}

/**
 * Puts a list under its field, and inside the window.
 * @param {HTMLElement} list
 * @param {HTMLElement} input
 */
function place(list, input) {
  const field = input.getBoundingClientRect();
  const room = document.documentElement.clientWidth - MARGIN;
  const width = Math.min(Math.max(field.width, LEAST_WIDTH), room - MARGIN);
  list.style.width = `${width}px`;
  list.style.left = `${scrollX + Math.min(field.left, room - width)}px`;
  list.style.top = `${scrollY + field.bottom + 2}px`;
}
