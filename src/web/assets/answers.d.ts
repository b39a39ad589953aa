// The API's answers. `src/web/declarations.rs` writes this file from their Rust types.

export interface Answers {
  "add-game": NewGameAnswer;
  "add-to-list": ChangeAnswer;
  "apply-actions": AppliedAnswer;
  "clear-history": Done;
  "copies": Page<CopiesJson>;
  "database": DatabaseAnswer;
  "delete-list": ChangeAnswer;
  "delete-note": ChangeAnswer;
  "discard": Done;
  "dismiss-problems": ChangeAnswer;
  "edit": ChangeAnswer;
  "explore": ExplorationJson;
  "folders": FoldersAnswer;
  "follow": Done;
  "game": GameAnswer;
  "gone-files": Page<GoneFile>;
  "history": Array<PastChange>;
  "history/games": Array<string>;
  "import": ImportAnswer;
  "join-copies": ChangeAnswer;
  "join-players": ChangeAnswer;
  "list": ListAnswer;
  "lists": Array<ListHeading>;
  "merge-notes": ChangeAnswer;
  "move-in-list": ChangeAnswer;
  "names/openings": Array<OpeningName>;
  "names/players": Array<PlayerName>;
  "note": ChangeAnswer;
  "novelty": NoveltyJson;
  "old-versions": Page<Rewriting>;
  "passage": Passage | null;
  "paste": PasteAnswer;
  "people": Page<PlayerAnswer>;
  "position": PositionAnswer;
  "problems": ProblemsAnswer;
  "record": RecordAnswer;
  "reject-joins": ChangeAnswer;
  "remove": ChangeAnswer;
  "remove-from-list": ChangeAnswer;
  "rename-list": ChangeAnswer;
  "revert": ChangeAnswer;
  "search": SearchAnswer;
  "selection": SelectionAnswer;
  "setup": SetupAnswer;
  "split-copy": ChangeAnswer;
  "split-player": ChangeAnswer;
  "stats": Stats;
  "status": StatusAnswer;
  "stop": Done;
  "suggestions": Page<SuggestionAnswer>;
  "undo": Done;
  "unfollow": Done;
  "upload": UploadAnswer;
}

/**
 * What a user did. Its JSON is a stored format.
 */
export type Action = { "kind": "edit", records: number, first: number, tags: Array<[string, string]>, } | { "kind": "revert", records: number, first: number, } | { "kind": "join-players", pairs: Array<[string, string]>, } | { "kind": "reject-joins", pairs: Array<[string, string]>, } | { "kind": "split-player", name: string, was_joined: boolean, } | { "kind": "join-copies", one: number, other: number, } | { "kind": "split-copy", one: number, } | { "kind": "remove", records: number, first: number, } | { "kind": "prune", records: number, first: number, } | { "kind": "restore", records: number, first: number, } | { "kind": "dismiss-problems", count: number, files: Array<string>, keys: Array<string>, } | { "kind": "annotate", records: number, first: number, notes: Array<Note>, deleted: Array<Note>, replaced: Array<string>, } | { "kind": "add-to-list", records: number, first: number, list: string, } | { "kind": "remove-from-list", records: number, first: number, list: string, } | { "kind": "move-in-list", records: number, first: number, list: string, to: number, } | { "kind": "rename-list", list: string, to: string, } | { "kind": "delete-list", list: string, };

/**
 * Whether an action counts.
 */
export type ActionState = "live" | "cleared" | "undone";

export type AppliedAnswer = { applied: number,
/**
 * Those whose games are not stored yet.
 */
waiting: number, };

export type BookChoice = { name: string, has_moves: boolean, };

export type ByGame = { xiangqi: GameChoices, chess: GameChoices, };

/**
 * One value for Red or White, and one for Black.
 */
export type BySide<T> = { red: T, black: T, };

export type ChangeAnswer = {
/**
 * The new line of the history. It is null if nothing changed.
 */
change: PastChange | null, };

/**
 * An action's number, which no other action of the database ever has.
 */
export type ChangeId = number;

/**
 * A fact on which copies contradict each other.
 */
export type Conflict = "red" | "black" | "date" | "result";

export type ContinuationJson = { move: string, coordinates: string,
/**
 * The replies, if the answer goes deeper than one ply.
 */
moves?: Array<ContinuationJson>, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string,
/**
 * How many games there are.
 */
games: number,
/**
 * How many have each result.
 */
results: Record<Outcome, number>,
/**
 * Won, drawn and lost, by the player whom the filters name, or else by the mover.
 */
record: [number, number, number],
/**
 * That player's score, from 0 to 1.
 */
score: number | null,
/**
 * The year of the latest game.
 */
last_year: number | null,
/**
 * The mean rating of those who made the move.
 */
rating: number | null, };

/**
 * The records of one game.
 */
export type CopiesJson = { group: GameId, conflicts: Array<Conflict>, records: Array<CopyJson>, };

export type CopyJson = { variation_plies: number, comments: number, mirrored: boolean, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

export type DatabaseAnswer = { name: string, games: ByGame, formats: Array<string>,
/**
 * The names of the user's lists.
 */
lists: Array<string>, };

/**
 * The empty answer, `{}`.
 */
export type Done = Record<symbol, never>;

/**
 * Why a game that was not found may still exist.
 */
export type Doubt = "empty-folder" | "broken-file";

export type Downloads = { formats: Array<FormatChoice>, books: Array<BookChoice>, };

/**
 * An arrow, or with no end a marked square.
 */
export type DrawingJson = { colour: string, from: string, to: string | null, };

/**
 * The most that one drop may hold.
 */
export type DropLimits = { bytes: number, files: number, };

export type EditableTag = { name: string, value: string,
/**
 * What the file says, if the tag has been edited.
 */
written: string | null,
/**
 * A tag such as `FEN` says how to read the moves, and cannot be edited.
 */
is_fixed: boolean, };

export type EncodingChoice = { name: string,
/**
 * Whether some names and comments cannot be written in it.
 */
lacks_characters: boolean, notations: Array<string>, };

/**
 * A text in three parts, so that the page can highlight `fault`. The command line puts `^^^` under
 * it instead, which would not line up with Chinese in a browser's fonts.
 */
export type Excerpt = { before: string, fault: string, after: string,
/**
 * Where the fault starts in the whole text, in the UTF-16 units that a text box counts.
 */
start: number, };

/**
 * The answer of `explore --json`.
 */
export type ExplorationJson = { game: Game, fen: string, moves: Array<ContinuationJson>,
/**
 * The spellings that the filters on names found.
 */
names: Array<string>,
/**
 * The player whose scores these are. Without one, they are the mover's.
 */
subject: string | null, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string,
/**
 * How many games there are.
 */
games: number,
/**
 * How many have each result.
 */
results: Record<Outcome, number>,
/**
 * Won, drawn and lost, by the player whom the filters name, or else by the mover.
 */
record: [number, number, number],
/**
 * That player's score, from 0 to 1.
 */
score: number | null,
/**
 * The year of the latest game.
 */
last_year: number | null,
/**
 * The mean rating of those who made the move.
 */
rating: number | null, };

/**
 * The body of a failure.
 */
export type FailureAnswer = {
/**
 * The whole message, for a reader who has no form to look at.
 */
error: string,
/**
 * The parameter at fault.
 */
field: string | null,
/**
 * The message without that parameter's name.
 */
reason: string, excerpt: Excerpt | null, };

/**
 * What a problem cost.
 */
export type FindingKind = "game" | "rejected" | "file" | "skipped" | "copies";

export type FoldersAnswer = { path: string,
/**
 * The folders from the root down to this one.
 */
trail: Array<NamedFolder>, folders: Array<NamedFolder>, files: number, places: Array<UsualFolder>, };

export type FormatChoice = { name: string, is_table: boolean,
/**
 * The usual one comes first.
 */
encodings: Array<EncodingChoice>, };

/**
 * Which game is played.
 */
export type Game = "xiangqi" | "chess";

/**
 * A whole game.
 */
export type GameAnswer = {
/**
 * If the record has copies, their game as a list shows it, with the facts of them all.
 */
merged: GameJson | null, tags: Array<[string, string]>,
/**
 * Why the game could be read only in part.
 */
damage: string | null,
/**
 * The FEN, the pieces and the side to move before the first step.
 */
start: string, pieces: Record<string, string>, turn: Side, usual_start: boolean, steps: Array<StepJson>,
/**
 * The numbers of the steps that are the user's own, counted from 0.
 */
own_steps: Array<number>, notes: Array<OwnNote>,
/**
 * The other records of this game on which the user has made notes.
 */
annotated_copies: Array<GameId>, themes: Array<ShownTheme>, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

/**
 * How many records of xiangqi or of chess there are, and how they can be written.
 */
export type GameChoices = { records: number,
/**
 * Copies count once here.
 */
games: number,
/**
 * The usual one comes first.
 */
notations: Array<string>, downloads: Downloads, themes: Array<ThemeChoice>,
/**
 * The most that `mate-in` takes.
 */
longest_mate: number, };

/**
 * The number of a record in a database. A record keeps it, and it is never used again.
 */
export type GameId = number;

/**
 * A game, wherever an answer names one.
 */
export type GameJson = { id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

/**
 * Moves from a start. Its fields and their order are a stored format.
 */
export type GameLine = {
/**
 * `None` for the usual start.
 */
fen: string | null,
/**
 * Coordinates with spaces between them, as in `h2e2 h9g7`.
 */
moves: string, };

export type GoneFile = { path: string,
/**
 * How many of its records are kept.
 */
records: number, };

/**
 * What a reader is shown of a game: names in the reader's script, and no HTML entities.
 */
export type HeadingJson = { red: PlayerHeading, black: PlayerHeading,
/**
 * The event, or else the game's title.
 */
event: string | null, date: string | null, };

/**
 * A game that a search found, and where in it the match is.
 */
export type HitJson = { tags: Record<string, string>, group: GameId, ply: number, step?: number,
/**
 * How many steps of the game's tree lead up to the match.
 */
at: number, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

export type ImportAnswer = {
/**
 * How many of the dropped files the library had already.
 */
known: number, };

/**
 * What one run of [`Database::index`] did.
 */
export type IndexSummary = {
/**
 * Files that are as they were.
 */
unchanged: number,
/**
 * Files found at a new path.
 */
moved: number,
/**
 * Games that were found in another file than before, as when files are joined or split.
 */
moved_games: number,
/**
 * Games in the files read that a user has removed, and that stay out.
 */
kept_out: number,
/**
 * Removed games that were brought back.
 */
restored: number,
/**
 * Games that have changed in their files, and whose new versions took their ids.
 */
corrected: number,
/**
 * Games that the filters left out.
 */
left_out: number,
/**
 * The problems of all the files given, the unchanged ones included.
 */
standing_problems: number,
/**
 * Games that stay although their files no longer hold them.
 */
missing: number,
/**
 * Files that are gone, and whose games stay.
 */
gone: number,
/**
 * Games that pruning deleted, old versions included.
 */
removed: number,
/**
 * The games that pruning would not delete, and why.
 */
spared: Array<Spared>,
/**
 * Files read that held games, or a problem.
 */
files: number,
/**
 * Files that hold no games.
 */
skipped: number,
/**
 * Games read; in a database, those that are new to it.
 */
games: number,
/**
 * Of those games, the ones that could be read only in part.
 */
damaged: number,
/**
 * Games that could not be read at all.
 */
rejected: number,
/**
 * Problems of any kind.
 */
problems: number,
/**
 * The number of games in each encoding.
 */
encodings: { [key in string]: number },
/**
 * The paths that could not be read, each with the system's reason.
 */
unreadable: Array<string>, };

export type ListAnswer = { items: Array<ListedItem>, name: string, total: number,
/**
 * How many more items it has whose games are removed or not stored.
 */
absent: number, };

export type ListHeading = { name: string, total: number,
/**
 * How many more items it has whose games are removed or not stored.
 */
absent: number, };

export type ListedItem = {
/**
 * Its place in the list.
 */
place: number, game: GameJson,
/**
 * For a position: its place in the game's steps, and how many plies lead to it.
 */
at: number | null, ply: number | null,
/**
 * The moves that led to the position when it was added. They tell it from the game's other items.
 */
moves: string | null,
/**
 * It is a position that the game no longer has.
 */
is_gone: boolean, };

/**
 * What the comments on one move say in numbers.
 */
export type MoveFigures = {
/**
 * Centipawns for Red or White.
 */
eval?: number,
/**
 * Moves to mate, negative if Black gives it.
 */
mate?: number,
/**
 * Seconds left to the mover.
 */
clock?: number, };

/**
 * A move with what a score sheet shows of it.
 */
export type MoveJson = { move: string, coordinates: string, number: number, side: Side, };

export type NamedFolder = { name: string, path: string, };

export type NewGameAnswer = { id: GameId, };

/**
 * A user's comment, glyph or variation. Its JSON is a stored format.
 */
export type Note = {
/**
 * The moves up to the one that it is about.
 */
line: GameLine,
/**
 * How many of the last of those moves are the user's own variation.
 */
own_plies: number,
/**
 * In an action, `None` leaves the comment as it was, and an empty one deletes it.
 */
comment: string | null,
/**
 * The same for the glyph, with 0 for none.
 */
glyph: number | null, };

/**
 * A line of `novelty --json`. If the game never leaves known practice, `nearest` is empty and
 * the other findings are null.
 */
export type NoveltyJson = { ply: number | null, move: string | null, written: MoveJson | null, known: ExplorationJson | null, nearest: Array<HitJson>,
/**
 * Where each line of a game gets an answer, the moves of this one.
 */
line?: Array<string>, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

/**
 * The opening of a game or a position, if it has one.
 */
export type OpeningJson = { opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

export type OpeningName = { name: string,
/**
 * As in `B20-B99`.
 */
codes: string, };

/**
 * The result of a game. The order of the variants is a stored format.
 */
export type Outcome = "1-0" | "1/2-1/2" | "0-1" | "*";

/**
 * One of the user's notes on a game.
 */
export type OwnNote = {
/**
 * Its place in the game's steps. It is null if the game no longer has its move.
 */
at: number | null,
/**
 * Just as it was typed. If its move is gone, that move comes first.
 */
comment: string | null, glyph: number | null,
/**
 * What `delete-note` takes as its body.
 */
line: GameLine, };

/**
 * Some items of a list, and how long the whole list is.
 */
export type Page<T> = { total: number, items: Array<T>, };

/**
 * Some lines of a file, as it is now.
 */
export type Passage = {
/**
 * The number of the first, from 1.
 */
first_line: number,
/**
 * Their text.
 */
lines: Array<string>, };

/**
 * One line of the history.
 */
export type PastChange = {
/**
 * What [`Database::undo`] takes.
 */
id: ChangeId,
/**
 * When it was made, in seconds since 1970. It is 0 if qiku 0.2.0 made it and kept no time.
 */
time: number,
/**
 * What was done. An id in it is 0 if that record is not stored.
 */
action: Action,
/**
 * The first few games that it touched, as `Red – Black, event, year`, or else their files.
 */
games: Array<string>,
/**
 * Whether it is in force.
 */
state: ActionState,
/**
 * False once it has been undone, and for a deletion that has been made final.
 */
can_undo: boolean, };

/**
 * The line that the board is to show.
 */
export type PasteAnswer = { kind: PasteKind, game: Game,
/**
 * Null for the usual start.
 */
fen: string | null, moves: Array<string>,
/**
 * A whole game's first tags, which tell its own copies in the database from other games.
 */
tags: Array<[string, string]>,
/**
 * The players, date and result of a whole game, by the tags that would state them.
 */
facts: Array<[string, string]>,
/**
 * How many games the text holds. Only the first is shown.
 */
games: number, problems: Array<PasteProblem>, };

export type PasteKind = "position" | "moves" | "game";

export type PasteProblem = { reason: string, excerpt: Excerpt | null, };

/**
 * A line of `players --json`, with what the page shows of it.
 */
export type PlayerAnswer = {
/**
 * The name in the reader's script.
 */
shown: string,
/**
 * The spellings, in groups that differ only in script or team.
 */
groups: Array<Array<string>>, plays: Array<Game>,
/**
 * The name that a user chose, or else the fullest spelling, without a team.
 */
name: string,
/**
 * The games, copies counted once.
 */
games: number,
/**
 * The year of the first game that has one.
 */
first_year: number | null,
/**
 * The year of the last.
 */
last_year: number | null,
/**
 * Every spelling, the commonest first.
 */
spellings: Array<string>,
/**
 * The FIDE id, if any record gives one.
 */
fide_id: number | null,
/**
 * What to give a filter on names so that it finds just this person.
 */
filter: string, };

export type PlayerHeading = { name: string | null, rating: number | null, };

export type PlayerName = { name: string, games: number, };

/**
 * The whole line as text, and the board after `ply` of its moves.
 */
export type PositionAnswer = {
/**
 * Why no game can have this set-up.
 */
impossible: string | null,
/**
 * The FEN names no side to move, so `legal` has the moves of both.
 */
either_turn: boolean, line: Array<MoveJson>, game: Game, fen: string, turn: Side,
/**
 * FEN letters by square, as in `{"e0": "K"}`.
 */
pieces: Record<string, string>,
/**
 * The square of the king that is in check.
 */
check: string | null,
/**
 * The legal moves, as coordinates. An impossible set-up has none.
 */
legal: Array<string>, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

export type ProblemRow = {
/**
 * The game, if it was stored.
 */
record: GameJson | null,
/**
 * What `dismiss-problems` takes as `problem`.
 */
key: string,
/**
 * The move at fault as coordinates, if it comes at the end of the stored main line.
 */
faulty_move: string | null, source: string, kind: FindingKind,
/**
 * In English, unless the page has asked in another language.
 */
message: string,
/**
 * The kind of problem, with its data.
 */
problem: unknown, id?: GameId, line?: number, ply?: number, text?: string, };

export type ProblemsAnswer = {
/**
 * How many there are of each kind, whichever was asked for.
 */
counts: { [key in FindingKind]?: number }, total: number, items: Array<ProblemRow>, };

export type RecordAnswer = { tags: Array<EditableTag>, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

/**
 * A game before and after its file was changed.
 */
export type Rewriting = { old: GameJson, new: GameJson,
/**
 * How many comments each has.
 */
comments: [number, number], };

export type RunEnding = { summary: IndexSummary,
/**
 * How many of the dropped files the library had already.
 */
known: number,
/**
 * For each file or folder that could not be opened, the reason.
 */
unreadable: Array<string>, } | { is_stopped: boolean, } | { error: string, };

export type RunProgress = { bytes: number, total: number, games: number, } | { is_waiting: boolean, };

export type SearchAnswer = { total: number, copies: number, undated: number,
/**
 * The spellings that matched.
 */
names: Array<string>,
/**
 * The people whom those spellings stand for.
 */
people: Array<string>,
/**
 * A sentence for each name that finds nobody.
 */
unknown_names: Array<string>, games: Array<SearchRow>, };

export type SearchRow = {
/**
 * The move that leads to the match, with its number.
 */
last_move: string | null,
/**
 * With `near`, how many pieces differ.
 */
pieces_apart: number,
/**
 * With `comment`, the words that were found.
 */
quotation: string | null, tags: Record<string, string>, group: GameId, ply: number, step?: number,
/**
 * How many steps of the game's tree lead up to the match.
 */
at: number, id: GameId, game: Game, source: string,
/**
 * The person who played Red or White, by the name that `players` lists.
 */
red: string | null, black: string | null,
/**
 * The players as this record spells them.
 */
spellings: BySide<string | null>,
/**
 * As PGN writes it: `1962.11.??`.
 */
date: string | null,
/**
 * The game's own title, or else its event.
 */
title: string | null, event: string | null, result: Outcome, plies: number, damaged: boolean, heading: HeadingJson, opening: { code: string, name: string } | null,
/**
 * The name in the reader's language.
 */
opening_name?: string, };

/**
 * The records that a change would touch.
 */
export type SelectionAnswer = {
/**
 * The files that have the most of them, each with its count.
 */
files: Array<[string, number]>, file_count: number, people: Array<string>, games: number,
/**
 * What a change must give as `previewed`.
 */
fingerprint: string, total: number, items: Array<GameJson>, };

export type SetupAnswer = { fen: string, };

/**
 * Where the main line first shows a theme for one side.
 */
export type ShownTheme = { side: Side, ply: number,
/**
 * What the filter takes.
 */
name: string,
/**
 * Its name and its definition in the reader's language.
 */
label: string, meaning: string,
/**
 * It is a way to end a game, so its match is the last move.
 */
is_finish: boolean, };

/**
 * One of the two players. White in chess is `Red`.
 */
export type Side = "red" | "black";

/**
 * Games that seem to be gone, but that pruning does not delete.
 */
export type Spared = {
/**
 * Their file, or the folder that held their files.
 */
path: string,
/**
 * How many they are.
 */
games: number,
/**
 * Why they may still exist.
 */
doubt: Doubt, };

/**
 * Counts of records, except where a field says otherwise. Old versions are left out.
 */
export type Stats = {
/**
 * All records.
 */
games: number,
/**
 * Those that repeat another.
 */
copies: number,
/**
 * Those that could be read only in part.
 */
damaged: number,
/**
 * The plies of main lines and variations together.
 */
plies: number,
/**
 * The files that have been read.
 */
files: number,
/**
 * The problems that are listed.
 */
problems: number,
/**
 * The files that hold no games.
 */
skipped: number,
/**
 * The size of the database.
 */
bytes: number,
/**
 * Xiangqi and chess.
 */
by_game: { [key in string]: number },
/**
 * By the format of their files.
 */
by_format: { [key in string]: number },
/**
 * By the encoding of their files.
 */
by_encoding: { [key in string]: number },
/**
 * By the year in which they were played.
 */
by_year: { [key in number]: number },
/**
 * Those with no year.
 */
undated: number,
/**
 * The people with the most games, copies aside.
 */
players: Array<[string, number]>, };

/**
 * What every view asks again and again, to learn of progress and of changes.
 */
export type StatusAnswer = {
/**
 * It differs after anything has been written to the database.
 */
revision: number, read_only: boolean, limits: DropLimits, followed: Array<string>,
/**
 * The folder in which dropped files are kept.
 */
inbox: string,
/**
 * Null unless a run is under way.
 */
progress: RunProgress | null,
/**
 * How the last run ended.
 */
outcome: RunEnding | null, };

/**
 * One item of a game's tree. A *place* in a game is the number of steps up to a move, as in
 * [`Hit::steps`](crate::Hit::steps), and 0 is the start.
 */
export type StepJson = { "kind": "move",
/**
 * The place from which the move is played.
 */
parent: number,
/**
 * The position after the move.
 */
fen: string,
/**
 * The squares that the move changes, with their FEN letters. One that it empties is null.
 */
changes: Record<string, string | null>,
/**
 * The square of the king that the move checks.
 */
check: string | null, move: string, coordinates: string, number: number, side: Side, } | { "kind": "open" } | { "kind": "close" } | { "kind": "comment", text: string,
/**
 * The text without commands such as `[%eval 0.3]`.
 */
words: string, figures: MoveFigures, drawings: Array<DrawingJson>, } | { "kind": "glyph",
/**
 * The sign that books print.
 */
text: string, meaning: string, glyph: number, };

export type SuggestionAnswer = { person: PlayerAnswer, other: PlayerAnswer, shared_games: number, example: GameId | null, are_alike: boolean, };

/**
 * A tally as JSON has it.
 */
export type TallyJson = {
/**
 * How many games there are.
 */
games: number,
/**
 * How many have each result.
 */
results: Record<Outcome, number>,
/**
 * Won, drawn and lost, by the player whom the filters name, or else by the mover.
 */
record: [number, number, number],
/**
 * That player's score, from 0 to 1.
 */
score: number | null,
/**
 * The year of the latest game.
 */
last_year: number | null,
/**
 * The mean rating of those who made the move.
 */
rating: number | null, };

export type ThemeChoice = {
/**
 * What the filter takes.
 */
name: string,
/**
 * Its name and its definition in the reader's language.
 */
label: string, meaning: string,
/**
 * It is a way to end a game, so its match is the last move.
 */
is_finish: boolean, };

export type UploadAnswer = { files: number, };

/**
 * A folder such as the desktop, or a drive.
 */
export type UsualFolder = { kind: string, path: string, };
