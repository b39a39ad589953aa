// A game's flat list of steps as a tree. A place in it is the number of steps up to a move.

/** @import { CommentStep, GameAnswer, GlyphStep, MoveStep, Pieces } from "./types.js" */

/**
 * @typedef {object} Node The start of the game, or a move.
 * @property {number} place
 * @property {MoveStep} [move]
 * @property {Node} [parent]
 * @property {Move[]} next The line's own move, and then those that may be played instead.
 * @property {CommentStep[]} preface What a variation says before its first move.
 * @property {CommentStep[]} comments
 * @property {GlyphStep[]} glyphs
 * @property {number} size How many moves there are from this one on, in every branch.
 *
 * @typedef {Node & { move: MoveStep, parent: Node }} Move
 */

/**
 * @param {number} place
 * @returns {Node}
 */
const blank = (place) => ({ place, next: [], preface: [], comments: [], glyphs: [], size: 1 });

export class Tree {
  /** @param {GameAnswer} record */
  constructor(record) {
    this.record = record;
    this.root = blank(0);
    /** @type {Map<number | undefined, Node>} */
    this.nodes = new Map([[0, this.root]]);

    /** The last move of each line that is open. A variation has none at first. */
    const lasts = /** @type {(Node | undefined)[]} */ ([this.root]);
    let preface = /** @type {CommentStep[]} */ ([]);
    for (const [index, step] of record.steps.entries()) {
      if (step.kind === "move") {
        const parent = this.at(step.parent);
        const node = { ...blank(index + 1), move: step, parent, preface };
        parent.next.push(node);
        this.nodes.set(node.place, node);
        lasts[lasts.length - 1] = node;
        preface = [];
      } else if (step.kind === "open") lasts.push(undefined);
      else if (step.kind === "close") lasts.pop();
      else if (step.kind === "glyph") lasts.at(-1)?.glyphs.push(step);
      else (lasts.at(-1)?.comments ?? preface).push(step);
    }
    for (const { parent, size } of backwards(this.nodes)) if (parent) parent.size += size;
  }

  /** @param {number | undefined} place */
  at(place) {
    return this.nodes.get(place) ?? this.root;
  }

  /**
   * @param {Node} node
   * @returns {Pieces}
   */
  piecesAt(node) {
    const changes = pathTo(node).map(({ move }) => move.changes);
    const squares = Object.entries(Object.assign({}, this.record.pieces, ...changes));
    return Object.fromEntries(squares.filter(([, letter]) => letter !== null));
  }
}

/**
 * Children before their parents.
 * @param {Map<unknown, Node>} nodes
 */
const backwards = (nodes) => [...nodes.values()].reverse();

/**
 * The moves from the start to a node.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(/** @type {Move} */ (at));
  return path.reverse();
}

/**
 * The moves of a line, from one of them on.
 * @param {Move | undefined} first
 */
export function lineFrom(first) {
  const line = [];
  for (let at = first; at; at = at.next[0]) line.push(at);
  return line;
}

/**
 * The first move of each variation on the way to a node, the outermost first.
 * @param {Node} node
 */
export const variationStarts = (node) =>
  pathTo(node).filter((move) => move.parent.next[0] !== move);
