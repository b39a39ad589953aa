//! The evaluations and clocks that servers and engines write into comments: `[%eval 0.3]`.

use super::{Step, Tree};

/// What the comments on one move say in numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveFigures {
    /// Centipawns for Red or White.
    pub eval: Option<i64>,
    /// Moves to mate, negative if Black gives it.
    pub mate: Option<i64>,
    /// Whole seconds left to the mover.
    pub clock: Option<i64>,
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

impl MoveFigures {
    fn read(&mut self, comment: &str) {
        let commands = comment
            .split("[%")
            .skip(1)
            .filter_map(|rest| rest.split_once(']')?.0.split_once(char::is_whitespace));
        for (name, value) in commands {
            // The depth of the search may follow a comma.
            let value = value.split(',').next().unwrap_or(value).trim();
            match (name, value.strip_prefix('#')) {
                ("eval", Some(moves)) => self.mate = moves.parse().ok(),
                ("eval", None) => {
                    self.eval = finite(value).map(|pawns| (pawns * 100.0).round() as i64)
                }
                ("clk", _) => {
                    let seconds = value
                        .split(':')
                        .try_fold(0.0, |sum, part| Some(sum * 60.0 + finite(part)?));
                    self.clock = seconds.map(|seconds| seconds as i64);
                }
                _ => (),
            }
        }
    }

    /// The figures of each move of the main line, or none at all for a game with no notes.
    pub fn of_main_line(tree: &Tree) -> Vec<MoveFigures> {
        let (mut figures, mut depth) = (Vec::<MoveFigures>::new(), 0);
        if tree.notes().is_empty() {
            return figures;
        }
        for step in tree.steps() {
            match (step, figures.last_mut()) {
                (Step::Open, _) => depth += 1,
                (Step::Close, _) => depth -= 1,
                (Step::Move(_), _) if depth == 0 => figures.push(MoveFigures::default()),
                (Step::Comment(text), Some(last)) if depth == 0 => last.read(text),
                _ => (),
            }
        }
        figures
    }
}
