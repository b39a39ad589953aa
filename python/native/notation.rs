//! Converts moves between notations, and plays them on a board.

use pyo3::prelude::*;
use qiku::diagram::Diagram;
use qiku::format::{self, Finding, Reading};
use qiku::notation::Notation;
use qiku::record::{Entry, GameId};
use qiku::rules::{Game, Move, Position, Replay, Rules};
use qiku::{Format, Language, Style, read_fen, read_line};

use crate::errors::{bad_request, choice, raised};

fn position(fen: &str) -> PyResult<Position> {
    read_fen(fen).map_err(raised)?.setup.position().map_err(bad_request)
}

pub fn resolve(
    moves: &str,
    fen: Option<&str>,
    game: Option<&str>,
) -> PyResult<(Position, Vec<Move>)> {
    let game = game.map(|name| choice("game", name)).transpose()?;
    read_line(moves, fen, game).map_err(raised)
}

fn notation_of(name: &str, game: Game) -> PyResult<Notation> {
    let notation: Notation = choice("notation", name)?;
    if notation.fits(game) {
        Ok(notation)
    } else {
        Err(bad_request(format!("{notation} is not a notation of {game}")))
    }
}

#[pyfunction]
pub fn convert_moves(
    moves: &str,
    notation: &str,
    fen: Option<&str>,
    game: Option<&str>,
) -> PyResult<Vec<String>> {
    let (mut position, line) = resolve(moves, fen, game)?;
    let notation = notation_of(notation, position.game())?;
    let write = |played| {
        let mut text = String::new();
        notation.write_and_play(&mut position, played, &mut text);
        text
    };
    Ok(line.into_iter().map(write).collect())
}

/// The FEN after some moves, and the name of its game.
#[pyfunction]
pub fn board_after(
    moves: &str,
    fen: Option<&str>,
    game: Option<&str>,
) -> PyResult<(String, &'static str)> {
    let (mut position, line) = resolve(moves, fen, game)?;
    line.into_iter().for_each(|played| position.play(played));
    Ok((position.setup().to_string(), position.game().name()))
}

#[pyfunction]
pub fn legal_moves(fen: &str, notation: &str) -> PyResult<Vec<String>> {
    let position = position(fen)?;
    let notation = notation_of(notation, position.game())?;
    Ok(position.legal_moves().into_iter().map(|legal| notation.write(&position, legal)).collect())
}

#[pyfunction]
pub fn board_svg(fen: &str, flip: bool) -> PyResult<String> {
    let setup = read_fen(fen).map_err(raised)?.setup;
    Ok(Diagram { setup: &setup, last: None, flip }.file(Language::usual(setup.game)))
}

/// Writes a game, which is given as its line of JSON Lines, as text of another format.
#[pyfunction]
pub fn game_text(line: &str, format: &str, notation: Option<&str>) -> PyResult<String> {
    let mut found = None;
    format::read(line.as_bytes(), Reading::default(), |finding, _| found = Some(finding));
    let Some(Finding::Game(record, _)) = found else {
        return Err(bad_request("the game's fields have been changed"));
    };
    let (format, notation) = (
        choice("format", format)?,
        notation.map(|name| notation_of(name, record.game())).transpose()?,
    );
    if !matches!(format, Format::Pgn | Format::Text | Format::Dhtmlxq) {
        return Err(bad_request("format must be pgn, text or dhtmlxq"));
    }
    let entry = Entry { id: GameId(1), source: String::new(), index: 0, record };
    let (bytes, _) =
        format::write::to_bytes([&entry], &Style { format, notation, ..Style::default() })
            .map_err(raised)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}
