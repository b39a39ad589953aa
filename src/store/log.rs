//! The tables of the log. Each row has a checksum, and a damaged row is never given out.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::ops::RangeInclusive;
use std::time::{SystemTime, UNIX_EPOCH};

use foldhash::{HashMap, HashSet};
use rusqlite::{Params, params};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::{Snapshot, Writer};
use crate::error::Result;
use crate::log::lists::{self, LoggedItem, LoggedList};
use crate::log::saved::SavedAction;
use crate::log::state::{self, RecordState, Ruling};
use crate::log::{Action, ActionState, ChangeId, Exclusion, LoggedAction, Target};
use crate::record::name::Aliases;
use crate::record::{GameId, GameList, ListItem, Note};

fn checksum(numbers: &[i64], bytes: &[u8]) -> i64 {
    let numbers: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
    xxh3_64_with_seed(bytes, xxh3_64(&numbers)) as i32 as i64
}

/// `None` if the row is damaged.
fn read_action(row: &rusqlite::Row<'_>) -> Option<LoggedAction> {
    let [id, time, state] = [0, 1, 2].map(|column| row.get::<_, i64>(column).ok());
    let (numbers, what) = ([id?, time?, state?], row.get_ref(4).ok()?.as_bytes().ok()?);
    (row.get(5) == Ok(checksum(&numbers, what))).then_some(())?;
    let action: Action = serde_json::from_slice(what).ok()?;
    (row.get_ref(3).ok()?.as_str().ok()? == <&str>::from(&action)).then_some(())?;
    let state = ActionState::from_repr(state? as usize)?;
    Some(LoggedAction { id: ChangeId(id?), time: time?, state, action })
}

fn target_numbers(target: &Target) -> [i64; 5] {
    let id = |id: Option<GameId>| id.map_or(0, |id| id.0.into());
    let Target { action, number, record, pruned, exclusion, .. } = *target;
    [action.0, number.into(), id(record), id(pruned), exclusion as i64]
}

/// `None` if the row is damaged.
fn read_target(row: &rusqlite::Row<'_>) -> Option<Target> {
    let id = |column| Some(row.get::<_, Option<u32>>(column).ok()?.map(GameId));
    let mut target = Target {
        action: ChangeId(row.get(0).ok()?),
        number: row.get(1).ok()?,
        record: id(2)?,
        pruned: id(3)?,
        exclusion: Exclusion::from_repr(row.get::<_, u32>(4).ok()? as usize)?,
        mention: None,
    };
    let mention = row.get_ref(6).ok()?.as_bytes_or_null().ok()?;
    let expected = checksum(&target_numbers(&target), mention.unwrap_or_default());
    (row.get(5) == Ok(expected)).then_some(())?;
    target.mention = mention.map(postcard::from_bytes).transpose().ok()?;
    Some(target)
}

impl Snapshot {
    fn actions_where(&self, condition: &str, values: impl Params) -> Result<Vec<LoggedAction>> {
        let sql = format!("SELECT * FROM actions WHERE {condition}");
        let rows = self.all(&sql, values, |row| Ok(read_action(row)))?;
        let mut actions: Vec<LoggedAction> = rows.into_iter().flatten().collect();
        actions.sort_unstable_by_key(LoggedAction::order);
        Ok(actions)
    }

    fn targets_where(&self, condition: &str, values: impl Params) -> Result<Vec<Target>> {
        let sql = format!("SELECT * FROM targets WHERE {condition}");
        Ok(self.all(&sql, values, |row| Ok(read_target(row)))?.into_iter().flatten().collect())
    }

    /// Every action in order of effect, the undone ones too.
    pub fn actions(&self) -> Result<Vec<LoggedAction>> {
        self.actions_where("1", [])
    }

    pub fn action(&self, id: ChangeId) -> Result<Option<LoggedAction>> {
        Ok(self.actions_where("id = ?", [id.0])?.pop())
    }

    /// The actions of some kinds that are in force, in order.
    fn in_force(&self, kinds: &[&str]) -> Result<Vec<LoggedAction>> {
        let kinds = serde_json::to_string(kinds).expect("kinds are text");
        self.actions_where("kind IN (SELECT value FROM json_each(?)) AND state != 2", [kinds])
    }

    /// So many targets of an action, from a number on.
    pub fn targets_of(&self, action: ChangeId, first: u32, most: u32) -> Result<Vec<Target>> {
        let condition = "action = ? AND number >= ? ORDER BY number LIMIT ?";
        self.targets_where(condition, params![action.0, first, most])
    }

    /// The records of an action's targets, in order of id.
    pub fn records_of(&self, action: ChangeId) -> Result<Vec<GameId>> {
        self.ids(
            "SELECT record FROM targets WHERE action = ? AND record NOTNULL ORDER BY 1",
            [action.0],
        )
    }

    /// How many targets an action has, without the old versions that went with them.
    pub fn target_count(&self, action: ChangeId) -> Result<u64> {
        let sql = "SELECT count(*) FROM targets WHERE action = ?1 AND NOT EXISTS (
                       SELECT 1 FROM records JOIN targets AS current ON current.record = superseded
                       WHERE id = targets.record AND current.action = ?1)";
        Ok(self.one::<u32>(sql, [action.0])?.into())
    }

    /// The targets that take effect on a record, of undone actions too.
    pub fn targets_on(&self, record: GameId) -> Result<Vec<Target>> {
        self.targets_where("record = ?", [record.0])
    }

    /// Those that were made on a record before it was pruned.
    pub fn targets_from(&self, pruned: GameId) -> Result<Vec<Target>> {
        self.targets_where("pruned = ?", [pruned.0])
    }

    /// The targets in force that wait for their games.
    pub fn waiting_targets(&self) -> Result<Vec<Target>> {
        let condition = "record IS NULL AND action IN (SELECT id FROM actions WHERE state != 2)";
        self.targets_where(&format!("{condition} ORDER BY action, number"), [])
    }

    /// The targets of notes and of lists' items whose records are removed, or that have none.
    pub fn stranded_own_work(&self) -> Result<Vec<Target>> {
        let kinds = [&["annotate"], &lists::KINDS[..]].concat();
        let condition =
            "action IN (SELECT id FROM actions WHERE kind IN (SELECT value FROM json_each(?)))
                         AND (record IS NULL OR record IN (SELECT record FROM removed))
                         ORDER BY action, number";
        self.targets_where(condition, [serde_json::to_string(&kinds).expect("kinds are text")])
    }

    /// So many of the targets by which whole games are kept out, from a record on. Of a record that
    /// was removed, restored and removed again, only the last removal counts.
    pub fn removed_games(&self, first: GameId, most: u32) -> Result<Vec<Target>> {
        let condition =
            "record IN (SELECT record FROM removed WHERE exclusion = 3 AND record >= ? LIMIT ?)
             AND exclusion = 3
             AND action = (SELECT id FROM targets AS own JOIN actions ON id = own.action
                           WHERE own.record = targets.record AND own.exclusion = 3 AND state != 2
                           ORDER BY time DESC, id DESC)";
        self.targets_where(&format!("{condition} ORDER BY record"), [first.0, most])
    }

    /// The records in which a user has set a tag with this name, in any letter case, in order.
    pub fn records_with_edited_tag(&self, name: &str) -> Result<Vec<GameId>> {
        let sql = "SELECT DISTINCT records.id FROM records, json_each(edited) AS tag
                   WHERE records.id IN (SELECT record FROM targets WHERE action IN (
                       SELECT id FROM actions WHERE kind = 'edit' AND state != 2))
                   AND tag.key = ? COLLATE NOCASE ORDER BY 1";
        self.ids(sql, [name])
    }

    /// What has been said of each record in a range of which anything has.
    pub fn states(&self, ids: RangeInclusive<GameId>) -> Result<BTreeMap<GameId, RecordState>> {
        let targets = self.targets_where("record BETWEEN ? AND ?", [ids.start().0, ids.end().0])?;
        let mut actions: HashMap<ChangeId, Option<LoggedAction>> = HashMap::default();
        for target in &targets {
            if let Entry::Vacant(place) = actions.entry(target.action) {
                place.insert(
                    self.action(target.action)?
                        .filter(|logged| logged.state != ActionState::Undone),
                );
            }
        }
        let with_action = |target: &'_ Target| {
            Some((target.record?, actions[&target.action].as_ref()?, target.exclusion))
        };
        let mut said: Vec<_> = targets.iter().filter_map(with_action).collect();
        // If one removal has come to name a record twice, what keeps out more comes last and holds.
        said.sort_by_key(|(record, logged, exclusion)| (*record, logged.order(), *exclusion as u8));
        let mut states: BTreeMap<GameId, RecordState> = BTreeMap::new();
        for (record, logged, exclusion) in said {
            states.entry(record).or_default().apply(&logged.action, exclusion);
        }
        Ok(states)
    }

    pub fn aliases(&self) -> Result<Aliases> {
        let actions = self.in_force(&["join-players", "split-player"])?;
        Ok(state::aliases(actions.iter().map(|logged| &logged.action)))
    }

    pub fn rejected_joins(&self) -> Result<Vec<[String; 2]>> {
        let pairs = |logged: LoggedAction| match logged.action {
            Action::RejectJoins { pairs } => pairs,
            _ => Vec::new(),
        };
        Ok(self.in_force(&["reject-joins"])?.into_iter().flat_map(pairs).collect())
    }

    /// The keys of the problems that users have dismissed.
    pub fn dismissed_problems(&self) -> Result<HashSet<String>> {
        let keys = |logged: LoggedAction| match logged.action {
            Action::DismissProblems { keys, .. } => keys,
            _ => Vec::new(),
        };
        Ok(self.in_force(&["dismiss-problems"])?.into_iter().flat_map(keys).collect())
    }

    /// The user's notes on one record.
    pub fn notes_on(&self, id: GameId) -> Result<Vec<Note>> {
        Ok(self.states(id..=id)?.remove(&id).unwrap_or_default().notes)
    }

    /// Those of some records that have a user's notes, or had until just now.
    pub fn annotated_among(&self, ids: &[GameId]) -> Result<Vec<GameId>> {
        let sql = "SELECT id FROM records WHERE id IN (SELECT value FROM json_each(?))
                   AND (annotated IS NOT NULL OR id IN (
                       SELECT record FROM targets WHERE action IN (SELECT id FROM actions WHERE kind = 'annotate')))";
        if !self.one::<bool>("SELECT EXISTS (SELECT 1 FROM actions WHERE kind = 'annotate')", [])? {
            return Ok(Vec::new());
        }
        self.ids(sql, [serde_json::to_string(ids).expect("ids are numbers")])
    }

    /// Every list, with the items whose games are absent too.
    pub fn logged_lists(&self) -> Result<Vec<LoggedList>> {
        let with_targets =
            |logged: LoggedAction| Ok((logged.action, self.targets_of(logged.id, 0, u32::MAX)?));
        let actions = self.in_force(&lists::KINDS)?.into_iter().map(with_targets);
        Ok(lists::lists(actions.collect::<Result<_>>()?))
    }

    /// Whether a list's item has a game that is stored and not removed.
    pub fn is_present(&self, item: &LoggedItem) -> Result<bool> {
        item.record.map_or(Ok(false), |id| Ok(self.removal_of(id)?.is_none()))
    }

    /// Every list as the user sees it.
    pub fn lists(&self) -> Result<Vec<GameList>> {
        let mut lists = Vec::new();
        for LoggedList { name, items: all } in self.logged_lists()? {
            let (count, mut items) = (all.len(), Vec::new());
            for item in all {
                if let (true, Some(id)) = (self.is_present(&item)?, item.record) {
                    items.push(ListItem { id, position: item.position });
                }
            }
            lists.push(GameList { name, absent: count - items.len(), items });
        }
        Ok(lists)
    }

    pub fn rulings(&self) -> Result<Vec<Ruling>> {
        let with_records = |logged: LoggedAction| {
            let targets = self.targets_of(logged.id, 0, u32::MAX)?;
            Ok((logged.action, targets.iter().map(|target| target.record).collect()))
        };
        let actions = self.in_force(&["join-copies", "split-copy"])?.into_iter().map(with_records);
        Ok(state::rulings(&actions.collect::<Result<Vec<_>>>()?))
    }

    /// The row ids of the damaged rows of a table, each with the id of its action.
    fn damaged_rows(&self, table: &str) -> Result<Vec<(i64, ChangeId)>> {
        let damaged = |row: &rusqlite::Row<'_>| {
            let is_sound = if table == "actions" {
                read_action(row).is_some()
            } else {
                read_target(row).is_some()
            };
            let action = ChangeId(row.get(0).unwrap_or(0));
            Ok((!is_sound).then_some((row.get("row")?, action)))
        };
        let rows = self.all(&format!("SELECT *, rowid AS row FROM {table}"), [], damaged)?;
        Ok(rows.into_iter().flatten().collect())
    }

    /// The actions that are damaged, or of which a target is.
    pub fn damaged_actions(&self) -> Result<Vec<ChangeId>> {
        let rows = [self.damaged_rows("actions")?, self.damaged_rows("targets")?].concat();
        let mut actions: Vec<ChangeId> = rows.into_iter().map(|(_, action)| action).collect();
        actions.sort_unstable();
        actions.dedup();
        Ok(actions)
    }
}

impl Writer {
    /// The time for a new action. It comes after all others, even if the clock has been set back.
    pub fn next_time(&self) -> Result<i64> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let latest: i64 = self.one("SELECT coalesce(max(time), 0) FROM actions", [])?;
        Ok(latest.saturating_add(1).max(now as i64))
    }

    pub fn add_action(&self, time: i64, state: ActionState, action: Action) -> Result<ChangeId> {
        let sql = "SELECT coalesce(max(id), 0) + 1 FROM (
                       SELECT max(id) AS id FROM actions UNION SELECT max(id) FROM actions_set_aside)";
        let id = ChangeId(self.one(sql, [])?);
        self.put_action(&LoggedAction { id, time, state, action: action.about(0, &[]) })?;
        Ok(id)
    }

    /// Adds an action whose targets all wait for their games.
    pub fn add_saved_action(&self, saved: SavedAction, state: ActionState) -> Result<ChangeId> {
        let action = self.add_action(saved.time, state, saved.action)?;
        for (number, (mention, exclusion)) in (0..).zip(saved.games) {
            self.put_target(&Target {
                action,
                number,
                exclusion,
                mention: Some(mention),
                ..Target::default()
            })?;
        }
        Ok(action)
    }

    pub fn put_action(&self, logged: &LoggedAction) -> Result<()> {
        let what = serde_json::to_string(&logged.action).expect("an action is text and numbers");
        let [id, time, state] = [logged.id.0, logged.time, logged.state as i64];
        let (kind, checksum) =
            (<&str>::from(&logged.action), checksum(&[id, time, state], what.as_bytes()));
        let values = params![id, time, state, kind, what, checksum];
        self.execute("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn next_target_number(&self, action: ChangeId) -> Result<u32> {
        self.one("SELECT coalesce(max(number) + 1, 0) FROM targets WHERE action = ?", [action.0])
    }

    /// Stores a target, in the place of any that has its action and number.
    pub fn put_target(&self, target: &Target) -> Result<()> {
        let mention = target.mention.as_ref().map(postcard::to_stdvec).transpose();
        let mention = mention.expect("a mention is text and numbers");
        let values = params![
            target.action.0,
            target.number,
            target.record.map(|id| id.0),
            target.pruned.map(|id| id.0),
            target.exclusion as u8,
            checksum(&target_numbers(target), mention.as_deref().unwrap_or_default()),
            mention,
        ];
        self.execute("REPLACE INTO targets VALUES (?, ?, ?, ?, ?, ?, ?)", values).map(drop)
    }

    pub fn delete_target(&self, target: &Target) -> Result<()> {
        let sql = "DELETE FROM targets WHERE action = ? AND number = ?";
        self.execute(sql, params![target.action.0, target.number]).map(drop)
    }

    pub fn delete_targets_of(&self, action: ChangeId) -> Result<()> {
        self.execute("DELETE FROM targets WHERE action = ?", [action.0]).map(drop)
    }

    /// Moves the damaged rows of the log out of the way, just as they are.
    pub fn set_damaged_actions_aside(&self) -> Result<()> {
        for table in ["actions", "targets"] {
            for (row, _) in self.damaged_rows(table)? {
                let sql =
                    format!("INSERT INTO {table}_set_aside SELECT * FROM {table} WHERE rowid = ?");
                self.execute(&sql, [row])?;
                self.execute(&format!("DELETE FROM {table} WHERE rowid = ?"), [row])?;
            }
        }
        Ok(())
    }
}
