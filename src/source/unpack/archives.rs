//! Walks the members of zip, 7z and tar archives.

use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

use memchr::memmem;

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;
use zip::read::{ZipReadOptions, read_zipfile_from_stream_with_options};
use zip::result::ZipError;

use super::cbv;
use super::packing::{Listed, memory_kib};
use crate::record::{ProblemKind, Reached, Skip, Unsupported};
use crate::source::streams::{ExactLength, Tail};

/// Why an archive, or one member of it, gives no more.
pub(super) enum ArchiveFault {
    /// Reading failed, which may be the fault of the disk and not of the archive.
    Broken(Reached, io::Error),
    Other(ProblemKind),
}

/// Takes the members of an archive. An error of its own ends the walk.
pub(super) trait Visitor {
    type Error;

    fn member(
        &mut self,
        name: &[u8],
        content: Result<&mut dyn Read, ArchiveFault>,
    ) -> Result<(), Self::Error>;

    /// Reads what is left of a member, where the next can only be reached that way.
    fn pass_over(&mut self, content: &mut dyn Read) -> io::Result<()>;
}

/// How a walk ended: with the visitor's error, with something to report, or cleanly.
pub(super) type Walked<V> = Result<Option<ArchiveFault>, <V as Visitor>::Error>;

/// A member that marks a zip file as a document of Microsoft Office or of OpenDocument.
const DOCUMENT_PARTS: [&[u8]; 2] = [b"[Content_Types].xml", b"META-INF/manifest.xml"];
/// The least that a member of a zip file takes.
const MEMBER_HEADER_BYTES: u64 = 30;
const TAR_BLOCK: u64 = 512;

fn other(kind: impl Into<ProblemKind>) -> ArchiveFault {
    ArchiveFault::Other(kind.into())
}

fn zip_fault(at: Reached, error: ZipError) -> ArchiveFault {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => other(Unsupported::Encryption),
        ZipError::UnsupportedArchive(what) => other(Unsupported::Packing(what.to_owned())),
        ZipError::CompressionMethodNotSupported(method) => {
            other(Unsupported::Packing(format!("zip method {method}")))
        }
        error => ArchiveFault::Broken(at, error.into()),
    }
}

fn seven_zip_fault(at: Reached, error: sevenz_rust2::Error) -> ArchiveFault {
    use sevenz_rust2::Error;
    match error {
        Error::PasswordRequired => other(Unsupported::Encryption),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            other(Unsupported::Encryption)
        }
        Error::UnsupportedCompressionMethod(method) => other(Unsupported::Packing(method)),
        Error::Unsupported(_) | Error::UnsupportedVersion { .. } | Error::ExternalUnsupported => {
            other(Unsupported::Packing(error.to_string()))
        }
        Error::MaxMemLimited { .. } => ArchiveFault::Broken(at, ErrorKind::OutOfMemory.into()),
        Error::Io(cause, _) => ArchiveFault::Broken(at, cause),
        error => ArchiveFault::Broken(at, io::Error::new(ErrorKind::InvalidData, error)),
    }
}

/// `window` is the most bytes that a decompressor may keep.
pub(super) fn listed<V: Visitor>(
    kind: Listed,
    window: usize,
    mut file: impl Read + Seek,
    visitor: &mut V,
) -> Walked<V> {
    match kind {
        Listed::Zip | Listed::SelfExtracting => match ZipArchive::new(&mut file) {
            // The directory that was found is that of a member, or of a second zip file joined on.
            Ok(archive) if kind == Listed::Zip && archive.offset() > MEMBER_HEADER_BYTES => {
                let error =
                    ZipError::InvalidArchive("its directory lacks its first members".into());
                zip_without_directory(file, error, visitor)
            }
            Ok(archive) => zip(archive, visitor),
            Err(_) if kind == Listed::SelfExtracting => Ok(Some(other(Skip::Binary))),
            Err(error) => zip_without_directory(file, error, visitor),
        },
        Listed::SevenZip => seven_zip(file, window, visitor),
        Listed::Cbv => cbv::walk(file, visitor),
    }
}

fn zip<V: Visitor>(mut archive: ZipArchive<impl Read + Seek>, visitor: &mut V) -> Walked<V> {
    let mut names: Vec<(Vec<u8>, usize)> =
        archive.file_names_raw().map(<[u8]>::to_vec).zip(0..).collect();
    names.retain(|(name, _)| !name.ends_with(b"/"));
    names.sort_unstable();
    if names.is_empty() {
        return Ok(Some(other(Skip::EmptyArchive)));
    } else if names.iter().any(|(name, _)| DOCUMENT_PARTS.contains(&name.as_slice())) {
        return Ok(Some(other(Skip::Document)));
    }
    for (name, number) in &names {
        match archive.by_index(*number) {
            Ok(mut content) => visitor.member(name, Ok(&mut content))?,
            Err(error) => visitor.member(name, Err(zip_fault(Reached::Start, error)))?,
        }
    }
    Ok(archive.has_duplicate_names().then(|| other(ProblemKind::DuplicateMembers)))
}

/// Moves to the next place where a signature stands, and gives its offset.
fn seek_signature(file: &mut (impl Read + Seek), signature: &[u8; 4]) -> io::Result<Option<u64>> {
    const BLOCK: usize = 8 << 10;
    let mut block = Vec::new();
    loop {
        let start = file.stream_position()?;
        block.clear();
        file.by_ref().take(BLOCK as u64).read_to_end(&mut block)?;
        match memmem::find(&block, signature) {
            Some(at) => return file.seek(SeekFrom::Start(start + at as u64)).map(Some),
            None if block.len() < BLOCK => return Ok(None),
            None => file.seek_relative(1 - signature.len() as i64)?,
        }
    }
}

/// What the zip library must be told about the member whose header is at `header`. A zip file that
/// was written to a pipe gives each member's size and checksum only after its data.
fn member_options(
    file: &mut (impl Read + Seek),
    header: u64,
) -> io::Result<ZipReadOptions<'static>> {
    const SIZE_FOLLOWS_DATA: u8 = 1 << 3;
    let (mut fields, options) = ([0; 30], ZipReadOptions::default());
    file.read_exact(&mut fields)?;
    if fields[6] & SIZE_FOLLOWS_DATA == 0 {
        return Ok(options);
    }
    let length = |at: usize| u64::from(u16::from_le_bytes([fields[at], fields[at + 1]]));
    let data = file.seek(SeekFrom::Start(header + 30 + length(26) + length(28)))?;
    // The signature may also occur by chance, but not with the right size after it.
    while let Some(end) = seek_signature(file, b"PK\x07\x08")? {
        let mut words = [[0; 4]; 3];
        if file.read_exact(words.as_flattened_mut()).is_err() {
            return Ok(options.override_compressed_size(end - data).ignore_crc32(true));
        } else if let [_, crc, size] = words.map(u32::from_le_bytes)
            && size == (end - data) as u32
        {
            return Ok(options.override_compressed_size(end - data).override_crc(crc));
        }
        file.seek(SeekFrom::Start(end + 1))?;
    }
    // The file ends inside this member. One byte more is asked for, so that the library notices.
    Ok(options.override_compressed_size(file.seek(SeekFrom::End(0))?.saturating_sub(data) + 1))
}

/// Reads the first members of a zip file that was cut off, and so has lost its directory.
fn zip_without_directory<V: Visitor>(
    mut file: impl Read + Seek,
    error: ZipError,
    visitor: &mut V,
) -> Walked<V> {
    let (mut members, mut next) = (0, 0);
    let find_member = |file: &mut _, from| {
        Seek::seek(file, SeekFrom::Start(from)).ok()?;
        let header = seek_signature(file, b"PK\x03\x04").ok()??;
        let options = member_options(file, header).ok()?;
        Seek::seek(file, SeekFrom::Start(header)).ok().map(|_| (header, options))
    };
    while let Some((header, options)) = find_member(&mut file, next) {
        let Ok(Some(mut content)) = read_zipfile_from_stream_with_options(&mut file, options)
        else {
            break;
        };
        let name = content.name_raw().to_vec();
        if !name.ends_with(b"/") {
            visitor.member(&name, Ok(&mut content))?;
        }
        let size = content.compressed_size();
        drop(content);
        next =
            file.stream_position().unwrap_or(0).max(header.saturating_add(30).saturating_add(size));
        members += 1;
    }
    Ok(Some(zip_fault(Reached::Members(members), error)))
}

fn seven_zip<V: Visitor>(mut file: impl Read + Seek, window: usize, visitor: &mut V) -> Walked<V> {
    let opened = file.rewind().map_err(Into::into).and_then(|()| {
        ArchiveReader::new_with_memory_limit(file, Password::empty(), memory_kib(window) as usize)
    });
    let mut archive = match opened {
        Ok(archive) => archive,
        Err(error) => return Ok(Some(seven_zip_fault(Reached::Start, error))),
    };
    // More threads would each hold a whole block in memory.
    archive.set_thread_count(1);
    let (mut members, mut visited) = (0, Ok(()));
    let walked = archive.for_each_entries_with_decision(|entry, content| {
        if !entry.is_directory() {
            visited = visitor.member(entry.name().as_bytes(), Ok(&mut *content));
            if visited.is_err() {
                return Ok(EntryDecision::Stop);
            }
            visitor.pass_over(content)?;
            members += 1;
        }
        Ok(EntryDecision::Continue)
    });
    visited?;
    Ok(match walked {
        Ok(()) => (members == 0).then(|| other(Skip::EmptyArchive)),
        Err(error) => Some(seven_zip_fault(Reached::Members(members), error)),
    })
}

/// The name of a member that is sparse in the POSIX way, whose holes the tar library does not fill.
fn pax_sparse_name(entry: &mut tar::Entry<'_, impl Read>) -> Option<Vec<u8>> {
    let mut fields = entry.pax_extensions().ok()??.flatten();
    fields
        .find(|field| field.key_bytes() == b"GNU.sparse.name")
        .map(|field| field.value_bytes().to_vec())
}

pub(super) fn tar<V: Visitor>(stream: &mut dyn Read, visitor: &mut V) -> Walked<V> {
    let mut archive = tar::Archive::new(Tail::new(stream));
    // Reading on to the end finds joined archives, and has a decompressor check its sum.
    archive.set_ignore_zeros(true);
    let entries = match archive.entries() {
        Ok(entries) => entries,
        Err(error) => return Ok(Some(ArchiveFault::Broken(Reached::Start, error))),
    };
    let (mut members, mut members_end, mut failure) = (0, 0, None);
    for entry in entries {
        let mut entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                failure = Some(error);
                break;
            }
        };
        let (kind, name) = (entry.header().entry_type(), entry.path_bytes().into_owned());
        // The holes of a sparse file are not stored.
        let stored = if kind.is_gnu_sparse() {
            entry.header().entry_size().unwrap_or(0)
        } else {
            entry.size()
        };
        members_end = entry.raw_file_position().saturating_add(stored);
        if let Some(name) = pax_sparse_name(&mut entry) {
            visitor.member(&name, Err(other(Unsupported::Packing("pax sparse".to_owned()))))?;
        } else if (kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse())
            && !name.ends_with(b"/")
        {
            visitor.member(&name, Ok(&mut ExactLength::new(entry.size(), entry)))?;
        }
        members += 1;
    }
    // A block of zeros closes an archive. Any number of zeros may follow, even part of a block.
    let tail = archive.into_inner();
    let is_closed = tail.has_ended
        && tail.zeros_from <= members_end
        && tail.length / TAR_BLOCK > members_end.div_ceil(TAR_BLOCK);
    Ok(match failure {
        _ if is_closed => None,
        Some(error) => Some(ArchiveFault::Broken(Reached::Members(members), error)),
        None => Some(other(ProblemKind::UnclosedTar(members))),
    })
}
