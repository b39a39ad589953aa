//! `qiku history` and `qiku undo`.

use crate::record::Date;
use crate::{Action, ActionState, ChangeId, Database, Message, PastChange, message};
use clap::Args;

use super::listing::{shown, total};
use super::output::{Out, write_json};
use super::progress::Bar;
use super::table::Table;
use super::words::{cell, counted, headings, line, note, one_line, say};

#[derive(Args)]
pub struct HistoryArguments {
    #[arg(long, conflicts_with_all = ["all", "limit", "json"])]
    clear: bool,
    #[arg(long)]
    all: bool,
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
pub struct UndoArguments {
    #[arg(value_name = "ID")]
    id: Option<i64>,
}

/// How many pairs of names an action's line gives.
const PAIRS_SHOWN: usize = 3;

fn what_was_done(action: &Action) -> Message {
    let which = |count: u64, id: u32| match (count, id) {
        (1, 1..) => message!("cli-record", id),
        _ => message!("cli-records", count = counted(count)),
    };
    let names = |pairs: &[[String; 2]]| {
        let shown =
            pairs.iter().take(PAIRS_SHOWN).map(|[person, other]| format!("{other} = {person}"));
        shown
            .chain((pairs.len() > PAIRS_SHOWN).then(|| "…".to_owned()))
            .collect::<Vec<_>>()
            .join("; ")
    };
    match *action {
        Action::Edit { records, first, ref tags } => {
            let tags = Vec::from_iter(tags.iter().map(|(name, value)| format!("{name}={value}")));
            message!("cli-did-edit", which = which(records, first), tags)
        }
        Action::Revert { records, first } => {
            message!("cli-did-revert", which = which(records, first))
        }
        Action::Remove { records, first } => {
            message!("cli-did-remove", which = which(records, first))
        }
        Action::Prune { records, first } => {
            message!("cli-did-prune", which = which(records, first))
        }
        Action::Restore { records, first } => {
            message!("cli-did-restore", which = which(records, first))
        }
        Action::JoinPlayers { ref pairs } => {
            message!("cli-did-join-players", count = counted(pairs.len()), names = names(pairs))
        }
        Action::RejectJoins { ref pairs } => {
            message!("cli-did-reject-joins", count = counted(pairs.len()), names = names(pairs))
        }
        Action::SplitPlayer { ref name, .. } => message!("cli-did-split-player", name),
        Action::JoinCopies { one, other } => message!("cli-did-join-copies", one, other),
        Action::SplitCopy { one } => message!("cli-did-split-copy", one),
        Action::Annotate { first, ref notes, ref deleted, .. } => {
            let id = if deleted.is_empty() { "own-did-annotate" } else { "own-did-delete-notes" };
            message!(id, count = notes.len().max(deleted.len()), which = which(1, first))
        }
        Action::AddToList { records, ref list, .. } => {
            message!("own-did-add-to-list", count = records, list)
        }
        Action::RemoveFromList { records, ref list, .. } => {
            message!("own-did-remove-from-list", count = records, list)
        }
        Action::MoveInList { ref list, .. } => message!("own-did-move-in-list", list),
        Action::RenameList { ref list, ref to } => message!("own-did-rename-list", list, to),
        Action::DeleteList { ref list } => message!("own-did-delete-list", list),
        Action::DismissProblems { count, ref files, .. } => {
            message!("own-did-dismiss", count, files = files.join("; "))
        }
    }
}

fn row(change: &PastChange) -> Vec<String> {
    let state = match change.state {
        ActionState::Undone => line(message!("cli-state-undone")),
        _ if !change.can_undo => line(message!("cli-state-final")),
        _ => String::new(),
    };
    let day =
        u64::try_from(change.time).ok().filter(|&time| time > 0).and_then(Date::from_unix_time);
    vec![
        change.id.0.to_string(),
        cell(day),
        line(what_was_done(&change.action)),
        state,
        one_line(&change.games.join("; ")),
    ]
}

pub fn history(database: &Database, args: &HistoryArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.clear {
        database.clear_history(&Bar::new())?;
        say(message!("cli-history-cleared"));
        return Ok(());
    }
    let changes = if args.all { database.whole_history()? } else { database.history()? };
    let listed = &changes[..shown(args.limit, args.json).min(changes.len())];
    if args.json {
        listed.iter().try_for_each(|change| write_json(change, out))?;
    } else if !listed.is_empty() {
        let headings = headings(&[
            ">column-id",
            "column-date",
            "column-action",
            "column-state",
            "column-games",
        ]);
        Table::print(&headings, listed.iter().map(row), out)?;
    }
    out.flush()?;
    say(total(listed.len(), changes.len(), "cli-actions"));
    tell_damaged(database)
}

/// Says which actions are left out for being damaged.
pub fn tell_damaged(database: &Database) -> anyhow::Result<()> {
    for id in database.damaged_actions()? {
        say(message!("cli-damaged-action", id = id.0));
    }
    Ok(())
}

pub fn undo(database: &Database, args: &UndoArguments) -> anyhow::Result<()> {
    let undone = match args.id {
        Some(id) => database.undo(ChangeId(id), &Bar::new())?,
        None => database.undo_latest(&Bar::new())?,
    };
    say(message!("cli-took-back", id = undone.id.0, what = what_was_done(&undone.action)));
    undone.games.iter().for_each(|game| note(Message::verbatim(game)));
    Ok(())
}
