//! A board drawn in a terminal.

use std::io::{self, Write};

use crate::message;
use crate::rules::{Game, Move, Setup, Side, Square};
use console::{Style, style};

use super::language::language;
use super::words::text;

/// The files and the ranks in the order in which they are drawn, from the top left.
fn drawing_order(game: Game, flip: bool) -> (Vec<u8>, Vec<u8>) {
    let (mut files, mut ranks): (Vec<u8>, Vec<u8>) =
        ((0..game.files()).collect(), (0..game.ranks()).collect());
    if flip {
        files.reverse()
    } else {
        ranks.reverse()
    }
    (files, ranks)
}

/// Four columns for a point of a xiangqi board. With no colour, brackets tell the sides apart.
fn xiangqi_cell(setup: &Setup, square: Square) -> String {
    let piece = setup.board[square];
    let in_palace = (3..=5).contains(&square.file()) && !(3..=6).contains(&square.rank());
    let symbol =
        piece.symbol(Game::Xiangqi).map(|symbol| language().in_script(&symbol.to_string()));
    match (symbol, piece.side()) {
        (None, _) => style(if in_palace { " ＋ " } else { " ・ " }).dim().to_string(),
        (Some(symbol), Side::Red) => style(format!("({symbol})")).red().bold().to_string(),
        (Some(symbol), Side::Black) => style(format!("[{symbol}]")).bold().to_string(),
    }
}

/// Three columns for a square of a chess board. With no colour, pieces are FEN letters.
fn chess_cell(setup: &Setup, square: Square) -> String {
    let piece = setup.board[square];
    if !console::colors_enabled() {
        return format!(" {} ", piece.letter());
    }
    let solid =
        piece.role().and_then(|role| role.of(Side::Black).symbol(Game::Chess)).unwrap_or(' ');
    let ground = if (square.file() + square.rank()).is_multiple_of(2) { 94 } else { 137 };
    Style::new()
        .on_color256(ground)
        .color256(piece.side().pick(231, 16))
        .apply_to(format!(" {solid} "))
        .to_string()
}

/// Draws the board, who is to move, and the FEN. The squares of `last` are underlined.
pub fn draw(setup: &Setup, last: Option<Move>, flip: bool, out: &mut dyn Write) -> io::Result<()> {
    let game = setup.game;
    let (files, ranks) = drawing_order(game, flip);
    let across = |label: &dyn Fn(u8) -> String| {
        style(files.iter().map(|&file| label(file)).collect::<String>().trim_end().to_owned()).dim()
    };
    let numbers = |side: Side| {
        let numerals: Vec<char> =
            side.pick("九八七六五四三二一", "１２３４５６７８９").chars().collect();
        across(&|file| format!(" {} ", numerals[usize::from(file)]))
    };
    let top = if flip { Side::Red } else { Side::Black };
    if game == Game::Xiangqi {
        writeln!(out, "   {}", numbers(top))?;
    }
    for (row, &rank) in ranks.iter().enumerate() {
        if game == Game::Xiangqi && row == 5 {
            let river = language().in_script(" ～～～～  楚 河    汉 界  ～～～～");
            writeln!(out, "   {}", style(river).dim())?;
        }
        write!(out, " {} ", style(Square::new(0, rank).name(game)[1]).dim())?;
        for square in files.iter().map(|&file| Square::new(file, rank)) {
            let cell = if game == Game::Xiangqi {
                xiangqi_cell(setup, square)
            } else {
                chess_cell(setup, square)
            };
            let is_last = last.is_some_and(|played| {
                played != Move::PASS && [played.from(), played.to()].contains(&square)
            });
            write!(out, "{}", if is_last { style(cell).underlined() } else { style(cell) })?;
        }
        writeln!(out)?;
    }
    if game == Game::Xiangqi {
        writeln!(out, "   {}", numbers(!top))?;
    }
    let width = if game == Game::Xiangqi { 4 } else { 3 };
    writeln!(out, "   {}", across(&|file| format!("{:^width$}", char::from(b'a' + file))))?;
    let to_move =
        message!("cli-to-move", side = game.side_message(setup.turn), fen = setup.to_string());
    writeln!(out, "\n{}\n", text(to_move))
}
