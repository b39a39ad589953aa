//! Overrules the rules for people and for copies.

use crate::error::{BadRequest, Error, Result};
use crate::ingest::{actions, reindex};
use crate::log::{Action, ActionState};
use crate::progress::Observer;
use crate::query::Player;
use crate::record::copies::overlap::meeting_point;
use crate::record::name::{Aliases, Name};
use crate::record::{GameId, NameQuery};
use crate::store::Database;

impl Database {
    /// The spelling in the records that a typed name means. A slip would join nobody, unnoticed.
    fn known_spellings<'a>(&self, names: impl Iterator<Item = &'a str>) -> Result<Vec<String>> {
        let names = Vec::from_iter(names);
        let namesakes = self.people_spelt(names.iter().copied())?;
        let known = Vec::from_iter(namesakes.list(None).iter().flat_map(|player| player.spellings));
        let keys: foldhash::HashSet<String> =
            known.iter().map(|spelling| Name::new(spelling).key().to_owned()).collect();
        let spelling = |name: &str| {
            if keys.contains(Name::new(name).key()) {
                return Ok(name.trim().to_owned());
            }
            let unknown = || Error::NoSuchPlayer(name.to_owned());
            let query = NameQuery::new(name).ok_or_else(unknown)?;
            let found = Vec::from_iter(self.people_named(&query)?.list(Some(&query)).page(0..2));
            <[Player; 1]>::try_from(found).map(|[only]| only.name).map_err(|_| unknown())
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
        let count = pairs.len() as u64;
        self.act_on_names(observer, |_| (count > 0).then_some(Action::JoinPlayers { pairs }))
            .map(|()| count)
    }

    /// Makes the action that `decide` gives for the aliases as they are, if it gives one.
    fn act_on_names(
        &self,
        observer: &dyn Observer,
        decide: impl FnOnce(&Aliases) -> Option<Action>,
    ) -> Result<()> {
        let writer = self.writer(observer)?;
        let before = writer.aliases()?;
        let Some(action) = decide(&before) else { return Ok(()) };
        let is_rejection = matches!(action, Action::RejectJoins { .. });
        writer.add_action(writer.next_time()?, ActionState::Live, action)?;
        if !is_rejection && writer.aliases()?.list() == before.list() {
            // It changes nothing, and dropping the writer takes it out of the log again.
            return Ok(());
        }
        actions::enforce_names(&writer, &before)?;
        reindex::finish(&writer)
    }

    /// Keeps each pair of names out of [`Database::suggest_joins`]. They can still be joined.
    pub fn reject_joins(&self, pairs: &[[&str; 2]], observer: &dyn Observer) -> Result<()> {
        let names = self.known_spellings(pairs.as_flattened().iter().copied())?;
        let pairs = names.as_chunks().0.to_vec();
        self.act_on_names(observer, |_| {
            (!pairs.is_empty()).then_some(Action::RejectJoins { pairs })
        })
    }

    /// Takes back a join. A name that was never joined is set apart from the person whose short
    /// form or pinyin it would be.
    pub fn split_player(&self, name: &str, observer: &dyn Observer) -> Result<()> {
        let name = self.known_spellings([name].into_iter())?.remove(0);
        self.act_on_names(observer, |aliases| {
            Some(Action::SplitPlayer {
                was_joined: aliases.person(&Name::new(&name)).is_some(),
                name,
            })
        })
    }

    /// Says that two records are copies of one game. They must have the same start, or one must
    /// reach the start of the other.
    pub fn join_copies(&self, one: GameId, other: GameId, observer: &dyn Observer) -> Result<()> {
        let records = [self.entry(one)?.record, self.entry(other)?.record];
        let [own, theirs] =
            records.each_ref().map(|record| (&record.start, record.tree.main_line()));
        if meeting_point(own, theirs).or_else(|| meeting_point(theirs, own)).is_none() {
            return Err(BadRequest::DifferentStarts(one, other).into());
        }
        self.act_on(Action::JOIN_COPIES, &[one, other], observer, |_| Ok(true)).map(drop)
    }

    /// Says that a record is a copy of no other.
    pub fn split_copy(&self, id: GameId, observer: &dyn Observer) -> Result<()> {
        self.entry(id)?;
        self.act_on(Action::SPLIT_COPY, &[id], observer, |_| Ok(true)).map(drop)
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
