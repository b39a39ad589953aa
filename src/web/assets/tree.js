// A game's flat list of steps as a tree. A place in it is the number of steps up to a move.

/** @import { CommentStep, GameAnswer, GlyphStep, MoveStep, Pieces } from "./types.js" */

/**
 * @typedef {object} Node The start of the game, or a move.
 * @property {number} place
 * @property {Marked<MoveStep>} [move]
 * @property {Node} [parent]
 * @property {Move[]} next The line's own move, and then those that may be played instead.
 * @property {CommentStep[]} preface What a variation says before its first move.
 * @property {Marked<CommentStep>[]} comments
 * @property {Marked<GlyphStep>[]} glyphs
 * @property {number} size How many moves there are from this one on, in every branch.
 *
 * @typedef {Node & { move: Marked<MoveStep>, parent: Node }} Move
 */

/**
 * @template Step
 * @typedef {Step & { isOwn?: boolean }} Marked A step, with whether it is the user's and not the file's.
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
    const ownSteps = new Set(record.own_steps);
    for (const [index, plain] of record.steps.entries()) {
      const step = ownSteps.has(index) ? { ...plain, isOwn: true } : plain;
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
    // A user's comment is shown as it was typed, with no command or entity read in it.
    for (const { at, comment } of record.notes) {
      const step = at === null ? undefined : this.at(at).comments.find(({ isOwn }) => isOwn);
      if (step && comment) step.words = comment;
    }
    for (const { parent, size } of backwards(this.nodes)) if (parent) parent.size += size;
  }

  /** @param {number | undefined} place */
  at(place) {
    return this.nodes.get(place) ?? this.root;
  }

  /**
   * The node that some moves lead to, as far as the tree has them. A variation may repeat its line's
   * last move to go on from it, so every node with the right move is followed.
   * @param {string} moves Coordinates with spaces between them.
   */
  follow(moves) {
    let nodes = [this.root];
    for (const played of moves.split(" ")) {
      const further = nodes.flatMap(({ next }) =>
        next.filter(({ move }) => move.coordinates === played),
      );
      if (further.length === 0) break;
      nodes = further;
    }
    return nodes[0];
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
 * Their coordinates, as the API takes them.
 * @param {Node} node
 */
export const movesTo = (node) =>
  pathTo(node)
    .map(({ move }) => move.coordinates)
    .join(" ");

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

/**
 * A node and those of its siblings that have the same move. A variation repeats a game's last move
 * to go on from it, and all of them then stand for one position.
 * @param {Node} node
 * @returns {Node[]}
 */
export const twinsOf = (node) =>
  node.parent?.next.filter(({ move }) => move.coordinates === node.move?.coordinates) ?? [node];

/**
 * The moves that may follow a node's position.
 * @param {Node} node
 */
export const continuations = (node) => twinsOf(node).flatMap(({ next }) => next);
