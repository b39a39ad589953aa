//! Brings the index into line with the records, after some of them have changed.

use std::ops::RangeInclusive;

use foldhash::HashSet;
use rayon::prelude::*;

use crate::error::{Error, Fault, Result};
use crate::index::{
    self, Built, Column, CopyKeys, Dictionary, EarlierSegment, IndexedGame, Part, SEGMENT_GAMES,
    SEGMENT_PLIES, Scope, Segment, SegmentId, StoredStatus, Summary,
};
use crate::progress::{Observer, Progress};
use crate::query;
use crate::record::{FactSet, Facts, GameId, Record, Tags, own};
use crate::store::{Derived, Detail, Snapshot, Writer};

/// The most changed keys that are held in memory. With more, all records are grouped again.
const MAX_KEYS: usize = 1 << 21;

/// The records whose entries in the index are out of date.
#[derive(Default)]
pub(crate) struct Stale {
    /// Deleted or replaced, so their segments are built again.
    pub moves: Vec<GameId>,
    /// Only their facts or the rulings on them have changed, so the postings stay.
    pub facts: Vec<GameId>,
}

/// What follows from a record as its file has it, the edits in force, and the file's name.
pub(super) fn derive(
    written: &Record,
    edits: &Tags,
    source: &str,
    from: StoredStatus<'_>,
) -> (Summary, Derived) {
    let edited = (!edits.is_empty()).then(|| {
        let mut record = written.clone();
        record.apply_edits(edits, source);
        record
    });
    let record = edited.as_ref().unwrap_or(written);
    let facts = Facts::of(record, source);
    let summary =
        Summary::of(record, &facts, FactSet::of_tags(edits.iter().map(|(name, _)| name)), from);
    let derived = Derived::of(written, edits, &facts, summary.number(Column::Opening));
    (summary, derived)
}

/// Stored records, made ready for the index.
#[derive(Default)]
pub(super) struct IndexedRecords {
    pub games: Vec<IndexedGame>,
    /// The records whose derived columns are not what they should be, with what that is.
    pub outdated: Vec<(GameId, Derived)>,
    /// The records that could not be read.
    pub faults: Vec<Fault>,
}

/// Reads the records in a range, but for the removed ones. `check` may find fault with one, which is then left out.
pub(super) fn load(
    snapshot: &Snapshot,
    ids: RangeInclusive<GameId>,
    check: impl Fn(GameId, Record) -> Result<Record>,
) -> Result<IndexedRecords> {
    let (states, removed) = (snapshot.states(ids.clone())?, snapshot.removed_in(ids.clone())?);
    let mut loaded = IndexedRecords::default();
    snapshot.for_each_in([ids], Detail::Everything, |stored| {
        if removed.contains_key(&stored.id) {
            return Ok(());
        }
        let (mut written, source) = match stored
            .written()
            .and_then(|written| Ok((check(stored.id, written)?, stored.source()?)))
        {
            Ok(read) => read,
            Err(Error::Damaged(fault)) => {
                loaded.faults.push(fault);
                return Ok(());
            }
            Err(error) => return Err(error),
        };
        let origin = stored.origin();
        let from = StoredStatus {
            format: &origin.format,
            encoding: &origin.encoding,
            is_old_version: origin.superseded.is_some(),
        };
        let edits = states.get(&stored.id).map(|state| written.own_edits(&state.edits));
        let (mut summary, mut derived) =
            derive(&written, &edits.unwrap_or_default(), &source, from);
        if let Some(state) = states.get(&stored.id).filter(|state| !state.notes.is_empty()) {
            // Searches see the user's notes. Which records are copies depends on their files alone.
            written.0.tree = own::annotate(&written, &state.notes).tree;
            summary.set_notes_size(written.tree.notes().len() as u32);
            derived = derived.with_annotated(&written.tree);
        }
        if derived != stored.derived() {
            loaded.outdated.push((stored.id, derived));
        }
        loaded.games.push(IndexedGame::new(stored.id, &written, summary));
        Ok(())
    })?;
    Ok(loaded)
}

/// The games in a range, whose derived columns are brought up to date on the way.
pub(super) fn games_in(writer: &Writer, ids: RangeInclusive<GameId>) -> Result<Vec<IndexedGame>> {
    let mut loaded = load(writer, ids, |_, record| Ok(record))?;
    if let Some(fault) = loaded.faults.pop() {
        return Err(fault.into());
    }
    for (id, derived) in &loaded.outdated {
        writer.put_derived(*id, derived)?;
    }
    Ok(loaded.games)
}

pub(super) fn store_segment(writer: &Writer, built: Built) -> Result<()> {
    store_parts(writer, writer.insert_segment(&built.extent)?, built)
}

fn store_parts(writer: &Writer, segment: SegmentId, built: Built) -> Result<()> {
    built.openings.into_iter().try_for_each(|opening| writer.add_opening(opening))?;
    writer.put_parts(segment, &built.extent, built.parts)
}

/// A group can fall apart when a record leaves it or changes, so the old keys count too.
pub(super) fn ungroup(writer: &Writer, segment: &Segment<'_>) -> Result<()> {
    writer.add_ungrouped(&(0..segment.games()).map(segment.copy_keys()?).collect::<Vec<_>>())
}

/// Has some records grouped again, as when a ruling on them has changed. The ids are in order.
pub(super) fn ungroup_records(writer: &Writer, ids: &[GameId]) -> Result<()> {
    for segment in writer.segments()?.into_iter().filter(|segment| segment.extent.has_any(ids)) {
        let id_at = segment.ids()?;
        let ranks = (0..segment.games()).filter(|&rank| ids.binary_search(&id_at(rank)).is_ok());
        writer.add_ungrouped(&ranks.map(segment.copy_keys()?).collect::<Vec<_>>())?;
    }
    Ok(())
}

/// Builds a segment for the records in a range that none covers.
pub(super) fn build(writer: &Writer, ids: RangeInclusive<GameId>) -> Result<()> {
    let games = games_in(writer, ids)?;
    if games.is_empty() {
        Ok(())
    } else {
        store_segment(writer, index::build(&games, &writer.aliases()?))
    }
}

/// A segment's columns as they should be. Its postings stay as they are.
fn columns(writer: &Writer, segment: &Segment<'_>) -> Result<Built> {
    let games = games_in(writer, segment.extent.first..=segment.extent.last)?;
    let ids = segment.ids()?;
    let place = |rank| {
        games.binary_search_by_key(&ids(rank), |game| game.id).map_err(|_| segment.damaged())
    };
    let order: Vec<usize> = (0..segment.games()).map(place).collect::<Result<_>>()?;
    Ok(index::build_columns(&games, &order, segment.extent, &writer.aliases()?))
}

/// Brings the index into line with the aliases, after those of some spellings have changed.
pub(super) fn rename(writer: &Writer, has_changed: impl Fn(&str) -> bool + Sync) -> Result<()> {
    let keys_in = |segment: &Segment<'_>| {
        let segment = segment.reopened();
        let names = segment.texts(Dictionary::Players)?;
        let changed: HashSet<u32> =
            (0..names.places() as u32).filter(|&place| has_changed(names.get(place))).collect();
        let sides = [segment.column(Column::Red)?, segment.column(Column::Black)?];
        let is_named = |&rank: &usize| sides.iter().any(|side| changed.contains(&side.get(rank)));
        Ok((0..segment.games()).filter(is_named).map(segment.copy_keys()?).collect())
    };
    let segments = writer.segments()?;
    let keys: Vec<Vec<CopyKeys>> = segments.par_iter().map(keys_in).collect::<Result<_>>()?;
    for (segment, keys) in segments.into_iter().zip(keys).filter(|(_, keys)| !keys.is_empty()) {
        writer.add_ungrouped(&keys)?;
        rebuild(writer, &[segment], true)?;
    }
    Ok(())
}

/// Builds one segment in the place of some neighbours, or only the columns of one, and leaves the
/// records that have changed to be grouped.
fn rebuild(writer: &Writer, segments: &[Segment<'_>], has_same_moves: bool) -> Result<()> {
    let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return Ok(()) };
    let earlier: Vec<_> = segments.iter().map(EarlierSegment::of).collect::<Result<_>>()?;
    let (id, built) = if has_same_moves {
        (first.id, columns(writer, first)?)
    } else {
        segments.iter().try_for_each(|segment| writer.delete_segment(segment.id))?;
        let games = games_in(writer, first.extent.first..=last.extent.last)?;
        if games.is_empty() {
            return writer.add_ungrouped(&EarlierSegment::carry_over(&earlier, None)?.1);
        }
        let built = index::build(&games, &writer.aliases()?);
        (writer.insert_segment(&built.extent)?, built)
    };
    let now = Segment::new(id, built.extent, &**writer);
    store_parts(writer, id, built)?;
    let (parts, changed_keys) = EarlierSegment::carry_over(&earlier, Some(&now))?;
    writer.add_ungrouped(&changed_keys)?;
    writer.put_parts(id, &now.extent, parts)
}

/// Makes one of the last segments, while each is at most twice those after it. Sizes then more
/// than double from one segment to the one before, so small additions leave few.
fn merge_small_segments(writer: &Writer) -> Result<()> {
    let (segments, mut games, mut positions) = (writer.segments()?, 0, 0);
    let is_small = |segment: &&Segment<'_>| {
        let is_comparable = games == 0 || segment.games() <= 2 * games;
        games += segment.games();
        positions += segment.extent.positions as usize;
        is_comparable && games <= SEGMENT_GAMES / 2 && positions <= SEGMENT_PLIES / 2
    };
    match segments.iter().rev().take_while(is_small).count() {
        0 | 1 => Ok(()),
        small => rebuild(writer, &segments[segments.len() - small..], false),
    }
}

impl Stale {
    pub fn is_empty(&self) -> bool {
        self.moves.is_empty() && self.facts.is_empty()
    }

    pub fn reindex(&mut self, writer: &Writer) -> Result<()> {
        if self.is_empty() {
            return Ok(());
        }
        let Stale { mut moves, mut facts } = std::mem::take(self);
        moves.sort_unstable();
        facts.sort_unstable();
        ungroup_records(writer, &facts)?;
        for segment in writer.segments()? {
            let has_same_moves = !segment.extent.has_any(&moves);
            if !has_same_moves || segment.extent.has_any(&facts) {
                rebuild(writer, &[segment], has_same_moves)?;
            }
        }
        Ok(())
    }
}

/// Ranges of ids, after a given one, that each make a full segment. With each comes its count.
pub(super) fn batches(
    snapshot: &Snapshot,
    after: GameId,
) -> Result<Vec<(RangeInclusive<GameId>, u64)>> {
    let mut batches: Vec<(RangeInclusive<GameId>, u64)> = Vec::new();
    let mut bytes = 0;
    for (id, size) in snapshot.record_sizes(after)? {
        match batches.last_mut() {
            Some((ids, games)) if *games < SEGMENT_GAMES as u64 && bytes < SEGMENT_PLIES * 2 => {
                (*ids, *games, bytes) = (*ids.start()..=id, *games + 1, bytes + size as usize);
            }
            _ => {
                batches.push((id..=id, 1));
                bytes = size as usize;
            }
        }
    }
    Ok(batches)
}

/// Indexes the records that come after the last segment, calling `after_each` segment.
pub(super) fn build_rest(
    writer: &Writer,
    observer: &dyn Observer,
    after_each: impl Fn() -> Result<()>,
) -> Result<()> {
    let indexed = writer.segments()?.last().map_or(GameId(0), |segment| segment.extent.last);
    let batches = batches(writer, indexed)?;
    let (mut games, total) = (0, batches.iter().map(|(_, games)| games).sum());
    for (ids, count) in batches {
        observer.report(Progress::Upgrading { games, total })?;
        build(writer, ids)?;
        after_each()?;
        games += count;
    }
    Ok(())
}

/// Calls `changed` with each segment that grouping would change, and with its new parts.
pub(super) fn regroup(
    snapshot: &Snapshot,
    segments: &[Segment<'_>],
    scope: Scope<'_>,
    changed: impl FnMut(&Segment<'_>, index::SegmentParts) -> Result<()>,
) -> Result<()> {
    index::regroup(segments, scope, &snapshot.aliases()?, &snapshot.rulings()?, changed)
}

/// Groups the copies that this job or a stopped one has left ungrouped, and commits.
pub(crate) fn finish(writer: &Writer) -> Result<()> {
    while let count @ 1.. = writer.ungrouped_count()? {
        let segments = writer.segments()?;
        let changed = (count <= MAX_KEYS).then(|| writer.ungrouped()).transpose()?;
        let scope = changed.as_deref().map_or(Scope::Everything, Scope::Keys);
        regroup(writer, &segments, scope, |segment, parts| {
            writer.put_parts(segment.id, &segment.extent, parts)
        })?;
        writer.clear_ungrouped()?;
        merge_small_segments(writer)?;
    }
    add_overviews(writer)?;
    writer.commit()
}

fn add_overviews(writer: &Writer) -> Result<()> {
    let add = |segment: Segment<'_>| match writer.has_overviews(segment.id)? {
        true => Ok(None),
        false => Ok(Some((segment.id, segment.extent, query::overviews(writer, &segment)?))),
    };
    let added: Vec<_> = writer.segments()?.into_par_iter().map(add).collect::<Result<_>>()?;
    added
        .into_iter()
        .flatten()
        .try_for_each(|(id, extent, parts)| writer.put_parts(id, &extent, parts))?;
    let whole = writer.whole_index()?;
    if whole.part_if_stored(Part::TopPlayers)?.is_none() {
        let top_players = query::top_players_to_store(writer)?;
        writer.put_parts(whole.id, &whole.extent, vec![(Part::TopPlayers, top_players)])?;
    }
    Ok(())
}
