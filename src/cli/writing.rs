//! The options that say how and where games are written.

use std::ffi::OsStr;
use std::path::PathBuf;

use crate::notation::Notation;
use crate::{Destination, ExportOptions, Exported, Format, Losses, Message, Rows, Style, message};
use clap::Args;
use encoding_rs::Encoding;

use super::choice::choice;
use super::failure::Usage;
use super::language::chosen;
use super::output::{Out, Terminal};
use super::progress::Bar;
use super::reading::encoding;
use super::thinning::ThinningOptions;
use super::words::{counted, note, say};

const COMPRESSED: [&str; 7] = ["gz", "zst", "bz2", "xz", "zip", "7z", "rar"];
const BOOKS: [&str; 3] = ["bin", "obk", "epd"];
/// Other programs would take a file with one of these names for something that it is not.
const UNWRITTEN: [&str; 17] = [
    "cbl", "cbr", "cbf", "cbh", "cbv", "ccm", "che", "mxq", "chn", "si4", "si5", "pdf", "doc",
    "docx", "xls", "xlsx", "svg",
];

#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "output")]
pub struct OutputOptions {
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    #[arg(long)]
    force: bool,
    #[arg(long)]
    keep_folders: bool,
    #[arg(long, ignore_case = true, value_parser = choice::<Format>())]
    format: Option<Format>,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    #[arg(long, default_value = "games", ignore_case = true, value_parser = choice::<Rows>())]
    rows: Rows,
    #[arg(long, value_name = "NAMES", value_delimiter = ',', hide_possible_values = true)]
    #[arg(ignore_case = true, value_parser = choice::<crate::Column>())]
    columns: Vec<crate::Column>,
    #[arg(long, value_name = "ENCODING", value_parser = encoding)]
    output_encoding: Option<&'static Encoding>,
    #[arg(long)]
    lossy: bool,
    #[arg(long)]
    no_comments: bool,
    #[arg(long)]
    no_variations: bool,
    #[arg(long, value_name = "TEXT", num_args = 0..=1, default_missing_value = "match")]
    mark: Option<String>,
    #[arg(long)]
    from_match: bool,
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    before: u32,
    #[arg(long)]
    merge: bool,
    #[arg(long)]
    shuffle: bool,
    #[arg(long)]
    hide_captions: bool,
    #[arg(long)]
    add_opening: bool,
    #[arg(long, value_name = "SIZE", value_parser = size)]
    split: Option<u64>,
    #[command(flatten)]
    thinning: ThinningOptions,
}

fn size(text: &str) -> Result<u64, Message> {
    text.parse().map(|size: bytesize::ByteSize| size.as_u64()).map_err(|_| message!("usage-size"))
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
            _ if is_among(&COMPRESSED) => Err(Usage(message!("usage-compressed"))),
            Some(format) => Ok(format),
            None if is_among(&BOOKS) => Err(Usage(message!("usage-book-extension", extension))),
            None if is_among(&UNWRITTEN) => Err(Usage(message!("usage-unwritten", extension))),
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
            columns: self.columns.clone(),
            notation,
            encoding: self.output_encoding,
            lossy,
            language: chosen(),
        };
        Ok(ExportOptions {
            style,
            no_comments,
            no_variations,
            keep_folders,
            thinning: self.thinning.thinning(),
            split: self.split,
            mark: self.mark.clone(),
            from_match: self.from_match,
            before: self.before,
            merge: self.merge,
            shuffle: self.shuffle,
            hide_captions: self.hide_captions,
            add_opening: self.add_opening,
            ..ExportOptions::default()
        })
    }

    /// The file or folder that `-o` names.
    pub fn destination(&self) -> Option<Destination<'static>> {
        let (path, force) = (self.path()?.clone(), self.force);
        Some(if self.is_folder() {
            Destination::Folder { path, force }
        } else {
            Destination::File { path, force }
        })
    }

    /// Runs an export with the destination that was asked for, and a progress bar.
    pub fn write<T>(
        &self,
        out: Out<'_>,
        export: impl FnOnce(Destination<'_>, &Bar) -> crate::Result<T>,
    ) -> anyhow::Result<T> {
        let format = self.format()?;
        let is_text = !matches!(format, Format::Xqf | Format::Parquet);
        let odd_encoding = self.output_encoding.filter(|&encoding| encoding != encoding_rs::UTF_8);
        Ok(match self.destination() {
            Some(destination) => {
                Bar::catch_interrupt();
                export(destination, &Bar::new())?
            }
            None if !console::user_attended() => {
                if !is_text || odd_encoding.is_some() {
                    super::terminal::warn_of_pipe(false);
                }
                export(Destination::Stream(out), &Bar::new())?
            }
            // A console on Windows takes characters, and not bytes.
            None if let Some(encoding) = odd_encoding.filter(|_| cfg!(windows) && is_text) => {
                let refusal = message!("terminal-encoding", encoding = encoding.name());
                return Err(Usage(refusal).into());
            }
            None if !is_text => {
                return Err(Usage(message!("usage-not-text", format)).into());
            }
            None => export(Destination::Stream(&mut Terminal(out)), &Bar::hidden())?,
        })
    }

    pub fn tell(&self, exported: &Exported) {
        if let Some(path) = self.path() {
            let (count, files) = (counted(exported.games), counted(exported.files));
            say(match self.split {
                Some(_) => message!(
                    "cli-wrote-pieces",
                    count,
                    path,
                    files = message!("cli-files", count = files)
                ),
                None => message!("cli-wrote", count, path),
            });
        } else if exported.games == 0 {
            say(message!("cli-nothing-to-write"));
        }
        if exported.repeats > 0 {
            note(message!("cli-repeated-starts", count = counted(exported.repeats)));
        }
        tell_losses(&exported.losses);
    }
}

/// Tells what a format could not hold.
pub fn tell_losses(losses: &Losses) {
    for (loss, affected) in losses.iter() {
        note(message!("cli-loss", loss, count = counted(affected.games), first = affected.first));
    }
}

/// Reads the options of `qiku export` that say how and where to write, for a binding whose options
/// have the same names. The error says what is wrong with them.
pub fn read_export_options(
    words: &[std::ffi::OsString],
) -> Result<(ExportOptions, Option<Destination<'static>>), String> {
    #[derive(clap::Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Words {
        #[command(flatten)]
        output: OutputOptions,
    }
    let Words { output } = clap::Parser::try_parse_from(words).map_err(|error: clap::Error| {
        let text = error.to_string();
        text.trim_start_matches("error: ")
            .split("\n\nUsage")
            .next()
            .unwrap_or_default()
            .trim()
            .to_owned()
    })?;
    Ok((output.options().map_err(|Usage(fault)| fault.to_string())?, output.destination()))
}
