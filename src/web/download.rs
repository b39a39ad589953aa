//! `/api/export` and `/api/book`. The file is finished on disk before any of it is sent: memory stays bounded,
//! and a failure is an error with a message, never a download cut short.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek};
use std::num::NonZeroU16;
use std::path::Path;

use crate::book::{BookFormat, BookOptions};
use crate::rules::Side;
use crate::{
    Affected, Destination, Error, ExportOptions, Filters, Format, Language, Loss, Losses, Style,
    Thinning, ToMessage, say,
};
use axum::body::Body;
use axum::extract::{RawQuery, State};
use axum::response::{IntoResponse, Response};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::failure::Failure;
use super::library::Library;
use super::parameters::{self, Parameters, Query, required};
use super::workers::{Queue, Workers};

const CHUNK_BYTES: u64 = 256 << 10;
/// Clients limit the size of headers, and each note names something different.
const MAX_NOTES: usize = 20;

struct ExportQuery {
    filters: Filters,
    options: ExportOptions,
    no_own_notes: bool,
}

impl Query for ExportQuery {
    fn take(parameters: &mut Parameters) -> Result<ExportQuery, Failure> {
        let filters = parameters.filters()?;
        let style = Style {
            format: parameters.choice("format")?.unwrap_or_default(),
            rows: parameters.choice("rows")?.unwrap_or_default(),
            columns: Vec::new(),
            notation: parameters.choice("notation")?,
            encoding: parameters.value(
                "output-encoding",
                "utf-8, gbk, gb18030, big5, …",
                |label| crate::format::parse_label(label).ok(),
            )?,
            lossy: parameters.switch("lossy")?,
            language: parameters.choice("lang")?,
        };
        let options = ExportOptions {
            style,
            no_comments: parameters.switch("no-comments")?,
            no_variations: parameters.switch("no-variations")?,
            mark: parameters.text("mark")?,
            from_match: parameters.switch("from-match")?,
            before: parameters.number("before")?.unwrap_or(0),
            add_opening: parameters.switch("add-opening")?,
            merge: parameters.switch("merge")?,
            shuffle: parameters.switch("shuffle")?,
            hide_captions: parameters.switch("hide-captions")?,
            thinning: Thinning {
                seed: parameters.number("seed")?.unwrap_or(0),
                ..Default::default()
            },
            order: parameters.order()?,
            limit: parameters.number("limit")?,
            ..ExportOptions::default()
        };
        Ok(ExportQuery { filters, options, no_own_notes: parameters.switch("no-own-notes")? })
    }
}

/// A finished file, which vanishes when it is closed.
struct Download {
    file: File,
    name: String,
    /// `games=7&note=…`: how many were written, and what the format could not hold.
    report: String,
}

impl Download {
    fn send(mut self) -> Result<Response, Failure> {
        let bytes = self.file.metadata().map_err(Error::Output)?.len();
        self.file.rewind().map_err(Error::Output)?;
        let headers = [
            ("content-type", "application/octet-stream".to_owned()),
            ("content-length", bytes.to_string()),
            ("content-disposition", format!("attachment; filename=\"{}\"", self.name)),
            ("qiku-report", self.report),
        ];
        Ok((headers, stream(self.file)).into_response())
    }
}

struct BookQuery {
    filters: Filters,
    format: BookFormat,
    depth: NonZeroU16,
    min_games: u64,
    side: Option<Side>,
}

impl Query for BookQuery {
    fn take(parameters: &mut Parameters) -> Result<BookQuery, Failure> {
        const USUAL_DEPTH: NonZeroU16 = NonZeroU16::new(20).unwrap();
        let by_extension = |text: &str| BookFormat::of_path(Path::new(&format!("book.{text}")));
        let by_colour =
            |text: &str| Side::ALL.into_iter().find(|side| side.pick("red", "black") == text);
        let format = parameters.value("format", "bin, obk, epd, pgn, xqf", by_extension)?;
        Ok(BookQuery {
            filters: parameters.filters()?,
            format: required("format", format)?,
            depth: parameters.number("depth")?.unwrap_or(USUAL_DEPTH),
            min_games: parameters.number("min-games")?.unwrap_or(1),
            side: parameters.value("side", "red, black", by_colour)?,
        })
    }
}

pub async fn book(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let BookQuery { filters, format, depth, min_games, side } =
        parameters::parse(query.as_deref())?;
    let download = workers.run(Queue::Export, move |Library { database, language, .. }| {
        let game = database.game_of(&filters, format.only_game())?;
        let options = BookOptions {
            format,
            game,
            depth: depth.get().into(),
            min_games,
            side,
            language: *language,
        };
        let folder = tempfile::tempdir().map_err(Error::Output)?;
        let name = format!("qiku-book.{}", format.extension());
        let path = folder.path().join(&name);
        let book = database.book(&filters, options, &path, crate::IfExists::Refuse)?;
        // Windows would not delete the folder while a file in it is open.
        let mut file = tempfile::tempfile().map_err(Error::Output)?;
        File::open(path)
            .and_then(|mut made| io::copy(&mut made, &mut file))
            .map_err(Error::Output)?;
        let mut notes = vec![say!(*language, "page-book-positions", count = book.positions)];
        let listed =
            database.count(&Filters { game: Some(game), unique: true, ..filters.clone() })?;
        if let count @ 1.. = (listed as u64).saturating_sub(book.games) {
            notes.push(say!(*language, "page-book-set-ups", count));
        }
        if !filters.unique && database.count(&filters)? > listed {
            notes.push(say!(*language, "page-book-copies"));
        }
        if let count @ 1.. = book.unwritable_positions {
            notes.push(say!(*language, "page-book-unwritable", count));
        }
        Ok(Download { file, name, report: report(book.games, notes) })
    });
    download.await?.send()
}

pub async fn export(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let query: ExportQuery = parameters::parse(query.as_deref())?;
    let download = workers.run(Queue::Export, move |library| Ok(write(library, &query)?));
    download.await?.send()
}

fn write(library: &Library, query: &ExportQuery) -> crate::Result<Download> {
    let Library { database, language, .. } = library;
    let database = if query.no_own_notes { database.without_own_notes() } else { database.clone() };
    let export = |to: Destination<'_>| database.export(&query.filters, &query.options, to, &());
    let mut file = tempfile::tempfile().map_err(Error::Output)?;
    let (listed, limit) =
        (database.count(&query.filters)?, query.options.limit.unwrap_or(usize::MAX));
    // An XQF file holds exactly one game.
    let is_zipped = query.options.style.format == Format::Xqf && listed.min(limit) > 1;
    let (exported, extension) = if is_zipped {
        let folder = tempfile::tempdir().map_err(Error::Output)?;
        let exported = export(Destination::Folder { path: folder.path().into(), force: false })?;
        zip_folder(folder.path(), &mut file).map_err(Error::Output)?;
        (exported, "zip")
    } else {
        (export(Destination::Stream(&mut file))?, query.options.style.format.extension())
    };
    let mut notes = notes(&exported.losses, *language);
    if exported.repeats > 0 {
        notes.push(say!(*language, "page-export-repeats", count = exported.repeats));
    }
    if exported.games == limit as u64 && exported.games + exported.repeats < listed as u64 {
        notes.push(say!(*language, "page-export-limited", count = listed));
    }
    let report = report(exported.games, notes);
    Ok(Download { file, name: format!("qiku.{extension}"), report })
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

fn notes(losses: &Losses, language: Language) -> Vec<String> {
    let describe = |(loss, Affected { games, first, .. }): (&Loss, Affected)| {
        say!(language, "page-loss", what = loss.message(), games, first = first.to_string())
    };
    let mut losses = losses.iter();
    let mut notes: Vec<String> = losses.by_ref().take(MAX_NOTES).map(describe).collect();
    if let count @ 1.. = losses.count() {
        notes.push(say!(language, "page-more-losses", count));
    }
    notes
}

fn report(games: u64, notes: Vec<String>) -> String {
    form_urlencoded::Serializer::new(String::new())
        .append_pair("games", &games.to_string())
        .extend_pairs(notes.iter().map(|note| ("note", note)))
        .finish()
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
