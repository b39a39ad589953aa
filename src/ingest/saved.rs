//! What users have said, as lines of JSON that name games by content and not by id. They can be
//! applied to another database, and they outlive the deletion of a record.

use std::io::{BufRead, Write};

use foldhash::{HashMap, HashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::reindex::{self, Stale};
use crate::error::{BadRequest, Error, Result};
use crate::index::{Column, Flags};
use crate::progress::Observer;
use crate::record::GameId;
use crate::record::line::Line;
use crate::record::name::{Aliases, Name};
use crate::store::{Database, Detail, Edit, Ruling, Snapshot, StoredGame, Writer};

const ALL: std::ops::RangeInclusive<GameId> = GameId(0)..=GameId(u32::MAX);

#[derive(Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
enum Statement {
    Set { tag: String, to: String, game: Mention },
    JoinCopies { game: Mention, other: Mention },
    SplitCopy { game: Mention },
    JoinPlayers { name: String, person: String },
    SplitPlayer { name: String },
    RejectJoin { name: String, other: String },
}

/// A record, named so that another database can find it.
#[derive(Clone, Serialize, Deserialize)]
struct Mention {
    /// Hashes of its main line and of its tags as written, in hex.
    line: String,
    tags: String,
    /// Its file's name and its place there, which choose among identical records.
    file: String,
    index: u32,
}

/// What [`Database::apply_edits`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Applied {
    /// The lines that took effect.
    pub applied: u64,
    /// Those whose games are not stored. They take effect when those games are indexed.
    pub waiting: u64,
}

impl Mention {
    fn of(stored: &StoredGame<'_>) -> Result<Mention> {
        let record = stored.written()?;
        let line = Line::new(&record.start, record.tree.main_line()).hash(usize::MAX);
        let texts = record.tags.iter().flat_map(|(name, value)| [name, value]);
        let tags = texts.fold(0, |hash, text| xxh3_64_with_seed(text.as_bytes(), hash));
        let file =
            crate::paths::names(&stored.source()?).next_back().unwrap_or_default().to_owned();
        Ok(Mention {
            line: format!("{line:016x}"),
            tags: format!("{tags:016x}"),
            file,
            index: stored.origin().place,
        })
    }
}

impl Statement {
    fn mentions(&self) -> Vec<&Mention> {
        match self {
            Statement::Set { game, .. } | Statement::SplitCopy { game } => vec![game],
            Statement::JoinCopies { game, other } => vec![game, other],
            Statement::JoinPlayers { .. }
            | Statement::SplitPlayer { .. }
            | Statement::RejectJoin { .. } => Vec::new(),
        }
    }

    fn line(&self) -> String {
        serde_json::to_string(self).expect("a statement is plain text and numbers")
    }
}

/// The edits and rulings that concern some records. Those of a record that is lost are left out.
fn statements(snapshot: &Snapshot, concerns: impl Fn(GameId) -> bool) -> Result<Vec<Statement>> {
    let mention = |id| match snapshot.with_record(id, |stored| Mention::of(&stored)) {
        Err(Error::NoSuchGame(_)) => Ok(None),
        found => found.map(Some),
    };
    let mut statements = Vec::new();
    for (id, edits) in snapshot.edits(ALL)?.into_iter().filter(|(id, _)| concerns(*id)) {
        let Some(game) = mention(id)? else { continue };
        statements.extend(edits.iter().map(|(tag, to)| Statement::Set {
            tag: tag.to_owned(),
            to: to.to_owned(),
            game: game.clone(),
        }));
    }
    for Ruling { record, other } in snapshot.rulings()? {
        if concerns(record) || other.is_some_and(&concerns) {
            statements.extend(match (mention(record)?, other) {
                (Some(game), Some(other)) => {
                    mention(other)?.map(|other| Statement::JoinCopies { game, other })
                }
                (game, _) => game.map(|game| Statement::SplitCopy { game }),
            });
        }
    }
    Ok(statements)
}

/// Keeps what was said of records that are about to be deleted.
pub(super) fn keep_waiting(writer: &Writer, ids: &[GameId]) -> Result<()> {
    let ids: HashSet<GameId> = ids.iter().copied().collect();
    let statements = statements(writer, |id| ids.contains(&id))?;
    for statement in &statements {
        writer.add_waiting_line(&statement.line())?;
    }
    // A record that was joined to one of these may share no key with it.
    let joined = writer.rulings()?.into_iter().filter_map(|one| Some([one.record, one.other?]));
    let mut parted: Vec<GameId> =
        joined.filter(|pair| pair.iter().any(|id| ids.contains(id))).flatten().collect();
    parted.sort_unstable();
    reindex::ungroup_records(writer, &parted)?;
    for &id in ids.iter().filter(|_| !statements.is_empty()) {
        writer.delete_edits_of(id)?;
        writer.delete_rulings_on(id)?;
    }
    Ok(())
}

/// Records by the hashes of their line and tags.
type Candidates = HashMap<(String, String), Vec<(GameId, Mention)>>;

/// The stored records that some statements may mean.
fn candidates(snapshot: &Snapshot, statements: &[&Statement]) -> Result<Candidates> {
    let mentions = statements.iter().flat_map(|statement| statement.mentions());
    let lines: HashSet<u32> = mentions
        .filter_map(|game| u64::from_str_radix(&game.line, 16).ok())
        .map(|line| line as u32)
        .collect();
    let mut ids = Vec::new();
    for segment in snapshot.segments()? {
        let (column, flags, id_at) =
            (segment.column(Column::Line)?, segment.column(Column::Flags)?, segment.ids()?);
        let is_meant = |&rank: &usize| {
            lines.contains(&column.get(rank)) && !Flags(flags.get(rank)).has(Flags::OLD_VERSION)
        };
        ids.extend((0..segment.games()).filter(is_meant).map(id_at));
    }
    ids.sort_unstable();
    let mut found: HashMap<_, Vec<_>> = HashMap::default();
    snapshot.for_each_of(
        &ids,
        |&id| id,
        Detail::Everything,
        |&id, stored| {
            let mention = Mention::of(&stored)?;
            found
                .entry((mention.line.clone(), mention.tags.clone()))
                .or_default()
                .push((id, mention));
            Ok(())
        },
    )?;
    Ok(found)
}

/// Applies the waiting lines whose games are stored now.
pub(super) fn apply_waiting(writer: &Writer) -> Result<()> {
    let lines = writer.waiting_lines()?;
    let parsed: Vec<(&String, Statement)> =
        lines.iter().filter_map(|line| Some((line, serde_json::from_str(line).ok()?))).collect();
    if parsed.is_empty() {
        return Ok(());
    }
    let candidates =
        candidates(writer, &parsed.iter().map(|(_, statement)| statement).collect::<Vec<_>>())?;
    let find = |wanted: &Mention| {
        let alike = candidates.get(&(wanted.line.clone(), wanted.tags.clone()))?;
        alike
            .iter()
            .min_by_key(|(_, game)| (game.file != wanted.file, game.index != wanted.index))
            .map(|&(id, _)| id)
    };
    let (mut edits, mut stale) = (Vec::new(), Stale::default());
    for (line, statement) in &parsed {
        let Some(ids) = statement.mentions().into_iter().map(find).collect::<Option<Vec<GameId>>>()
        else {
            continue;
        };
        match (statement, &ids[..]) {
            (Statement::Set { tag, to, .. }, &[record]) => {
                edits.push(Edit { record, name: tag.clone(), value: to.clone() })
            }
            (_, &[record, ref other @ ..]) => {
                writer.add_ruling(Ruling { record, other: other.first().copied() })?
            }
            _ => (),
        }
        stale.facts.extend(ids);
        writer.delete_waiting_line(line)?;
    }
    writer.add_edits(&edits)?;
    stale.reindex(writer)
}

/// Changes the list of aliases, and then the columns of each segment that has one of the names.
pub(crate) fn change_aliases(writer: &Writer, change: impl FnOnce(&mut Aliases)) -> Result<()> {
    let mut aliases = writer.aliases()?;
    let before: HashSet<_> = aliases.list().into_iter().collect();
    change(&mut aliases);
    let after = aliases.list();
    writer.replace_aliases(&after)?;
    let after: HashSet<_> = after.into_iter().collect();
    let changed: HashSet<String> = before
        .symmetric_difference(&after)
        .map(|(name, _)| Name::new(name).key().to_owned())
        .collect();
    if changed.is_empty() {
        return Ok(());
    }
    reindex::rename(writer, |spelling| changed.contains(Name::new(spelling).key()))
}

impl Database {
    /// Writes all that users have said of tags, names and copies, a line for each. Says how many.
    pub fn save_edits(&self, out: &mut dyn Write) -> Result<u64> {
        let lines = self.read(|snapshot| {
            let names = snapshot
                .alias_list()?
                .into_iter()
                .filter(|(name, person)| person.as_ref() != Some(name));
            let names = names.map(|(name, person)| match person {
                Some(person) => Statement::JoinPlayers { name, person },
                None => Statement::SplitPlayer { name },
            });
            let rejected = snapshot.rejected_joins()?.into_iter();
            let names =
                names.chain(rejected.map(|[name, other]| Statement::RejectJoin { name, other }));
            let said =
                names.chain(statements(&snapshot, |_| true)?).map(|statement| statement.line());
            Ok(snapshot.waiting_lines()?.into_iter().chain(said).collect::<Vec<String>>())
        })?;
        for line in &lines {
            writeln!(out, "{line}").map_err(Error::Output)?;
        }
        Ok(lines.len() as u64)
    }

    /// Applies lines that [`Database::save_edits`] wrote. If one is malformed, none is applied.
    pub fn apply_edits(&self, saved: impl BufRead, observer: &dyn Observer) -> Result<Applied> {
        let mut statements = Vec::new();
        for (line, text) in (1..).zip(saved.lines()) {
            let malformed =
                |cause: &dyn ToString| BadRequest::SavedLine { line, cause: cause.to_string() };
            let text = text.map_err(|error| malformed(&error))?;
            let text = text.trim_start_matches('\u{feff}').trim();
            if !text.is_empty() {
                statements.push(serde_json::from_str(text).map_err(|error| malformed(&error))?);
            }
        }
        let writer = self.writer(observer)?;
        change_aliases(&writer, |aliases| {
            for statement in &statements {
                match statement {
                    Statement::JoinPlayers { name, person } => aliases.join(person, name),
                    Statement::SplitPlayer { name } => aliases.set_apart(name),
                    _ => (),
                }
            }
        })?;
        for statement in &statements {
            if let Statement::RejectJoin { name, other } = statement {
                writer.add_rejected_join(name, other)?;
            }
        }
        let about_games: Vec<String> = statements
            .iter()
            .filter(|statement| !statement.mentions().is_empty())
            .map(Statement::line)
            .collect();
        about_games.iter().try_for_each(|line| writer.add_waiting_line(line))?;
        apply_waiting(&writer)?;
        let left: HashSet<String> = writer.waiting_lines()?.into_iter().collect();
        let waiting = about_games.iter().filter(|line| left.contains(*line)).count() as u64;
        reindex::finish(&writer)?;
        Ok(Applied { applied: statements.len() as u64 - waiting, waiting })
    }
}
