// The shapes of the API's answers. Only the type checker reads this file.

export type Game = "xiangqi" | "chess";
export type Side = "red" | "black";
export type Result = "1-0" | "1/2-1/2" | "0-1" | "*";
/** FEN letters by square, as in `{ e0: "K" }`. */
export type Pieces = Record<string, string>;
/** A parameter that is undefined or false is left out of the request, and a list repeats it. */
export type Query = Record<string, string | number | boolean | undefined | (string | number)[]>;

/** The words at fault, and where they start in the whole text. */
export interface Excerpt {
  before: string;
  fault: string;
  after: string;
  start: number;
}

export interface Library {
  name: string;
  games: Record<Game, { records: number; notations: string[]; downloads: Downloads }>;
}

export interface Downloads {
  formats: {
    name: string;
    is_table: boolean;
    encodings: { name: string; lacks_characters: boolean; notations: string[] }[];
  }[];
  books: { name: string; has_moves: boolean }[];
}

export interface Named {
  opening?: { code: string } | null;
  opening_name?: string | null;
}

export interface WrittenMove {
  move: string;
  coordinates: string;
  number: number;
  side: Side;
}

export interface Position extends Named {
  game: Game;
  fen: string;
  turn: Side;
  pieces: Pieces;
  check: string | null;
  legal: string[];
  impossible: string | null;
  line: WrittenMove[];
}

export interface Tally {
  games: number;
  results: Record<Result, number>;
  /** Won, drawn and lost, by the subject or else the mover. */
  record: [number, number, number];
  score: number | null;
}

export interface Exploration extends Tally {
  subject: string | null;
  moves: (Tally & Named & { move: string; coordinates: string })[];
}

export interface Heading extends Record<Side, { name: string | null; rating: number | null }> {
  event: string | null;
  date: string | null;
}

export interface Listed extends Named {
  id: number;
  heading: Heading;
  source: string;
  result: Result;
  at: number;
}

export interface Hit extends Listed {
  plies: number;
  damaged: boolean;
  last_move: string | null;
}

export interface Matches {
  total: number;
  copies: number;
  undated: number;
  /** The spellings that matched, and the people whom they stand for. */
  names: string[];
  people: string[];
  /** A sentence for each name that finds nobody. */
  unknown_names: string[];
  games: Hit[];
}

/** An arrow, or with no end a marked square. */
export interface Drawing {
  colour: string;
  from: string;
  to: string | null;
}

export interface MoveStep extends WrittenMove {
  kind: "move";
  parent: number;
  fen: string;
  /** The squares that the move changes. One that it empties is null. */
  changes: Record<string, string | null>;
  check: string | null;
}

export interface CommentStep {
  kind: "comment";
  words: string;
  figures: { eval?: number; mate?: number; clock?: number };
  drawings: Drawing[];
}

export interface GlyphStep {
  kind: "glyph";
  text: string;
  meaning: string;
  glyph: number;
}

export type Step = MoveStep | CommentStep | GlyphStep | { kind: "open" } | { kind: "close" };

export interface GameRecord extends Named {
  id: number;
  game: Game;
  source: string;
  heading: Heading;
  tags: [string, string][];
  result: Result;
  damage: string | null;
  start: string;
  pieces: Pieces;
  turn: Side;
  usual_start: boolean;
  steps: Step[];
}

export interface Pasted {
  kind: "position" | "moves" | "game";
  game: Game;
  fen: string | null;
  moves: string[];
  games?: number;
  problems?: { reason: string; excerpt: Excerpt | null }[];
}

export type Novelty =
  { ply: null } | { ply: number; written: WrittenMove; known: Exploration; nearest: Listed[] };

export interface Suggestion {
  name: string;
  games?: number;
  codes?: string;
}

export interface Answers {
  database: Library;
  position: Position;
  explore: Exploration;
  search: Matches;
  game: GameRecord;
  paste: Pasted;
  novelty: Novelty;
  "names/players": Suggestion[];
  "names/openings": Suggestion[];
  setup: { fen: string };
}
