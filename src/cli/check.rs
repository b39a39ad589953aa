//! `qiku check`.

use anyhow::bail;
use clap::Args;
use qiku::{Database, Repaired, ToMessage, message};

use super::output::Out;
use super::progress::Bar;
use super::words::{counted, line, say};

#[derive(Args)]
pub struct Arguments {
    #[arg(long)]
    repair: bool,
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.repair {
        let Repaired { restored, set_aside } = database.repair(&Bar::new())?;
        if !restored.is_empty() {
            say(message!("cli-restored", count = counted(restored.len())));
        }
        for id in set_aside {
            say(message!("cli-set-aside", id));
        }
        say(message!("cli-index-rebuilt"));
    }
    let faults = database.check()?;
    for fault in &faults {
        writeln!(out, "{}", line(fault.message()))?;
    }
    out.flush()?;
    match (faults.len(), args.repair) {
        (0, _) => Ok(writeln!(out, "{}", line(message!("cli-sound")))?),
        (faults, false) => bail!(message!("cli-faults-found", count = counted(faults))),
        (faults, true) => bail!(message!("cli-faults-left", count = counted(faults))),
    }
}
