// What annotators and servers attach to a move: words, glyphs, evaluations and clocks.

/** @import { CommentStep, Game, GlyphStep } from "./types.js" */
import { html } from "./dom.js";
import { say } from "./words.js";

/** So few characters would not be worth a paragraph. */
const BRIEF_LENGTH = 8;

/** @param {CommentStep[]} comments */
export function paragraphs(comments) {
  const texts = comments.map(({ words }) => words).filter(Boolean);
  return texts.map((text) => {
    // PGN wraps its lines in mid-sentence. Other line breaks are the writer's own.
    const unwrapped = text.replace(/(?<=[\w,]) *\n(?=\w)|\n(?=[a-z])/g, " ");
    const className = text.length <= BRIEF_LENGTH ? "comment brief" : "comment";
    return html("p", { className }, unwrapped);
  });
}

/**
 * @param {GlyphStep} step
 * @param {Game} game
 */
export const meaningOf = ({ meaning, glyph }, game) =>
  say("page-glyph", { meaning, game, number: glyph });

/**
 * @param {GlyphStep} step
 * @param {Game} game
 */
export const glyph = (step, game) =>
  html("span", { className: "glyph", title: meaningOf(step, game) }, step.text);

/**
 * @param {CommentStep[]} comments
 * @returns {CommentStep["figures"]}
 */
const figuresOf = (comments) => Object.assign({}, ...comments.map(({ figures }) => figures));

const PAWNS = new Intl.NumberFormat("en", { signDisplay: "exceptZero", minimumFractionDigits: 2 });

/** @param {CommentStep[]} comments */
export function evaluation(comments) {
  const { eval: centipawns, mate } = figuresOf(comments);
  if (mate === undefined && centipawns === undefined) return undefined;
  const text = centipawns === undefined ? `#${mate}` : PAWNS.format(centipawns / 100);
  return html("span", { className: "figure", title: say("page-evaluation") }, text);
}

/** @param {CommentStep[]} comments */
export function clock(comments) {
  const seconds = figuresOf(comments).clock;
  if (seconds === undefined) return undefined;
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor);
  const time = parts.map((part) => String(part).padStart(2, "0")).join(":");
  return html(
    "span",
    { className: "figure" },
    say("page-clock", { time: time.replace(/^(00:)?0?/, "") }),
  );
}
