//! Makes one game of its copies: the best facts, every title, and every variation and note once.

use super::hit::Hit;
use super::members::{GroupMember, LoadedCopy, members_of};
use super::people::People;
use crate::error::Result;
use crate::paths;
use crate::record::consensus::{CopyFacts, merged_facts};
use crate::record::merge::merge_moves;
use crate::record::name::{Aliases, Name};
use crate::record::{Entry, Fact, Facts, Record, fold};
use crate::rules::Side;
use crate::store::Snapshot;

/// Tags that describe one record's text or moves.
const OWN_TAGS: [&str; 7] = ["FEN", "SetUp", "Format", "Game", "Variant", "PlyCount", "Damaged"];

pub(super) struct Merger {
    members: Vec<GroupMember>,
    aliases: Aliases,
    /// Those whom a user has joined, if there are any.
    joined: Option<People>,
    leaves_out_damaged: bool,
}

/// Where one of a game's records came from, and what that record calls the game.
pub(super) struct RecordPlace {
    pub source: String,
    pub index: u32,
    pub title: Option<String>,
}

impl Merger {
    pub fn new(snapshot: &Snapshot, hits: &[Hit], leaves_out_damaged: bool) -> Result<Merger> {
        let groups = hits.iter().filter(|hit| hit.has_copies).map(|hit| hit.group).collect();
        let aliases = snapshot.aliases()?;
        let spellings = Vec::from_iter(aliases.joined().map(|(spelling, _)| spelling));
        let joined = (!spellings.is_empty())
            .then(|| People::some(snapshot, &spellings, None))
            .transpose()?;
        Ok(Merger { members: members_of(snapshot, &groups)?, aliases, joined, leaves_out_damaged })
    }

    /// Turns the record of a hit into its whole game, and gives the places of all its records.
    pub fn merge(
        &self,
        snapshot: &Snapshot,
        hit: &mut Hit,
        entry: &mut Entry,
    ) -> Result<Vec<RecordPlace>> {
        let first = self.members.partition_point(|member| member.group < hit.group);
        let members = self.members[first..]
            .iter()
            .take_while(|member| hit.has_copies && member.group == hit.group);
        let copies: Vec<LoadedCopy> = members
            .map(|member| LoadedCopy::load(snapshot, member, &self.aliases))
            .collect::<Result<_>>()?;
        if copies.is_empty() {
            let facts = Facts::of(&entry.record, &entry.source);
            let changes = self.tags_for(&facts, &entry.record);
            changes.iter().for_each(|(name, value)| entry.record.set_tag(name, value));
            return Ok(Vec::new());
        }
        let all_facts = Vec::from_iter(copies.iter().map(LoadedCopy::facts));
        let (merged, record) = (merged_facts(&all_facts), &mut entry.record);
        fill_tags(record, &copies, &all_facts, &merged);
        self.tags_for(&merged.facts, record)
            .iter()
            .for_each(|(name, value)| record.set_tag(name, value));
        keep_other_titles(record, &copies, &all_facts);

        let others =
            copies.iter().filter(|copy| copy.entry.id != entry.id).map(|copy| &copy.entry.record);
        let others = others.filter(|copy| !self.leaves_out_damaged || copy.damage.is_none());
        merge_moves(record, &Vec::from_iter(others), &mut hit.step);
        let shelving = |(copy, facts): (&LoadedCopy, &CopyFacts<'_>)| RecordPlace {
            source: copy.entry.source.clone(),
            index: copy.entry.index,
            title: facts
                .facts
                .title
                .filter(|_| !facts.overruled.has(Fact::Title))
                .map(str::to_owned),
        };
        Ok(copies.iter().zip(&all_facts).map(shelving).collect())
    }

    /// The tags that a record needs so as to state some facts, under the names that a user has chosen.
    fn tags_for(&self, facts: &Facts<'_>, record: &Record) -> Vec<(&'static str, String)> {
        let chosen = facts.spellings().map(|spelling| self.joined.as_ref()?.chosen_name(spelling));
        let facts =
            Facts { players: [0, 1].map(|side| chosen[side].or(facts.players[side])), ..*facts };
        let stated = Facts::of_tags(&record.tags, record.result);
        let differing = Fact::ALL.into_iter().filter(|&fact| stated.text(fact) != facts.text(fact));
        let value = |fact| {
            facts
                .text(fact)
                .map_or(if fact == Fact::Result { "*" } else { "" }.to_owned(), String::from)
        };
        differing.map(|fact| (record.tag_for(fact), value(fact))).collect()
    }
}

/// Fills a record's blank tags from its copies, and gives it the tags that a user has set in those.
fn fill_tags(
    record: &mut Record,
    copies: &[LoadedCopy],
    all_facts: &[CopyFacts<'_>],
    merged: &CopyFacts<'_>,
) {
    for side in Side::ALL {
        // The id of another player would make the two one person when the game is read back.
        let is_other = |name| !Name::new(name).agrees_with(merged.names[side as usize]);
        if record.tags.player(side).is_some_and(is_other) {
            record.0.tags.remove_fide_id(side);
        }
    }
    let is_plain = |&(name, _): &(&str, &str)| {
        !OWN_TAGS.contains(&name)
            && Fact::of_tag(name).is_none()
            && !name.starts_with("Event_")
            && !name.starts_with("Title_")
    };
    for (copy, facts) in copies.iter().zip(all_facts) {
        // A copy that has other players would bring their teams and ids.
        let agrees = (0..2).all(|side| {
            !facts.names[side].is_known() || facts.names[side].agrees_with(merged.names[side])
        });
        let is_shared = |name: &str| {
            agrees || matches!(name, "Round" | "Link" | "WhiteElo" | "RedElo" | "BlackElo")
        };
        for (name, value) in copy.entry.record.tags.iter().filter(is_plain) {
            if is_shared(name) && record.tags.known(name).is_none() && !value.trim().is_empty() {
                record.set_tag(name, value);
            }
        }
    }
    for (name, value) in copies.iter().rev().flat_map(|copy| copy.edits.iter()).filter(is_plain) {
        record.set_tag(name, value);
    }
}

/// Adds the copies' events and titles that a record lacks, as `Event_2`, `Title_2` and so on.
fn keep_other_titles(record: &mut Record, copies: &[LoadedCopy], all_facts: &[CopyFacts<'_>]) {
    let own = [record.tags.known("Event"), record.tags.known("Title")].into_iter().flatten();
    let mut kept = Vec::from_iter(own.chain(record.tags.other_events()).map(fold));
    for (copy, facts) in copies.iter().zip(all_facts) {
        let texts = [(Fact::Event, facts.facts.event), (Fact::Title, facts.facts.title)];
        let texts = texts
            .into_iter()
            .filter_map(|(fact, text)| Some((fact, text.filter(|_| !facts.overruled.has(fact))?)));
        for (fact, text) in
            texts.chain(copy.entry.record.tags.other_events().map(|text| (Fact::Event, text)))
        {
            let folded = fold(text);
            if !kept.iter().any(|kept| kept.contains(&folded)) {
                add_other_title(record, fact, text);
                kept.push(folded);
            }
        }
    }
}

fn add_other_title(record: &mut Record, fact: Fact, text: &str) {
    let names = (2..).map(|number| format!("{}_{number}", record.tag_for(fact)));
    if let Some(name) = names.into_iter().find(|name| record.tags.get(name).is_none()) {
        record.set_tag(&name, text);
    }
}

impl RecordPlace {
    /// Whether two records stand in one file, or each open a file of one folder.
    pub fn is_beside(&self, other: &RecordPlace) -> bool {
        let folder = |source| {
            Vec::from_iter(paths::names(source)).split_last().map(|(_, folder)| folder.to_vec())
        };
        self.source == other.source
            || (self.index, other.index) == (0, 0) && folder(&self.source) == folder(&other.source)
    }

    /// The merged game as it stands in this place, under the title that it has there.
    pub fn place(&self, game: &Entry) -> Entry {
        let mut entry = Entry { source: self.source.clone(), index: self.index, ..game.clone() };
        let main_title = game.record.tags.known("Title");
        if let Some((own, main)) =
            self.title.as_deref().zip(main_title).filter(|(own, main)| own != main)
        {
            match game
                .record
                .tags
                .iter()
                .find(|&(name, text)| name.starts_with("Title_") && text == own)
            {
                Some((name, _)) => entry.record.set_tag(name, main),
                None => add_other_title(&mut entry.record, Fact::Title, main),
            }
            entry.record.set_tag("Title", own);
        }
        entry
    }
}
