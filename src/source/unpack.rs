//! Opens an input and the archives in it, by their content, without writing anything to disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use zip::ZipArchive;

use super::Input;
use super::chunks::{CHUNK_BYTES, Chunk, Chunks};
use super::streams::{Failed, Meter, Packed, Promised, Unpacked};
use super::utf16::{self, Narrowed};
use crate::format::{self, Finding, Reading, limits};
use crate::parallel::Stopped;

/// Enough of a stream to tell what it is.
const HEAD_BYTES: usize = CHUNK_BYTES / 4;

/// Takes a chunk with its member's name, whether it is that member's first, and the bytes read.
type Emit<'a> = &'a mut dyn FnMut(Option<&str>, bool, u64, Chunk) -> Result<(), Stopped>;

/// Why the rest of an input is not read.
pub(super) enum Halt {
    Stopped,
    Unreadable(io::Error),
    TooExpanded,
}

enum Packing {
    Gzip,
    Zstd,
    Bzip2,
    Zip,
    Tar,
    Unsupported(&'static str),
}

fn packing(head: &[u8]) -> Option<Packing> {
    Some(match head {
        [0x1F, 0x8B, 8, ..] => Packing::Gzip,
        [0x28, 0xB5, 0x2F, 0xFD, ..] | [0x50..=0x5F, 0x2A, 0x4D, 0x18, ..] => Packing::Zstd,
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => Packing::Bzip2,
        [b'P', b'K', 3, 4, ..] => Packing::Zip,
        [b'R', b'a', b'r', b'!', 0x1A, ..] => Packing::Unsupported("RAR"),
        [b'7', b'z', 0xBC, 0xAF, ..] => Packing::Unsupported("7z"),
        [0xFD, b'7', b'z', b'X', b'Z', ..] => Packing::Unsupported("xz"),
        _ if head.get(257..262) == Some(b"ustar") && head[..257].contains(&0) => Packing::Tar,
        _ => return None,
    })
}

/// Where in an input a stream lies.
#[derive(Clone, Copy)]
struct Place<'a> {
    member: Option<&'a str>,
    depth: usize,
    /// The stream comes straight out of a decompressor.
    is_decompressed: bool,
}

struct Unpacker<'a> {
    meter: &'a Meter,
    reading: Reading,
    emit: Emit<'a>,
}

/// Passes on the chunks of an input. `small` is the whole input, if it has been read already.
pub(super) fn unpack(input: &Input, small: Option<Vec<u8>>, emit: Emit<'_>) -> Result<(), Halt> {
    let meter = &Meter::new(input.is_file.then_some(input.size));
    let mut unpacker =
        Unpacker { meter, reading: Reading { encoding: input.encoding, lines_before: 0 }, emit };
    let top = Place { member: None, depth: 0, is_decompressed: false };
    let outcome = if let Some(bytes) = small {
        meter.packed.set(input.size);
        unpacker.identify(top, bytes, &mut io::empty(), true)
    } else if input.path.as_os_str() == "-" {
        unpacker.stream(top, &mut Packed(io::stdin().lock(), meter))
    } else {
        let mut file = Packed(File::open(&input.path).map_err(Halt::Unreadable)?, meter);
        let mut head = Vec::new();
        file.by_ref().take(4).read_to_end(&mut head).map_err(Halt::Unreadable)?;
        if input.is_file && matches!(packing(&head), Some(Packing::Zip)) {
            unpacker.zip(Place { depth: 1, ..top }, BufReader::new(file))
        } else {
            unpacker.stream(top, &mut head.chain(file))
        }
    };
    match outcome {
        Err(Halt::TooExpanded) => {
            let message = format!(
                "it unpacks to more than {} times its size, so the rest was not read",
                limits::EXPANSION
            );
            unpacker.send(top, true, Chunk::problem(message))
        }
        other => other,
    }
}

impl Unpacker<'_> {
    fn send(&mut self, place: Place<'_>, is_first: bool, chunk: Chunk) -> Result<(), Halt> {
        (self.emit)(place.member, is_first, self.meter.packed.get(), chunk)
            .map_err(|Stopped| Halt::Stopped)
    }

    /// Reports where an archive or a member broke off. Its neighbours may still be read.
    fn broke(&mut self, place: Place<'_>, when: &str, error: io::Error) -> Result<(), Halt> {
        if self.meter.has_failed.get() {
            Err(Halt::Unreadable(error))
        } else if self.meter.is_exceeded() {
            Err(Halt::TooExpanded)
        } else {
            self.send(
                place,
                true,
                Chunk::problem(format!("it is cut off or corrupt {when}: {error}")),
            )
        }
    }

    fn stream(&mut self, place: Place<'_>, stream: &mut dyn Read) -> Result<(), Halt> {
        let mut head = Vec::with_capacity(4096);
        match stream.take(HEAD_BYTES as u64).read_to_end(&mut head) {
            Ok(length) => self.identify(place, head, stream, length < HEAD_BYTES),
            Err(error) if head.is_empty() => self.broke(place, "at its start", error),
            Err(error) => self.identify(place, head, &mut Failed(Some(error)), false),
        }
    }

    fn identify(
        &mut self,
        place: Place<'_>,
        head: Vec<u8>,
        rest: &mut dyn Read,
        is_all: bool,
    ) -> Result<(), Halt> {
        let wide = utf16::at_start(&head, self.reading.encoding);
        if let Some(packing) = packing(&head) {
            self.open(place, packing, &mut head.chain(rest))
        } else if wide.is_none() && format::is_whole_file(&head) {
            self.hold(place, &mut head.chain(rest), |this, bytes| {
                this.send(place, true, Chunk::whole(bytes, this.reading))
            })
        } else if wide.is_none() && format::is_binary(&head) {
            self.send(place, true, Chunk::whole(head, self.reading))
        } else {
            let mut chunks = Chunks::new(Narrowed::new(head, rest, is_all, wide), self.reading);
            let mut is_first = true;
            loop {
                match chunks.next(is_first) {
                    Ok(Some(chunk)) => self.send(place, std::mem::take(&mut is_first), chunk)?,
                    Ok(None) => return Ok(()),
                    Err(error) => {
                        return self.broke(
                            place,
                            &format!("after line {}", chunks.lines_read()),
                            error,
                        );
                    }
                }
            }
        }
    }

    /// Reads a stream into memory for `take`, up to the limit for that.
    fn hold(
        &mut self,
        place: Place<'_>,
        stream: &mut dyn Read,
        take: impl FnOnce(&mut Self, Vec<u8>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut bytes = Vec::new();
        let read = stream.take(limits::WHOLE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        let length = bytes.len();
        if length > limits::WHOLE_FILE_BYTES {
            let message = format!(
                "it must be read whole, and is larger than {} MiB",
                limits::WHOLE_FILE_BYTES >> 20
            );
            return self.send(place, true, Chunk::problem(message));
        }
        take(self, bytes)?;
        read.map_or_else(
            |error| self.broke(place, &format!("after byte {length}"), error),
            |_| Ok(()),
        )
    }

    fn open(
        &mut self,
        outer: Place<'_>,
        packing: Packing,
        stream: &mut dyn Read,
    ) -> Result<(), Halt> {
        // A tar file straight inside its compression is one archive, not two.
        let is_same_archive = matches!(packing, Packing::Tar) && outer.is_decompressed;
        let place = Place { depth: outer.depth + usize::from(!is_same_archive), ..outer };
        if place.depth > limits::ARCHIVE_DEPTH {
            let message = format!(
                "archives are read {} deep, and this one lies deeper",
                limits::ARCHIVE_DEPTH
            );
            return self.send(place, true, Chunk::problem(message));
        }
        let decoder: io::Result<Box<dyn Read>> = match packing {
            Packing::Gzip => Ok(Box::new(flate2::read::MultiGzDecoder::new(stream))),
            Packing::Bzip2 => Ok(Box::new(bzip2::read::MultiBzDecoder::new(stream))),
            Packing::Zstd => zstd::Decoder::new(stream).map(|decoder| Box::new(decoder) as _),
            Packing::Zip => {
                return self.hold(place, stream, |this, bytes| this.zip(place, Cursor::new(bytes)));
            }
            Packing::Tar => return self.tar(place, stream),
            Packing::Unsupported(name) => {
                return self.send(
                    place,
                    true,
                    Chunk::problem(format!("{name} archives are not supported; unpack it first")),
                );
            }
        };
        match decoder {
            Ok(decoder) => self.stream(
                Place { is_decompressed: true, ..place },
                &mut Unpacked(decoder, self.meter),
            ),
            Err(error) => self.broke(place, "at its start", error),
        }
    }

    fn member(
        &mut self,
        archive: Place<'_>,
        name: &[u8],
        stream: io::Result<impl Read>,
    ) -> Result<(), Halt> {
        let name = format::sniff_name(name);
        let path =
            archive.member.map_or_else(|| name.to_string(), |outer| format!("{outer}/{name}"));
        let place = Place { member: Some(&path), is_decompressed: false, ..archive };
        match stream {
            _ if name.ends_with('/') => Ok(()),
            Ok(stream) => self.stream(place, &mut Unpacked(stream, self.meter)),
            Err(error) => {
                self.send(place, true, Chunk::problem(format!("it cannot be unpacked: {error}")))
            }
        }
    }

    fn zip(&mut self, place: Place<'_>, mut file: impl Read + Seek) -> Result<(), Halt> {
        let error = match ZipArchive::new(&mut file) {
            Ok(mut archive) => {
                let mut names: Vec<(Vec<u8>, usize)> =
                    archive.file_names_raw().map(<[u8]>::to_vec).zip(0..).collect();
                names.sort_unstable();
                for (name, number) in &names {
                    self.member(place, name, archive.by_index(*number).map_err(io::Error::from))?;
                }
                if archive.has_duplicate_names() {
                    let message =
                        "several members have one name, and only the last of them was read";
                    return self.send(place, true, Chunk::problem(message.to_owned()));
                }
                return if names.iter().all(|(name, _)| name.ends_with(b"/")) {
                    self.send(
                        place,
                        true,
                        Chunk::Verdict(Finding::Skipped("it is an empty archive".to_owned())),
                    )
                } else {
                    Ok(())
                };
            }
            Err(error) => error,
        };
        // A download that was cut off has lost its directory, but not its first members.
        let mut members = 0;
        file.rewind().map_err(Halt::Unreadable)?;
        while let Ok(Some(member)) = zip::read::read_zipfile_from_stream(&mut file) {
            let name = member.name_raw().to_vec();
            self.member(place, &name, Ok(member))?;
            members += 1;
        }
        self.broke(place, &format!("after {members} members"), error.into())
    }

    fn tar(&mut self, place: Place<'_>, stream: &mut dyn Read) -> Result<(), Halt> {
        let mut archive = tar::Archive::new(stream);
        // Reading on to the end finds joined archives, and has a decompressor check its sum.
        archive.set_ignore_zeros(true);
        let entries = match archive.entries() {
            Ok(entries) => entries,
            Err(error) => return self.broke(place, "at its start", error),
        };
        for (members, entry) in entries.enumerate() {
            match entry {
                Ok(entry) if entry.header().entry_type().is_file() => {
                    let name = entry.path_bytes().into_owned();
                    self.member(place, &name, Ok(Promised(entry.size(), entry)))?;
                }
                Ok(_) => (),
                Err(error) => return self.broke(place, &format!("after {members} members"), error),
            }
        }
        Ok(())
    }
}
