//! Groups the records of one pass into games.
//!
//! First the records are compared as they are. Then the games are compared in their merged form, until
//! no more join. A merged export therefore has no copies when it is read back.

use petgraph::unionfind::UnionFind;
use rayon::prelude::*;

use super::lines::LineCache;
use super::matching::{Candidate, KeyKind, find_copies};
use super::rows::{RecordRow, SegmentRows};
use super::settle::facts_of_copies;
use super::{CopyKeys, RecordAddress};
use crate::error::Result;
use crate::index::{Column, Storage};
use crate::record::consensus::merged_facts;
use crate::record::copies::{Details, Evidence, GameLink, Round};

pub(super) struct GameGroups<'a> {
    storage: &'a dyn Storage,
    /// In order of address. All else names a record by its place here.
    records: Vec<RecordRow<'a>>,
    games: UnionFind<u32>,
    /// By the root of each game, the link that one of its records has.
    links: Vec<GameLink>,
}

/// A game of several records, as it would be read back from a merged export.
struct MergedGame<'a> {
    best: u32,
    evidence: Evidence<'a>,
    keys: CopyKeys,
}

/// The runs of more than one place that share a key, among pairs of a key and a place.
fn sharing_a_key(keyed: &mut [(u32, u32)]) -> impl ParallelIterator<Item = &[(u32, u32)]> {
    keyed.par_sort_unstable();
    keyed.par_chunk_by(|(key, _), (next_key, _)| key == next_key).filter(|run| run.len() > 1)
}

impl<'a> GameGroups<'a> {
    pub fn new(rows: &'a [SegmentRows], storage: &'a dyn Storage) -> GameGroups<'a> {
        let records: Vec<RecordRow<'a>> = rows.iter().flat_map(SegmentRows::records).collect();
        let links =
            records.iter().map(|record| GameLink(record.number(Column::GameLink))).collect();
        GameGroups { storage, games: UnionFind::new(records.len()), links, records }
    }

    fn place_of(&self, address: RecordAddress) -> Option<u32> {
        self.records
            .binary_search_by_key(&address, |record| record.address())
            .ok()
            .map(|at| at as u32)
    }

    /// Groups the records, except those of which a user has said that they are copies of none.
    pub fn apply_rule(&mut self, apart: &[RecordAddress]) -> Result<()> {
        let mut takes_part = vec![true; self.records.len()];
        apart
            .iter()
            .filter_map(|&address| self.place_of(address))
            .for_each(|at| takes_part[at as usize] = false);
        let mut has_joined = self.compare(&takes_part, &[])?;
        while has_joined {
            let (games, mut takes_part) = (self.sets(), takes_part.clone());
            let mut merged: Vec<MergedGame<'a>> =
                games.par_iter().map(|game| self.merge(game)).collect::<Result<_>>()?;
            merged.par_sort_unstable_by_key(|game| game.best);
            games
                .iter()
                .flat_map(|game| &game[1..])
                .for_each(|&at| takes_part[at as usize] = false);
            has_joined = self.compare(&takes_part, &merged)?;
        }
        Ok(())
    }

    /// Makes one game of each two records, whatever the rule says.
    pub fn join(&mut self, pairs: &[[RecordAddress; 2]]) {
        for &[one, other] in pairs {
            if let Some((one, other)) = self.place_of(one).zip(self.place_of(other)) {
                self.games.union(one, other);
            }
        }
    }

    /// The records of each game that has several, the best first.
    pub fn games(&self) -> Vec<Vec<RecordRow<'a>>> {
        self.sets()
            .into_par_iter()
            .map(|game| game.iter().map(|&at| self.records[at as usize]).collect())
            .collect()
    }

    fn sets(&self) -> Vec<Vec<u32>> {
        let mut by_game: Vec<(u32, u32)> =
            (0..self.records.len() as u32).map(|at| (self.games.find(at), at)).collect();
        let in_standing = |game: &[(u32, u32)]| {
            let mut places = Vec::from_iter(game.iter().map(|&(_, at)| at));
            places.sort_unstable_by_key(|&at| self.records[at as usize].standing());
            places
        };
        sharing_a_key(&mut by_game).map(in_standing).collect()
    }

    fn merge(&self, game: &[u32]) -> Result<MergedGame<'a>> {
        let records = || game.iter().map(|&at| self.records[at as usize]);
        let first = |column| {
            records().map(|record| record.number(column)).find(|&number| number != 0).unwrap_or(0)
        };
        let merged = merged_facts(&facts_of_copies(&Vec::from_iter(records()), self.storage)?);
        let (facts, best) = (merged.facts, self.records[game[0] as usize]);
        let mut notes = Vec::from_iter(records().map(|record| record.number(Column::NotesHash)));
        notes.sort_unstable();
        notes.dedup();
        let details = Details {
            date: facts.date,
            result: facts.result,
            round: Round(first(Column::Round)),
            link: GameLink(first(Column::GameLink)),
            event: Details::text_hash(facts.event),
            title: Details::text_hash(facts.title.or(facts.event)),
            is_untitled: false,
            notes: notes.into_iter().fold(0, u32::wrapping_add),
            ..best.evidence().details
        };
        // The key is always one of its records', since only those are sure to be in this pass.
        let keys = best.line().keys(merged.names.map(|name| name.short_hash()));
        let keys = if records().any(|record| record.keys().pairing == keys.pairing) {
            keys
        } else {
            best.keys()
        };
        Ok(MergedGame { best: game[0], evidence: Evidence { names: merged.names, details }, keys })
    }

    /// Compares the records that take part, and says whether any games have joined. With `merged`,
    /// those games stand in for their best records, and only they can have anything new to say.
    fn compare(&mut self, takes_part: &[bool], merged: &[MergedGame<'a>]) -> Result<bool> {
        let mut merged_at: Vec<Option<&MergedGame<'a>>> = vec![None; self.records.len()];
        merged.iter().for_each(|game| merged_at[game.best as usize] = Some(game));
        let mut has_joined = false;
        for kind in [KeyKind::Stem, KeyKind::Pairing] {
            let with_key = |at: usize| {
                let keys = merged_at[at].map_or_else(|| self.records[at].keys(), |game| game.keys);
                let key = if kind == KeyKind::Stem {
                    Some(keys.stem).filter(|&stem| stem != 0)?
                } else {
                    keys.pairing
                };
                takes_part[at].then_some((key, at as u32))
            };
            let candidate = |&(_, at): &(u32, u32)| {
                let record = self.records[at as usize];
                let evidence =
                    merged_at[at as usize].map_or_else(|| record.evidence(), |game| game.evidence);
                Candidate { record, evidence, line: record.line(), game: self.games.find(at) }
            };
            let mut keyed: Vec<(u32, u32)> = (0..self.records.len()).filter_map(with_key).collect();
            let is_new = |run: &&[(u32, u32)]| {
                merged.is_empty() || run.iter().any(|&(_, at)| merged_at[at as usize].is_some())
            };
            let pairs = sharing_a_key(&mut keyed).filter(is_new).map(|run| {
                find_copies(
                    run.iter().map(candidate).collect(),
                    kind,
                    &mut LineCache::new(self.storage),
                )
            });
            for [one, other] in pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten() {
                has_joined |= self.unite(one, other);
            }
        }
        Ok(has_joined)
    }

    /// Makes one of two games, unless they are one already or have links to different games.
    fn unite(&mut self, one: u32, other: u32) -> bool {
        let [own, theirs] = [one, other].map(|at| self.links[self.games.find_mut(at) as usize]);
        let has_joined = !own.differs_from(theirs) && self.games.union(one, other);
        if has_joined {
            self.links[self.games.find_mut(one) as usize] = own.max(theirs);
        }
        has_joined
    }
}
