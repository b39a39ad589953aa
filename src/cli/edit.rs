//! `qiku edit`.

use std::path::{Path, PathBuf};

use crate::{Applied, Database, Message, TagEdit, ToMessage, message};
use clap::{ArgGroup, Args};

use super::confirm::confirm;
use super::failure::Usage;
use super::filters::FilterOptions;
use super::output::{Out, write_new};
use super::progress::Bar;
use super::reading::read_text;
use super::words::{counted, note, say};

#[derive(Args)]
#[command(group = ArgGroup::new("action").required(true).args(["set", "revert", "undo", "save", "apply"]))]
pub struct EditArguments {
    #[arg(long, value_name = "NAME=TEXT", value_parser = tag_edit)]
    set: Vec<TagEdit>,
    #[arg(long)]
    revert: bool,
    #[arg(long)]
    undo: bool,
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[arg(long, value_name = "FILE")]
    apply: Option<PathBuf>,
    #[arg(long, short)]
    yes: bool,
    #[command(flatten)]
    filters: FilterOptions,
}

pub fn tag_edit(text: &str) -> Result<TagEdit, Message> {
    let (name, value) = text.split_once(['=', '＝']).ok_or_else(|| message!("usage-tag"))?;
    TagEdit::new(name, value).map_err(|fault| fault.message())
}

fn save(database: &Database, path: &Path, out: Out<'_>) -> anyhow::Result<()> {
    let mut lines = Vec::new();
    let count = database.save_edits(&mut lines)?;
    // An earlier file may be the only copy of corrections that this database lacks.
    write_new(&lines, path, out)?;
    say(message!("cli-saved", count = counted(count)));
    super::history::tell_damaged(database)
}

fn apply(database: &Database, path: &Path) -> anyhow::Result<()> {
    let Applied { applied, waiting } =
        database.apply_edits(read_text(path)?.as_bytes(), &Bar::new())?;
    say(message!("cli-applied", count = counted(applied)));
    if waiting > 0 {
        note(message!("cli-corrections-waiting", count = counted(waiting)));
    }
    Ok(())
}

pub fn run(database: &Database, args: &EditArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.set.is_empty() && !args.revert && args.filters.is_given() {
        return Err(Usage(message!("usage-edit-filters")).into());
    }
    if let Some(path) = &args.save {
        return save(database, path, out);
    } else if let Some(path) = &args.apply {
        return apply(database, path);
    }
    if args.undo {
        say(message!("cli-undone", count = counted(database.undo_edit(&Bar::new())?)));
        return Ok(());
    }
    let selection = database.select(&args.filters.read()?)?;
    confirm(&selection, if args.revert { "cli-to-revert" } else { "cli-to-edit" }, args.yes)?;
    if args.revert {
        say(message!("cli-reverted", count = counted(database.revert(&selection, &Bar::new())?)));
    } else {
        let edited = database.edit(&selection, &args.set, &Bar::new())?;
        say(message!(
            if edited > 0 { "cli-edited-undo" } else { "cli-edited" },
            count = counted(edited)
        ));
    }
    Ok(())
}
