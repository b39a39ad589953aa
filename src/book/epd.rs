//! Writes an EPD suite: a line for each distinct position that games reach at one depth.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

use super::sorter::{CountedRow, Sorter};
use super::{BookError, BookOptions, BookSummary, counted};
use crate::record::Outcome;
use crate::record::line::MIRROR;
use crate::rules::{Game, Move, Position, Replay, Rules, Setup};

/// Holds the longest line: 32 men, 42 gaps and 9 slashes in xiangqi, and then ` w - -`.
const LINE_BYTES: usize = 96;

/// Gathers the position that each game has at the book's depth.
pub(super) struct Suite {
    options: BookOptions,
    sorter: Sorter<LINE_BYTES>,
}

impl Suite {
    pub fn new(options: BookOptions) -> Suite {
        Suite { options, sorter: Sorter::new() }
    }

    pub fn add(
        &self,
        games: impl Iterator<Item = (impl AsRef<[Move]>, Outcome)>,
    ) -> Result<(), BookError> {
        let BookOptions { game, depth, .. } = self.options;
        let (start, mut fen) = (Position::usual(game), String::new());
        for (line, _) in games {
            let line = counted(line.as_ref(), depth);
            if line.len() < depth {
                continue;
            }
            let mut position = start.clone();
            for &played in line {
                position.play(played);
            }
            let mut setup = position.setup();
            let text = epd_line(&setup, &mut fen);
            let mut key = xxh3_64(&text);
            if game == Game::Xiangqi {
                setup.board = MIRROR.board(game, &setup.board);
                key = key.min(xxh3_64(&epd_line(&setup, &mut fen)));
            }
            self.sorter.add(&[CountedRow::new(key, 0, text)]).map_err(BookError::Scratch)?;
        }
        Ok(())
    }

    /// Writes the lines in the order of their hashes, so that any part of a suite is a fair sample.
    pub fn write(self, path: &Path) -> Result<BookSummary, BookError> {
        let mut rows = self.sorter.finish().map_err(BookError::Scratch)?;
        let mut next_line = || {
            while let Some(row) = rows.next().map_err(BookError::Scratch)? {
                if row.games() >= self.options.min_games {
                    return Ok(Some(row.payload));
                }
            }
            Ok::<_, BookError>(None)
        };
        let mut next = Some(next_line()?.ok_or(BookError::Empty)?);
        let (mut out, mut summary) = (BufWriter::new(File::create(path)?), BookSummary::default());
        while let Some(line) = next {
            out.write_all(line.trim_ascii_end())?;
            out.write_all(b"\n")?;
            summary.positions += 1;
            next = next_line()?;
        }
        out.flush()?;
        Ok(summary)
    }
}

/// A FEN without its two counters, padded with spaces.
fn epd_line(setup: &Setup, fen: &mut String) -> [u8; LINE_BYTES] {
    fen.clear();
    setup.write_fen(fen);
    let fields = fen.rsplitn(3, ' ').last().unwrap_or_default();
    let mut line = [b' '; LINE_BYTES];
    line[..fields.len()].copy_from_slice(fields.as_bytes());
    line
}
