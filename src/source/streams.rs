//! Wrappers around streams: they count bytes for the progress bar and for the limit on expansion,
//! notice a stream that ends too soon, and copy one to a temporary file.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read, Seek, Write};

use tempfile::SpooledTempFile;

use crate::format::limits;

/// Any archive may unpack to this much, however small it is.
const FREE_EXPANSION: u64 = 1 << 20;

/// How much of an input has been read, and how much came out of it.
#[derive(Default)]
pub(super) struct Meter {
    pub packed: Cell<u64>,
    unpacked: Cell<u64>,
    /// The input itself could not be read, as opposed to an archive's being corrupt.
    pub has_failed: Cell<bool>,
    size: Option<u64>,
}

/// The input's own bytes.
pub(super) struct Packed<'a, R>(pub R, pub &'a Meter);

/// Bytes that come out of a decompressor.
pub(super) struct Unpacked<'a, R>(pub R, pub &'a Meter);

impl<R: Read> Read for Packed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self
            .0
            .read(buffer)
            .inspect_err(|error| self.1.has_failed.set(error.kind() != ErrorKind::Interrupted))?;
        // A zip's members may overlap, so the same bytes are not counted twice.
        self.1
            .packed
            .update(|packed| (packed + length as u64).min(self.1.size.unwrap_or(u64::MAX)));
        Ok(length)
    }
}

impl<R: Seek> Seek for Packed<'_, R> {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl<R: Read> Read for Unpacked<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.1.is_exceeded() {
            return Err(ErrorKind::QuotaExceeded.into());
        }
        let length = self.0.read(buffer)?;
        self.1.unpacked.update(|unpacked| unpacked + length as u64);
        Ok(length)
    }
}

impl Meter {
    pub fn new(size: Option<u64>) -> Meter {
        Meter { size, ..Meter::default() }
    }

    /// Sets the progress to a share of the input, from 0 to 1.
    pub fn set_share_read(&self, share: f64) {
        self.packed.set((self.size.unwrap_or(0) as f64 * share.min(1.0)) as u64);
    }

    pub fn is_exceeded(&self) -> bool {
        self.unpacked.get()
            > FREE_EXPANSION.max(self.packed.get().saturating_mul(limits::EXPANSION))
    }
}

/// Stands for the rest of a stream that has already failed.
pub(super) struct Failed(pub Option<io::Error>);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().map_or(Ok(0), Err)
    }
}

/// A stream that fails if it ends before a given length. The tar library does not notice when a
/// member is cut off.
pub(super) struct ExactLength<R> {
    due: u64,
    stream: R,
}

impl<R> ExactLength<R> {
    pub fn new(due: u64, stream: R) -> ExactLength<R> {
        ExactLength { due, stream }
    }
}

impl<R: Read> Read for ExactLength<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.due = self.due.saturating_sub(length as u64);
        if length == 0 && self.due > 0 && !buffer.is_empty() {
            Err(ErrorKind::UnexpectedEof.into())
        } else {
            Ok(length)
        }
    }
}

/// A stream that remembers how it ended.
pub(super) struct Tail<R> {
    stream: R,
    pub length: u64,
    /// Every byte from this offset on was zero.
    pub zeros_from: u64,
    /// The last read found the end of the stream.
    pub has_ended: bool,
}

impl<R> Tail<R> {
    pub fn new(stream: R) -> Tail<R> {
        Tail { stream, length: 0, zeros_from: 0, has_ended: false }
    }
}

impl<R: Read> Read for Tail<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        if let Some(last) = buffer[..length].iter().rposition(|&byte| byte != 0) {
            self.zeros_from = self.length + last as u64 + 1;
        }
        self.length += length as u64;
        self.has_ended = length == 0 && !buffer.is_empty();
        Ok(length)
    }
}

/// A file that has no name and vanishes when it is closed. A small one stays in memory.
pub(super) fn temporary_file() -> SpooledTempFile {
    tempfile::spooled_tempfile(8 << 20)
}

/// Which end of a copy failed.
pub(super) enum CopyError {
    /// The stream, which may be a corrupt archive.
    Read(io::Error),
    /// The temporary file.
    Write(io::Error),
}

/// Copies a stream to a temporary file, for a format that cannot be read from start to end.
pub(super) fn spool(stream: &mut dyn Read, file: &mut SpooledTempFile) -> Result<(), CopyError> {
    const BLOCK: u64 = 64 << 10;
    let mut block = Vec::new();
    loop {
        block.clear();
        let read = stream.take(BLOCK).read_to_end(&mut block);
        file.write_all(&block).map_err(CopyError::Write)?;
        if read.map_err(CopyError::Read)? < BLOCK as usize {
            return Ok(());
        }
    }
}
