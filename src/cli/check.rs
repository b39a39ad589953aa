//! `qiku check`.

use anyhow::bail;
use clap::Args;
use qiku::{Database, Repaired};

use super::output::Out;
use super::progress::Bar;
use super::words::{counted, one_line, say};

#[derive(Args)]
pub struct Arguments {
    /// First read damaged records again from their files, and build the index again
    #[arg(long)]
    repair: bool,
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.repair {
        let Repaired { restored, set_aside } = database.repair(&Bar::new())?;
        if !restored.is_empty() {
            say(format_args!(
                "Read {} again from the files",
                counted(restored.len(), "damaged record")
            ));
        }
        for id in set_aside {
            say(format_args!(
                "Game {id} is damaged, and its file does not hold it now. Its bytes are kept in the table set_aside"
            ));
        }
        say("The index was built again");
    }
    let faults = database.check()?;
    for fault in &faults {
        writeln!(out, "{}", one_line(&fault.to_string()))?;
    }
    out.flush()?;
    match (faults.len(), args.repair) {
        (0, _) => Ok(writeln!(out, "The database is sound")?),
        (faults, false) => bail!(
            "{} found; `qiku check --repair` mends the database from the files",
            counted(faults, "fault")
        ),
        (faults, true) => bail!(
            "{} left; restore a backup, or index into a new database and bring your corrections with `qiku edit --save` and `--apply`",
            counted(faults, "fault")
        ),
    }
}
