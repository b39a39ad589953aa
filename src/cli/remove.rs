//! `qiku remove`.

use clap::Args;
use qiku::Database;

use super::confirm::confirm;
use super::filters::FilterOptions;
use super::progress::Bar;
use super::words::{counted, say};

#[derive(Args)]
pub struct Arguments {
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

pub fn run(database: &Database, args: &Arguments) -> anyhow::Result<()> {
    let filters = args.filters.read()?;
    let selection = database.select(&filters)?;
    confirm(&selection, "remove", args.yes)?;
    let removed = database.remove(&selection, &Bar::new())?;
    say(format_args!("Removed {}", counted(removed, "record")));
    if removed == 0 && !filters.source.is_empty() {
        say("Here --source is the path of a file or folder, and not part of a name");
    }
    Ok(())
}
