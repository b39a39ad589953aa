//! `qiku index`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use encoding_rs::Encoding;
use qiku::{Database, IndexOptions, Intake};

use super::progress::Bar;
use super::words::{counted, grouped, one_line};
use super::{Out, reports, say, write_json};

/// What to read, for `index` and `convert`.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct Reading {
    /// Files, folders or archives; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The files' encoding, where the guess is wrong: gbk, big5, windows-1251, ...
    #[arg(long, value_parser = qiku::format::parse_label)]
    pub encoding: Option<&'static Encoding>,
    /// Fail if anything has a problem
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    reading: Reading,
    /// Delete the games that are no longer in the files under these paths
    #[arg(long)]
    prune: bool,
    /// Read unchanged files too, guessing their encodings afresh
    #[arg(long)]
    reread: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(database: &Path, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let options =
        IndexOptions { encoding: args.reading.encoding, reread: args.reread, prune: args.prune };
    let bar = Bar::new();
    let intake = Database::create(database)?.index(&args.reading.paths, &options, &bar)?;
    let seconds = bar.started.elapsed().as_secs_f64();
    drop(bar);
    if args.json {
        write_json(&intake, out)?;
    }
    say(format_args!(
        "Stored {} from {} in {seconds:.1} s",
        counted(intake.games, "game"),
        counted(intake.files, "file")
    ));
    let encodings: Vec<String> = intake
        .encodings
        .iter()
        .map(|(name, &games)| format!("{name} {}", grouped(games)))
        .collect();
    if !encodings.is_empty() {
        say(format_args!("  Encodings: {}", encodings.join(", ")));
    }
    let notes = [
        (intake.unchanged - intake.moved, "Unchanged", "file", ""),
        (intake.moved, "Moved", "file", ""),
        (intake.skipped, "Skipped", "file", " with no games; `qiku problems --skipped` lists them"),
        (
            intake.missing,
            "Kept",
            "game",
            if args.prune {
                " from files that could not be read in full"
            } else {
                " no longer in their files; --prune deletes them"
            },
        ),
        (intake.gone, "Gone", "file", ", whose games are kept; --prune deletes them"),
        (intake.removed, "Deleted", "game", ""),
    ];
    for (count, label, noun, advice) in notes.into_iter().filter(|note| note.0 > 0) {
        say(format_args!("  {label}: {}{advice}", counted(count, noun)));
    }
    conclude(&intake, &args.reading, "`qiku problems` lists them")
}

/// Tells of a run's problems, and fails if a path was unreadable or `--strict` was given.
pub fn conclude(intake: &Intake, reading: &Reading, advice: &str) -> anyhow::Result<()> {
    if intake.problems > 0 {
        let (damaged, rejected) = (counted(intake.damaged, "game"), grouped(intake.rejected));
        say(format_args!(
            "  Problems: {} ({damaged} damaged, {rejected} rejected); {advice}",
            grouped(intake.problems)
        ));
        intake
            .first_problems
            .iter()
            .for_each(|report| say(format_args!("    {}", reports::describe(report))));
    }
    intake
        .unreadable
        .iter()
        .for_each(|failure| say(format_args!("  Unreadable: {}", one_line(failure))));
    ensure!(
        intake.unreadable.is_empty(),
        "{} could not be read",
        counted(intake.unreadable.len(), "path")
    );
    ensure!(
        !reading.strict || intake.standing_problems == 0,
        "{} under --strict",
        counted(intake.standing_problems, "problem")
    );
    Ok(())
}
