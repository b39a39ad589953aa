//! Overrules the rules for people and for copies.

use super::Action;
use crate::error::{BadRequest, Error, Result};
use crate::ingest::reindex::Stale;
use crate::ingest::saved::change_aliases;
use crate::progress::Observer;
use crate::query::Player;
use crate::record::line::Line;
use crate::record::name::Name;
use crate::record::{GameId, NameQuery};
use crate::store::{Database, Ruling, Writer};

impl Database {
    /// The spelling in the records that a typed name means. A slip would join nobody, unnoticed.
    fn known_spellings<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
        let names = Vec::from_iter(names);
        let namesakes = self.people_spelt(names.iter().copied())?;
        let known = namesakes.list(None).into_iter().flat_map(|player| &player.spellings);
        let keys: foldhash::HashSet<String> =
            known.map(|spelling| Name::new(spelling).key().to_owned()).collect();
        let spelling = |name: &str| {
            if keys.contains(Name::new(name).key()) {
                return Ok(name.trim().to_owned());
            }
            let unknown = || Error::NoSuchPlayer(name.to_owned());
            let query = NameQuery::new(name).ok_or_else(unknown)?;
            match self.people_named(&query)?.list(Some(&query))[..] {
                [only] => Ok(only.name.clone()),
                _ => Err(unknown()),
            }
        };
        names.into_iter().map(spelling).collect()
    }

    /// Says of each pair of names that they are one person, who then goes by the first.
    pub fn join_players(&self, pairs: &[[&str; 2]], observer: &dyn Observer) -> Result<()> {
        let names = self.known_spellings(pairs.as_flattened().iter().copied())?;
        self.join_spellings(names.as_chunks().0.to_vec(), observer).map(drop)
    }

    pub(super) fn join_spellings(
        &self,
        pairs: Vec<[String; 2]>,
        observer: &dyn Observer,
    ) -> Result<u64> {
        self.change(observer, |writer| {
            change_aliases(writer, |aliases| {
                for [person, other] in &pairs {
                    aliases.join(person, other);
                }
            })?;
            Ok(Action::JoinPlayers { pairs })
        })
    }

    /// Keeps each pair of names out of [`Database::suggest_joins`]. They can still be joined.
    pub fn reject_joins(&self, pairs: &[[&str; 2]], observer: &dyn Observer) -> Result<()> {
        let names = self.known_spellings(pairs.as_flattened().iter().copied())?;
        let pairs = names.as_chunks().0.to_vec();
        let reject = |writer: &Writer| {
            pairs.iter().try_for_each(|[one, other]| writer.add_rejected_join(one, other))?;
            Ok(Action::RejectJoins { pairs })
        };
        self.change(observer, reject).map(drop)
    }

    /// Takes back a join. A name that was never joined is set apart from the person whose short
    /// form or pinyin it would be.
    pub fn split_player(&self, name: &str, observer: &dyn Observer) -> Result<()> {
        let name = self.known_spellings([name].into_iter())?.remove(0);
        let split = |writer: &Writer| {
            change_aliases(writer, |aliases| aliases.split(&name))?;
            Ok(Action::SplitPlayer { name })
        };
        self.change(observer, split).map(drop)
    }

    /// Says that two records are copies of one game.
    pub fn join_copies(&self, one: GameId, other: GameId, observer: &dyn Observer) -> Result<()> {
        let join = |writer: &Writer| {
            let start = |id| writer.entry(id).map(|entry| Line::new(&entry.record.start, &[]));
            if !start(one)?.has_same_start(&start(other)?) {
                return Err(BadRequest::DifferentStarts(one, other).into());
            }
            writer.add_ruling(Ruling { record: one.min(other), other: Some(one.max(other)) })?;
            Stale { facts: vec![one, other], ..Stale::default() }.reindex(writer)?;
            Ok(Action::JoinCopies { one: one.0, other: other.0 })
        };
        self.change(observer, join).map(drop)
    }

    /// Says that a record is a copy of no other.
    pub fn split_copy(&self, id: GameId, observer: &dyn Observer) -> Result<()> {
        let split = |writer: &Writer| {
            writer.entry(id)?;
            let involved = writer
                .rulings()?
                .into_iter()
                .filter(|ruling| ruling.record == id || ruling.other == Some(id));
            let facts = involved
                .flat_map(|ruling| [ruling.record, ruling.other.unwrap_or(id)])
                .chain([id])
                .collect();
            writer.delete_rulings_on(id)?;
            writer.add_ruling(Ruling { record: id, other: None })?;
            Stale { facts, ..Stale::default() }.reindex(writer)?;
            Ok(Action::SplitCopy { one: id.0 })
        };
        self.change(observer, split).map(drop)
    }
}

impl Player {
    /// The spellings, in the groups that [`Database::split_player`] can part. Those of a group
    /// differ only in script or team, and the group of the player's own name is the first.
    pub fn spelling_groups(&self) -> Vec<Vec<&str>> {
        let mut groups = vec![(Name::new(&self.name), Vec::new())];
        for spelling in &self.spellings {
            let name = Name::new(spelling);
            match groups.iter_mut().find(|(known, _)| known.key() == name.key()) {
                Some((_, group)) => group.push(spelling.as_str()),
                None => groups.push((name, vec![spelling])),
            }
        }
        groups.into_iter().map(|(_, group)| group).collect()
    }
}
