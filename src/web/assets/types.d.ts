// The API's answers, and the types that only the page has. Only the type checker reads this file.

import type { Answers, ChangeAnswer, StepJson } from "./answers.js";

export type * from "./answers.js";

/** FEN letters by square, as in `{ e0: "K" }`. */
export type Pieces = Record<string, string>;
/** A parameter that is undefined or false is left out of the request, and a list repeats it. */
export type Query = Record<string, string | number | boolean | undefined | (string | number)[]>;

export type MoveStep = Extract<StepJson, { kind: "move" }>;
export type CommentStep = Extract<StepJson, { kind: "comment" }>;
export type GlyphStep = Extract<StepJson, { kind: "glyph" }>;

/** The addresses that answer with their line of the history. */
export type ChangeAddress = {
  [Name in keyof Answers]: Answers[Name] extends ChangeAnswer ? Name : never;
}[keyof Answers];

/** What a view of the library shows, and how to bring it up to date after the database has changed. */
export interface View {
  parts: (Node | false)[];
  refresh: () => Promise<unknown>;
}
