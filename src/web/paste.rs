//! Where pasted text leads: to a position, further along the board's line, or to a whole game.

use std::ops::Range;

use crate::format::{self, Finding, Reading};
use crate::notation::MoveError;
use crate::record::{Problem, Record};
use crate::rules::{Game, Move, Position, Rules, Setup, Side};
use crate::{FilterError, FilterErrorKind, MoveText, ToMessage, read_fen, resolve_moves, say};
use serde::Serialize;

use super::excerpt::Excerpt;
use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query, required};
use super::position::BoardLine;

/// How many of a game's problems are told.
const PROBLEMS: usize = 3;
/// So many moves are not legal from the usual start by chance.
const PLIES_OF_NO_CHANCE: usize = 6;

/// The number before a text's first move, and whether it is marked as Black's.
type FirstNumber = Option<(u32, bool)>;
const FIRST: (u32, bool) = (1, false);

/// The text as a parameter, and the line on the board.
pub struct PasteQuery(BoardLine, String);

impl Query for PasteQuery {
    fn take(parameters: &mut Parameters) -> Result<PasteQuery, Failure> {
        Ok(PasteQuery(BoardLine::take(parameters)?, required("text", parameters.text("text")?)?))
    }
}

/// The line that the board is to show.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PasteAnswer {
    kind: PasteKind,
    game: Game,
    /// Null for the usual start.
    fen: Option<String>,
    moves: Vec<String>,
    /// How many games the text holds. Only the first is shown.
    games: usize,
    problems: Vec<PasteProblem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
enum PasteKind {
    Position,
    /// Moves that go on from the board's line.
    Moves,
    Game,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PasteProblem {
    reason: String,
    excerpt: Option<Excerpt>,
}

impl PasteAnswer {
    fn new(kind: PasteKind, game: Game, fen: Option<String>, moves: &[Move]) -> PasteAnswer {
        let moves = moves.iter().map(|played| played.coordinates(game)).collect();
        PasteAnswer { kind, game, fen, moves, games: 0, problems: Vec::new() }
    }
}

/// What the indexer would find in a text.
pub struct PastedGames {
    pub first: Option<Record>,
    /// Those of the first game, or else why there is none.
    problems: Vec<Problem>,
    games: usize,
}

impl PastedGames {
    pub fn of(text: &str) -> PastedGames {
        let mut contents = PastedGames { first: None, problems: Vec::new(), games: 0 };
        let reading = Reading { encoding: Some(encoding_rs::UTF_8), ..Reading::default() };
        format::read(text.as_bytes(), reading, |finding, _| {
            contents.games += usize::from(finding.is_counted());
            match finding {
                _ if contents.games > 1 => (),
                Finding::Game(record, problems) => {
                    (contents.first, contents.problems) = (Some(record), problems);
                }
                Finding::Rejected(problem) => contents.problems = vec![problem],
                Finding::Problem(_) | Finding::Skipped(_) => (),
            }
        });
        contents
    }
}

/// Where the words that a problem quotes stand. A move often comes twice in a line of text, and
/// the one at fault is the first that cannot be read up to.
fn span_of(problem: &Problem, text: &str) -> Option<Range<usize>> {
    let words = problem.text.as_deref().filter(|words| !words.is_empty())?;
    let spans: Vec<_> = text.match_indices(words).map(|(at, _)| at..at + words.len()).collect();
    let is_same = |found: &Problem| (found.line, found.ply) == (problem.line, problem.ply);
    let first = spans
        .partition_point(|span| !PastedGames::of(&text[..span.end]).problems.iter().any(is_same));
    spans.get(first).or(spans.last()).cloned()
}

fn excerpt_of(problem: &Problem, text: &str) -> Option<Excerpt> {
    Excerpt::of(text, span_of(problem, text)?)
}

/// The answer for what the indexer reads as a game. One that it would store as damaged is played
/// as far as it goes, with its problems.
fn whole_game(
    library: &Library,
    text: &str,
    contents: &PastedGames,
) -> Result<PasteAnswer, Failure> {
    let tell = |problem: &Problem| problem.message().say(library.language);
    let is_usable = |record: &&Record| {
        !record.tree.main_line().is_empty() || record.damage.is_none() && !record.start.is_usual()
    };
    let Some(record) = contents.first.as_ref().filter(is_usable) else {
        return Err(match contents.problems.first() {
            Some(problem) => Failure::of_field("text", tell(problem)).at(excerpt_of(problem, text)),
            None => Failure::of_field("text", say!(library.language, "page-paste-nothing")),
        });
    };
    let problems = contents.problems.iter().take(PROBLEMS);
    let describe =
        |problem| PasteProblem { reason: tell(problem), excerpt: excerpt_of(problem, text) };
    let fen = (!record.start.is_usual()).then(|| record.start.to_string());
    Ok(PasteAnswer {
        games: contents.games,
        problems: problems.map(describe).collect(),
        ..PasteAnswer::new(PasteKind::Game, record.game(), fen, record.tree.main_line())
    })
}

/// The line on the board, with the position before each of its moves and after the last.
struct Shown {
    fen: Option<String>,
    moves: Vec<Move>,
    /// Empty if the set-up is impossible.
    positions: Vec<Position>,
}

impl Shown {
    fn of(line: BoardLine) -> Shown {
        // A board that shows an error must not keep the user from pasting another.
        let Ok((start, moves)) = line.resolve() else {
            return Shown { fen: None, moves: Vec::new(), positions: Vec::new() };
        };
        let mut rest = moves.iter();
        let next = |position: &Position| Some(position.clone().after(*rest.next()?));
        let positions = std::iter::successors(start.position().ok(), next).collect();
        Shown { fen: line.fen, moves, positions }
    }

    /// The plies at which moves may join the line: where their number belongs, or else at its end.
    fn joints(&self, number: FirstNumber) -> Vec<usize> {
        let last = self.positions.len().checked_sub(1);
        let Some((number, is_blacks)) = number else { return Vec::from_iter(last) };
        let has_side = |&ply: &usize| !is_blacks || self.positions[ply].turn() == Side::Black;
        let has_number = |&ply: &usize| self.positions[ply].setup().move_number == number;
        let plies: Vec<usize> =
            (0..self.positions.len()).filter(has_number).filter(has_side).collect();
        // A set-up seldom knows the number that its move has in a book.
        let is_unnumbered = plies.is_empty() && self.fen.is_some() && number > 1;
        if is_unnumbered { Vec::from_iter(last.filter(has_side)) } else { plies }
    }

    /// `None` if the text has no moves.
    fn join(&self, text: &str, joints: &[usize]) -> Result<Option<PasteAnswer>, FilterError> {
        let starts: Vec<Position> = joints.iter().map(|&ply| self.positions[ply].clone()).collect();
        let (chosen, more) = resolve_moves(text, &starts)?;
        let game = starts[chosen].game();
        let moves = [&self.moves[..joints[chosen]], &more].concat();
        let joined = PasteAnswer::new(PasteKind::Moves, game, self.fen.clone(), &moves);
        Ok((!more.is_empty()).then_some(joined))
    }

    /// To the indexer, moves that begin with Black's are xiangqi in which Black moves first. They
    /// are meant so only where the board shows nothing that they could answer.
    fn is_reply(&self, record: &Record) -> bool {
        let (tags, start) = (&record.tags, &record.start);
        let usual = Setup::usual(start.game);
        let is_untouched = matches!(&self.positions[..], [only] if only.setup() == *usual);
        tags.is_empty() && start.board == usual.board && start.turn == Side::Black && !is_untouched
    }

    /// Whether moves that make a game of their own are meant as one, though they may fit the line
    /// as well: `1. e4 e5` is legal in xiangqi too.
    fn is_outranked_by(&self, record: &Record, number: FirstNumber) -> bool {
        let is_other_game = self.positions.iter().all(|position| position.game() != record.game());
        record.damage.is_none()
            && match number {
                Some(number) => number == FIRST && (self.fen.is_none() || is_other_game),
                None => is_other_game && self.fen.is_none() && self.moves.is_empty(),
            }
    }

    /// Whether moves that do not fit the line are a game of their own, and not a slip.
    fn gives_way_to(&self, record: &Record, refusal: &FilterError, number: FirstNumber) -> bool {
        use FilterErrorKind::{NotAMove, Unplayable};
        let (plies, is_whole) = (record.tree.main_line().len(), record.damage.is_none());
        match (number, &*refusal.kind) {
            (Some(number), _) if number != FIRST => false,
            (_, Unplayable { error: MoveError::Unreadable, .. }) => plies > 0,
            (Some(_), Unplayable { ply, .. }) => plies >= *ply,
            // One move is often legal at the start of one game or the other.
            (None, Unplayable { .. }) => is_whole && plies > 1,
            // Only the indexer's reader takes prose, and it knows nothing of the board.
            (Some(_), NotAMove(_)) if self.fen.is_none() => true,
            (_, NotAMove(_)) => is_whole && plies >= PLIES_OF_NO_CHANCE,
            _ => true,
        }
    }
}

fn follow(library: &Library, line: BoardLine, text: &str) -> Result<PasteAnswer, Failure> {
    let fen = read_fen(text.trim());
    if let Ok(fen) = fen.as_ref().map(|fen| &fen.setup)
        && !text.trim().contains('\n')
    {
        return Ok(PasteAnswer::new(PasteKind::Position, fen.game, Some(text.trim().into()), &[]));
    }
    let (contents, shown) = (PastedGames::of(text), Shown::of(line));
    // A drawn result has two slashes, and the smaller board's FEN has seven.
    let may_have_fen = text.matches('/').count() > 2;
    let own_game = contents.first.as_ref().filter(|record| may_have_fen || !shown.is_reply(record));
    if own_game.is_some_and(|record| !record.tags.is_empty() || !record.start.is_usual()) {
        return whole_game(library, text, &contents);
    }
    if let Err(error) = fen
        && may_have_fen
        && !text.contains('.')
        && own_game.is_none_or(|record| record.tree.main_line().is_empty())
    {
        return Err(error.into());
    }

    let number = MoveText::from(text).first_number();
    if own_game.is_some_and(|record| shown.is_outranked_by(record, number)) {
        return whole_game(library, text, &contents);
    }
    let joints = shown.joints(number);
    if let Some((number, is_blacks)) = number.filter(|&first| joints.is_empty() && first != FIRST) {
        let dots = if is_blacks { "…" } else { "." };
        let gap = say!(library.language, "page-paste-gap", number = format!("{number}{dots}"));
        return Err(Failure::of_field("text", gap));
    }
    match (shown.join(text, &joints), own_game) {
        (Ok(Some(joined)), _) => Ok(joined),
        (Ok(None), _) => whole_game(library, text, &contents),
        (Err(refusal), Some(record)) if shown.gives_way_to(record, &refusal, number) => {
            whole_game(library, text, &contents)
        }
        (Err(refusal), _) => Err(refusal.into()),
    }
}

pub fn get(library: &Library, PasteQuery(line, text): PasteQuery) -> Result<PasteAnswer, Failure> {
    follow(library, line, &text)
}

/// For a text that is too long for an address.
pub fn post(library: &Library, line: BoardLine, text: &[u8]) -> Result<PasteAnswer, Failure> {
    follow(library, line, &String::from_utf8_lossy(text))
}
