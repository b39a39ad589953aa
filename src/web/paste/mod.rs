//! Reads text that is pasted on the board. It may be a FEN, moves that go on from the board's line,
//! or a whole game.

mod board;
mod sides;

use std::ops::Range;

use serde::Serialize;

use self::board::{CONVINCING_PLIES, JoinedLine, MOVE_ONE, ShownLine};
use super::excerpt::Excerpt;
use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query, required};
use super::position::BoardLine;
use crate::format::{self, Finding, Reading};
use crate::notation::MoveError;
use crate::record::{Fact, Facts, Problem, ProblemKind, Record};
use crate::rules::{Game, Move, Position};
use crate::{
    FilterError, FilterErrorKind, Message, MoveText, ToMessage, message, read_fen, resolve_moves,
    say,
};

/// How many of a game's problems are told.
const PROBLEMS: usize = 3;
/// The tags go into the page's address, which has room for this many bytes of them.
const MAX_TAG_BYTES: usize = 1500;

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
    /// A whole game's first tags, which tell its own copies in the database from other games.
    tags: Vec<(String, String)>,
    /// The players, date and result of a whole game, by the tags that would state them.
    facts: Vec<(&'static str, String)>,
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
        PasteAnswer {
            kind,
            game,
            fen,
            moves,
            tags: Vec::new(),
            facts: Vec::new(),
            games: 0,
            problems: Vec::new(),
        }
    }
}

/// What the indexer would find in a text.
pub struct PastedGames {
    first: Option<Record>,
    /// Those of the first game, or else why there is none.
    problems: Vec<Problem>,
    games: usize,
}

impl PastedGames {
    /// The first game of a text, or why it has none.
    pub fn first_game(text: &str) -> Result<Record, Failure> {
        let PastedGames { first, problems, .. } = PastedGames::of(text);
        let reason = problems.first().map_or(message!("page-paste-nothing"), ToMessage::message);
        first.ok_or_else(|| Failure::of_field("text", reason))
    }

    fn of(text: &str) -> PastedGames {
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
    let (facts, mut room) = (Facts::of(record, ""), MAX_TAG_BYTES);
    let fits = |(name, value): &(&str, &str)| {
        room.checked_sub(name.len() + value.len()).inspect(|&rest| room = rest).is_some()
    };
    let tags = record.tags.iter().filter(fits).map(|(name, value)| (name.into(), value.into()));
    Ok(PasteAnswer {
        tags: tags.collect(),
        facts: Fact::ALL
            .into_iter()
            .filter_map(|fact| Some((record.tag_for(fact), facts.text(fact)?.into())))
            .collect(),
        games: contents.games,
        problems: problems.map(describe).chain(doubt_of_side(library, text, record)).collect(),
        ..PasteAnswer::new(PasteKind::Game, record.game(), fen, record.tree.main_line())
    })
}

fn played_for(library: &Library, text: &str, word: &str, side: Message) -> PasteProblem {
    let start = word.as_ptr() as usize - text.as_ptr() as usize;
    PasteProblem {
        reason: say!(library.language, "page-paste-played-for", word, side),
        excerpt: Excerpt::of(text, start..start + word.len()),
    }
}

/// The first move of a whole game that is written as one side's, but was played for the other. The
/// reader of files goes by the board, and in xiangqi a move is often legal for both.
fn doubt_of_side(library: &Library, text: &str, record: &Record) -> Option<PasteProblem> {
    let start = record.start.position().ok().filter(|_| record.game() == Game::Xiangqi)?;
    let after_fen =
        text.trim_start().split_once('\n').filter(|(first, _)| read_fen(first.trim()).is_ok());
    let moves = after_fen.map_or(text, |(_, moves)| moves);
    let (word, side) = match sides::check(moves, &start) {
        Ok(doubtful) => doubtful?,
        Err(wrong) => match *wrong.kind {
            FilterErrorKind::Unplayable { side, ply, .. }
                if ply <= record.tree.main_line().len() =>
            {
                (&moves[wrong.span?], side)
            }
            _ => return None,
        },
    };
    Some(played_for(library, text, word, record.game().side_message(side)))
}

/// Whether the tags name a game or a set-up that qiku cannot play. Its moves must not then be tried
/// on the board.
fn has_unplayable_start(contents: &PastedGames, text: &str) -> bool {
    use ProblemKind::{ImpossibleSetup, UnreadableFen, UnreadableSetup, Variant};
    let is_about_start = |problem: &Problem| {
        matches!(problem.kind, Variant(_) | UnreadableFen(_) | ImpossibleSetup(_) | UnreadableSetup)
    };
    contents.first.is_none() && text.contains('[') && contents.problems.iter().any(is_about_start)
}

fn joined_answer(
    library: &Library,
    shown: &ShownLine,
    joined: JoinedLine<'_>,
    text: &str,
) -> PasteAnswer {
    let JoinedLine { game, moves, doubtful } = joined;
    let mut answer = PasteAnswer::new(PasteKind::Moves, game, shown.fen.clone(), &moves);
    let doubt =
        doubtful.map(|(word, side)| played_for(library, text, word, game.side_message(side)));
    answer.problems.extend(doubt);
    answer
}

/// Why some moves cannot be played. A move of the wrong side is told in words of its own.
fn reason(refusal: &FilterError) -> Message {
    match &*refusal.kind {
        FilterErrorKind::Unplayable { error: MoveError::OutOfTurn, word, side, game, .. } => {
            let [side, other] = [*side, !*side].map(|side| game.side_message(side));
            message!("page-paste-wrong-side", word, side, other)
        }
        other => other.message(),
    }
}

/// The answer for moves that do not all fit. A long run of good ones is played, up to the bad one.
fn up_to_bad_move(
    library: &Library,
    shown: &ShownLine,
    text: &str,
    mut refusal: FilterError,
) -> Result<PasteAnswer, Failure> {
    if MoveText::from(text).first_number().is_none_or(|number| number == MOVE_ONE)
        && let Err(from_start) = resolve_moves(text, &Game::ALL.map(Position::usual))
        && let Some(good) = from_start.span.as_ref().map(|span| &text[..span.start])
        && format::moves_in(good).is_ok_and(|moves| moves.len() >= CONVINCING_PLIES)
    {
        refusal = from_start.or_further(Some(refusal));
    }
    let (reason, span) = (reason(&refusal), refusal.span.clone());
    let good = span.as_ref().map_or("", |span| &text[..span.start]);
    if format::moves_in(good).is_ok_and(|moves| moves.len() >= CONVINCING_PLIES)
        && let Ok(mut answer) = follow(library, shown, good)
    {
        let excerpt = span.and_then(|span| Excerpt::of(text, span));
        answer.problems.push(PasteProblem { reason: reason.say(library.language), excerpt });
        return Ok(answer);
    }
    Err(Failure::from(refusal).because(reason))
}

fn follow(library: &Library, shown: &ShownLine, text: &str) -> Result<PasteAnswer, Failure> {
    let fen = read_fen(text.trim());
    if let Ok(fen) = fen.as_ref().map(|fen| &fen.setup)
        && !text.trim().contains('\n')
    {
        return Ok(PasteAnswer::new(PasteKind::Position, fen.game, Some(text.trim().into()), &[]));
    }
    let contents = PastedGames::of(text);
    // A drawn result has two slashes, and the smaller board's FEN has seven.
    let may_have_fen = text.matches('/').count() > 2;
    let own_game =
        contents.first.as_ref().filter(|record| may_have_fen || !shown.is_answered_by(record));
    if has_unplayable_start(&contents, text)
        || own_game.is_some_and(|record| !record.tags.is_empty() || !record.start.is_usual())
    {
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
    if own_game.is_some_and(|record| shown.is_replaced_by(record, number)) {
        return whole_game(library, text, &contents);
    }
    let starts = shown.starts_for(number);
    if let Some((number, is_blacks)) =
        number.filter(|&first| starts.is_empty() && first != MOVE_ONE)
    {
        let dots = if is_blacks { "…" } else { "." };
        let gap = say!(library.language, "page-paste-gap", number = format!("{number}{dots}"));
        return Err(Failure::of_field("text", gap));
    }
    match (shown.join(text, &starts), own_game) {
        (Ok(Some(joined)), _) => Ok(joined_answer(library, shown, joined, text)),
        (Ok(None), _) => whole_game(library, text, &contents),
        (Err(refusal), Some(record)) if shown.is_new_game(record, &refusal, number) => {
            whole_game(library, text, &contents)
        }
        (Err(refusal), _) => up_to_bad_move(library, shown, text, refusal),
    }
}

pub fn get(library: &Library, PasteQuery(line, text): PasteQuery) -> Result<PasteAnswer, Failure> {
    follow(library, &ShownLine::of(line), &text)
}

/// For a text that is too long for an address.
pub fn post(library: &Library, line: BoardLine, text: &[u8]) -> Result<PasteAnswer, Failure> {
    follow(library, &ShownLine::of(line), &String::from_utf8_lossy(text))
}
