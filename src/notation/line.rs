//! Writes a run of moves with their numbers.

use super::Notation;
use crate::rules::{Move, Position, Rules, Side};

impl Notation {
    /// Legal moves from a position, as in `2... Nc6 3. Bb5`.
    pub fn write_line(self, start: &Position, moves: &[Move]) -> String {
        let (mut position, mut number) = (start.clone(), start.setup().move_number);
        let mut text = String::new();
        for (at, &played) in moves.iter().enumerate() {
            if at > 0 {
                text.push(' ');
            }
            match position.turn() {
                Side::Red => text += &format!("{number}. "),
                Side::Black if at == 0 => text += &format!("{number}... "),
                Side::Black => (),
            }
            number += u32::from(position.turn() == Side::Black);
            self.write_and_play(&mut position, played, &mut text);
        }
        text
    }
}
