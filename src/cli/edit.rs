//! `qiku edit`.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{ArgGroup, Args};
use qiku::{Applied, Database, Error, TagEdit};

use super::confirm::confirm;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::Out;
use super::progress::Bar;
use super::reading::read_text;
use super::words::{counted, say};

#[derive(Args)]
#[command(group = ArgGroup::new("action").required(true).args(["set", "revert", "undo", "save", "apply"]))]
pub struct Arguments {
    /// Give a tag this text in the records that match
    #[arg(long, value_name = "NAME=TEXT", value_parser = tag_edit)]
    set: Vec<TagEdit>,
    /// Take back every edit of the records that match
    #[arg(long)]
    revert: bool,
    /// Take back the latest --set
    #[arg(long)]
    undo: bool,
    /// Write all edits, joins and splits to a new text file; - is standard output
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Apply a file that --save wrote
    #[arg(long, value_name = "FILE")]
    apply: Option<PathBuf>,
    /// Do not ask
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

fn tag_edit(text: &str) -> Result<TagEdit, String> {
    let (name, value) =
        text.split_once(['=', '＝']).ok_or("give a tag and its text, as in Result=1-0")?;
    TagEdit::new(name, value).map_err(|fault| fault.to_string())
}

fn save(database: &Database, path: &Path, out: Out<'_>) -> anyhow::Result<()> {
    let mut lines = Vec::new();
    let count = database.save_edits(&mut lines)?;
    if path.as_os_str() == "-" {
        out.write_all(&lines)?;
    } else {
        // An earlier file may be the only copy of corrections that this database lacks.
        ensure!(!path.exists(), "{} exists; choose another name, or move it away", path.display());
        let written = std::fs::File::create_new(path)
            .and_then(|mut file| std::io::Write::write_all(&mut file, &lines));
        written.map_err(|cause| Error::File { path: path.to_owned(), cause })?;
    }
    say(format_args!("Saved {}", counted(count, "correction")));
    Ok(())
}

fn apply(database: &Database, path: &Path) -> anyhow::Result<()> {
    let Applied { applied, waiting } =
        database.apply_edits(read_text(path)?.as_bytes(), &Bar::new())?;
    say(format_args!("Applied {}", counted(applied, "correction")));
    if waiting > 0 {
        say(format_args!(
            "  Waiting: {}, which take effect when their games are indexed",
            counted(waiting, "correction")
        ));
    }
    Ok(())
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.set.is_empty() && !args.revert && args.filters.is_given() {
        return Err(Usage("filters go only with --set and --revert".to_owned()).into());
    }
    if let Some(path) = &args.save {
        return save(database, path, out);
    } else if let Some(path) = &args.apply {
        return apply(database, path);
    }
    if args.undo {
        say(format_args!(
            "Took back the latest edit, of {}",
            counted(database.undo_edit(&Bar::new())?, "record")
        ));
        return Ok(());
    }
    let selection = database.select(&args.filters.read()?)?;
    confirm(&selection, if args.revert { "revert" } else { "edit" }, args.yes)?;
    if args.revert {
        say(format_args!(
            "Reverted {}",
            counted(database.revert(&selection, &Bar::new())?, "record")
        ));
    } else {
        let edited = database.edit(&selection, &args.set, &Bar::new())?;
        let advice = if edited > 0 { "; `qiku edit --undo` takes that back" } else { "" };
        say(format_args!("Edited {}{advice}", counted(edited, "record")));
    }
    Ok(())
}
