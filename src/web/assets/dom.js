// Builds elements. Strings always become text nodes, so no text is ever read as markup.

/** @import { Excerpt } from "./types.js" */
import { Failure } from "./api.js";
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

const CONTROLS = "a[href], button:not([tabindex]), input, select, textarea, summary";

/**
 * Replaces an element's children. If one had the focus, it goes to the control in its place.
 * @param {HTMLElement | SVGElement} parent
 * @param {...Child} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  if (focused === parent || !parent.contains(focused))
    return parent.replaceChildren(...kept(children));
  const controls = () => /** @type {HTMLElement[]} */ ([...parent.querySelectorAll(CONTROLS)]);
  const place = controls().findIndex((control) => control === focused);
  parent.replaceChildren(...kept(children));
  const successors = controls();
  focus(
    successors.find((successor) => successor === focused) ??
      successors[Math.min(place, successors.length - 1)] ??
      parent,
  );
}

/**
 * Gives the focus to any element, without scrolling to it.
 * @param {HTMLElement | SVGElement} element
 */
export function focus(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * Ignores the second click of a double click. It is for a button that disappears when it is
 * clicked, because the second click would hit whichever button takes its place.
 * @param {() => unknown} action
 * @returns {(click: MouseEvent) => unknown}
 */
export const firstClick = (action) => (click) => click.detail > 1 || action();

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} label
 * @param {(click: MouseEvent) => unknown} onclick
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
  hand: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3",
  menu: "M5 7h14M5 12h14M5 17h14",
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
 * @param {...Child} more
 */
export function emptyNotice(title, hint, ...more) {
  return html(
    "div",
    { className: "empty" },
    html("strong", {}, title),
    hint && html("p", {}, hint),
    ...more,
  );
}

/** @param {Excerpt} excerpt */
export const quotation = ({ before, fault, after }) =>
  html("p", { className: "quotation" }, before, html("mark", {}, fault), after);

/**
 * @param {unknown} error
 * @param {...Child} more What to do about it.
 */
export function errorNotice(error, ...more) {
  const failure = error instanceof Failure ? error : undefined;
  return html(
    "div",
    { className: "error", role: "alert" },
    !failure?.field && html("strong", {}, say("page-failed")),
    html("p", {}, error instanceof Error ? error.message : String(error)),
    failure?.excerpt && quotation(failure.excerpt),
    ...more,
  );
}

/**
 * Shows an error notice under a field. Without a notice, removes the one that is there.
 * @param {HTMLElement} control
 * @param {HTMLElement} [notice]
 */
export function showFieldError(control, notice) {
  const id = `${control.parentElement?.closest("[id]")?.id}-${control.getAttribute("name")}-fault`;
  document.getElementById(id)?.remove();
  control.ariaInvalid = notice ? "true" : null;
  if (!notice) return control.removeAttribute("aria-describedby");
  control.setAttribute("aria-describedby", (notice.id = id));
  (control.closest("label") ?? control).after(notice);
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
    list.scrollTop += item.top - frame.top - (frame.height - item.height) / 2;
}
