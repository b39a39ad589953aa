//! Tells archives and compressed streams by their first bytes, and undoes the compression.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use crate::format::limits;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Packing {
    Compressed(Compression),
    Tar,
    Listed(Listed),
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

/// An archive that lists its members at its end, and so cannot be streamed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Listed {
    Zip,
    SevenZip,
}

/// The most memory that a decompressor may ask for.
pub(super) const WINDOW_KIB: u32 = 1 << (limits::WINDOW_LOG - 10);

impl Packing {
    pub fn of(head: &[u8]) -> Option<Packing> {
        Some(match head {
            [0x1F, 0x8B, 8, ..] => Packing::Compressed(Compression::Gzip),
            [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => {
                Packing::Compressed(Compression::Zstd)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Packing::Compressed(Compression::Bzip2),
            [0xFD, b'7', b'z', b'X', b'Z', ..] => Packing::Compressed(Compression::Xz),
            [b'P', b'K', 3, 4, ..] => Packing::Listed(Listed::Zip),
            [b'7', b'z', 0xBC, 0xAF, ..] => Packing::Listed(Listed::SevenZip),
            [b'R', b'a', b'r', b'!', 0x1A, ..] => Packing::Rar,
            _ if head.get(257..262) == Some(b"ustar") && head[..257].contains(&0) => Packing::Tar,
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
    fn open(compression: Compression, packed: R) -> io::Result<FrameDecoder<R>> {
        Ok(match compression {
            Compression::Gzip => FrameDecoder::Gzip(GzDecoder::new(packed).into()),
            Compression::Bzip2 => FrameDecoder::Bzip2(BzDecoder::new(packed)),
            Compression::Xz => {
                FrameDecoder::Xz(XzReader::new_mem_limit(packed, false, WINDOW_KIB).into())
            }
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?.single_frame();
                decoder.window_log_max(limits::WINDOW_LOG)?;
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
    /// `None` after the last.
    frame: Option<FrameDecoder<BufReader<R>>>,
}

impl<R: Read> Decompressed<R> {
    pub fn new(compression: Compression, packed: R) -> io::Result<Decompressed<R>> {
        let frame = FrameDecoder::open(compression, BufReader::with_capacity(64 << 10, packed))?;
        Ok(Decompressed { compression, frame: Some(frame) })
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
                self.frame = Some(FrameDecoder::open(self.compression, rest)?);
            }
        }
        Ok(0)
    }
}
