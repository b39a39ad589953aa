//! Opens an input and the archives in it, by their content, without writing anything to disk.

mod archives;
mod packing;

use std::fs::File;
use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use self::archives::{ArchiveFault, Visitor};
use self::packing::{Decompressed, Packing};
use super::Input;
use super::chunks::{CHUNK_BYTES, Chunk, Chunks};
use super::streams::{Failed, Meter, Packed, Unpacked};
use super::utf16::{self, Utf8Stream};
use crate::format::{self, Reading, limits};
use crate::parallel::Stopped;
use crate::record::{Limit, ProblemKind, Reached, Unsupported};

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

/// What a stream lies inside.
#[derive(Clone, Copy)]
struct Nesting<'a> {
    /// The path of the member, through every archive around it.
    member: Option<&'a str>,
    archives: usize,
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
    let top = Nesting { member: None, archives: 0, is_decompressed: false };
    let outcome = if let Some(bytes) = small {
        meter.packed.set(input.size);
        unpacker.identify(top, bytes, &mut io::empty(), true)
    } else if input.path.as_os_str() == "-" {
        unpacker.stream(top, &mut Packed(io::stdin().lock(), meter))
    } else {
        let mut file = Packed(File::open(&input.path).map_err(Halt::Unreadable)?, meter);
        let mut head = Vec::new();
        file.by_ref().take(4).read_to_end(&mut head).map_err(Halt::Unreadable)?;
        match Packing::of(&head) {
            Some(Packing::Listed(kind)) if input.is_file => {
                let inside = Nesting { archives: 1, ..top };
                unpacker
                    .walk(inside, |members| archives::listed(kind, BufReader::new(file), members))
            }
            _ => unpacker.stream(top, &mut head.chain(file)),
        }
    };
    match outcome {
        Err(Halt::TooExpanded) => unpacker.report(top, Limit::Expansion(limits::EXPANSION)),
        other => other,
    }
}

impl<'a> Unpacker<'a> {
    fn send(&mut self, nesting: Nesting<'_>, is_first: bool, chunk: Chunk) -> Result<(), Halt> {
        (self.emit)(nesting.member, is_first, self.meter.packed.get(), chunk)
            .map_err(|Stopped| Halt::Stopped)
    }

    fn report(&mut self, nesting: Nesting<'_>, kind: impl Into<ProblemKind>) -> Result<(), Halt> {
        self.send(nesting, true, Chunk::verdict(kind.into()))
    }

    /// Reports where an archive or a member broke off. Its neighbours may still be read.
    fn broke(&mut self, nesting: Nesting<'_>, at: Reached, error: io::Error) -> Result<(), Halt> {
        if self.meter.has_failed.get() {
            Err(Halt::Unreadable(error))
        } else if self.meter.is_exceeded() {
            Err(Halt::TooExpanded)
        } else if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::OutOfMemory) {
            self.report(nesting, Unsupported::Packing(error.to_string()))
        } else {
            self.report(nesting, ProblemKind::Broken { at, cause: error.to_string() })
        }
    }

    fn report_trouble(&mut self, nesting: Nesting<'_>, trouble: ArchiveFault) -> Result<(), Halt> {
        match trouble {
            ArchiveFault::Broken(at, error) => self.broke(nesting, at, error),
            ArchiveFault::Other(kind) => self.report(nesting, kind),
        }
    }

    fn stream(&mut self, nesting: Nesting<'_>, stream: &mut dyn Read) -> Result<(), Halt> {
        let mut head = Vec::with_capacity(4096);
        match stream.take(HEAD_BYTES as u64).read_to_end(&mut head) {
            Ok(length) => self.identify(nesting, head, stream, length < HEAD_BYTES),
            Err(error) if head.is_empty() => self.broke(nesting, Reached::Start, error),
            Err(error) => self.identify(nesting, head, &mut Failed(Some(error)), false),
        }
    }

    /// Reads a stream as what its head shows it to be. `is_all` says that nothing follows the head.
    fn identify(
        &mut self,
        nesting: Nesting<'_>,
        head: Vec<u8>,
        rest: &mut dyn Read,
        is_all: bool,
    ) -> Result<(), Halt> {
        let wide = utf16::at_start(&head, self.reading.encoding);
        if let Some(packing) = Packing::of(&head) {
            self.open(nesting, packing, &mut head.chain(rest))
        } else if wide.is_none() && format::is_whole_file(&head) {
            self.hold(nesting, &mut head.chain(rest), |this, bytes| {
                this.send(nesting, true, Chunk::whole(bytes, this.reading))
            })
        } else if wide.is_none() && format::is_binary(&head) {
            self.send(nesting, true, Chunk::whole(head, self.reading))
        } else {
            self.text(nesting, Utf8Stream::new(head, rest, is_all, wide))
        }
    }

    fn text(&mut self, nesting: Nesting<'_>, text: Utf8Stream<'_>) -> Result<(), Halt> {
        let mut chunks = Chunks::new(text, self.reading);
        let mut is_first = true;
        loop {
            match chunks.next(is_first) {
                Ok(Some(chunk)) => self.send(nesting, is_first, chunk)?,
                Ok(None) => return Ok(()),
                Err(error) => {
                    return self.broke(nesting, Reached::Line(chunks.lines_read()), error);
                }
            }
            is_first = false;
        }
    }

    /// Reads a stream into memory for `take`, up to the limit for that.
    fn hold(
        &mut self,
        nesting: Nesting<'_>,
        stream: &mut dyn Read,
        take: impl FnOnce(&mut Self, Vec<u8>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut bytes = Vec::new();
        let read = stream.take(limits::WHOLE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        let length = bytes.len();
        if length > limits::WHOLE_FILE_BYTES {
            return self.report(nesting, Limit::WholeFileBytes(limits::WHOLE_FILE_BYTES));
        }
        take(self, bytes)?;
        match read {
            Ok(_) => Ok(()),
            Err(error) => self.broke(nesting, Reached::Byte(length as u64), error),
        }
    }

    fn open(
        &mut self,
        outer: Nesting<'_>,
        packing: Packing,
        stream: &mut dyn Read,
    ) -> Result<(), Halt> {
        // A tar file straight inside its compression is one archive, not two.
        let is_same_archive = packing == Packing::Tar && outer.is_decompressed;
        let inside = Nesting { archives: outer.archives + usize::from(!is_same_archive), ..outer };
        if inside.archives > limits::ARCHIVE_DEPTH {
            return self.report(inside, Limit::ArchiveDepth(limits::ARCHIVE_DEPTH));
        }
        match packing {
            Packing::Compressed(compression) => match Decompressed::new(compression, stream) {
                Ok(content) => {
                    let inside = Nesting { is_decompressed: true, ..inside };
                    self.stream(inside, &mut Unpacked(content, self.meter))
                }
                Err(error) => self.broke(inside, Reached::Start, error),
            },
            Packing::Listed(kind) => self.hold(inside, stream, |this, bytes| {
                this.walk(inside, |members| archives::listed(kind, Cursor::new(bytes), members))
            }),
            Packing::Tar => self.walk(inside, |members| archives::tar(stream, members)),
            Packing::Rar => self.report(inside, Unsupported::Archive("RAR".to_owned())),
        }
    }

    /// Reads the members of an archive, then reports how it ended.
    fn walk(
        &mut self,
        archive: Nesting<'_>,
        walk: impl FnOnce(&mut Members<'_, 'a>) -> Result<Option<ArchiveFault>, Halt>,
    ) -> Result<(), Halt> {
        match walk(&mut Members { unpacker: self, archive })? {
            Some(trouble) => self.report_trouble(archive, trouble),
            None => Ok(()),
        }
    }
}

/// Reads each member of one archive as a stream of its own.
struct Members<'a, 'input> {
    unpacker: &'a mut Unpacker<'input>,
    archive: Nesting<'a>,
}

impl Visitor for Members<'_, '_> {
    type Error = Halt;

    fn member(
        &mut self,
        name: &[u8],
        content: Result<&mut dyn Read, ArchiveFault>,
    ) -> Result<(), Halt> {
        let name = format::sniff_name(name);
        let path = match self.archive.member {
            Some(outer) => format!("{outer}/{name}"),
            None => name.into_owned(),
        };
        let inside = Nesting { member: Some(&path), is_decompressed: false, ..self.archive };
        match content {
            Ok(content) => {
                self.unpacker.stream(inside, &mut Unpacked(content, self.unpacker.meter))
            }
            Err(trouble) => self.unpacker.report_trouble(inside, trouble),
        }
    }

    fn pass_over(&mut self, content: &mut dyn Read) -> io::Result<()> {
        io::copy(&mut Unpacked(content, self.unpacker.meter), &mut io::sink()).map(drop)
    }
}
