//! Opens an input and the archives in it, telling each by its content, and cuts what they hold
//! into chunks.
//!
//! Most formats are streamed. Those that cannot be read from start to end (zip, 7z, CBV, Parquet
//! and bases) are read in place if they are files, and else are first copied to a temporary file.

mod archives;
mod cbv;
mod members;
mod packing;

use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read, Seek};

use self::archives::ArchiveFault;
use self::members::Members;
use self::packing::{Decompressed, Listed, Packing, is_window_error};
use super::Input;
use super::bases::{LooseParts, is_part};
use super::chunks::{CHUNK_BYTES, Chunk, Chunks};
use super::streams::{CopyError, Failed, Meter, Packed, Unpacked, spool, temporary_file};
use super::utf16::{self, Utf8Stream};
use crate::format::base::{self, BaseFormat, OpenError, PartName, Parts};
use crate::format::bundle::{self, Bundler};
use crate::format::table::{CsvLayout, CsvRows};
use crate::format::{self, Reading, limits};
use crate::parallel::Stopped;
use crate::record::{Limit, ProblemKind, Reached, Skip, Unsupported};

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

impl Halt {
    /// The error names the folder, since the fault is not the input's.
    fn no_temporary_file(error: io::Error) -> Halt {
        let words = format!("{}: {error}", tempfile::env::temp_dir().display());
        Halt::Unreadable(io::Error::new(error.kind(), words))
    }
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

impl Nesting<'_> {
    /// The nesting of one of this archive's members.
    fn around(self, member: &str) -> Nesting<'_> {
        Nesting { member: Some(member), archives: self.archives, is_decompressed: false }
    }

    /// The largest window that the innermost archive may have.
    fn window(self) -> usize {
        if self.archives > 1 { limits::INNER_WINDOW_BYTES } else { limits::WINDOW_BYTES }
    }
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
    let outcome =
        if let Some(bytes) = small.filter(|bytes| Packing::of(bytes) != Some(Packing::Parquet)) {
            meter.packed.set(input.size);
            unpacker.identify(top, bytes, &mut io::empty(), true)
        } else if input.path.as_os_str() == "-" {
            unpacker.stream(top, &mut Packed(io::stdin().lock(), meter))
        } else {
            unpacker.file(top, input)
        };
    match outcome {
        Err(Halt::TooExpanded) => unpacker.report(top, Limit::Expansion(limits::EXPANSION)),
        other => other,
    }
}

/// The first bytes of a stream, and the error that ended them early, if one did.
fn read_head(stream: &mut dyn Read) -> (Vec<u8>, Option<io::Error>) {
    let mut head = Vec::with_capacity(4096);
    let failure = stream.take(HEAD_BYTES as u64).read_to_end(&mut head).err();
    (head, failure)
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
    fn report_break(
        &mut self,
        nesting: Nesting<'_>,
        at: Reached,
        error: io::Error,
    ) -> Result<(), Halt> {
        if self.meter.has_failed.get() {
            Err(Halt::Unreadable(error))
        } else if self.meter.is_exceeded() {
            Err(Halt::TooExpanded)
        } else if is_window_error(&error) {
            self.report(nesting, Limit::WindowBytes(nesting.window()))
        } else if error.kind() == ErrorKind::Unsupported {
            self.report(nesting, Unsupported::Packing(error.to_string()))
        } else {
            self.report(nesting, ProblemKind::Broken { at, cause: error.to_string() })
        }
    }

    fn report_fault(&mut self, nesting: Nesting<'_>, fault: ArchiveFault) -> Result<(), Halt> {
        match fault {
            ArchiveFault::Broken(at, error) => self.report_break(nesting, at, error),
            ArchiveFault::Other(kind) => self.report(nesting, kind),
        }
    }

    /// Reads an input that has a path. It may still be a pipe.
    fn file(&mut self, top: Nesting<'_>, input: &Input) -> Result<(), Halt> {
        let mut file = Packed(File::open(&input.path).map_err(Halt::Unreadable)?, self.meter);
        if let Some(offset) = input.offset {
            file.seek(io::SeekFrom::Start(offset)).map_err(Halt::Unreadable)?;
            return self.stream(top, &mut file.take(input.size));
        }
        let (head, failure) = read_head(&mut file);
        let base = PartName::of(&input.path)
            .filter(|&name| !input.parts.is_empty() && is_part(name, &head));
        match (Packing::of(&head).filter(|_| input.is_file), base) {
            (Some(Packing::Listed(kind)), _) => {
                self.listed(Nesting { archives: 1, ..top }, kind, BufReader::new(file))
            }
            (Some(Packing::Parquet), _) => self.parquet(top, file.0),
            (None, Some(name)) => {
                self.base(top, name.format, &mut LooseParts::new(&input.path, &input.parts))
            }
            _ => self.stream(top, &mut head.chain(Failed(failure)).chain(file)),
        }
    }

    fn stream(&mut self, nesting: Nesting<'_>, stream: &mut dyn Read) -> Result<(), Halt> {
        match read_head(stream) {
            (head, None) => {
                let is_all = head.len() < HEAD_BYTES;
                self.identify(nesting, head, stream, is_all)
            }
            (head, Some(error)) if head.is_empty() => {
                self.report_break(nesting, Reached::Start, error)
            }
            (head, failure) => self.identify(nesting, head, &mut Failed(failure), false),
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
        } else if base::is_index(&head) {
            self.report(nesting, ProblemKind::LoneIndex)
        } else if wide.is_none() && format::is_whole_file(&head) {
            self.whole_file(nesting, &mut head.chain(rest))
        } else if wide.is_none() && format::is_binary(&head) {
            self.send(nesting, true, Chunk::whole(head, self.reading))
        } else {
            let decoded = wide.map(|wide| wide.decode(&head).0);
            let layout =
                CsvLayout::find(decoded.as_deref().map_or(&head, str::as_bytes), self.reading);
            let text = Utf8Stream::new(head, rest, is_all, wide);
            match layout {
                Some(layout) => match CsvRows::new(layout, text.into_reader()) {
                    Ok(mut rows) => self.bundles(nesting, &mut rows),
                    Err(error) => self.report_break(nesting, Reached::Start, error),
                },
                None => self.text(nesting, text),
            }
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
                    return self.report_break(nesting, Reached::Line(chunks.lines_read()), error);
                }
            }
            is_first = false;
        }
    }

    /// Passes on a file that must be read in one piece, up to the limit for that.
    fn whole_file(&mut self, nesting: Nesting<'_>, stream: &mut dyn Read) -> Result<(), Halt> {
        let mut bytes = Vec::new();
        let read = stream.take(limits::WHOLE_FILE_BYTES as u64 + 1).read_to_end(&mut bytes);
        let length = bytes.len();
        if length > limits::WHOLE_FILE_BYTES {
            return self.report(nesting, Limit::WholeFileBytes(limits::WHOLE_FILE_BYTES));
        }
        self.send(nesting, true, Chunk::whole(bytes, self.reading))?;
        read.map_or_else(
            |error| self.report_break(nesting, Reached::Byte(length as u64), error),
            |_| Ok(()),
        )
    }

    /// Passes on the games of a base or a table.
    fn bundles(&mut self, nesting: Nesting<'_>, bundler: &mut dyn Bundler) -> Result<(), Halt> {
        let mut games = 0;
        for (number, bundle) in bundle::bundles(bundler).enumerate() {
            let bundle = match bundle {
                Ok(bundle) => bundle,
                Err(error) if error.raw_os_error().is_some() => {
                    return Err(Halt::Unreadable(error));
                }
                Err(error) => return self.report_break(nesting, Reached::Games(games), error),
            };
            if let Some(share) = bundle.share_read.filter(|_| nesting.archives == 0) {
                self.meter.set_share_read(share);
            }
            games += bundle.len() as u64;
            self.send(nesting, number == 0, Chunk::Bundle(bundle, self.reading))?;
        }
        Ok(())
    }

    fn base(
        &mut self,
        nesting: Nesting<'_>,
        format: BaseFormat,
        parts: &mut dyn Parts,
    ) -> Result<(), Halt> {
        match base::open(format, parts) {
            Ok(mut base) => self.bundles(nesting, &mut *base),
            Err(OpenError::Problem(kind)) => self.report(nesting, kind),
            Err(OpenError::Io(error)) => Err(Halt::Unreadable(error)),
        }
    }

    #[cfg(feature = "parquet")]
    fn parquet(&mut self, nesting: Nesting<'_>, file: File) -> Result<(), Halt> {
        match format::table::ParquetRows::open(file) {
            Ok(Some(mut rows)) => self.bundles(nesting, &mut rows),
            Ok(None) => self.report(nesting, Skip::OtherTable),
            Err(error) => self.report_break(nesting, Reached::Start, error),
        }
    }

    #[cfg(not(feature = "parquet"))]
    fn parquet(&mut self, nesting: Nesting<'_>, _: File) -> Result<(), Halt> {
        self.report(nesting, Unsupported::Format("Parquet".to_owned()))
    }

    /// Copies a stream to a temporary file for `read`, and then reports whether it broke off.
    fn with_copy(
        &mut self,
        nesting: Nesting<'_>,
        stream: &mut dyn Read,
        read: impl FnOnce(&mut Self, tempfile::SpooledTempFile) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let mut copy = temporary_file();
        let failure = match spool(stream, &mut copy) {
            Ok(()) => None,
            Err(CopyError::Read(error)) => Some(error),
            Err(CopyError::Write(error)) => return Err(Halt::no_temporary_file(error)),
        };
        let length = copy.stream_position().map_err(Halt::no_temporary_file)?;
        read(self, copy)?;
        failure.map_or(Ok(()), |error| self.report_break(nesting, Reached::Byte(length), error))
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
        let is_too_deep = inside.archives > limits::ARCHIVE_DEPTH;
        match packing {
            Packing::Parquet => self.with_copy(outer, stream, |this, copy| {
                this.parquet(outer, copy.into_file().map_err(Halt::no_temporary_file)?)
            }),
            // Most programs are no archives.
            Packing::Listed(Listed::SelfExtracting) if is_too_deep => {
                self.report(inside, Skip::Binary)
            }
            _ if is_too_deep => self.report(inside, Limit::ArchiveDepth(limits::ARCHIVE_DEPTH)),
            Packing::Compressed(compression) => {
                match Decompressed::new(compression, inside.window(), stream) {
                    Ok(content) => {
                        let inside = Nesting { is_decompressed: true, ..inside };
                        self.stream(inside, &mut Unpacked(content, self.meter))
                    }
                    Err(error) => self.report_break(inside, Reached::Start, error),
                }
            }
            Packing::Listed(kind) => self.with_copy(inside, stream, |this, copy| {
                this.listed(inside, kind, BufReader::new(copy))
            }),
            Packing::Tar => self.walk(inside, |members| archives::tar(stream, members)),
            Packing::Rar => self.report(inside, Unsupported::Archive("RAR".to_owned())),
        }
    }

    fn listed(
        &mut self,
        archive: Nesting<'_>,
        kind: Listed,
        file: impl Read + Seek,
    ) -> Result<(), Halt> {
        self.walk(archive, |members| archives::listed(kind, archive.window(), file, members))
    }

    /// Reads the members of an archive, then reports how it ended.
    fn walk(
        &mut self,
        archive: Nesting<'_>,
        walk: impl FnOnce(&mut Members<'_, 'a>) -> Result<Option<ArchiveFault>, Halt>,
    ) -> Result<(), Halt> {
        let mut members = Members::new(self, archive);
        let fault = walk(&mut members)?;
        members.finish()?;
        fault.map_or(Ok(()), |fault| self.report_fault(archive, fault))
    }
}
