//! `qiku check`.

use crate::{Database, Repaired, ToMessage, message};
use anyhow::bail;
use clap::Args;

use super::output::Out;
use super::progress::Bar;
use super::words::{counted, line, say};

#[derive(Args)]
pub struct CheckArguments {
    #[arg(long)]
    repair: bool,
}

pub fn run(database: &Database, args: &CheckArguments, out: Out<'_>) -> anyhow::Result<()> {
    let mut repaired = Repaired::default();
    if args.repair {
        repaired = database.repair(&Bar::new())?;
        if !repaired.restored.is_empty() {
            say(message!("cli-restored", count = counted(repaired.restored.len())));
        }
        repaired.set_aside.iter().for_each(|id| say(message!("cli-set-aside", id)));
        repaired
            .lost_actions
            .iter()
            .for_each(|id| say(message!("cli-action-set-aside", id = id.0)));
        say(message!("cli-index-rebuilt"));
    }
    let faults = database.check()?;
    for fault in &faults {
        writeln!(out, "{}", line(fault.message()))?;
    }
    out.flush()?;
    match (faults.len(), args.repair) {
        (0, _) if !repaired.lost_actions.is_empty() => {
            bail!(message!("cli-actions-lost", count = counted(repaired.lost_actions.len())))
        }
        (0, _) if !repaired.set_aside.is_empty() => {
            Ok(writeln!(out, "{}", line(message!("cli-rest-sound")))?)
        }
        (0, _) => Ok(writeln!(out, "{}", line(message!("cli-sound")))?),
        (faults, false) => bail!(message!("cli-faults-found", count = counted(faults))),
        (faults, true) => bail!(message!("cli-faults-left", count = counted(faults))),
    }
}
