//! `qiku index`.

use std::path::Path;

use crate::{Database, Doubt, IndexOptions, IndexSummary, Spared, SummaryLine, ToMessage, message};
use clap::Args;

use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::{Out, write_json};
use super::progress::Bar;
use super::reading::InputOptions;
use super::words::{counted, grouped, line, note, say, say_text};

/// How many of the files that pruning spared are named.
const SPARED_SHOWN: usize = 10;

#[derive(Args)]
pub struct IndexArguments {
    #[command(flatten)]
    input: InputOptions,
    #[arg(long)]
    prune: bool,
    #[arg(long)]
    reread: bool,
    #[arg(long)]
    restore: bool,
    #[arg(long)]
    json: bool,
    #[arg(long)]
    no_filters: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

pub fn run(path: &Path, args: &IndexArguments, out: Out<'_>) -> anyhow::Result<()> {
    let is_new = !path.exists();
    let database = Database::create_observed(path, &Bar::new())?;
    let indexed = index(&database, args, out);
    if indexed.is_err() && is_new {
        // The first error is the one to tell.
        let _ = database.discard_if_unused();
    }
    indexed
}

fn index(database: &Database, args: &IndexArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.no_filters && args.filters.is_given() {
        return Err(Usage(message!("usage-no-filters")).into());
    }
    args.filters.read()?;
    let filters = (args.no_filters || args.filters.is_given()).then(|| args.filters.0.clone());
    let options = IndexOptions {
        encoding: args.input.encoding,
        reread: args.reread,
        restore: args.restore,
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
    say(message!("cli-indexed", stored = summary, seconds = format!("{seconds:.1}")));
    tell_changes(&summary, args.prune);
    tell_spared(&summary.spared);
    args.input.conclude(read, summary.standing_problems, message!("cli-see-problems"))
}

fn tell_changes(summary: &IndexSummary, has_pruned: bool) {
    let encodings: Vec<String> = summary
        .read
        .encodings
        .iter()
        .map(|(name, &games)| format!("{name} {}", grouped(games)))
        .collect();
    if !encodings.is_empty() {
        note(message!("cli-encodings", encodings));
    }
    for change in summary.changes() {
        note(match change {
            SummaryLine::LeftOut(_) => message!("cli-left-out", change),
            SummaryLine::KeptOut(_) => message!("cli-kept-out", change),
            SummaryLine::Deleted(_) => message!("cli-deleted", change),
            SummaryLine::Corrected(_) if !has_pruned => message!("cli-corrected", change),
            SummaryLine::Skipped(_) => message!("cli-skipped", change),
            SummaryLine::Missing(_) => message!("cli-missing", change),
            SummaryLine::Gone(_) if summary.spared.is_empty() && !has_pruned => {
                message!("cli-gone", change)
            }
            _ => change.message(),
        });
    }
}

fn tell_spared(all: &[Spared]) {
    for spared in all.iter().take(SPARED_SHOWN) {
        let switch = if spared.doubt == Doubt::BrokenFile { " --missing" } else { "" };
        let command = format!("qiku remove{switch} --source {}", quoted(&spared.path));
        note(spared.message());
        say_text(&format!("    {}", line(message!("cli-to-delete", command))));
    }
    if let more @ 1.. = all.len().saturating_sub(SPARED_SHOWN) {
        note(message!("cli-more-spared", count = counted(more)));
    }
}

/// A path as one word that a shell takes as text.
fn quoted(path: &str) -> String {
    if cfg!(windows) { format!("\"{path}\"") } else { format!("'{}'", path.replace('\'', r"'\''")) }
}
