//! Walks the members of a CBV file, which is ChessBase's archive of one base.
//!
//! A list of members follows the header. Each member is a run of blocks, and each block is stored,
//! packed with LZ, packed with Huffman codes, or both. Numbers are little-endian.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

use encoding_rs::WINDOWS_1252;

use super::archives::{ArchiveFault, Visitor, Walked};
use crate::record::{Reached, Skip};
use crate::source::streams::ExactLength;

const HEADER_BYTES: u64 = 8;
const ENTRY_BYTES: usize = 173;
/// Real blocks unpack to at most 60 KiB.
const MAX_BLOCK_BYTES: usize = 1 << 20;

pub(super) fn walk<V: Visitor>(mut file: impl Read + Seek, visitor: &mut V) -> Walked<V> {
    let mut header = [0; HEADER_BYTES as usize];
    if let Err(error) = file.rewind().and_then(|()| file.read_exact(&mut header)) {
        return Ok(Some(ArchiveFault::Broken(Reached::Start, error)));
    }
    let members = u64::from(u16::from_le_bytes([header[2], header[3]]));
    for number in 0..members {
        let mut entry = [0; ENTRY_BYTES];
        let found = file.seek(SeekFrom::Start(HEADER_BYTES + number * ENTRY_BYTES as u64));
        let found = found.and_then(|_| file.read_exact(&mut entry));
        let [offset, packed, unpacked] = [149, 157, 165]
            .map(|at| u64::from_le_bytes(std::array::from_fn(|byte| entry[at + byte])));
        if let Err(error) =
            found.and_then(|()| file.seek(SeekFrom::Start(offset.min(u64::MAX >> 20))))
        {
            return Ok(Some(ArchiveFault::Broken(Reached::Members(number), error)));
        }
        let name = &entry[..memchr::memchr(0, &entry[..128]).unwrap_or(128)];
        let name = WINDOWS_1252.decode_without_bom_handling(name).0.replace('\\', "/");
        let blocks = Blocks { packed: file.by_ref().take(packed), block: Cursor::default() };
        visitor
            .member(name.as_bytes(), Ok(&mut ExactLength::new(unpacked, blocks.take(unpacked))))?;
    }
    Ok((members == 0).then(|| ArchiveFault::Other(Skip::EmptyArchive.into())))
}

/// The unpacked bytes of one member.
struct Blocks<R> {
    packed: io::Take<R>,
    block: Cursor<Vec<u8>>,
}

impl<R: Read> Read for Blocks<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let length = self.block.read(buffer)?;
            if length > 0 || buffer.is_empty() || self.packed.limit() == 0 {
                return Ok(length);
            }
            // A block's length is followed by two bytes whose meaning is unknown.
            let mut header = [0; 4];
            self.packed.read_exact(&mut header)?;
            let mut block = vec![0; usize::from(u16::from_le_bytes([header[0], header[1]]))];
            self.packed.read_exact(&mut block)?;
            self.block = Cursor::new(unpack_block(&block).ok_or(ErrorKind::InvalidData)?);
        }
    }
}

fn unpack_block(block: &[u8]) -> Option<Vec<u8>> {
    match block.split_first()? {
        (0, stored) => Some(stored.to_vec()),
        (1, packed) => undo_lz(packed),
        (2, packed) => undo_huffman(packed),
        (3, packed) => undo_lz(&undo_huffman(packed)?),
        _ => None,
    }
}

/// Sixteen flags say which of the next sixteen items are plain bytes, and which are runs or copies.
fn undo_lz(mut packed: &[u8]) -> Option<Vec<u8>> {
    let mut out = Vec::new();
    while let Some(&[low, high]) = packed.split_off(..2) {
        let flags = u16::from_le_bytes([low, high]);
        for bit in (0..16).rev() {
            let Some(&first) = packed.split_off_first() else { break };
            if flags >> bit & 1 == 0 {
                out.push(first);
                continue;
            }
            let mut byte = || packed.split_off_first().copied();
            let (kind, small, second) = (first >> 4, usize::from(first & 15), byte()?);
            let large = small + 16 * usize::from(second);
            match kind {
                0 => out.resize(out.len() + small + 3, second),
                1 => out.resize(out.len() + large + 19, byte()?),
                _ => {
                    let length = if kind == 2 { usize::from(byte()?) + 16 } else { kind.into() };
                    let start = out.len().checked_sub(large + 3)?;
                    (start..start + length).for_each(|at| out.push(out[at]));
                }
            }
        }
        if out.len() > MAX_BLOCK_BYTES {
            return None;
        }
    }
    Some(out)
}

/// Reads bits, the highest of each byte first.
struct Bits<'a> {
    bytes: &'a [u8],
    position: usize,
}

impl Bits<'_> {
    /// The next bits, at most sixteen. Past the end they are zeros.
    fn peek(&self, count: usize) -> usize {
        let byte = |ahead| usize::from(*self.bytes.get(self.position / 8 + ahead).unwrap_or(&0));
        (byte(0) << 16 | byte(1) << 8 | byte(2)) >> (24 - self.position % 8 - count)
            & ((1 << count) - 1)
    }

    fn take(&mut self, count: usize) -> Option<usize> {
        let bits = self.peek(count);
        self.position += count;
        (self.position <= self.bytes.len() * 8).then_some(bits)
    }
}

/// The number of bytes comes first, then the length and the code of each byte value, then the data.
fn undo_huffman(packed: &[u8]) -> Option<Vec<u8>> {
    const LONGEST_CODE: usize = 15;
    let mut bits = Bits { bytes: packed, position: 0 };
    let count = bits.take(16)?;
    // For every 15 bits, the value whose code they start with, and that code's length.
    let mut table = vec![(0, 0); 1 << LONGEST_CODE];
    for value in 0..=u8::MAX {
        let length = bits.take(4)?;
        if length > 0 {
            let spare = LONGEST_CODE - length;
            table[bits.take(length)? << spare..][..1 << spare].fill((value, length as u8));
        }
    }
    let next = |_| {
        let (value, length) = table[bits.peek(LONGEST_CODE)];
        bits.take(length.into()).filter(|_| length > 0).map(|_| value)
    };
    (0..count).map(next).collect()
}
