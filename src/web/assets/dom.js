// Builds elements. Strings always become text nodes, so no text is ever read as markup.

import { say } from "./words.js";

/** @typedef {Node | string | null | undefined | false} Child Only nodes and strings are kept. */

/** @param {Child[]} children */
const kept = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...Child} children
 */
export function html(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  element.append(...kept(children));
  Object.assign(element, properties);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...kept(children));
  return element;
}

/**
 * @param {Element} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...kept(children));
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(label, onclick, properties = {}) {
  return html("button", { type: "button", onclick, ...properties }, label);
}

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  back: "M15 5l-8 7 8 7",
  forward: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  close: "M6 6l12 12M18 6L6 18",
  theme: "M20 14a8 8 0 1 1-10-10a7 7 0 0 0 10 10z",
};

/**
 * @param {keyof ICONS} icon
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function iconButton(icon, label, onclick, properties = {}) {
  const element = button("", onclick, {
    className: "icon",
    title: label,
    ariaLabel: label,
    ...properties,
  });
  element.append(svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: ICONS[icon] })));
  return element;
}

/**
 * @param {Record<string, string>} labels By value.
 * @param {Partial<HTMLSelectElement>} properties
 */
export function select(labels, properties) {
  return html(
    "select",
    properties,
    ...Object.entries(labels).map(([value, label]) => new Option(label, value)),
  );
}

/**
 * @param {string} label
 * @param {HTMLInputElement | HTMLSelectElement} control
 */
export function field(label, control) {
  return control.type === "checkbox"
    ? html("label", { className: "switch" }, control, label)
    : html("label", { className: "field" }, html("span", {}, label), control);
}

/**
 * Says why a panel has nothing to show.
 * @param {string} title
 * @param {string} [hint]
 */
export function emptyNotice(title, hint) {
  return html(
    "div",
    { className: "empty" },
    html("strong", {}, title),
    hint && html("p", {}, hint),
  );
}

/**
 * The message keeps its spacing, since a line of marks may point at the fault.
 * @param {unknown} error
 */
export function errorNotice(error) {
  const [message, ...place] = (error instanceof Error ? error.message : String(error)).split("\n");
  return html(
    "div",
    { className: "error", role: "alert" },
    html("strong", {}, say("page-failed")),
    html("p", {}, message),
    place.length > 0 && html("pre", {}, place.join("\n")),
  );
}

/**
 * Scrolls a list, and never the page, so that its current item shows.
 * @param {HTMLElement} list
 */
export function revealCurrent(list) {
  const item = list.querySelector("[aria-current]")?.getBoundingClientRect();
  const frame = list.getBoundingClientRect();
  if (!item) list.scrollTop = 0;
  else if (item.top < frame.top || item.bottom > frame.bottom)
    list.scrollTop += item.top - frame.top - frame.height / 2;
}
