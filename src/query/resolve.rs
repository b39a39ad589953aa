//! Typed moves as a list of legal ones, for callers that show a line as well as search for it.

use super::typed::{Misfit, Typed};
use crate::error::{Error, Result};
use crate::rules::{Move, Position};

/// Reads moves as `--moves` does, and plays them from the first of `starts` that allows them all.
/// Gives that start's place in the list, and the moves. If none does, the error is that of the
/// start from which they got furthest.
pub fn resolve_moves(text: &str, starts: &[Position]) -> Result<(usize, Vec<Move>)> {
    let typed = Typed::read("moves", text)?;
    let mut worst: Option<Misfit> = None;
    for (place, start) in starts.iter().enumerate() {
        match typed.play(start) {
            Ok((line, _)) => return Ok((place, line)),
            Err(misfit) => worst = Some(misfit.or_further(worst)),
        }
    }
    let nowhere = || Error::Usage("--moves: no move can be played from this set-up".to_owned());
    Err(worst.map_or_else(nowhere, Error::from))
}
