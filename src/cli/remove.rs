//! `qiku remove`.

use std::io::{self, IsTerminal};

use anyhow::ensure;
use clap::Args;
use qiku::{Database, Error, Filters, Order};

use super::progress::Bar;
use super::say;
use super::words::{counted, tell_names};

#[derive(Args)]
pub struct Arguments {
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    filters: Filters,
}

pub fn run(database: &Database, args: &Arguments) -> anyhow::Result<()> {
    if args.filters.is_empty() {
        return Err(Error::Usage(
            "say which games to remove, with a filter such as --id or --source".to_owned(),
        )
        .into());
    }
    if args.filters.unique {
        return Err(Error::Usage(
            "--unique would remove the best record of each game and keep its copies".to_owned(),
        )
        .into());
    }
    let mut matches = database.search(&args.filters, Order::default())?;
    let ids: Vec<_> = matches.hits(0..usize::MAX).iter().map(|hit| hit.id).collect();
    tell_names(&matches.names);
    drop(matches);
    let records = counted(ids.len(), "record");
    if !ids.is_empty() && !args.yes {
        ensure!(io::stdin().is_terminal(), "this would remove {records}; pass --yes to go ahead");
        console::Term::stderr()
            .write_str(&format!("Remove {records}? The files are not touched. [y/N] "))?;
        let mut answer = String::new();
        io::stdin().read_line(&mut answer)?;
        ensure!(
            ["y", "yes"].contains(&answer.trim().to_lowercase().as_str()),
            "nothing was removed"
        );
    }
    say(format_args!("Removed {}", counted(database.remove(ids, &Bar::new())?, "record")));
    Ok(())
}
