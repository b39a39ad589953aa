//! Turns a batch of games into bytes.

use super::names::FileName;
use super::thinning::KeptPlies;
use super::{ExportOptions, excerpt};
use crate::error::Result;
use crate::format::write::{Exercise, Format, GameWriter, Losses, RowGroup, Rows};
use crate::query::Hit;
use crate::record::{Cursor, Entry, Step, Tree};

/// Some games, rendered.
#[derive(Default)]
pub(super) struct RenderedBatch {
    pub games: u64,
    pub parts: Vec<RenderedPart>,
    pub losses: Losses,
    /// See [`Exported::repeats`](super::Exported::repeats).
    pub repeats: u64,
}

/// What stays together in a file: the whole batch, or one game.
pub(super) struct RenderedPart {
    pub name: Option<FileName>,
    pub bytes: Vec<u8>,
    pub rows: Option<RowGroup>,
    pub exercises: Vec<Exercise>,
}

/// A comment, and how many steps of the tree come before it.
type Mark<'a> = (usize, &'a str);

/// A game as it is to be written.
pub(super) struct ReadyGame {
    pub entry: Entry,
    /// `None` if every position gets a row.
    pub plies: Option<KeptPlies>,
}

impl ReadyGame {
    /// For each ply, whether its position gets a row. `None` if all do.
    pub fn kept(&self) -> Option<&[bool]> {
        self.plies.as_ref().map(|plies| plies.are_kept.as_slice())
    }
}

/// A batch on its way from the thread that read it.
pub(super) enum Pending {
    Rendered(RenderedBatch),
    /// What is to become of these depends on the games before them.
    Waiting(Vec<ReadyGame>),
}

/// Does as much as can be done on any thread. `is_split` asks for a file for each game.
pub(super) fn start(
    games: Vec<(Hit, Entry)>,
    options: &ExportOptions,
    is_split: bool,
) -> Result<Pending> {
    let games = prepare(games, options);
    Ok(if options.depends_on_order() {
        Pending::Waiting(games)
    } else {
        Pending::Rendered(batch(games, options, is_split)?)
    })
}

/// Leaves out the games that are not drawn, and cuts and trims the others as the options ask.
pub(super) fn prepare(games: Vec<(Hit, Entry)>, options: &ExportOptions) -> Vec<ReadyGame> {
    let sampled = games.into_iter().filter(|(_, entry)| options.thinning.keeps(&entry.record));
    let with_plies = sampled.map(|(mut hit, mut entry)| {
        if options.add_opening {
            excerpt::add_opening(&mut entry.record);
        }
        if options.starts_at_match() {
            excerpt::start_at(&mut entry.record, &mut hit, options.before);
        }
        let mark = options.mark.as_deref().map(|text| (hit.steps(&entry.record), text));
        if mark.is_some() || options.no_comments || options.no_variations {
            let keeps_comments = !options.no_comments || entry.record.damage.is_some();
            entry.record.0.tree =
                trim(&entry.record.tree, keeps_comments, !options.no_variations, mark);
        }
        let has_rows = options.style.rows == Rows::Positions;
        let plies = has_rows.then(|| options.thinning.kept_plies(&entry.record)).flatten();
        ReadyGame { entry, plies }
    });
    with_plies.collect()
}

pub(super) fn batch(
    games: Vec<ReadyGame>,
    options: &ExportOptions,
    is_split: bool,
) -> Result<RenderedBatch> {
    // Parquet can be cut only between row groups, and one for each game would be wasteful.
    let has_part_for_each =
        is_split || options.split.is_some() && options.style.format != Format::Parquet;
    let mut batch = RenderedBatch::default();
    if games.is_empty() {
        return Ok(batch);
    }
    let mut writer = GameWriter::new(&options.style);
    let take_part = |writer: &mut GameWriter<'_>, name| {
        Result::<_>::Ok(RenderedPart {
            name,
            bytes: std::mem::take(&mut writer.bytes),
            rows: writer.take_row_group()?,
            exercises: std::mem::take(&mut writer.exercises),
        })
    };
    for ReadyGame { entry, plies } in games {
        writer.kept_plies = plies.map(|plies| plies.are_kept);
        writer.write(&entry)?;
        if options.hide_captions {
            writer.exercises.last_mut().into_iter().for_each(Exercise::hide_caption);
        }
        batch.games += 1;
        if has_part_for_each {
            batch
                .parts
                .push(take_part(&mut writer, is_split.then(|| FileName::of(&entry, options)))?);
        }
    }
    if !has_part_for_each {
        batch.parts.push(take_part(&mut writer, None)?);
    }
    Ok(RenderedBatch { losses: writer.losses, ..batch })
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
        // A match in a variation that is left out has no move to be marked.
        if keeps_variations || !is_aside {
            put_mark(&mut trimmed, steps);
        }
    }
    trimmed
}
