//! Checks that pasted moves were played for the sides that their numbers and numerals name.
//!
//! Both armies start alike, so `1. C2.5` and `炮二平五` are legal for Black too. Only the way in
//! which they are written shows that they are Red's.

use crate::format;
use crate::notation::MoveError;
use crate::rules::{Position, Rules, Side};
use crate::{Field, FilterError, FilterErrorKind};

/// What is written about whose move one move is.
struct WrittenSide<'a> {
    word: &'a str,
    /// `12.` stands before Red's move, and `12...` before Black's.
    by_number: Option<Side>,
    /// Red's Chinese moves have 一 to 九, and Black's have digits.
    by_numerals: Option<Side>,
}

fn written_sides(text: &str) -> Vec<WrittenSide<'_>> {
    let mut unread = 0;
    let mut sides = Vec::new();
    for (written, word) in format::moves_in(text).unwrap_or_default() {
        let end = word.as_ptr() as usize - text.as_ptr() as usize + word.len();
        // Numbers inside a variation belong to its moves.
        let before = text[unread..end].rsplit([')', '）']).next().unwrap_or_default();
        let by_number = format::first_number(before)
            .map(|(_, is_blacks)| if is_blacks { Side::Black } else { Side::Red });
        sides.push(WrittenSide { word, by_number, by_numerals: written.numerals() });
        unread = end;
    }
    sides
}

/// Fails at the first move that is plainly the other side's. Otherwise gives the first move whose
/// numerals leave some doubt, with the side for which it was played.
pub fn check<'a>(text: &'a str, start: &Position) -> Result<Option<(&'a str, Side)>, FilterError> {
    let moves = written_sides(text);
    // Some people type both sides' moves with digits, or both with 一 to 九.
    let has_one_style =
        moves.len() > 1 && moves.iter().all(|one| one.by_numerals == moves[0].by_numerals);
    let mut doubtful = None;
    for (at, written) in moves.iter().enumerate() {
        let side = if at % 2 == 0 { start.turn() } else { !start.turn() };
        let has_own_numerals = written.by_numerals == Some(side);
        let has_other_numerals = written.by_numerals == Some(!side);
        // Where Black moves first, books put the number before Black's move: `1. 将４进１ 车一进八`.
        let is_wrong = match written.by_number {
            Some(named) => named != side && (has_one_style || !has_own_numerals),
            None => at == 0 && has_other_numerals && !(has_one_style && side == Side::Red),
        };
        if is_wrong {
            let (word, game) = (written.word.to_owned(), start.game());
            let error = MoveError::OutOfTurn;
            let kind = FilterErrorKind::Unplayable { error, word, side, ply: at + 1, game };
            return Err(kind.at(Field::Moves, text, written.word));
        }
        let is_numbered = moves[0].by_number.is_some();
        if has_other_numerals && !(has_one_style && is_numbered) {
            doubtful = doubtful.or(Some((written.word, side)));
        }
    }
    Ok(doubtful)
}
