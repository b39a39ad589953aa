//! Applies the rule for copies to the records that share one key.
//!
//! The records are taken in an order that depends only on what they say, the longest and best
//! documented first. Each joins the game so far that it fits best, or starts another. A record that
//! fits two games equally joins neither, so it never bridges two games that conflict. Only a long one
//! can show that two lines which part after its end are versions of one game.

use std::cmp::Reverse;
use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use foldhash::{HashMap, HashSet};

use super::LineHashes;
use super::lines::LineCache;
use super::rows::RecordRow;
use crate::error::Result;
use crate::record::copies::overlap::{EXCERPT_PLIES, miscopy_plies};
use crate::record::copies::{
    CERTAIN_PLIES, Evidence, Fit, GameLink, LONG_PLIES, Likeness, Overlap, StartKind, weigh,
};

/// Among more games than this with one key, a record is compared only with those that share a clue.
const CROWD: usize = 256;

/// The kind of key that some records share.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyKind {
    Stem,
    Pairing,
}

/// A record, or a whole game with the line of its best record, as the rule sees it.
#[derive(Clone, Copy)]
pub(super) struct Candidate<'a> {
    pub record: RecordRow<'a>,
    pub evidence: Evidence<'a>,
    pub line: LineHashes,
    /// Equal for candidates that are already known to be one game.
    pub game: u32,
}

impl<'a> Candidate<'a> {
    /// The order in which candidates are taken. It holds all that the rule looks at.
    fn precedence(&self) -> impl Ord + use<'a> {
        let Evidence { names, details } = self.evidence;
        let is_set_up = details.start != StartKind::Usual;
        let documented = (
            is_set_up,
            Reverse(details.plies),
            Reverse(self.evidence.known_names()),
            details.date.is_none(),
        );
        let line = LineHashes { is_mirrored: false, ..self.line };
        (documented, line, Reverse(details), names.map(|name| (name.surname_hash(), name.key())))
    }

    /// The ways in which this line may meet an earlier candidate's, as far as their hashes tell. Two
    /// long lines of which one begins the other are left to their stem.
    fn possible_overlaps(
        &self,
        earlier: &Candidate<'_>,
        kind: KeyKind,
    ) -> impl Iterator<Item = Overlap> {
        let (own, theirs) = (&self.evidence.details, &earlier.evidence.details);
        let may_be_prefix = (kind == KeyKind::Stem || self.line.stem == 0)
            && self.line.beginning == earlier.line.beginning
            && (own.plies < theirs.plies || self.line.is_same_line(earlier.line));
        let shared = miscopy_plies(theirs.plies as usize) as u32;
        let may_be_miscopy = kind == KeyKind::Pairing
            && own.plies >= shared.max(LONG_PLIES)
            && (self.line.moves ^ earlier.line.moves).count_ones()
                <= own.plies + theirs.plies - 2 * shared;
        let may_be_excerpt = kind == KeyKind::Pairing
            && own.start != StartKind::Usual
            && own.plies.min(theirs.plies) as usize >= EXCERPT_PLIES;
        let overlaps = [
            (may_be_prefix, Overlap::Prefix),
            (may_be_miscopy, Overlap::Miscopy),
            (may_be_excerpt, Overlap::Excerpt),
        ];
        overlaps.into_iter().filter_map(|(is_possible, overlap)| is_possible.then_some(overlap))
    }

    /// How this fits an earlier candidate, unless it is another game. The moves are read last.
    fn fit(
        &self,
        earlier: &Candidate<'_>,
        kind: KeyKind,
        lines: &mut LineCache<'_>,
    ) -> Result<Option<(Fit, Overlap)>> {
        for possible in self.possible_overlaps(earlier, kind) {
            let Some(fit) = weigh(&self.evidence, &earlier.evidence, possible) else { continue };
            let overlap = if self.line.is_same_line(earlier.line) {
                Some(Overlap::Prefix)
            } else {
                let [own, theirs] = lines.of([self.record, earlier.record])?;
                Overlap::of(theirs, own).map(|(overlap, _)| overlap)
            };
            if overlap == Some(possible) {
                return Ok(Some((fit, possible)));
            }
        }
        Ok(None)
    }

    /// A hash that is equal for the records of one game which would take the same copies. One of them
    /// is enough to compare with, so a game with many records does not count as a crowd.
    fn reading(&self) -> u64 {
        let Evidence { names, details } = self.evidence;
        let of_study = (self.evidence.known_names() < 2).then_some((details.title, details.notes));
        let facts = (
            details.date.map(|date| date.number()),
            details.result as u8,
            details.round,
            details.link,
        );
        FixedState::default().hash_one((
            self.game,
            self.line.whole,
            names.map(|name| name.key()),
            facts,
            of_study,
        ))
    }

    /// Hashes of what it is likely to share with its copies.
    fn clues(&self) -> [u64; 9] {
        let (Evidence { names, details }, hasher) = (self.evidence, FixedState::default());
        let (surnames, date) =
            (names.map(|name| name.surname_hash()), details.date.map(|date| date.number()));
        [
            hasher.hash_one((0, surnames, date, details.round, details.link)),
            hasher.hash_one((1, surnames, date)),
            hasher.hash_one((2, surnames, details.round)),
            hasher.hash_one((3, surnames[0])),
            hasher.hash_one((4, surnames[1])),
            hasher.hash_one((5, details.title)),
            hasher.hash_one((6, details.notes)),
            hasher.hash_one((7, self.line.whole)),
            hasher.hash_one((8, names.map(|name| name.key()))),
        ]
    }
}

/// The candidates with which later ones are compared. Each stands for a game, or for one more
/// reading of a game.
#[derive(Default)]
struct KnownCandidates<'a> {
    all: Vec<Candidate<'a>>,
    /// Their places by their clues, once they are a crowd.
    by_clue: HashMap<u64, Vec<usize>>,
    /// The [`Candidate::reading`] of each.
    readings: HashSet<u64>,
}

impl<'a> KnownCandidates<'a> {
    fn add(&mut self, candidate: Candidate<'a>) {
        if !self.readings.insert(candidate.reading()) {
            return;
        }
        self.all.push(candidate);
        if self.all.len() > CROWD {
            let unfiled = if self.by_clue.is_empty() { 0 } else { self.all.len() - 1 };
            for (place, known) in self.all.iter().enumerate().skip(unfiled) {
                known
                    .clues()
                    .into_iter()
                    .for_each(|clue| self.by_clue.entry(clue).or_default().push(place));
            }
        }
    }

    /// Puts into a list the places of those that a candidate is to be compared with.
    fn find_rivals(&self, candidate: &Candidate<'_>, places: &mut Vec<usize>) {
        places.clear();
        if self.by_clue.is_empty() {
            return places.extend(0..self.all.len());
        }
        let lists = candidate.clues().into_iter().filter_map(|clue| self.by_clue.get(&clue));
        places.extend(lists.filter(|list| list.len() <= CROWD).flatten());
        places.sort_unstable();
        places.dedup();
    }
}

/// Whether two games that a record fits say nothing against being one.
fn may_be_versions(one: &Evidence<'_>, other: &Evidence<'_>, shared_plies: u32) -> bool {
    let (own, theirs) = (&one.details, &other.details);
    (0..2).all(|side| Likeness::of(one.names[side], other.names[side]) != Likeness::Different)
        && !own.has_other_result_than(theirs)
        && !own.link.differs_from(theirs.link)
        && (shared_plies >= CERTAIN_PLIES
            || !own.has_other_date_than(theirs) && !own.has_other_round_than(theirs))
}

/// Leaves the game that fits best and then the other versions of it. None is left if a rival fits as
/// well, except for an excerpt. That is surely a copy, and goes with the first of the two.
fn choose(
    candidate: &Candidate<'_>,
    fits: &mut Vec<(Fit, Overlap, usize)>,
    known: &[Candidate<'_>],
) {
    let plies = candidate.evidence.details.plies;
    let is_telling = |fit: Fit, overlap| {
        overlap == Overlap::Excerpt
            || plies >= CERTAIN_PLIES
            || plies >= LONG_PLIES && fit.players[0] >= Likeness::Similar
    };
    fits.sort_unstable_by_key(|&(fit, _, place)| (Reverse(fit), place));
    let mut chosen = 1;
    for at in 1..fits.len() {
        let ((fit, overlap, place), earlier) =
            (fits[at], fits[..chosen].iter().map(|one| &known[one.2]));
        let is_version =
            |other: &Candidate<'_>| may_be_versions(&other.evidence, &known[place].evidence, plies);
        if earlier.clone().any(|other| other.game == known[place].game) {
            continue;
        } else if is_telling(fit, overlap) && earlier.clone().all(is_version) {
            fits[chosen] = fits[at];
            chosen += 1;
        } else if fit == fits[0].0 && overlap != Overlap::Excerpt {
            return fits.clear();
        }
    }
    fits.truncate(chosen);
}

/// Gives each candidate what the other records of its game know. Otherwise an undated copy would let
/// a record of any date into the game.
fn pool_evidence(candidates: &mut [Candidate<'_>]) {
    let mut pooled: HashMap<u32, Evidence<'_>> = HashMap::default();
    for candidate in candidates.iter() {
        pooled
            .entry(candidate.game)
            .or_insert(candidate.evidence)
            .complete_from(&candidate.evidence);
    }
    if pooled.len() < candidates.len() {
        candidates.iter_mut().for_each(|one| one.evidence.complete_from(&pooled[&one.game]));
    }
}

/// The games among some candidates that are one, as pairs of [`Candidate::game`].
pub(super) fn find_copies(
    mut candidates: Vec<Candidate<'_>>,
    kind: KeyKind,
    lines: &mut LineCache<'_>,
) -> Result<Vec<[u32; 2]>> {
    let first = candidates[0];
    let is_certain = |one: &Candidate<'_>| {
        one.line.is_same_line(first.line) && one.evidence.details.link == GameLink::default()
    };
    if kind == KeyKind::Stem
        && first.evidence.details.plies >= CERTAIN_PLIES
        && candidates.iter().all(is_certain)
    {
        return Ok(candidates[1..].iter().map(|other| [first.game, other.game]).collect());
    }
    candidates.sort_by_cached_key(|one| (one.precedence(), one.record.id()));
    pool_evidence(&mut candidates);
    let (mut known, mut pairs) = (KnownCandidates::default(), Vec::new());
    let (mut rivals, mut fits) = (Vec::new(), Vec::new());
    for (at, candidate) in candidates.iter().enumerate() {
        // Two records that say just the same go together, even if they fit several games.
        if let Some(twin) = candidates[..at].last().filter(|before| {
            before.line.is_same_line(candidate.line)
                && before.precedence() == candidate.precedence()
        }) {
            pairs.push([twin.game, candidate.game]);
            continue;
        }
        known.find_rivals(candidate, &mut rivals);
        fits.clear();
        for &place in rivals.iter().filter(|&&place| known.all[place].game != candidate.game) {
            fits.extend(
                candidate
                    .fit(&known.all[place], kind, lines)?
                    .map(|(fit, overlap)| (fit, overlap, place)),
            );
        }
        choose(candidate, &mut fits, &known.all);
        pairs.extend(fits.iter().map(|&(_, _, place)| [known.all[place].game, candidate.game]));
        let Some(&(_, overlap, place)) = fits.first() else {
            known.add(*candidate);
            continue;
        };
        known.all[place].evidence.complete_from(&candidate.evidence);
        if overlap != Overlap::Prefix {
            known.add(Candidate { game: known.all[place].game, ..*candidate });
        }
    }
    Ok(pairs)
}
