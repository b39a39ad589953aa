//! The rules and notation that the page's board needs. None of this reads the database.

use serde::Serialize;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{Parameters, Query, required};
use crate::filters::possible_starts;
use crate::json::{BoardJson, MoveJson, OpeningJson};
use crate::notation::Notation;
use crate::opening::Opening;
use crate::rules::{Board, Game, Move, Piece, Position, Replay, Rules, Setup};
use crate::{ToMessage, read_fen, resolve_moves};

/// Moves from a start, with the meaning that the filters of these names have.
pub struct BoardLine {
    game: Option<Game>,
    pub fen: Option<String>,
    moves: String,
}

pub struct PositionQuery {
    line: BoardLine,
    ply: Option<usize>,
    notation: Notation,
}

pub struct SetupQuery {
    game: Game,
    pieces: String,
    turn: Option<&'static str>,
}

impl Query for BoardLine {
    fn take(parameters: &mut Parameters) -> Result<BoardLine, Failure> {
        Ok(BoardLine {
            game: parameters.choice("game")?,
            fen: parameters.text("fen")?,
            moves: parameters.text("moves")?.unwrap_or_default(),
        })
    }
}

impl Query for PositionQuery {
    fn take(parameters: &mut Parameters) -> Result<PositionQuery, Failure> {
        Ok(PositionQuery {
            line: BoardLine::take(parameters)?,
            ply: parameters.number("ply")?,
            notation: parameters.notation()?,
        })
    }
}

impl Query for SetupQuery {
    fn take(parameters: &mut Parameters) -> Result<SetupQuery, Failure> {
        Ok(SetupQuery {
            game: required("game", parameters.choice("game")?)?,
            pieces: required("pieces", parameters.text("pieces")?)?,
            turn: parameters
                .value("turn", "w, b", |text| ["w", "b"].into_iter().find(|&turn| turn == text))?,
        })
    }
}

impl BoardLine {
    /// The positions from which the moves may start, the likeliest first.
    pub fn possible_starts(&self) -> Result<Vec<Position>, Failure> {
        Ok(possible_starts(&self.moves, self.fen.as_deref(), self.game)?)
    }

    /// The start and the moves. A start that is impossible is allowed if there are no moves.
    pub fn resolve(&self) -> Result<(Setup, Vec<Move>), Failure> {
        let possible = self.possible_starts()?;
        if let Some(text) =
            self.fen.as_ref().filter(|_| possible.is_empty() && self.moves.trim().is_empty())
        {
            return Ok((read_fen(text)?.setup, Vec::new()));
        }
        let (chosen, moves) = resolve_moves(&self.moves, &possible)?;
        Ok((possible[chosen].setup(), moves))
    }
}

fn after(start: &Setup, moves: &[Move]) -> Option<Position> {
    let mut position = start.position().ok()?;
    moves.iter().for_each(|&played| position.play(played));
    Some(position)
}

/// The whole line as text, and the board after `ply` of its moves.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PositionAnswer {
    #[serde(flatten)]
    board: BoardJson,
    #[serde(flatten)]
    opening: OpeningJson,
    /// Why no game can have this set-up.
    impossible: Option<String>,
    /// The FEN names no side to move, so `legal` has the moves of both.
    either_turn: bool,
    line: Vec<MoveJson>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SetupAnswer {
    fen: String,
}

pub fn position(library: &Library, query: PositionQuery) -> Result<PositionAnswer, Failure> {
    let (start, moves) = query.line.resolve()?;
    let game = start.game;
    let mut line = Vec::new();
    if let Ok(mut position) = start.position() {
        for &played in &moves {
            line.push(MoveJson::new(&position, played, query.notation));
            position.play(played);
        }
    }
    let played = query.ply.and_then(|ply| moves.get(..ply)).unwrap_or(&moves);
    let setup = after(&start, played).as_ref().map_or_else(|| start.clone(), Position::setup);
    let opening = if start.is_usual() {
        Opening::of_moves(game, played)
    } else {
        Opening::of_position(&setup)
    };
    let mut board = BoardJson::from(&setup);
    let starts = if played.is_empty() { query.line.possible_starts()? } else { Vec::new() };
    // The table of moves lists what was played from any of these, so the board must allow it too.
    for start in starts.iter().filter(|start| start.game() == game) {
        board.legal.extend(start.legal_moves().into_iter().map(|legal| legal.coordinates(game)));
    }
    let mut listed = foldhash::HashSet::default();
    board.legal.retain(|legal| listed.insert(legal.clone()));
    Ok(PositionAnswer {
        board,
        either_turn: starts.iter().any(|start| start.turn() != setup.turn),
        opening: OpeningJson::new(opening, Some(library.language)),
        impossible: start.position().err().map(|error| error.message().say(library.language)),
        line,
    })
}

/// The FEN of pieces such as `Ke0 ke9`. It leaves castling out, so that any rights match.
pub fn setup(_: &Library, query: SetupQuery) -> Result<SetupAnswer, Failure> {
    let SetupQuery { game, pieces, turn } = query;
    let mut board = Board::EMPTY;
    for word in pieces.split_whitespace() {
        let mut letters = word.chars();
        let piece = letters.next().and_then(Piece::from_letter);
        let piece = piece.filter(|piece| piece.role().is_some_and(|role| game.has_role(role)));
        let (piece, square) = piece.zip(game.parse_square(letters.as_str())).ok_or_else(|| {
            Failure::of_field("pieces", crate::message!("serve-not-a-placed-piece", word, game))
        })?;
        board[square] = piece;
    }
    let full = Setup::new(game, board).to_string();
    let fields: Vec<&str> = full.split(' ').take(1).chain(turn).collect();
    Ok(SetupAnswer { fen: fields.join(" ") })
}
