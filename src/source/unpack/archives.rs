//! Walks the members of zip, 7z and tar archives.

use std::io::{self, ErrorKind, Read, Seek};

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::ZipArchive;
use zip::result::ZipError;

use super::packing::{Listed, WINDOW_KIB};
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
type Walked<V> = Result<Option<ArchiveFault>, <V as Visitor>::Error>;

/// A member that marks a zip file as a document of Microsoft Office or of OpenDocument.
const DOCUMENT_PARTS: [&[u8]; 2] = [b"[Content_Types].xml", b"META-INF/manifest.xml"];
const TAR_BLOCK: u64 = 512;

fn other(kind: impl Into<ProblemKind>) -> ArchiveFault {
    ArchiveFault::Other(kind.into())
}

fn zip_trouble(at: Reached, error: ZipError) -> ArchiveFault {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => other(Unsupported::Encryption),
        ZipError::UnsupportedArchive(what) => other(Unsupported::Packing(what.to_owned())),
        ZipError::CompressionMethodNotSupported(method) => {
            other(Unsupported::Packing(format!("zip method {method}")))
        }
        error => ArchiveFault::Broken(at, error.into()),
    }
}

fn seven_zip_trouble(at: Reached, error: sevenz_rust2::Error) -> ArchiveFault {
    use sevenz_rust2::Error;
    match error {
        Error::PasswordRequired => other(Unsupported::Encryption),
        Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
            other(Unsupported::Encryption)
        }
        Error::UnsupportedCompressionMethod(method) => other(Unsupported::Packing(method)),
        Error::Unsupported(_)
        | Error::UnsupportedVersion { .. }
        | Error::ExternalUnsupported
        | Error::MaxMemLimited { .. } => other(Unsupported::Packing(error.to_string())),
        Error::Io(cause, _) => ArchiveFault::Broken(at, cause),
        error => ArchiveFault::Broken(at, io::Error::new(ErrorKind::InvalidData, error)),
    }
}

pub(super) fn listed<V: Visitor>(
    kind: Listed,
    file: impl Read + Seek,
    visitor: &mut V,
) -> Walked<V> {
    match kind {
        Listed::Zip => zip(file, visitor),
        Listed::SevenZip => seven_zip(file, visitor),
    }
}

fn zip<V: Visitor>(mut file: impl Read + Seek, visitor: &mut V) -> Walked<V> {
    let mut archive = match ZipArchive::new(&mut file) {
        Ok(archive) => archive,
        Err(error) => return zip_without_directory(file, error, visitor),
    };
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
            Err(error) => visitor.member(name, Err(zip_trouble(Reached::Start, error)))?,
        }
    }
    Ok(archive.has_duplicate_names().then(|| other(ProblemKind::DuplicateMembers)))
}

/// A download that was cut off has lost its directory, but not its first members.
fn zip_without_directory<V: Visitor>(
    mut file: impl Read + Seek,
    error: ZipError,
    visitor: &mut V,
) -> Walked<V> {
    if let Err(error) = file.rewind() {
        return Ok(Some(ArchiveFault::Broken(Reached::Start, error)));
    }
    let mut members = 0;
    while let Ok(Some(mut content)) = zip::read::read_zipfile_from_stream(&mut file) {
        let name = content.name_raw().to_vec();
        if !name.ends_with(b"/") {
            visitor.member(&name, Ok(&mut content))?;
        }
        members += 1;
    }
    Ok(Some(zip_trouble(Reached::Members(members), error)))
}

fn seven_zip<V: Visitor>(mut file: impl Read + Seek, visitor: &mut V) -> Walked<V> {
    let opened = file.rewind().map_err(Into::into).and_then(|()| {
        ArchiveReader::new_with_memory_limit(file, Password::empty(), WINDOW_KIB as usize)
    });
    let mut archive = match opened {
        Ok(archive) => archive,
        Err(error) => return Ok(Some(seven_zip_trouble(Reached::Start, error))),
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
        Err(error) => Some(seven_zip_trouble(Reached::Members(members), error)),
    })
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
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                failure = Some(error);
                break;
            }
        };
        members_end = entry.raw_file_position().saturating_add(entry.size());
        if entry.header().entry_type().is_file() {
            let name = entry.path_bytes().into_owned();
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
