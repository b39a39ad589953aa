//! Shows what a change would touch, and asks before it is made.

use std::io::{self, IsTerminal};

use crate::{Selection, message};
use anyhow::ensure;

use super::words::{counted, grouped, line, one_line, say, say_text, tell_names};

const FILES_SHOWN: usize = 20;

/// Lists the records by file. Unless `is_agreed`, fails if the user does not then say yes to the
/// `change`, which is the id of its message.
pub fn confirm(selection: &Selection, change: &'static str, is_agreed: bool) -> anyhow::Result<()> {
    tell_names(&selection.names);
    let mut files: Vec<_> = selection.by_file.iter().collect();
    files.sort_by_key(|&(_, &records)| std::cmp::Reverse(records));
    for (file, &records) in files.iter().take(FILES_SHOWN).copied() {
        say_text(&format!("{:>9}  {}", grouped(records), one_line(file)));
    }
    if let Some(rest) = files.get(FILES_SHOWN..).filter(|rest| !rest.is_empty()) {
        let records: u64 = rest.iter().map(|(_, records)| **records).sum();
        let files = line(message!("cli-in-more-files", count = counted(rest.len())));
        say_text(&format!("{:>9}  {files}", grouped(records)));
    }
    if (1..selection.ids().len()).contains(&selection.games) {
        say(message!(
            "cli-games-in-records",
            count = counted(selection.games),
            records = counted(selection.ids().len())
        ));
    }
    if is_agreed || selection.ids().is_empty() {
        return Ok(());
    }
    let records = message!("cli-records", count = counted(selection.ids().len()));
    let change = message!(change, records);
    ensure!(io::stdin().is_terminal(), message!("cli-needs-yes", change));
    console::Term::stderr().write_str(&(line(message!("cli-confirm", change)) + " "))?;
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let is_yes = ["y", "yes", "ｙ", "是"].contains(&answer.trim().to_lowercase().as_str());
    ensure!(is_yes, message!("cli-nothing-changed"));
    Ok(())
}
