//! Readers that count what passes through them, and fail where a stream must not go on.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read, Seek};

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

/// A stream that must give this many more bytes. tar takes a member that is cut off for whole.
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
