// The shapes of the answers that the library's views ask for. Only the type checker reads this file.

import type { Game, Result } from "../types.js";

export interface Summary {
  games: number;
  files: number;
  damaged: number;
  rejected: number;
  problems: number;
  skipped: number;
  moved: number;
  kept_out: number;
  restored: number;
  corrected: number;
  missing: number;
  gone: number;
  encodings: Record<string, number>;
}

export interface Outcome {
  summary?: Summary;
  /** The dropped files that the library had already. */
  known?: number;
  /** Why each file or folder that could not be opened could not. */
  unreadable?: string[];
  is_stopped?: true;
  error?: string;
}

export interface Status {
  revision: number;
  read_only: boolean;
  limits: { bytes: number; files: number };
  followed: string[];
  inbox: string;
  progress: { bytes: number; total: number; games: number } | { is_waiting: true } | null;
  outcome: Outcome | null;
}

export interface Page<Item> {
  total: number;
  items: Item[];
}

export interface Facts {
  id: number;
  game: Game;
  source: string;
  red: string | null;
  black: string | null;
  title: string | null;
  date: string | null;
  result: Result;
}

export interface Copy extends Facts {
  plies: number;
  variation_plies: number;
  comments: number;
  mirrored: boolean;
  /** The people that its spellings stand for. */
  people: Record<"red" | "black", string | null>;
}

export type Conflict = "red" | "black" | "date" | "result";

export interface Copies {
  group: number;
  conflicts: Conflict[];
  records: Copy[];
}

export interface Tag {
  name: string;
  value: string;
  /** What the file says, if the tag has been edited. */
  written: string | null;
  is_fixed: boolean;
}

export interface Player {
  name: string;
  /** The name in the reader's script. */
  shown: string;
  /** What finds just this person. */
  filter: string;
  games: number;
  first_year: number | null;
  last_year: number | null;
  plays: Game[];
  /** The spellings, in groups that differ only in script or team. */
  groups: string[][];
}

export interface Suggestion {
  person: Player;
  other: Player;
  shared_games: number;
  example: number | null;
  are_alike: boolean;
}

export interface Problem {
  source: string;
  kind: "game" | "rejected" | "file" | "skipped" | "copies";
  message: string;
  line?: number;
  ply?: number;
  text?: string;
  record: Facts | null;
}

export type Action =
  | { kind: "edit"; records: number; first: number; tags: [string, string][] }
  | { kind: "revert" | "remove" | "prune" | "restore"; records: number; first: number }
  | { kind: "join-players" | "reject-joins"; pairs: [string, string][] }
  | { kind: "split-player"; name: string }
  | { kind: "join-copies"; one: number; other: number }
  | { kind: "split-copy"; one: number };

export interface Change {
  id: number;
  time: number;
  action: Action;
  /** The first few games that it touched. */
  games: string[];
  can_undo: boolean;
}

export interface Folder {
  name: string;
  path: string;
}

export interface Listing {
  path: string;
  trail: Folder[];
  folders: Folder[];
  files: number;
  places: { kind: string; path: string }[];
}

export interface Selection extends Page<Facts> {
  files: [string, number][];
  file_count: number;
  games: number;
  people: string[];
  fingerprint: string;
}

/** What a view shows, and how to bring it up to date after the database has changed. */
export interface View {
  parts: (Node | false)[];
  refresh: () => Promise<unknown>;
}

type Noted =
  | "join-players"
  | "reject-joins"
  | "split-player"
  | "join-copies"
  | "split-copy"
  | "edit"
  | "revert"
  | "remove";
/** The POSTs that answer with their line of the history. */
export type Changes = Record<Noted, { change: Change | null }>;
type Commands = Record<
  "upload" | "import" | "discard" | "stop" | "follow" | "unfollow" | "undo" | "clear-history",
  object
>;

declare module "../types.js" {
  interface Answers extends Changes, Commands {
    status: Status;
    stats: { games: number; copies: number; files: number; problems: number };
    problems: Page<Problem> & { counts: Partial<Record<Problem["kind"], number>> };
    passage: { first_line: number; lines: string[] } | null;
    people: Page<Player>;
    suggestions: Page<Suggestion>;
    copies: Page<Copies>;
    record: Facts & { tags: Tag[] };
    selection: Selection;
    history: Change[];
    folders: Listing;
  }
}
