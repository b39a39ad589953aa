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
  games: Record<Game, { records: number; notations: string[] }>;
  formats: string[];
}

export interface WrittenMove {
  move: string;
  coordinates: string;
  number: number;
  side: Side;
}

export interface Position {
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
}

export interface Exploration extends Tally {
  moves: (Tally & { move: string; coordinates: string })[];
}

export interface Heading extends Record<Side, { name: string | null; rating: number | null }> {
  event: string | null;
  date: string | null;
}

export interface Hit {
  id: number;
  heading: Heading;
  source: string;
  result: Result;
  plies: number;
  damaged: boolean;
  at: number;
  last_move: string | null;
}

export interface Matches {
  total: number;
  copies: number;
  names: string[];
  games: Hit[];
}

export type MoveStep = WrittenMove & { kind: "move"; parent: number; fen: string };
export type Step =
  MoveStep | { kind: "open" } | { kind: "close" } | { kind: "comment" | "glyph"; text: string };

export interface GameRecord {
  id: number;
  game: Game;
  source: string;
  heading: Heading;
  tags: [string, string][];
  result: Result;
  damage: string | null;
  start: string;
  usual_start: boolean;
  steps: Step[];
}

export interface Answers {
  database: Library;
  position: Position;
  explore: Exploration;
  search: Matches;
  game: GameRecord;
  paste: { game: Game; fen: string | null; moves: string[] };
  setup: { fen: string };
}
