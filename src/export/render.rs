//! Turns a batch of games into bytes.

use super::names::FileName;
use super::{ExportOptions, excerpt};
use crate::error::Result;
use crate::format::write::{Exercise, Losses, RowGroup, Writer};
use crate::query::Hit;
use crate::record::{Cursor, Entry, Step, Tree};

/// Some games, rendered.
#[derive(Default)]
pub(super) struct Batch {
    pub games: u64,
    pub parts: Vec<Part>,
    pub losses: Losses,
}

/// What goes into one file: the whole batch, or one game under its own name.
pub(super) struct Part {
    pub name: Option<FileName>,
    pub bytes: Vec<u8>,
    pub rows: Option<RowGroup>,
    pub exercises: Vec<Exercise>,
}

/// A comment, and how many steps of the tree come before it.
type Mark<'a> = (usize, &'a str);

pub(super) fn batch(
    games: Vec<(Hit, Entry)>,
    options: &ExportOptions,
    is_split: bool,
) -> Result<Batch> {
    let mut batch = Batch::default();
    let mut writer = Writer::new(&options.style);
    let take_part = |writer: &mut Writer<'_>, name| {
        Result::<_>::Ok(Part {
            name,
            bytes: std::mem::take(&mut writer.bytes),
            rows: writer.take_row_group()?,
            exercises: std::mem::take(&mut writer.exercises),
        })
    };
    for (hit, mut entry) in games {
        if options.add_opening {
            excerpt::add_opening(&mut entry.record);
        }
        let steps = options
            .starts_at_match()
            .then(|| excerpt::start_at(&mut entry.record, &hit, options.before));
        let mark = options
            .mark
            .as_deref()
            .map(|text| (steps.unwrap_or_else(|| hit.steps(&entry.record)), text));
        if mark.is_some() || options.no_comments || options.no_variations {
            let keeps_comments = !options.no_comments || entry.record.damage.is_some();
            entry.record.0.tree =
                trim(&entry.record.tree, keeps_comments, !options.no_variations, mark);
        }
        writer.write(&entry)?;
        batch.games += 1;
        if is_split {
            batch.parts.push(take_part(&mut writer, Some(FileName::of(&entry, options)))?);
        }
    }
    if !is_split {
        batch.parts.push(take_part(&mut writer, None)?);
    }
    Ok(Batch { losses: writer.losses, ..batch })
}

fn trim(tree: &Tree, keeps_comments: bool, keeps_variations: bool, mark: Option<Mark<'_>>) -> Tree {
    let mut trimmed = Tree::default();
    let mut cursor = Cursor::new((), false);
    let put_mark = |trimmed: &mut Tree, steps: usize| {
        if let Some((_, text)) = mark.filter(|&(after, _)| after == steps) {
            trimmed.push(Step::Comment(text));
        }
    };
    put_mark(&mut trimmed, 0);
    for (steps, step) in (1..).zip(tree.steps()) {
        let is_aside = cursor.depth() > 0 || step == Step::Open;
        cursor.follow_with(step, |(), _| ());
        let is_note = matches!(step, Step::Comment(_) | Step::Glyph(_));
        if (keeps_variations || !is_aside) && (keeps_comments || !is_note) {
            trimmed.push(step);
        }
        put_mark(&mut trimmed, steps);
    }
    trimmed
}
