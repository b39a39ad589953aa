// What annotators and servers attach to a move: words, glyphs, evaluations and clocks.

/** @import { CommentStep, Game, GlyphStep } from "./types.js" */
/** @import { Marked } from "./tree.js" */
import { html } from "./dom.js";
import { say } from "./words.js";

/** So few characters would not be worth a paragraph. */
const BRIEF_LENGTH = 8;

/** PGN wraps its lines at about 80 characters, so a shorter line was ended by its writer. */
const WRAPPED_LENGTH = 60;
const NUMBERED = /^\s*(\d+|[a-z])[.)、]/;

/**
 * Joins the lines that PGN has wrapped in mid-sentence, and keeps the writer's own line breaks.
 * @param {string} text
 */
function unwrap(text) {
  const lines = text.split("\n");
  const breaks = lines.map((line, at) => {
    const before = lines[at - 1]?.trimEnd();
    if (before === undefined) return "";
    const isList = NUMBERED.test(line) && (NUMBERED.test(before) || before.length < WRAPPED_LENGTH);
    const goesOn = /^[a-z]/.test(line) || (/[\w,]$/.test(before) && /^\w/.test(line));
    return goesOn && !isList ? " " : "\n";
  });
  return lines.map((line, at) => breaks[at] + line.trimEnd()).join("");
}

/** @param {Marked<CommentStep>[]} comments */
export function paragraphs(comments) {
  return comments
    .filter(({ words }) => words)
    .map(({ words, isOwn }) => {
      if (isOwn) return html("p", { className: "comment own", title: say("coach-yours") }, words);
      return html(
        "p",
        { className: words.length <= BRIEF_LENGTH ? "comment brief" : "comment" },
        unwrap(words),
      );
    });
}

/**
 * @param {GlyphStep} step
 * @param {Game} game
 */
export const meaningOf = ({ meaning, glyph }, game) =>
  say("page-glyph", { meaning, game, number: glyph });

/**
 * @param {Marked<GlyphStep>} step
 * @param {Game} game
 */
export const glyph = (step, game) =>
  html(
    "span",
    { className: step.isOwn ? "glyph own" : "glyph", title: meaningOf(step, game) },
    step.text,
  );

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
