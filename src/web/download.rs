//! `/api/export`. The file is finished on disk before any of it is sent: memory stays bounded,
//! and a failure is an error with a message, never a download cut short.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Weak};

use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::response::{IntoResponse, Response};
use qiku::{
    Database, Destination, Error, ExportOptions, Exported, Filters, Format, Observer, Progress,
    Style,
};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::failure::Failure;
use super::parameters::{self, Parameters, Query};
use super::workers::Workers;

const CHUNK_BYTES: u64 = 256 << 10;
/// Clients limit the size of headers, and each note names something different.
const MAX_NOTES: usize = 20;

struct ExportQuery {
    filters: Filters,
    options: ExportOptions,
}

impl Query for ExportQuery {
    fn take(parameters: &mut Parameters) -> Result<ExportQuery, Failure> {
        let filters = parameters.filters()?;
        let style = Style {
            format: parameters.choice("format")?.unwrap_or_default(),
            rows: parameters.choice("rows")?.unwrap_or_default(),
            notation: parameters.choice("notation")?,
            encoding: parameters.value("output-encoding", "an encoding such as gbk", |label| {
                qiku::format::parse_label(label).ok()
            })?,
            lossy: parameters.switch("lossy")?,
        };
        let options = ExportOptions {
            style,
            no_comments: parameters.switch("no-comments")?,
            no_variations: parameters.switch("no-variations")?,
            mark: parameters.text("mark")?,
            from_match: parameters.switch("from-match")?,
            before: parameters.number("before")?.unwrap_or(0),
            add_opening: parameters.switch("add-opening")?,
            order: parameters.order()?,
            limit: parameters.number("limit")?,
            ..ExportOptions::default()
        };
        Ok(ExportQuery { filters, options })
    }
}

/// Stops an export once nobody waits for it.
struct WhileWanted(Weak<()>);

impl Observer for WhileWanted {
    fn observe(&self, _: Progress) -> ControlFlow<()> {
        if self.0.strong_count() > 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }
}

/// A finished export, in a file that vanishes when it is closed.
struct Download {
    file: File,
    bytes: u64,
    extension: &'static str,
    exported: Exported,
}

pub async fn export(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let query: ExportQuery = parameters::parse(query.as_deref())?;
    // A closed connection drops this future, and `wanted` with it.
    let wanted = Arc::new(());
    let observer = WhileWanted(Arc::downgrade(&wanted));
    let download =
        workers.export(move |library| Ok(write(&library.database, &query, &observer)?)).await?;
    let headers = [
        ("content-type", "application/octet-stream".to_owned()),
        ("content-length", download.bytes.to_string()),
        ("content-disposition", format!("attachment; filename=\"qiku.{}\"", download.extension)),
        ("qiku-report", report(&download.exported)),
    ];
    Ok((headers, stream(download.file)).into_response())
}

fn write(
    database: &Database,
    query: &ExportQuery,
    observer: &WhileWanted,
) -> qiku::Result<Download> {
    let export =
        |to: Destination<'_>| database.export(&query.filters, &query.options, to, observer);
    let mut file = tempfile::tempfile().map_err(Error::Output)?;
    // An XQF file holds exactly one game.
    let is_zipped = query.options.style.format == Format::Xqf
        && database.count(&query.filters)?.min(query.options.limit.unwrap_or(usize::MAX)) > 1;
    let (exported, extension) = if is_zipped {
        let folder = tempfile::tempdir().map_err(Error::Output)?;
        let exported = export(Destination::Folder { path: folder.path().into(), force: false })?;
        zip_folder(folder.path(), &mut file).map_err(Error::Output)?;
        (exported, "zip")
    } else {
        (export(Destination::Stream(&mut file))?, query.options.style.format.extension())
    };
    let bytes = file.metadata().map_err(Error::Output)?.len();
    file.rewind().map_err(Error::Output)?;
    Ok(Download { file, bytes, extension, exported })
}

fn zip_folder(folder: &Path, out: &mut File) -> io::Result<()> {
    let mut names: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<_>>()?;
    names.sort_unstable();
    let mut archive = ZipWriter::new(BufWriter::new(out));
    for name in names {
        archive.start_file(name.to_string_lossy(), SimpleFileOptions::default())?;
        io::copy(&mut File::open(folder.join(name))?, &mut archive)?;
    }
    archive.finish()?.into_inner().map(drop).map_err(io::Error::from)
}

/// `games=7&note=…`: how many were written, and what the format could not hold.
fn report(exported: &Exported) -> String {
    let mut report = form_urlencoded::Serializer::new(String::new());
    report.append_pair("games", &exported.games.to_string());
    let mut losses = exported.losses.iter();
    for (what, affected) in losses.by_ref().take(MAX_NOTES) {
        let note = format!("{what} (games: {}, the first #{})", affected.games, affected.first);
        report.append_pair("note", &note);
    }
    if let more @ 1.. = losses.count() {
        report.append_pair("note", &format!("and {more} more, which `qiku export` lists"));
    }
    report.finish()
}

fn stream(file: File) -> Body {
    let read_chunk = |file: File| {
        let mut chunk = Vec::new();
        (&file).take(CHUNK_BYTES).read_to_end(&mut chunk)?;
        io::Result::Ok((!chunk.is_empty()).then_some((chunk, file)))
    };
    Body::from_stream(futures_util::stream::try_unfold(file, move |file| async move {
        tokio::task::spawn_blocking(move || read_chunk(file)).await?
    }))
}
