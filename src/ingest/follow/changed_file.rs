//! Holds the games of a changed file against its stored records, while the file is being read.

use foldhash::HashSet;

use crate::error::{Error, Result};
use crate::ingest::prepared::Prepared;
use crate::log::Digest;
use crate::record::FindingKind;
use crate::record::{GameId, Record};
use crate::source::{Ending, KnownChunk};
use crate::store::{Absence, Location, Missing, Origin, Source, SourceId, Writer};

/// How many stored games are tried as the whole of a game that was cut off.
const FRAGMENT_TRIES: usize = 4;

pub(in crate::ingest) struct ChangedFile {
    /// The records from the first changed chunk on, and those that were missing already, in the
    /// order that the file had.
    old: Vec<Location>,
    /// For each of those, whether it has been found again, and how many have not.
    is_found: Vec<bool>,
    unfound: usize,
    /// The places in `old`, by digest.
    by_digest: Vec<(Digest, usize)>,
    /// The last record before the first changed chunk.
    previous: Option<GameId>,
    /// How many faults the file may have and still be trusted: those that it had when it last was.
    known_faults: u32,
    /// It had a fault as a whole when it was last trusted, as a base does that never had all its parts.
    pub was_lacking: bool,
    pub seems_cut: bool,
}

fn faults(writer: &Writer, source: SourceId) -> Result<u32> {
    Ok(writer.count_findings(source, FindingKind::Rejected)?
        + writer.count_findings(source, FindingKind::Game)?)
}

/// Whether a game is what a cut would leave of a stored one. The cut may fall inside the last tag,
/// or leave a word that reads as another move.
fn is_beginning_of(game: &Prepared, whole: &Record) -> bool {
    let (moves, tags) = (Vec::from_iter(game.main_line()), game.row.tags());
    let whole_moves = whole.tree.main_line();
    let is_same_tag = |(name, value): (&str, &str)| whole.tags.get(name) == Some(value);
    let last_fits = match tags.iter().last() {
        Some(tag) if !moves.is_empty() => is_same_tag(tag),
        Some((name, value)) => whole.tags.get(name).is_some_and(|text| text.starts_with(value)),
        None => moves.len() != 1 || whole_moves.starts_with(&moves),
    };
    tags.iter().take(tags.len().saturating_sub(1)).all(is_same_tag)
        && whole_moves.starts_with(&moves[..moves.len().saturating_sub(1)])
        && moves.len() <= whole_moves.len()
        && last_fits
}

impl ChangedFile {
    /// For a file whose first chunks are as they were. `trusts_faults` says that the faults which it
    /// had do not make its new reading doubtful.
    pub fn new(
        writer: &Writer,
        source: &Source,
        same_chunks: u32,
        trusts_faults: bool,
    ) -> Result<ChangedFile> {
        let mut old = writer.locations(source, same_chunks.saturating_sub(1))?;
        let unchanged = old.extract_if(.., |one| !one.is_missing && one.chunk < same_chunks);
        let previous = unchanged.last().map(|one| one.id);
        let mut by_digest: Vec<(Digest, usize)> =
            old.iter().map(|one| one.digest).zip(0..).collect();
        // Of identical records, those that the file had last time are found first.
        by_digest.sort_unstable_by_key(|&(digest, at)| (digest, old[at].is_missing, at));
        Ok(ChangedFile {
            is_found: vec![false; old.len()],
            unfound: old.len(),
            old,
            by_digest,
            previous,
            known_faults: if trusts_faults { faults(writer, source.id)? } else { 0 },
            was_lacking: trusts_faults && writer.count_findings(source.id, FindingKind::File)? > 0,
            seems_cut: false,
        })
    }

    pub fn has_found_all(&self) -> bool {
        self.unfound == 0
    }

    /// The next record with this digest that has not been found yet.
    pub fn next_with(&self, digest: Digest) -> Option<(usize, Location)> {
        let is_passed =
            |&(own, at): &(Digest, usize)| own < digest || own == digest && self.is_found[at];
        let &(own, at) = self.by_digest.get(self.by_digest.partition_point(is_passed))?;
        (own == digest).then(|| (at, self.old[at]))
    }

    /// Takes the place that [`ChangedFile::next_with`] gave.
    pub fn mark_found(&mut self, at: usize) {
        self.is_found[at] = true;
        self.unfound -= 1;
    }

    /// Whether the file had a record at a place that has not been found elsewhere.
    pub fn had_record_at(&self, origin: &Origin) -> bool {
        let place = (origin.chunk, origin.place);
        let first = self.old.partition_point(|one| (one.chunk, one.place) < place);
        let there = (first..)
            .zip(&self.old[first..])
            .take_while(|(_, one)| (one.chunk, one.place) == place);
        there.into_iter().any(|(at, one)| !one.is_missing && !self.is_found[at])
    }

    /// Whether the last game of a file or member is only what is left of a stored one, where the
    /// file was cut off.
    pub fn is_fragment(
        &self,
        writer: &Writer,
        game: &Prepared,
        origin: &Origin,
        ending: Ending,
    ) -> Result<bool> {
        // A binary file shows a cut by its damage, and a bare score often just ends with its last line.
        let is_text = matches!(&*origin.format, "pgn" | "text");
        let may_be_whole = !is_text || origin.format == "text" && ending == Ending::LineEnd;
        let member = Location::member_hash(origin.member.as_deref().map(str::as_bytes));
        let is_later = |one: &Location| one.member == member && one.place >= origin.place;
        let unfound = self
            .old
            .iter()
            .zip(&self.is_found)
            .filter(|(one, is_found)| !**is_found && is_later(one));
        let later: Vec<GameId> = unfound.map(|(one, _)| one.id).take(FRAGMENT_TRIES + 1).collect();
        for (at, &id) in later.iter().enumerate().take(FRAGMENT_TRIES) {
            let whole = match writer.with_row(id, |stored| stored.written()) {
                Err(Error::NoSuchGame(_)) => continue,
                whole => whole?,
            };
            let lacks_moves =
                game.main_line().count() < whole.tree.main_line().len() && !may_be_whole;
            let lacks_games = is_text && at + 1 < later.len();
            let is_newly_damaged = game.is_damaged && whole.damage.is_none();
            if is_beginning_of(game, &whole) && (lacks_moves || lacks_games || is_newly_damaged) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Marks the records that were not found as missing. Says whether the reading proves that the
    /// file no longer holds them. `read_anew` are the chunks that it had when it was last read, if it
    /// has now been read in another way.
    pub fn finish(
        self,
        writer: &Writer,
        source: &Source,
        read_anew: &[KnownChunk],
    ) -> Result<bool> {
        if self.has_found_all() {
            return Ok(true);
        }
        let with_games = source.chunks.iter().filter(|chunk| chunk.games > 0);
        let with_games: HashSet<u64> = with_games.map(|chunk| chunk.digest).collect();
        let held: Vec<usize> = (0..self.old.len()).filter(|&at| !self.old[at].is_missing).collect();
        let id_at = |place: usize| held.get(place).map(|&at| self.old[at].id);
        for (place, &at) in held.iter().enumerate().filter(|&(_, &at)| !self.is_found[at]) {
            let chunk = read_anew.get(self.old[at].chunk as usize);
            let has_same_bytes = chunk.is_some_and(|chunk| with_games.contains(&chunk.digest));
            let absence = if has_same_bytes { Absence::ReadAnew } else { Absence::FileChanged };
            let after = place.checked_sub(1).map_or(self.previous, id_at);
            writer.add_missing(
                &self.old[at],
                Missing { absence, neighbours: [after, id_at(place + 1)] },
            )?;
        }
        Ok(!self.seems_cut
            && source.has_games()
            && writer.count_findings(source.id, FindingKind::File)? == 0
            && faults(writer, source.id)? <= self.known_faults)
    }
}
