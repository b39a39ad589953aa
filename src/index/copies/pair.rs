//! The rule for copies, applied to two records that need not be in an index.

use super::claim::{Claim, LineId};
use super::rule;
use crate::index::{Column, Flags, Provenance, Summary};
use crate::record::Entry;
use crate::record::consensus::{Edited, Testimony};
use crate::record::line::Line;
use crate::record::name::{Aliases, Name};

fn claim<'a>(entry: &'a Entry, names: &'a [Name; 2]) -> Claim<'a> {
    let (facts, edited) = (entry.facts(), Edited::default());
    let summary = Summary::of(&entry.record, &facts, edited, Provenance::default());
    Claim {
        id: entry.id,
        flags: Flags(summary.number(Column::Flags)),
        plies: summary.number(Column::Plies),
        line: LineId::of(|column| summary.number(column)),
        notes_size: summary.number(Column::NotesSize),
        notes: summary.number(Column::NotesHash),
        testimony: Testimony { facts, names: names.each_ref(), edited },
    }
}

/// Whether two records would be one game in a database that held no others.
pub fn are_copies(mut pair: [&Entry; 2], aliases: &Aliases) -> bool {
    pair.sort_by_key(|entry| entry.record.tree.main_line().len());
    let [shorter, longer] =
        pair.map(|entry| Line::new(&entry.record.start, entry.record.tree.main_line()));
    shorter.begins(&longer) && {
        let names = pair.map(|entry| {
            entry.facts().players.map(|name| aliases.resolve(name.unwrap_or_default()))
        });
        rule::is_copy(&claim(pair[0], &names[0]), &claim(pair[1], &names[1]))
    }
}
