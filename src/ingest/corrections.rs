//! Tells which new games of a changed file are corrections of its missing ones, and whether the
//! file can be trusted to have dropped the rest.

use std::collections::VecDeque;

use foldhash::{HashMap, HashSet};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::prepared::Prepared;
use super::reindex::Stale;
use crate::error::Result;
use crate::record::{GameId, Record};
use crate::rules::Side;
use crate::source::{Ending, FindingKind};
use crate::store::{Derived, Detail, Missing, Origin, Row, Source, SourceId, Writer};

/// From these lengths on, equal moves outweigh more and more of the tags.
const TELLING_PLIES: usize = 20;
const DECISIVE_PLIES: usize = 60;
/// How many missing records that share a clue are tried for one new game.
const TRIES: usize = 4;

/// What reading a changed file has shown, beyond its games.
pub(super) struct Changed {
    source: SourceId,
    pub seems_cut: bool,
    /// How many faults it may have and still be trusted: those that it had when it last was.
    known_faults: u32,
}

fn faults(writer: &Writer, source: SourceId) -> Result<u32> {
    Ok(writer.count_findings(source, FindingKind::Rejected)?
        + writer.count_findings(source, FindingKind::Game)?)
}

impl Changed {
    pub fn new(source: SourceId) -> Changed {
        Changed { source, seems_cut: false, known_faults: 0 }
    }

    pub fn note_earlier_reading(&mut self, writer: &Writer, was_whole: bool) -> Result<()> {
        self.known_faults = if was_whole { faults(writer, self.source)? } else { 0 };
        Ok(())
    }
}

/// The tags that say which game a record is: the players first.
fn identity(record: &Record) -> [Option<&str>; 6] {
    let tags = &record.tags;
    let [red, black] = Side::ALL.map(|side| tags.player(side));
    [red, black, tags.known("Date"), tags.known("Round"), tags.known("Event"), tags.known("Title")]
}

/// Whether one record is another with a tag, a note or some moves changed. More may have changed
/// if it stands `in_place`, between the same neighbours in the file.
fn is_correction(old: &Record, new: &Record, in_place: bool) -> bool {
    let (old_tags, new_tags) = (identity(old), identity(new));
    let differs = |at: usize| old_tags[at].zip(new_tags[at]).is_some_and(|(old, new)| old != new);
    let differing = (0..old_tags.len()).filter(|&at| differs(at)).count();
    let is_named = old_tags == new_tags && old_tags.iter().flatten().count() >= 2;
    if (&old.start.board, old.game()) != (&new.start.board, new.game()) {
        // A set-up that allowed no move has been mended.
        return in_place && is_named && old.damage.is_some();
    }
    let (old_moves, new_moves) = (old.tree.main_line(), new.tree.main_line());
    let shorter = old_moves.len().min(new_moves.len());
    let equal = old_moves.iter().zip(new_moves).filter(|(old, new)| old == new).count();
    let is_mostly_equal =
        equal * 4 >= shorter * 3 && (equal > 0 || is_named || old.damage.is_some());
    let is_same_pairing = !(differs(0) && differs(1));
    match (in_place, equal) {
        (_, DECISIVE_PLIES..) if is_mostly_equal => differing <= 1 || old_moves == new_moves,
        (true, _) if old_moves == new_moves => differing <= 2 && is_same_pairing,
        (_, TELLING_PLIES..) if is_mostly_equal => differing <= 1,
        (true, _) => differing == 0 && (is_mostly_equal || is_named && equal * 2 >= shorter),
        (false, _) => is_named && is_mostly_equal,
    }
}

/// Whether the last game of a file is only what is left of a stored one, where the file was cut.
pub(super) fn is_fragment(
    writer: &Writer,
    game: &Prepared,
    origin: &Origin,
    ending: Ending,
) -> Result<bool> {
    // A binary file shows a cut by its damage, and a bare score often just ends with its last line.
    let is_text = matches!(&*origin.format, "pgn" | "text");
    let may_be_whole = !is_text || origin.format == "text" && ending == Ending::LineEnd;
    let missing =
        writer.missing_in_member(origin.source, origin.member.as_deref(), origin.place)?;
    let (new_moves, new_tags) = (Vec::from_iter(game.main_line()), game.row.tags());
    for (at, &id) in missing.iter().enumerate().take(TRIES) {
        let old = writer.with_record(id, |stored| stored.written())?;
        let has_its_tags = new_tags
            .iter()
            .take(new_tags.len().saturating_sub(1))
            .all(|(name, value)| old.tags.get(name) == Some(value));
        // The cut may have left a word that reads as another move.
        let has_its_moves =
            old.tree.main_line().starts_with(&new_moves[..new_moves.len().saturating_sub(1)])
                && new_moves.len() <= old.tree.main_line().len();
        let last_fits = match new_tags.iter().last() {
            Some((name, value)) if !new_moves.is_empty() => old.tags.get(name) == Some(value),
            Some((name, value)) => old.tags.get(name).is_some_and(|whole| whole.starts_with(value)),
            None => new_moves.len() != 1 || old.tree.main_line().starts_with(&new_moves),
        };
        let lacks_moves = new_moves.len() < old.tree.main_line().len() && !may_be_whole;
        let lacks_games = is_text && at + 1 < missing.len();
        if has_its_tags
            && has_its_moves
            && last_fits
            && (lacks_moves || lacks_games || game.is_damaged && old.damage.is_none())
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// What a missing or a new record can be matched by.
struct Clues {
    id: GameId,
    /// The last record before it that has not changed.
    after: Option<GameId>,
    line: u64,
    identity: u64,
}

fn clues(writer: &Writer, mut places: Vec<(GameId, Option<GameId>)>) -> Result<Vec<Clues>> {
    places.sort_unstable();
    let mut all = Vec::with_capacity(places.len());
    writer.for_each_of(
        &places,
        |&(id, _)| id,
        Detail::Everything,
        |&(id, after), stored| {
            let record = stored.written()?;
            let texts = identity(&record).map(|text| text.unwrap_or_default().as_bytes());
            let identity = texts.iter().fold(0, |hash, text| xxh3_64_with_seed(text, hash));
            all.push(Clues { id, after, line: record.key(), identity });
            Ok(())
        },
    )?;
    Ok(all)
}

/// Pairs missing records with the new ones that correct them, by the surest clues first.
fn pair_up(
    writer: &Writer,
    source: &Source,
    missing: &[Missing],
    paired: &HashSet<GameId>,
) -> Result<Vec<(GameId, GameId)>> {
    let (mut new, mut last_unchanged) = (Vec::new(), None);
    for location in writer.locations(source.id, &source.spans, 0)? {
        if location.id > source.settled && !location.is_missing {
            new.extend((!paired.contains(&location.id)).then_some((location.id, last_unchanged)));
        } else if !location.is_missing {
            last_unchanged = Some(location.id);
        }
    }
    if new.is_empty() {
        return Ok(Vec::new());
    }
    let mut before: HashMap<GameId, Option<GameId>> =
        missing.iter().map(|old| (old.record, old.after)).collect();
    let mut old = Vec::new();
    for record in missing.iter().filter(|old| old.successor.is_none()) {
        let earlier = std::iter::successors(Some(record.after), |&id| before.get(&id?).copied());
        let after = earlier.take(missing.len() + 1).last().flatten();
        before.insert(record.record, after);
        old.push((record.record, after));
    }
    let (mut old, mut new) = (clues(writer, old)?, clues(writer, new)?);

    let written = |id| writer.with_record(id, |stored| stored.written());
    let mut pairs = Vec::new();
    // Whether the neighbour, the line and the tags must be the same.
    let rounds = [
        [true, true, true],
        [false, true, true],
        [true, false, true],
        [true, true, false],
        [false, false, true],
        [false, true, false],
        [true, false, false],
    ];
    for [by_place, by_line, by_identity] in rounds {
        let key = |clues: &Clues| {
            (
                by_place.then_some(clues.after),
                by_line.then_some(clues.line),
                by_identity.then_some(clues.identity),
            )
        };
        let mut queues: HashMap<_, VecDeque<&Clues>> = HashMap::default();
        for clues in &old {
            queues.entry(key(clues)).or_default().push_back(clues);
        }
        let mut taken = HashSet::default();
        for clues in &new {
            let Some(queue) = queues.get_mut(&key(clues)).filter(|queue| !queue.is_empty()) else {
                continue;
            };
            let record = written(clues.id)?;
            for at in 0..queue.len().min(TRIES) {
                if is_correction(&written(queue[at].id)?, &record, queue[at].after == clues.after) {
                    pairs.push((queue[at].id, clues.id));
                    taken.extend([queue[at].id, clues.id]);
                    queue.remove(at);
                    break;
                }
            }
        }
        old.retain(|clues| !taken.contains(&clues.id));
        new.retain(|clues| !taken.contains(&clues.id));
    }
    Ok(pairs)
}

/// A stored record as a row, to be put under another id or origin.
fn take_row(writer: &Writer, id: GameId) -> Result<(Row, Origin)> {
    writer.with_record(id, |stored| {
        Ok((Row::of(&*stored.written()?, Derived::default()), stored.origin()))
    })
}

/// Gives the new version the old one's id, and keeps the old version under the new id.
fn supersede(writer: &Writer, old: GameId, new: GameId, stale: &mut Stale) -> Result<()> {
    let (old_row, old_origin) = take_row(writer, old)?;
    let mut records = vec![(new, old_row, Origin { superseded: Some(old), ..old_origin })];
    writer.delete_findings_of(old)?;
    if new != old {
        let (new_row, new_origin) = take_row(writer, new)?;
        records.push((old, new_row, new_origin));
        writer.move_findings(new, old)?;
    }
    stale.moves.extend([old, new]);
    writer.clear_missing(old)?;
    writer.put_records(&records)
}

/// Settles a changed file whose new games are stored. Says how many of them were corrections.
pub(super) fn settle(writer: &Writer, changed: Changed, stale: &mut Stale) -> Result<u64> {
    let Some(mut source) = writer.source(changed.source)? else { return Ok(0) };
    let missing = writer.missing_from(source.id)?;
    let mut pairs: Vec<(GameId, GameId)> =
        missing.iter().filter_map(|old| Some((old.record, old.successor?))).collect();
    // A stream only adds.
    if pairs.len() < missing.len() && !source.is_stream() {
        pairs.extend(pair_up(
            writer,
            &source,
            &missing,
            &pairs.iter().map(|&(_, new)| new).collect(),
        )?);
    }
    for &(old, new) in &pairs {
        supersede(writer, old, new, stale)?;
    }
    // The same bytes are still there, and no longer read as this game.
    let chunks: HashSet<u64> =
        source.chunks.iter().filter(|chunk| chunk.games > 0).map(|chunk| chunk.digest).collect();
    for old in writer.missing_from(source.id)? {
        if old.is_outdated && chunks.contains(&old.chunk_digest) {
            supersede(writer, old.record, old.record, stale)?;
        }
    }
    let is_faultless = !changed.seems_cut
        && source.has_games()
        && writer.count_findings(source.id, FindingKind::File)? == 0
        && faults(writer, source.id)? <= changed.known_faults;
    source.is_whole = is_faultless || missing.is_empty();
    source.settled = writer.last_id;
    writer.put_source(&source)?;
    Ok(pairs.len() as u64)
}
