//! Files that commands read: the options for games, the account of their problems, and small texts.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Error, Message, ReadSummary, ToMessage, message};
use anyhow::ensure;
use clap::Args;
use encoding_rs::Encoding;

use super::problems::describe;
use super::words::{counted, note, say_text};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct InputOptions {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    #[arg(long)]
    strict: bool,
}

/// Reads the value of an option that names an encoding.
pub fn encoding(label: &str) -> Result<&'static Encoding, Message> {
    crate::format::parse_label(label).map_err(|fault| fault.message())
}

impl InputOptions {
    pub fn paths(&self) -> Vec<PathBuf> {
        super::wildcards::expand(&self.paths)
    }

    /// Tells of a run's problems. Fails if a path was unreadable, or under `--strict` if the
    /// files have `all_problems`, which counts those of unchanged files too.
    pub fn conclude(
        &self,
        read: &ReadSummary,
        all_problems: u64,
        advice: Message,
    ) -> anyhow::Result<()> {
        if let Some(count) = read.problem_count() {
            note(Message::clauses([count, advice]));
            for report in &read.first_problems {
                say_text(&format!("    {}", describe(report)));
            }
        }
        for failure in &read.unreadable {
            note(message!("cli-unreadable", failure));
        }
        let count = counted(read.unreadable.len());
        ensure!(read.unreadable.is_empty(), message!("cli-unreadable-paths", count));
        ensure!(
            !self.strict || all_problems == 0,
            message!("cli-strict", count = counted(all_problems))
        );
        Ok(())
    }
}

/// The text of a small file, or of standard input for `-`.
pub fn read_text(path: &Path) -> crate::Result<String> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().read_to_end(&mut bytes),
        _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(|cause| Error::File { path: path.to_owned(), cause })?;
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0,
        None => crate::format::sniff_name(&bytes),
    }
    .into_owned())
}
