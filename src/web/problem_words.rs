//! Words a problem for a reader who has a board beside it.
//!
//! XQF and other binary formats give a move as two points, which a problem quotes as `c5c4`. A
//! xiangqi board is not labelled so, and a move that is illegal may have no name in Chinese
//! notation. So the points are given by file and rank, as the side that moves counts them.

use crate::record::{Problem, ProblemKind, Record};
use crate::rules::{Game, Replay, Rules, Side, Square};
use crate::{Message, ToMessage, message};

/// The two points of a xiangqi move that a problem quotes as coordinates.
fn quoted_points(problem: &Problem, record: &Record) -> Option<[Square; 2]> {
    let is_about_move = matches!(problem.kind, ProblemKind::Move(_));
    // In a text file, the quotation must stay as it can be found on its line.
    let is_binary = problem.line.is_none();
    let text = problem
        .text
        .as_deref()
        .filter(|_| is_about_move && is_binary && record.game() == Game::Xiangqi)?;
    let (from, to) = text.split_at_checked(2)?;
    Some([Game::Xiangqi.parse_square(from)?, Game::Xiangqi.parse_square(to)?])
}

fn is_after_main_line(problem: &Problem, record: &Record) -> bool {
    record.damage.as_deref().is_some_and(|damage| damage.text == problem.text)
        && problem.ply == Some(record.tree.main_line().len() as u32 + 1)
}

/// The coordinates of the move at fault, if it is the one that ends the main line.
pub fn move_after_main_line(problem: &Problem, record: &Record) -> Option<String> {
    quoted_points(problem, record).filter(|_| is_after_main_line(problem, record))?;
    problem.text.clone()
}

fn point(square: Square, side: Side) -> Message {
    const RED_FILES: [&str; 9] = ["九", "八", "七", "六", "五", "四", "三", "二", "一"];
    let number = side.pick(9 - square.file(), square.file() + 1).to_string();
    let file = side.pick(RED_FILES[usize::from(square.file())], &number);
    message!("page-point", file, rank = u32::from(side.pick(square.rank() + 1, 10 - square.rank())))
}

/// `record` is the game that has the problem, if it was stored.
pub fn describe(problem: &Problem, record: Option<&Record>) -> Message {
    let with_points =
        record.and_then(|record| Some((record, quoted_points(problem, record)?, problem.ply?)));
    let Some((record, [from, to], ply)) = with_points else { return problem.message() };
    let side = if ply % 2 == 1 { record.start.turn } else { !record.start.turn };
    let end = record.start.position().ok().filter(|_| is_after_main_line(problem, record)).map(
        |mut position| {
            record.tree.main_line().iter().for_each(|&played| position.play(played));
            position.setup()
        },
    );
    let piece = end.and_then(|end| end.board[from].symbol(Game::Xiangqi)).map(String::from);
    message!(
        "page-faulty-move",
        fault = problem.kind.message(),
        ply,
        side = Game::Xiangqi.side_message(side),
        piece = piece.unwrap_or_default(),
        from = point(from, side),
        to = point(to, side)
    )
}
