//! The options that say how and where games are written.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::Args;
use encoding_rs::Encoding;
use qiku::notation::Notation;
use qiku::{Destination, ExportOptions, Exported, Format, Losses, Rows, Style};

use super::choice::choice;
use super::failure::Usage;
use super::output::{Out, Terminal};
use super::progress::Bar;
use super::thinning::ThinningOptions;
use super::words::{counted, one_line, say};

const COMPRESSED: [&str; 7] = ["gz", "zst", "bz2", "xz", "zip", "7z", "rar"];
const BOOKS: [&str; 3] = ["bin", "obk", "epd"];
/// Other programs would take a file with one of these names for something that it is not.
const UNWRITTEN: [&str; 17] = [
    "cbl", "cbr", "cbf", "cbh", "cbv", "ccm", "che", "mxq", "chn", "si4", "si5", "pdf", "doc",
    "docx", "xls", "xlsx", "svg",
];

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Output")]
pub struct OutputOptions {
    /// A file, or FOLDER/ for a file per game [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// With -o FOLDER/, keep the sources' folders and name each file by its title
    #[arg(long)]
    keep_folders: bool,
    /// [default: from the extension of -o, else pgn]
    #[arg(long, ignore_case = true, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    /// What a row of jsonl, csv or parquet is
    #[arg(long, default_value = "games", ignore_case = true, value_parser = choice::<Rows>())]
    rows: Rows,
    /// utf-8, gbk, gb18030, big5, ...
    #[arg(long, value_name = "ENCODING", value_parser = qiku::format::parse_label)]
    output_encoding: Option<&'static Encoding>,
    /// Write ? for a character that the encoding lacks, and list them
    #[arg(long)]
    lossy: bool,
    /// Leave out comments and glyphs
    #[arg(long)]
    no_comments: bool,
    /// Leave out variations
    #[arg(long)]
    no_variations: bool,
    /// Put a comment at the ply that matched
    #[arg(long, value_name = "TEXT", num_args = 0..=1, default_missing_value = "match")]
    mark: Option<String>,
    /// Start each game at the ply that matched, as a set-up
    #[arg(long)]
    from_match: bool,
    /// Start this many plies before that, as for a mate in two with --mate
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    before: u32,
    /// Add the opening's code and name to games whose tags lack them
    #[arg(long)]
    add_opening: bool,
    /// Write numbered files of at most this size, such as 500MB
    #[arg(long, value_name = "SIZE")]
    split: Option<bytesize::ByteSize>,
    #[command(flatten)]
    thinning: ThinningOptions,
}

impl OutputOptions {
    fn path(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    fn is_folder(&self) -> bool {
        self.path().is_some_and(|path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        })
    }

    fn format(&self) -> Result<Format, Usage> {
        let file = self.path().filter(|_| !self.is_folder());
        let extension = file
            .and_then(|path| path.extension())
            .and_then(OsStr::to_str)
            .unwrap_or_default()
            .to_lowercase();
        let is_among = |extensions: &[&str]| extensions.contains(&extension.as_str());
        match self.format {
            _ if is_among(&COMPRESSED) => Err(Usage(
                "qiku does not compress; leave out -o and pipe the output to a program that does"
                    .to_owned(),
            )),
            Some(format) => Ok(format),
            None if is_among(&BOOKS) => Err(Usage(format!(
                "a .{extension} file is an opening book, which `qiku book` makes"
            ))),
            None if is_among(&UNWRITTEN) => Err(Usage(format!(
                "qiku does not write .{extension} files; choose a name that ends in .pgn or .xqf, or give --format"
            ))),
            None => Ok(file.and_then(|path| Format::of_path(path)).unwrap_or_default()),
        }
    }

    pub fn options(&self) -> Result<ExportOptions, Usage> {
        let OutputOptions {
            rows, notation, lossy, no_comments, no_variations, keep_folders, ..
        } = *self;
        let style = Style {
            format: self.format()?,
            rows,
            notation,
            encoding: self.output_encoding,
            lossy,
            language: None,
        };
        Ok(ExportOptions {
            style,
            no_comments,
            no_variations,
            keep_folders,
            thinning: self.thinning.thinning(),
            split: self.split.map(|size| size.as_u64()),
            mark: self.mark.clone(),
            from_match: self.from_match,
            before: self.before,
            add_opening: self.add_opening,
            ..ExportOptions::default()
        })
    }

    /// Runs an export with the destination that was asked for, and a progress bar.
    pub fn write<T>(
        &self,
        out: Out<'_>,
        export: impl FnOnce(Destination<'_>, &Bar) -> qiku::Result<T>,
    ) -> anyhow::Result<T> {
        let (format, force) = (self.format()?, self.force);
        let is_text = !matches!(format, Format::Xqf | Format::Parquet);
        let odd_encoding = self.output_encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
        Ok(match self.path().cloned() {
            Some(path) => {
                Bar::catch_interrupt();
                export(
                    if self.is_folder() {
                        Destination::Folder { path, force }
                    } else {
                        Destination::File { path, force }
                    },
                    &Bar::new(),
                )?
            }
            None if !console::user_attended() => {
                if !is_text || odd_encoding.is_some() {
                    super::terminal::warn_of_pipe(false);
                }
                export(Destination::Stream(out), &Bar::new())?
            }
            // A console on Windows takes characters, and not bytes.
            None if let Some(encoding) = odd_encoding.filter(|_| cfg!(windows) && is_text) => {
                let refusal = qiku::message!("terminal-encoding", encoding = encoding.name());
                return Err(Usage(refusal.to_string()).into());
            }
            None if !is_text => {
                return Err(Usage(format!("{format} is not text; name a file with -o")).into());
            }
            None => export(Destination::Stream(&mut Terminal(out)), &Bar::hidden())?,
        })
    }

    pub fn tell(&self, exported: &Exported) {
        if let Some(path) = self.path() {
            let pieces = if self.split.is_some() {
                format!("{} named after ", counted(exported.files, "file"))
            } else {
                String::new()
            };
            say(format_args!(
                "Wrote {} to {pieces}{}",
                counted(exported.games, "game"),
                path.display()
            ));
        } else if exported.games == 0 {
            say("There were no games to write");
        }
        tell_losses(&exported.losses);
    }
}

/// Tells what a format could not hold.
pub fn tell_losses(losses: &Losses) {
    for (what, affected) in losses.iter() {
        say(format_args!(
            "  Note: {} ({}, first game {})",
            one_line(&what.to_string()),
            counted(affected.games, "game"),
            affected.first
        ));
    }
}
