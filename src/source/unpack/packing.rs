//! Tells archives and compressed streams by their first bytes, and undoes the compression.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use crate::format;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Compressed(Compression),
    Tar,
    Listed(Listed),
    Parquet,
    Rar,
}

/// The compression of one stream.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Bzip2,
    Xz,
}

/// An archive whose members are found through a list, and which therefore cannot be streamed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listed {
    Zip,
    /// A program, which may have a zip file after its code.
    SelfExtracting,
    SevenZip,
    Cbv,
}

/// The memory that xz or 7z may ask for with a window of this size, in KiB.
pub(super) fn memory_kib(window: usize) -> u32 {
    const OTHER_KIB: u32 = 1024;
    (window >> 10) as u32 + OTHER_KIB
}

/// Whether a decompressor has failed because its window would be over the limit.
pub(super) fn is_window_error(error: &io::Error) -> bool {
    // zstd's errors have no kind, only its words for `frameParameter_windowTooLarge`.
    error.kind() == io::ErrorKind::OutOfMemory || error.to_string().contains("too much memory")
}

/// Whether some bytes start with a header of tar. Those from before POSIX have no signature, only
/// a sum of their bytes, in which the sum's own field counts as spaces.
fn is_tar(head: &[u8]) -> bool {
    let has_right_sum = |block: &[u8]| {
        let sum: u32 = block[..148]
            .iter()
            .chain(&[b' '; 8])
            .chain(&block[156..])
            .map(|&byte| u32::from(byte))
            .sum();
        tar::Header::from_byte_slice(block).cksum().is_ok_and(|stored| stored == sum)
    };
    // A name fills at most 100 bytes, and the link that follows it is usually empty.
    head.get(..257).is_some_and(|fields| memchr::memchr(0, fields).is_some())
        && (head.get(257..262) == Some(b"ustar") || head.get(..512).is_some_and(has_right_sum))
}

fn may_be_self_extracting(head: &[u8]) -> bool {
    let has_zip = || memchr::memmem::find(head, b"PK\x03\x04").is_some();
    match head {
        [b'M', b'Z', ..] | [0x7F, b'E', b'L', b'F', ..] => format::is_binary(head) || has_zip(),
        [b'#', b'!', ..] => has_zip(),
        _ => false,
    }
}

impl Packing {
    pub fn of(head: &[u8]) -> Option<Packing> {
        Some(match head {
            [0x1F, 0x8B, 8, ..] => Packing::Compressed(Compression::Gzip),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Packing::Compressed(Compression::Zstd)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Packing::Compressed(Compression::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Packing::Compressed(Compression::Xz),
            // The last two are what a program writes first if the archive may have to span several disks.
            [b'P', b'K', 3, 4, ..]
            | [b'P', b'K', 7, 8, ..]
            | [b'P', b'K', b'0', b'0', b'P', b'K', ..] => Packing::Listed(Listed::Zip),
            [8, 0, _, _, 0xAD, 0, 3, 0, ..] => Packing::Listed(Listed::Cbv),
            [b'P', b'A', b'R', b'1', ..] if format::is_binary(head) || head.contains(&0) => {
                Packing::Parquet
            }
            [b'7', b'z', 0xBC, 0xAF, ..] => Packing::Listed(Listed::SevenZip),
            [b'R', b'a', b'r', b'!', 0x1A, ..] => Packing::Rar,
            _ if is_tar(head) => Packing::Tar,
            _ if may_be_self_extracting(head) => Packing::Listed(Listed::SelfExtracting),
            _ => return None,
        })
    }
}

/// The decoder of one frame, which leaves whatever follows that frame unread.
enum FrameDecoder<R: BufRead> {
    Gzip(Box<GzDecoder<R>>),
    Zstd(zstd::Decoder<'static, R>),
    Bzip2(BzDecoder<R>),
    Xz(Box<XzReader<R>>),
}

impl<R: BufRead> FrameDecoder<R> {
    fn open(compression: Compression, window: usize, packed: R) -> io::Result<FrameDecoder<R>> {
        Ok(match compression {
            Compression::Gzip => FrameDecoder::Gzip(GzDecoder::new(packed).into()),
            Compression::Bzip2 => FrameDecoder::Bzip2(BzDecoder::new(packed)),
            Compression::Xz => {
                FrameDecoder::Xz(XzReader::new_mem_limit(packed, false, memory_kib(window)).into())
            }
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?.single_frame();
                decoder.window_log_max(window.ilog2())?;
                FrameDecoder::Zstd(decoder)
            }
        })
    }

    fn reader(&mut self) -> &mut dyn Read {
        match self {
            FrameDecoder::Gzip(decoder) => decoder,
            FrameDecoder::Zstd(decoder) => decoder,
            FrameDecoder::Bzip2(decoder) => decoder,
            FrameDecoder::Xz(decoder) => decoder,
        }
    }

    fn into_rest(self) -> R {
        match self {
            FrameDecoder::Gzip(decoder) => decoder.into_inner(),
            FrameDecoder::Zstd(decoder) => decoder.finish(),
            FrameDecoder::Bzip2(decoder) => decoder.into_inner(),
            FrameDecoder::Xz(decoder) => decoder.into_inner(),
        }
    }
}

/// What a run of compressed frames holds. Zeros between and after them are passed over: tar pads
/// even its compressed output to whole blocks, which the libraries' own loops take for corruption.
pub(super) struct Decompressed<R: Read> {
    compression: Compression,
    /// The largest window that a frame may have, in bytes.
    window: usize,
    /// `None` after the last.
    frame: Option<FrameDecoder<BufReader<R>>>,
}

impl<R: Read> Decompressed<R> {
    pub fn new(compression: Compression, window: usize, packed: R) -> io::Result<Decompressed<R>> {
        let frame =
            FrameDecoder::open(compression, window, BufReader::with_capacity(64 << 10, packed))?;
        Ok(Decompressed { compression, window, frame: Some(frame) })
    }
}

/// Passes over zeros, and says whether anything follows them.
fn skip_zeros(packed: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let bytes = packed.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}

impl<R: Read> Read for Decompressed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(frame) = &mut self.frame {
            let length = frame.reader().read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            if let Some(mut rest) = self.frame.take().map(FrameDecoder::into_rest)
                && skip_zeros(&mut rest)?
            {
                self.frame = Some(FrameDecoder::open(self.compression, self.window, rest)?);
            }
        }
        Ok(0)
    }
}
