//! `qiku export` and `qiku convert`.

use std::path::PathBuf;

use clap::Args;
use qiku::{Database, Destination, Error, ExportOptions, Exported, Filters, Format};

use super::args::Listing;
use super::choice::choice;
use super::index::{self, Reading};
use super::progress::Bar;
use super::words::{counted, one_line};
use super::{Out, say};
use crate::writing::Choices;

/// How and where to write.
#[derive(Args)]
#[command(about = None, long_about = None, next_help_heading = "Output")]
struct Writing {
    /// A file, or FOLDER/ for a file per game [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files that exist
    #[arg(long)]
    force: bool,
    /// [default: from the extension of -o, else pgn]
    #[arg(long, ignore_case = true, value_parser = choice::<Format>())]
    format: Option<Format>,
    #[command(flatten)]
    choices: Choices,
}

#[derive(Args)]
pub struct ExportArguments {
    #[command(flatten)]
    filters: Filters,
    #[command(flatten)]
    writing: Writing,
    /// Put a comment at the ply that matched
    #[arg(long, value_name = "TEXT", num_args = 0..=1, default_missing_value = "match", help_heading = "Output")]
    mark: Option<String>,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Args)]
pub struct ConvertArguments {
    #[command(flatten)]
    reading: Reading,
    /// Leave out damaged games
    #[arg(long)]
    intact: bool,
    #[command(flatten)]
    writing: Writing,
}

impl Writing {
    fn path(&self) -> Option<&PathBuf> {
        self.output.as_ref().filter(|path| path.as_os_str() != "-")
    }

    fn options(&self) -> ExportOptions {
        let format = self.format.or_else(|| Format::of_path(self.path()?)).unwrap_or_default();
        self.choices.options(format)
    }

    fn open<'a>(&self, out: Out<'a>) -> Result<(Destination<'a>, Bar), Error> {
        let format = self.options().style.format;
        let Some(path) = self.path().cloned() else {
            return match console::user_attended() {
                true if matches!(format, Format::Xqf | Format::Parquet) => {
                    Err(Error::Usage(format!("{format} is not text; name a file with -o")))
                }
                true => Ok((Destination::Stream(out), Bar::hidden())),
                false => Ok((Destination::Stream(out), Bar::new())),
            };
        };
        if path.extension().is_some_and(|extension| {
            ["gz", "zst", "bz2", "xz", "zip"].iter().any(|packed| extension == *packed)
        }) {
            return Err(Error::Usage(
                "qiku does not compress; leave out -o and pipe the output to a program that does"
                    .to_owned(),
            ));
        }
        Bar::catch_interrupt();
        let (force, is_folder) = (
            self.force,
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator),
        );
        Ok((
            if is_folder {
                Destination::Folder { path, force }
            } else {
                Destination::File { path, force }
            },
            Bar::new(),
        ))
    }

    fn tell(&self, exported: &Exported) {
        if let Some(path) = self.path() {
            say(format_args!("Wrote {} to {}", counted(exported.games, "game"), path.display()));
        } else if exported.games == 0 {
            say("There were no games to write");
        }
        for (what, affected) in exported.losses.iter() {
            say(format_args!(
                "  Note: {} ({}, first game {})",
                one_line(&what.to_string()),
                counted(affected.games, "game"),
                affected.first
            ));
        }
    }
}

pub fn export(database: &Database, args: &ExportArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.mark.is_some() && !args.filters.has_moves() {
        return Err(Error::Usage(
            "--mark needs a filter on a position or on moves, such as --fen".to_owned(),
        )
        .into());
    }
    let (mark, order, limit) = (args.mark.clone(), args.listing.order(), args.listing.limit);
    let options = ExportOptions { mark, order, limit, ..args.writing.options() };
    let (destination, bar) = args.writing.open(out)?;
    let exported = database.export(&args.filters, &options, destination, &bar)?;
    drop(bar);
    args.writing.tell(&exported);
    Ok(())
}

pub fn convert(args: &ConvertArguments, out: Out<'_>) -> anyhow::Result<()> {
    let (Reading { paths, encoding, .. }, options) = (&args.reading, args.writing.options());
    let (destination, bar) = args.writing.open(out)?;
    let (intake, exported) =
        qiku::convert(paths, *encoding, args.intact, &options, destination, &bar)?;
    drop(bar);
    args.writing.tell(&exported);
    if intake.skipped > 0 {
        say(format_args!("  Skipped: {} with no games", counted(intake.skipped, "file")));
    }
    index::conclude(&intake, &args.reading, "`qiku index` and `qiku problems` list them all")
}
