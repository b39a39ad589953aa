//! `qiku remove`.

use crate::{Database, message};
use clap::Args;

use super::confirm::confirm;
use super::filters::FilterOptions;
use super::progress::Bar;
use super::words::{counted, say};

#[derive(Args)]
pub struct RemoveArguments {
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

pub fn run(database: &Database, args: &RemoveArguments) -> anyhow::Result<()> {
    let filters = args.filters.read()?;
    let selection = database.select(&filters)?;
    confirm(&selection, "cli-to-remove", args.yes)?;
    let removed = database.remove(&selection, &Bar::new())?;
    say(message!(
        if removed > 0 { "cli-removed-undo" } else { "cli-removed" },
        count = counted(removed)
    ));
    if removed == 0 && !filters.source.is_empty() {
        say(message!("cli-source-is-path"));
    }
    Ok(())
}
