// The move list of an open game. A variation's elements are made only when it is unfolded, so that
// a tree of many thousands of moves opens quickly.

/** @import { Move, Node, Tree } from "./tree.js" */
import { button, fill, html, revealCurrent } from "./dom.js";
import { moveButton, numbered } from "./line.js";
import { evaluation, glyph, paragraphs } from "./notes.js";
import * as state from "./state.js";
import { lineFrom, variationStarts } from "./tree.js";
import { grouped, say } from "./words.js";

/** A tree with more moves than this in its variations starts with them folded. */
const MOST_UNFOLDED = 150;

export class Score {
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  /** The function that folds or unfolds each variation on the page, by the variation's first move. */
  #foldFunctions = /** @type {Map<Move, (isOpen: boolean) => void>} */ (new Map());
  /** The places of the variations that the reader has folded or unfolded, against how they start. */
  #toggled = /** @type {Set<number>} */ (new Set());
  /** The variations that lead to the current move, which are unfolded while they do. */
  #entered = /** @type {Move[]} */ ([]);
  /** @type {Node | undefined} */
  #current;

  /**
   * @param {Tree} tree
   * @param {Score} [earlier] The same game as it was shown before, whose folds are kept.
   */
  constructor(tree, earlier) {
    this.size = tree.record.steps.length;
    if (earlier?.size === this.size) this.#toggled = earlier.#toggled;
    const mainLine = lineFrom(tree.root.next[0]);
    this.game = tree.record.game;
    this.startsOpen = tree.root.size - 1 - mainLine.length <= MOST_UNFOLDED;
    this.element = html(
      "div",
      { className: "score", tabIndex: 0, role: "group", ariaLabel: say("page-moves") },
      ...paragraphs(tree.root.comments),
    );
    this.#write(mainLine, this.element);
  }

  /** The place of the current move. */
  get place() {
    return this.#current?.place;
  }

  /**
   * Marks a move as the current one. The list scrolls only if that is another than before.
   * @param {Node} node
   */
  show(node) {
    if (node === this.#current) return;
    const [left, entered] = [this.#entered, variationStarts(node)];
    this.#entered = entered;
    for (const first of [...left, ...entered])
      this.#foldFunctions.get(first)?.(this.#isOpen(first));
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#buttons.get(node)?.setAttribute("aria-current", "step");
    this.#current = node;
    revealCurrent(this.element);
  }

  /** @param {Move} first */
  #isOpen(first) {
    return this.#entered.includes(first) || this.startsOpen !== this.#toggled.has(first.place);
  }

  /**
   * @param {Move} node
   * @param {boolean} resumes
   */
  #move(node, resumes) {
    const element = moveButton(node.move, resumes, () => state.adjust({ at: node.place }));
    element.append(
      ...node.glyphs.map((step) => glyph(step, this.game)),
      evaluation(node.comments) ?? "",
    );
    element.classList.toggle("own", Boolean(node.move.isOwn));
    if (node === this.#current) element.ariaCurrent = "step";
    this.#buttons.set(node, element);
    return element;
  }

  /**
   * @param {Move[]} line
   * @param {HTMLElement} element
   */
  #write(line, element) {
    let resumes = true;
    for (const node of line) {
      const others = node.parent.next[0] === node ? node.parent.next.slice(1) : [];
      const notes = [
        ...paragraphs(node.comments),
        ...others.map((first) => this.#variation(first)),
      ];
      const move = this.#move(node, resumes);
      element.append(...paragraphs(node.preface), move, ...notes);
      resumes = notes.length > 0;
    }
  }

  /** @param {Move} first */
  #variation(first) {
    const element = html("div", { className: "variation" });
    const toggle = () => {
      const isOpen = handle.ariaExpanded !== "true";
      if (isOpen === this.startsOpen) this.#toggled.delete(first.place);
      else this.#toggled.add(first.place);
      fold(isOpen);
    };
    const ariaLabel = say("page-variation", { move: numbered(first.move) });
    const handle = button("", toggle, { className: "fold", tabIndex: -1, ariaLabel });
    /** @param {boolean} isOpen */
    const fold = (isOpen) => {
      if (handle.ariaExpanded === String(isOpen)) return;
      handle.ariaExpanded = String(isOpen);
      fill(element, handle);
      if (isOpen) return this.#write(lineFrom(first), element);
      const rest = first.size > 1 && html("small", {}, `+${grouped(first.size - 1)}`);
      fill(element, handle, this.#move(first, true), rest);
    };
    this.#foldFunctions.set(first, fold);
    fold(this.#isOpen(first));
    return element;
  }
}
