//! `qiku index`.

use std::path::Path;

use clap::Args;
use qiku::{Database, Doubt, IndexOptions, IndexSummary, Spared};

use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::{Out, write_json};
use super::progress::Bar;
use super::reading::InputOptions;
use super::words::{counted, grouped, one_line, say};

/// How many of the files that pruning spared are named.
const SPARED_SHOWN: usize = 10;

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    input: InputOptions,
    /// Delete the games that are proved to be no longer in the files under these paths
    #[arg(long)]
    prune: bool,
    /// Read unchanged files too, guessing their encodings afresh and bringing back removed games
    #[arg(long)]
    reread: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    /// Forget the filters that these files were indexed with, and add the rest of their games
    #[arg(long)]
    no_filters: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

pub fn run(path: &Path, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let is_new = !path.exists();
    let database = Database::open_observed(path, true, &Bar::new())?;
    let indexed = index(&database, args, out);
    if indexed.is_err() && is_new {
        // The first error is the one to tell.
        let _ = database.discard_if_unused();
    }
    indexed
}

fn index(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.no_filters && args.filters.is_given() {
        return Err(Usage("--no-filters goes with no filter".to_owned()).into());
    }
    let filters = (args.no_filters || args.filters.is_given()).then(|| args.filters.0.clone());
    let options = IndexOptions {
        encoding: args.input.encoding,
        reread: args.reread,
        prune: args.prune,
        filters,
    };
    let bar = Bar::new();
    let summary = database.index(&args.input.paths(), &options, &bar)?;
    let seconds = bar.started.elapsed().as_secs_f64();
    drop(bar);
    if args.json {
        write_json(&summary, out)?;
    }
    let read = &summary.read;
    say(format_args!(
        "Stored {} from {} in {seconds:.1} s",
        counted(read.games, "game"),
        counted(read.files, "file")
    ));
    tell_changes(&summary, args.prune);
    tell_spared(&summary.spared);
    args.input.conclude(read, summary.standing_problems, "`qiku problems` lists them")
}

fn tell_changes(summary: &IndexSummary, has_pruned: bool) {
    let encodings: Vec<String> = summary
        .read
        .encodings
        .iter()
        .map(|(name, &games)| format!("{name} {}", grouped(games)))
        .collect();
    if !encodings.is_empty() {
        say(format_args!("  Encodings: {}", encodings.join(", ")));
    }
    let spared: u64 = summary.spared.iter().map(|spared| spared.games).sum();
    let notes = [
        (summary.unchanged.saturating_sub(summary.moved), "Unchanged", "file", ""),
        (summary.moved, "Moved", "file", ""),
        (
            summary.left_out,
            "Left out",
            "game",
            ", by filters that are remembered until --no-filters",
        ),
        (
            summary.corrected,
            "Corrected",
            "game",
            if has_pruned {
                ""
            } else {
                "; `qiku search --superseded` lists old versions until --prune"
            },
        ),
        (
            summary.read.skipped,
            "Skipped",
            "file",
            " with no games; `qiku problems --skipped` lists them",
        ),
        (
            summary.missing.saturating_sub(spared),
            "Kept",
            "game",
            " no longer in their files; --prune deletes them",
        ),
        (
            summary.gone,
            "Gone",
            "file",
            if spared > 0 || has_pruned {
                ""
            } else {
                ", whose games are kept; --prune deletes them"
            },
        ),
        (summary.removed, "Deleted", "game", ""),
    ];
    for (count, label, noun, advice) in notes.into_iter().filter(|note| note.0 > 0) {
        say(format_args!("  {label}: {}{advice}", counted(count, noun)));
    }
}

fn tell_spared(spared: &[Spared]) {
    for Spared { path, games, doubt } in spared.iter().take(SPARED_SHOWN) {
        let (doubt, switch) = match doubt {
            Doubt::EmptyFolder => ("where no game is found now; its disk may be unplugged", ""),
            Doubt::BrokenFile => ("which could not be read in full", " --missing"),
        };
        say(format_args!("  Kept: {} of {}, {doubt}", counted(*games, "game"), one_line(path)));
        say(format_args!(
            "    To delete them: qiku remove{switch} --source {}",
            one_line(&quoted(path))
        ));
    }
    if let more @ 1.. = spared.len().saturating_sub(SPARED_SHOWN) {
        say(format_args!(
            "  Kept: the games of {}; --json lists them all",
            counted(more, "more path")
        ));
    }
}

/// A path as one word that a shell takes as text.
fn quoted(path: &str) -> String {
    if cfg!(windows) { format!("\"{path}\"") } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
