//! Divides the reading of some files among several processes or machines.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::chunks::CHUNK_BYTES;
use super::inputs::{Input, Inputs};
use crate::error::{Error, Result};
use crate::format::{self, Reading};

/// One of several readers, each of which passes over all the files and keeps its own share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    number: u64,
    count: u64,
}

impl Shard {
    /// The only reader.
    pub const WHOLE: Shard = Shard { number: 0, count: 1 };

    /// The reader with this number, from 0. `None` unless that is less than `count`.
    pub fn new(number: u64, count: u64) -> Option<Shard> {
        (number < count).then_some(Shard { number, count })
    }

    pub(crate) fn number(self) -> u64 {
        self.number
    }

    /// Whether the game or the chunk with some number is this shard's.
    pub(crate) fn has(self, number: u64) -> bool {
        number % self.count == self.number
    }

    /// Whether so many bytes give every shard enough chunks for their shares to be even.
    pub(crate) fn suits(self, bytes: u64) -> bool {
        self.count > 1 && bytes / self.count >= 32 * CHUNK_BYTES as u64
    }
}

/// A file or a folder, or a run of whole games in a plain PGN file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FilePiece {
    /// Its path.
    pub path: PathBuf,
    /// The bytes that hold those games. Their places and lines are counted from the first.
    pub bytes: Option<Range<u64>>,
}

impl<P: Into<PathBuf>> From<P> for FilePiece {
    fn from(path: P) -> FilePiece {
        FilePiece { path: path.into(), bytes: None }
    }
}

impl Inputs {
    /// As [`Inputs::find`], followed by the pieces that are only part of their files.
    pub(crate) fn of_pieces(pieces: &[FilePiece]) -> Inputs {
        let whole =
            pieces.iter().filter(|piece| piece.bytes.is_none()).map(|piece| piece.path.clone());
        let mut found = Inputs::find(&Vec::from_iter(whole), |_| true);
        for FilePiece { path, bytes } in pieces {
            if let Some(bytes) = bytes {
                let (path, size) = (path.clone(), bytes.end.saturating_sub(bytes.start));
                found.inputs.push(Input {
                    path,
                    is_file: true,
                    size,
                    offset: Some(bytes.start),
                    ..Input::default()
                });
            }
        }
        found
    }
}

/// The offsets at which a file can be cut into pieces of about `size` bytes. Only plain PGN has any.
fn cuts(path: &Path, length: u64, size: u64) -> io::Result<Vec<u64>> {
    /// A cut is looked for in so many bytes before the place where it is due.
    const WINDOW: u64 = 64 << 10;
    /// Whether a tag is a game's first depends on the lines above it, so those must be in the window.
    const CONTEXT: usize = 1024;
    let mut file = File::open(path)?;
    let mut read = |bytes: Range<u64>| {
        let mut window = Vec::new();
        file.seek(SeekFrom::Start(bytes.start))?;
        file.by_ref().take(bytes.end - bytes.start).read_to_end(&mut window).map(|_| window)
    };
    let starts_with_tag = |bytes: &[u8]| {
        format::starts_with_tag(
            bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start(),
        )
    };
    let mut cuts = Vec::new();
    if starts_with_tag(&read(0..1024)?) {
        for due in (size..length).step_by(size as usize) {
            let start = due.saturating_sub(WINDOW);
            let window = read(start..due)?;
            let cut = format::cut(&window, Reading::default());
            let cut = cut
                .filter(|&cut| (start == 0 || cut >= CONTEXT) && starts_with_tag(&window[cut..]));
            cuts.extend(
                cut.map(|cut| start + cut as u64)
                    .filter(|&cut| cut > cuts.last().copied().unwrap_or(0)),
            );
        }
    }
    Ok(cuts)
}

/// Divides the files under some paths into groups of about `size` bytes, which together hold each
/// game once. Small files share a group, and a large file of plain PGN is cut between its games.
pub fn divide(paths: &[PathBuf], size: u64) -> Result<Vec<Vec<FilePiece>>> {
    let (found, size) = (Inputs::find(paths, |_| true), size.max(1));
    if let Some((path, cause)) = found.unreadable.into_iter().next() {
        return Err(Error::File { path, cause });
    }
    let (mut groups, mut room) = (Vec::<Vec<FilePiece>>::new(), 0);
    for Input { path, size: length, .. } in found.inputs {
        let cuts = if length > size {
            cuts(&path, length, size).map_err(Error::at(&path))?
        } else {
            Vec::new()
        };
        if !cuts.is_empty() {
            let ends = [&[0], &cuts[..], &[length]].concat();
            let piece = |ends: &[u64]| {
                vec![FilePiece { path: path.clone(), bytes: Some(ends[0]..ends[1]) }]
            };
            groups.extend(ends.windows(2).map(piece));
            room = 0;
        } else if let Some(last) = groups.last_mut().filter(|_| length < room) {
            last.push(path.into());
            room -= length;
        } else {
            groups.push(vec![path.into()]);
            room = size.saturating_sub(length);
        }
    }
    Ok(groups)
}
