//! Turns what users have said in format 2 into the log.
//!
//! Format 2 kept the state in tables, and beside it the last hundred changes, each with the rows that
//! it had added and deleted. Taking those back gives the state before them. That state and the
//! changes then become actions. Some commands changed the state with no such entry, so the log is
//! held against the tables; if it gives another state, the history is left out.

use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use crate::error::Result;
use crate::log::saved::SavedActions;
use crate::log::state::Ruling;
use crate::log::{Action, ActionState, ChangeId, Digest, Exclusion, LoggedAction, Target};
use crate::progress::Observer;
use crate::record::GameId;
use crate::record::name::Name;
use crate::store::{Location, SourceId, Writer};

/// A record, a tag's name, the number of the edit, and the value.
type EditRow = (u32, String, i64, String);

/// Rows of format 2's tables.
#[derive(Clone, Default, Deserialize)]
struct TableRows {
    edits: BTreeSet<EditRow>,
    rulings: BTreeSet<(u32, Option<u32>)>,
    aliases: BTreeSet<(String, Option<String>)>,
    rejected_joins: BTreeSet<(String, String)>,
    waiting: BTreeSet<(String,)>,
}

#[derive(Deserialize)]
struct Difference {
    added: TableRows,
    deleted: TableRows,
}

/// An entry of format 2's history.
struct HistoryEntry {
    id: i64,
    seconds: i64,
    action: Action,
    difference: Difference,
}

impl TableRows {
    fn read(writer: &Writer) -> Result<TableRows> {
        fn table<T>(writer: &Writer, name: &str) -> Result<BTreeSet<T>>
        where
            T: Ord + for<'a> TryFrom<&'a rusqlite::Row<'a>, Error = rusqlite::Error>,
        {
            let rows = writer.all(&format!("SELECT * FROM {name}"), [], |row| row.try_into())?;
            Ok(rows.into_iter().collect())
        }
        Ok(TableRows {
            edits: table(writer, "edits")?,
            rulings: table(writer, "rulings")?,
            aliases: table(writer, "aliases")?,
            rejected_joins: table(writer, "rejected_joins")?,
            waiting: BTreeSet::new(),
        })
    }

    fn change(&mut self, deleted: &TableRows, added: &TableRows) {
        fn change<T: Ord + Clone>(
            rows: &mut BTreeSet<T>,
            deleted: &BTreeSet<T>,
            added: &BTreeSet<T>,
        ) {
            deleted.iter().for_each(|row| _ = rows.remove(row));
            rows.extend(added.iter().cloned());
        }
        change(&mut self.edits, &deleted.edits, &added.edits);
        change(&mut self.rulings, &deleted.rulings, &added.rulings);
        change(&mut self.aliases, &deleted.aliases, &added.aliases);
        change(&mut self.rejected_joins, &deleted.rejected_joins, &added.rejected_joins);
    }
}

/// Adds an action about those of some records that are still stored.
fn add(
    writer: &Writer,
    time: i64,
    action: Action,
    records: &[(u32, Exclusion)],
) -> Result<Option<ChangeId>> {
    let mut targets = Vec::new();
    for (number, &(id, exclusion)) in (0..).zip(records) {
        if let Ok(mention) = writer.with_row(GameId(id), |stored| Ok(stored.mention())) {
            let mention = (!action.deletes() || exclusion != Exclusion::Nothing).then_some(mention);
            targets.push(Target {
                number,
                record: Some(GameId(id)),
                exclusion,
                mention,
                ..Target::default()
            });
        }
    }
    if targets.is_empty() && !action.has_no_targets() {
        return Ok(None);
    }
    let state = if time == 0 { ActionState::Cleared } else { ActionState::Live };
    let action = writer.add_action(time, state, action)?;
    targets.into_iter().try_for_each(|target| writer.put_target(&Target { action, ..target }))?;
    Ok(Some(action))
}

fn plain(records: impl IntoIterator<Item = u32>) -> Vec<(u32, Exclusion)> {
    BTreeSet::from_iter(records).into_iter().map(|id| (id, Exclusion::Nothing)).collect()
}

/// The actions that each of format 2's numbered edits became.
type EditActions = BTreeMap<i64, Vec<ChangeId>>;

/// Adds actions with no time that give a state.
fn add_state(writer: &Writer, rows: &TableRows) -> Result<EditActions> {
    let mut tags: BTreeMap<(i64, u32), Vec<(String, String)>> = BTreeMap::new();
    for (record, name, number, value) in &rows.edits {
        tags.entry((*number, *record)).or_default().push((name.clone(), value.clone()));
    }
    let mut records: BTreeMap<_, Vec<u32>> = BTreeMap::new();
    for ((number, record), tags) in tags {
        records.entry((number, tags)).or_default().push(record);
    }
    let mut edits = EditActions::new();
    for ((number, tags), records) in records {
        edits.entry(number).or_default().extend(add(
            writer,
            0,
            Action::edit(tags),
            &plain(records),
        )?);
    }
    // A split takes back the joins before it, so the splits come first.
    for &(record, _) in rows.rulings.iter().filter(|(_, other)| other.is_none()) {
        add(writer, 0, Action::SPLIT_COPY, &plain([record]))?;
    }
    for (one, other) in rows.rulings.iter().filter_map(|&(one, other)| Some((one, other?))) {
        add(writer, 0, Action::JOIN_COPIES, &plain([one, other]))?;
    }
    let mut joins = Vec::new();
    for (name, person) in rows.aliases.iter().cloned() {
        match person {
            Some(person) => joins.push([person, name]),
            None => _ = add(writer, 0, Action::SplitPlayer { name, was_joined: false }, &[])?,
        }
    }
    let rejected = Vec::from_iter(rows.rejected_joins.iter().cloned().map(<[String; 2]>::from));
    if !joins.is_empty() {
        add(writer, 0, Action::JoinPlayers { pairs: joins }, &[])?;
    }
    if !rejected.is_empty() {
        add(writer, 0, Action::RejectJoins { pairs: rejected }, &[])?;
    }
    Ok(edits)
}

/// Adds the removal that an entry stands for. Its records keep out what they did before.
fn add_removal(writer: &Writer, entry: &HistoryEntry, time: i64) -> Result<()> {
    let sql = "SELECT id, superseded IS NULL AND (source, digest) IN removed_2 FROM bin_records
               WHERE change = ? ORDER BY superseded NOTNULL, id";
    let records = writer.all(sql, [entry.id], |row| {
        Ok((row.get(0)?, if row.get(1)? { Exclusion::ThisRecord } else { Exclusion::Nothing }))
    })?;
    add(writer, time, Action::REMOVE, &records).map(drop)
}

/// Each entry with a time that keeps it in its order.
fn timed(history: &[HistoryEntry]) -> impl Iterator<Item = (i64, &HistoryEntry)> {
    history.iter().scan(0, |time: &mut i64, entry| {
        *time = entry.seconds.saturating_mul(1_000_000).max(*time + 1);
        Some((*time, entry))
    })
}

/// Adds the state before the history, and then an action for each of its entries.
fn add_history(writer: &Writer, now: &TableRows, history: &[HistoryEntry]) -> Result<()> {
    let mut rows = now.clone();
    for HistoryEntry { difference, .. } in history.iter().rev() {
        rows.change(&difference.added, &difference.deleted);
    }
    let mut edits = add_state(writer, &rows)?;
    for (time, entry) in timed(history) {
        let Difference { added, deleted } = &entry.difference;
        rows.change(deleted, added);
        let records_of = |rows: &TableRows| plain(rows.edits.iter().map(|edit| edit.0));
        let number_of = |rows: &TableRows| rows.edits.first().map_or(0, |edit| edit.2);
        match entry.action.clone() {
            action @ Action::Edit { .. } => {
                let id = add(writer, time, action, &records_of(added))?;
                edits.insert(number_of(added), Vec::from_iter(id));
            }
            // `edit --undo` was listed as a reverting too, but left the records' earlier edits.
            Action::Revert { .. } => {
                let (records, edited) = (
                    records_of(deleted),
                    BTreeSet::from_iter(rows.edits.iter().map(|edit| edit.0)),
                );
                if !records.iter().any(|(record, _)| edited.contains(record)) {
                    add(writer, time, Action::REVERT, &records)?;
                    continue;
                }
                for id in edits.remove(&number_of(deleted)).unwrap_or_default() {
                    let Some(logged) = writer.action(id)? else { continue };
                    writer.put_action(&LoggedAction { state: ActionState::Undone, ..logged })?;
                }
            }
            Action::SplitPlayer { name, .. } => {
                let was_joined = !added.aliases.iter().any(|(_, person)| person.is_none());
                add(writer, time, Action::SplitPlayer { name, was_joined }, &[])?;
            }
            action @ Action::JoinCopies { one, other } => {
                _ = add(writer, time, action, &plain([one, other]))?
            }
            action @ Action::SplitCopy { one } => _ = add(writer, time, action, &plain([one]))?,
            Action::Remove { .. } => add_removal(writer, entry, time)?,
            action => _ = add(writer, time, action, &[])?,
        }
    }
    Ok(())
}

/// Whether the log gives the state that format 2's tables have.
fn gives(writer: &Writer, rows: &TableRows) -> Result<bool> {
    let states = writer.states(GameId(0)..=GameId(u32::MAX))?;
    let is_left = |id: &GameId| states.get(id).is_none_or(|state| state.removal.is_none());

    // A later edit of a tag comes later in both, and takes the earlier one's place in the map.
    let in_force = |record: GameId, name: &str, value: &str| {
        let name = if name == "White" { "red".to_owned() } else { name.to_lowercase() };
        ((record, name), value.to_owned())
    };
    let stored =
        rows.edits.iter().map(|(record, name, _, value)| in_force(GameId(*record), name, value));
    let logged = states.iter().filter(|(id, _)| is_left(id)).flat_map(|(&id, state)| {
        state.edits.iter().map(move |(name, value)| in_force(id, name, value))
    });

    let mut rulings = writer.rulings()?;
    rulings.retain(|ruling| is_left(&ruling.record) && ruling.other.as_ref().is_none_or(is_left));
    let as_row = |ruling: &Ruling| (ruling.record.0, ruling.other.map(|id| id.0));

    let by_key =
        |(name, person): (String, Option<String>)| (Name::new(&name).key().to_owned(), person);
    let aliases = BTreeSet::from_iter(writer.aliases()?.list().into_iter().map(by_key));
    Ok(BTreeMap::from_iter(stored) == BTreeMap::from_iter(logged)
        && rulings.iter().map(as_row).eq(rows.rulings.iter().copied())
        && aliases == rows.aliases.iter().cloned().map(by_key).collect())
}

/// Adds what waited for its game. Lines that a removal in the history had put there are left out,
/// as their record is back in its place.
fn add_waiting(writer: &Writer, of_removals: &BTreeSet<&String>) -> Result<()> {
    let mut saved = SavedActions::default();
    for line in
        writer.all("SELECT line FROM waiting ORDER BY rowid", [], |row| row.get::<_, String>(0))?
    {
        // Format 2 passed over a line that it could not read, too.
        if !of_removals.contains(&line) {
            let _ = saved.add_line(&line);
        }
    }
    saved
        .actions
        .into_iter()
        .try_for_each(|one| writer.add_saved_action(one, ActionState::Cleared).map(drop))
}

/// Gives an id to each removed game of which only a digest was kept.
fn add_erased(writer: &mut Writer) -> Result<()> {
    let sql = "SELECT * FROM removed_2 EXCEPT SELECT source, digest FROM bin_records ORDER BY 1";
    let games = writer.all(sql, [], |row| Ok((SourceId(row.get(0)?), Digest(row.get(1)?))))?;
    for games in games.chunk_by(|one, next| one.0 == next.0) {
        let Some(mut source) = writer.source(games[0].0)? else { continue };
        let removal = writer.add_action(0, ActionState::Cleared, Action::REMOVE)?;
        for &(_, digest) in games {
            let id = writer.next_id()?;
            source.add_span(id..=id);
            let location = Location {
                id,
                source: source.id,
                member: 0,
                chunk: u32::MAX,
                place: 0,
                digest,
                moves_key: 0,
                is_missing: false,
                removal: None,
            };
            writer.add_erased(removal, &source.name(), &location)?;
        }
        writer.put_source(&source)?;
    }
    let sql =
        "UPDATE counters SET settled = iif(settled = last_record, ?1, settled), last_record = ?1";
    writer.execute(sql, [writer.last_id.0]).map(drop)
}

pub(super) fn convert(writer: &mut Writer, _: &dyn Observer) -> Result<()> {
    let now = TableRows::read(writer)?;
    let history =
        writer.all("SELECT id, time, what, difference FROM changes ORDER BY id", [], |row| {
            let (id, seconds, what, difference): (i64, i64, String, String) = row.try_into()?;
            let read = serde_json::from_str(&what).ok().zip(serde_json::from_str(&difference).ok());
            Ok(read.map(|(action, difference)| HistoryEntry { id, seconds, action, difference }))
        })?;
    let history: Vec<HistoryEntry> = history.into_iter().flatten().collect();
    let removals = || timed(&history).filter(|(_, entry)| entry.action.deletes());

    let of_removals = removals().flat_map(|(_, entry)| &entry.difference.added.waiting);
    add_waiting(writer, &of_removals.map(|(line,)| line).collect())?;
    writer.connection().execute_batch("SAVEPOINT history")?;
    add_history(writer, &now, &history)?;
    if !gives(writer, &now)? {
        writer.connection().execute_batch("ROLLBACK TO history")?;
        let mut rows = now.clone();
        removals()
            .for_each(|(_, entry)| rows.change(&TableRows::default(), &entry.difference.deleted));
        add_state(writer, &rows)?;
        removals().try_for_each(|(time, entry)| add_removal(writer, entry, time))?;
    }
    writer.connection().execute_batch("RELEASE history")?;

    writer.last_id = writer.last_stored_id()?;
    add_erased(writer)?;
    writer.file_removals(&writer.records_in_log()?)?;
    let tables = "edits rulings aliases rejected_joins waiting removed_2 changes \
                  bin_records bin_findings bin_missing bin_sources";
    tables
        .split(' ')
        .try_for_each(|table| writer.execute(&format!("DROP TABLE {table}"), []).map(drop))
}
