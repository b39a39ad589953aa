//! Writes a Polyglot book: sixteen-byte entries, big-endian, in the order of their keys.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use super::moves::BookPositions;
use super::{BookError, BookSummary};
use crate::rules::{Move, Role, Square};

pub(super) fn write(positions: BookPositions, path: &Path) -> Result<BookSummary, BookError> {
    let mut out = BufWriter::with_capacity(256 << 10, File::create(path)?);
    let mut summary = BookSummary::default();
    positions.visit(|key, moves| {
        moves.sort_by_key(|one| Reverse(one.weight()));
        let heaviest = moves[0].weight();
        for one in &*moves {
            let mut entry = [0; 16];
            entry[..8].copy_from_slice(&key.to_be_bytes());
            entry[8..10].copy_from_slice(&encode(one.played).to_be_bytes());
            entry[10..12].copy_from_slice(&scale(one.weight(), heaviest).to_be_bytes());
            out.write_all(&entry)?;
        }
        summary.positions += 1;
        summary.moves += moves.len() as u64;
        Ok(())
    })?;
    out.flush()?;
    Ok(summary)
}

/// `promotion << 12 | from << 6 | to`, where castling is the king taking its rook.
fn encode(played: Move) -> u16 {
    let number = |square: Square| u16::from(square.rank() * 8 + square.file());
    let to = if played.castles().is_some() { played.castling_rook() } else { played.to() };
    let promotion = match played.promotion() {
        Some(Role::Knight) => 1,
        Some(Role::Bishop) => 2,
        Some(Role::Rook) => 3,
        Some(Role::Queen) => 4,
        _ => 0,
    };
    promotion << 12 | number(played.from()) << 6 | number(to)
}

/// Fits a position's weights into sixteen bits together. Rounding up keeps a rare move playable.
fn scale(weight: u64, heaviest: u64) -> u16 {
    let most = u64::from(u16::MAX);
    let scaled = if heaviest > most { (weight * most).div_ceil(heaviest) } else { weight };
    scaled as u16
}

#[cfg(test)]
mod tests {
    use super::scale;

    #[test]
    fn weights_shrink_together_and_none_to_nothing() {
        let scaled = [1_000_000, 500_000, 1, 0].map(|weight| scale(weight, 1_000_000));
        assert_eq!(scaled, [65_535, 32_768, 1, 0]);
        assert_eq!(scale(7, 65_535), 7);
    }
}
