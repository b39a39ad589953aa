//! Files that commands read: the options for games, the account of their problems, and small texts.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;
use encoding_rs::Encoding;
use qiku::{Error, ReadSummary};

use super::problems::describe;
use super::words::{counted, grouped, one_line, say};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub struct InputOptions {
    /// Files, folders or archives; - is standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The files' encoding, where the guess is wrong: gbk, big5, windows-1251, ...
    #[arg(long, value_parser = qiku::format::parse_label)]
    pub encoding: Option<&'static Encoding>,
    /// Fail if anything has a problem
    #[arg(long)]
    strict: bool,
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
        advice: &str,
    ) -> anyhow::Result<()> {
        if read.problems > 0 {
            let (damaged, rejected) = (counted(read.damaged, "game"), grouped(read.rejected));
            say(format_args!(
                "  Problems: {} ({damaged} damaged, {rejected} rejected); {advice}",
                grouped(read.problems)
            ));
            for report in &read.first_problems {
                say(format_args!("    {}", describe(report)));
            }
        }
        for failure in &read.unreadable {
            say(format_args!("  Unreadable: {}", one_line(&failure.to_string())));
        }
        ensure!(
            read.unreadable.is_empty(),
            "{} could not be read",
            counted(read.unreadable.len(), "path")
        );
        ensure!(
            !self.strict || all_problems == 0,
            "{} under --strict",
            counted(all_problems, "problem")
        );
        Ok(())
    }
}

/// The text of a small file, or of standard input for `-`.
pub fn read_text(path: &Path) -> qiku::Result<String> {
    let mut bytes = Vec::new();
    let read = match path.to_str() {
        Some("-") => std::io::stdin().read_to_end(&mut bytes),
        _ => std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes)),
    };
    read.map_err(|cause| Error::File { path: path.to_owned(), cause })?;
    Ok(match Encoding::for_bom(&bytes) {
        Some((encoding, _)) => encoding.decode(&bytes).0,
        None => qiku::format::sniff_name(&bytes),
    }
    .into_owned())
}
