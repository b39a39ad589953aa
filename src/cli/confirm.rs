//! Shows what a change would touch, and asks before it is made.

use std::io::{self, IsTerminal};

use anyhow::ensure;
use qiku::Selection;

use super::words::{counted, grouped, one_line, say, tell_names};

const FILES_SHOWN: usize = 20;

/// Lists the records by file. Unless `is_agreed`, fails if the user does not then say yes.
pub fn confirm(selection: &Selection, verb: &str, is_agreed: bool) -> anyhow::Result<()> {
    tell_names(&selection.names);
    let mut files: Vec<_> = selection.by_file.iter().collect();
    files.sort_by_key(|&(_, &records)| std::cmp::Reverse(records));
    for (file, &records) in files.iter().take(FILES_SHOWN).copied() {
        say(format_args!("{:>9}  {}", grouped(records), one_line(file)));
    }
    if let Some(rest) = files.get(FILES_SHOWN..).filter(|rest| !rest.is_empty()) {
        let records: u64 = rest.iter().map(|(_, records)| **records).sum();
        say(format_args!("{:>9}  in {}", grouped(records), counted(rest.len(), "more file")));
    }
    if is_agreed || selection.ids().is_empty() {
        return Ok(());
    }
    let records = counted(selection.ids().len(), "record");
    ensure!(io::stdin().is_terminal(), "this would {verb} {records}; pass --yes to go ahead");
    console::Term::stderr().write_str(&format!(
        "This will {verb} {records}. The files are not touched. Go ahead? [y/N] "
    ))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    ensure!(["y", "yes"].contains(&answer.trim().to_lowercase().as_str()), "nothing was changed");
    Ok(())
}
