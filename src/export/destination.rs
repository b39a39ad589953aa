//! Where an export goes. Files are written under another name, and moved when all are complete.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::files::{check_free, locate, replace_file, staging};
use super::names::{self, FileName};
use super::render::{RenderedBatch, RenderedPart};
use super::{ExportOptions, Exported};
use crate::error::{Error, Refusal, Result};
use crate::format::write::{Format, GameWriter, ParquetFile, RowGroup, SheetFile, Style};

/// Where to write.
pub enum Destination<'a> {
    /// One stream, such as standard output.
    Stream(&'a mut (dyn Write + Send)),
    /// One file, which appears only once it is complete.
    File {
        /// The file's path.
        path: PathBuf,
        /// Whether a file that exists is replaced.
        force: bool,
    },
    /// A file for each game, named from its id and tags.
    Folder {
        /// The folder, which is made if it is missing.
        path: PathBuf,
        /// Whether files that exist are replaced.
        force: bool,
    },
}

/// Writes a batch.
type Put<'a> = &'a mut dyn FnMut(RenderedBatch) -> Result<()>;

/// One file or stream that is being written.
enum OutputFile<W: Write + Send> {
    Bytes(W),
    Parquet(Box<ParquetFile<W>>),
    Sheet(SheetFile<W>),
}

impl<W: Write + Send> OutputFile<W> {
    fn open(mut out: W, style: &Style) -> Result<OutputFile<W>> {
        if style.format == Format::Parquet {
            return Ok(OutputFile::Parquet(Box::new(ParquetFile::new(out, style)?)));
        }
        if style.format == Format::Html {
            return SheetFile::new(out).map(OutputFile::Sheet).map_err(Error::Output);
        }
        let mut header = GameWriter::new(style);
        header.write_header();
        out.write_all(&header.bytes).map_err(Error::Output)?;
        Ok(OutputFile::Bytes(out))
    }

    fn put(&mut self, part: RenderedPart) -> Result<()> {
        match self {
            OutputFile::Bytes(out) => out.write_all(&part.bytes).map_err(Error::Output),
            OutputFile::Parquet(file) => Ok(part.rows.map_or(Ok(()), |rows| file.append(rows))?),
            OutputFile::Sheet(file) => file.append(part.exercises).map_err(Error::Output),
        }
    }

    fn close(self) -> Result<()> {
        match self {
            OutputFile::Bytes(mut out) => out.flush().map_err(Error::Output),
            OutputFile::Parquet(file) => Ok(file.finish()?),
            OutputFile::Sheet(file) => file.finish().map_err(Error::Output),
        }
    }
}

/// Whoever asks for `nul.pgn` wants a file, and is refused.
fn is_pipe_or_device(path: &Path) -> bool {
    if crate::paths::is_device(path) {
        return path.extension().is_none();
    }
    path.metadata().is_ok_and(|file| !file.is_file())
}

/// Runs `produce`, passing each part of each batch to `take` with the number of games so far.
fn drain(
    produce: impl FnOnce(Put<'_>) -> Result<()>,
    mut take: impl FnMut(RenderedPart, u64) -> Result<()>,
) -> Result<Exported> {
    let mut exported = Exported::default();
    produce(&mut |batch| {
        exported.games += batch.games;
        exported.repeats += batch.repeats;
        exported.losses.absorb(batch.losses);
        for part in batch.parts {
            take(part, exported.games)?;
        }
        Ok(())
    })?;
    Ok(exported)
}

fn write_stream(
    out: impl Write + Send,
    style: &Style,
    produce: impl FnOnce(Put<'_>) -> Result<()>,
) -> Result<Exported> {
    let mut outlet = OutputFile::open(out, style)?;
    let exported = drain(produce, |part, games| {
        if style.format == Format::Xqf && games > 1 {
            return Err(Refusal::SecondXqfGame.into());
        }
        outlet.put(part)
    })?;
    if style.format == Format::Xqf && exported.games == 0 {
        return Err(Refusal::NoXqfGame.into());
    }
    outlet.close().map(|()| exported)
}

impl Destination<'_> {
    pub(super) fn is_folder(&self) -> bool {
        matches!(self, Destination::Folder { .. })
    }

    pub(super) fn write(
        self,
        options: &ExportOptions,
        is_protected: &dyn Fn(&Path) -> bool,
        produce: impl FnOnce(Put<'_>) -> Result<()>,
    ) -> Result<Exported> {
        let style = &options.style;
        match self {
            Destination::File { path, force } if let Some(size) = options.split => write_pieces(
                &path,
                size,
                style,
                &|file| check_free(file, force, is_protected),
                produce,
            ),
            Destination::Stream(out) => write_stream(out, style, produce),
            // A pipe or a device cannot be replaced, only written to.
            Destination::File { path, .. } if is_pipe_or_device(&path) => write_stream(
                File::options().write(true).open(&path).map_err(Error::at(&path))?,
                style,
                produce,
            ),
            Destination::File { path, force } => {
                replace_file(&path, force, is_protected, |staged| {
                    write_stream(File::create(staged).map_err(Error::at(&path))?, style, produce)
                })
            }
            Destination::Folder { path, force } => {
                let is_new = !path.exists();
                fs::create_dir_all(&path).map_err(Error::at(&path))?;
                let written = write_folder(
                    &path,
                    style,
                    &|file| check_free(file, force, is_protected),
                    produce,
                );
                if written.is_err() && is_new {
                    let _ = fs::remove_dir(&path);
                }
                written
            }
        }
    }
}

fn write_folder(
    folder: &Path,
    style: &Style,
    check_free: &dyn Fn(&Path) -> Result<()>,
    produce: impl FnOnce(Put<'_>) -> Result<()>,
) -> Result<Exported> {
    let staging = staging(folder)?;
    let staged = |number: usize| staging.path().join(number.to_string());
    let mut names = Vec::new();
    let exported = drain(produce, |mut part, _| {
        if let Some(FileName::Numbered(name)) = &part.name {
            check_free(&folder.join(name.at(names.len(), style.format.extension())))?;
        }
        let mut outlet =
            OutputFile::open(File::create(staged(names.len())).map_err(Error::at(folder))?, style)?;
        names.extend(part.name.take());
        outlet.put(part).and_then(|()| outlet.close())
    })?;
    let paths: Vec<PathBuf> = names::paths(&names, style.format.extension())
        .into_iter()
        .map(|path| folder.join(path))
        .collect();
    for path in &paths {
        check_free(path)?;
    }
    for (number, path) in paths.iter().enumerate() {
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::rename(staged(number), path))
            .map_err(Error::at(path))?;
    }
    Ok(exported)
}

/// Room for a file's header, or for Parquet's footer as it grows with each row group.
const FRAME_BYTES: u64 = 2048;

fn write_pieces(
    path: &Path,
    size: u64,
    style: &Style,
    check_free: &dyn Fn(&Path) -> Result<()>,
    produce: impl FnOnce(Put<'_>) -> Result<()>,
) -> Result<Exported> {
    let (folder, whole) = locate(path)?;
    let staging = staging(&folder)?;
    let staged = |number: u64| staging.path().join(number.to_string());
    let target = |number: u64| {
        let mut name = whole.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:05}."));
        name.push(whole.extension().unwrap_or(style.format.extension().as_ref()));
        folder.join(name)
    };
    let open = |number: u64| {
        check_free(&target(number))?;
        OutputFile::open(
            BufWriter::new(File::create(staged(number)).map_err(Error::at(path))?),
            style,
        )
    };
    let (mut files, mut outlet, mut written) = (1, open(1)?, 0);
    let exported = drain(produce, |part, _| {
        let bytes = part.bytes.len() as u64
            + part.rows.as_ref().map(RowGroup::bytes).map_or(0, |bytes| bytes as u64 + FRAME_BYTES);
        if written > 0 && bytes > 0 && FRAME_BYTES + written + bytes > size {
            (files, written) = (files + 1, 0);
            std::mem::replace(&mut outlet, open(files)?).close()?;
        }
        written += bytes;
        outlet.put(part)
    })?;
    outlet.close()?;
    // A piece of an earlier, longer export would pass for part of this one.
    if target(files + 1).exists() {
        return Err(Refusal::LeftoverPiece(target(files + 1)).into());
    }
    for number in 1..=files {
        fs::rename(staged(number), target(number)).map_err(Error::at(path))?;
    }
    Ok(Exported { files, ..exported })
}
