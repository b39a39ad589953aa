//! Lists the actions that users have made, and takes them back.

use std::ops::Range;

use serde::Serialize;

use crate::error::{BadRequest, Error, Result};
use crate::ingest::{actions, binding, keep_out, reindex};
use crate::log::{Action, ActionState, ChangeId, Exclusion, LoggedAction, Target};
use crate::progress::Observer;
use crate::store::{Database, Snapshot, Writer};

/// How many of an action's games the history names.
const GAMES_NAMED: u32 = 3;

/// One line of the history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PastChange {
    /// What [`Database::undo`] takes.
    pub id: ChangeId,
    /// When it was made, in seconds since 1970. It is 0 if qiku 0.2.0 made it and kept no time.
    pub time: i64,
    /// What was done. An id in it is 0 if that record is not stored.
    pub action: Action,
    /// The first few games that it touched, as `Red – Black, event, year`, or else their files.
    pub games: Vec<String>,
    /// Whether it is in force.
    pub state: ActionState,
    /// False once it has been undone, and for a deletion that has been made final.
    pub can_undo: bool,
}

fn caption(snapshot: &Snapshot, target: &Target) -> Result<Option<String>> {
    let row = target.record.map(|id| snapshot.with_row(id, |stored| Ok(stored.mention())));
    let mention = match row {
        None | Some(Err(Error::NoSuchGame(_))) => target.mention.clone(),
        Some(mention) => Some(mention?),
    };
    Ok(mention.map(|mention| mention.identity.map_or(mention.file, |game| game.caption())))
}

fn describe(snapshot: &Snapshot, logged: LoggedAction) -> Result<PastChange> {
    let first = snapshot.targets_of(logged.id, 0, GAMES_NAMED)?;
    let ids = Vec::from_iter(first.iter().map(|target| target.pruned.or(target.record)));
    let games = first.iter().filter_map(|target| caption(snapshot, target).transpose());
    Ok(PastChange {
        id: logged.id,
        time: logged.time / 1_000_000,
        games: games.collect::<Result<_>>()?,
        state: logged.state,
        can_undo: logged.can_undo(),
        action: logged.action.about(snapshot.target_count(logged.id)?, &ids),
    })
}

/// The actions that are wanted, the latest first. That is the last one made or applied here.
fn latest_first(
    snapshot: &Snapshot,
    is_wanted: impl Fn(&LoggedAction) -> bool,
) -> Result<Vec<LoggedAction>> {
    let mut actions = snapshot.actions()?;
    actions.retain(is_wanted);
    actions.sort_unstable_by_key(|logged| std::cmp::Reverse(logged.id));
    Ok(actions)
}

fn undo(writer: &Writer, logged: LoggedAction) -> Result<PastChange> {
    let (aliases, logged) =
        (writer.aliases()?, LoggedAction { state: ActionState::Undone, ..logged });
    writer.put_action(&logged)?;
    actions::enforce(writer, writer.records_of(logged.id)?)?;
    actions::enforce_names(writer, &aliases)?;
    if logged.action.deletes() || matches!(logged.action, Action::Restore { .. }) {
        keep_out::spare_games_with_copies(writer, |_| true)?;
        binding::bind_pruned(writer)?;
    }
    let undone = describe(writer, logged)?;
    reindex::finish(writer).map(|()| undone)
}

/// Deletes the rows of removed records. One that keeps something out, or of which something was
/// said, keeps its place in its file.
fn delete_removed(writer: &Writer) -> Result<()> {
    for id in writer.removed_rows()? {
        let was_said = writer.targets_on(id)?.iter().any(|target| target.mention.is_some());
        let is_old_version =
            writer.with_row(id, |stored| Ok(stored.origin().superseded.is_some()))?;
        if !is_old_version && (was_said || writer.removal_of(id)? != Some(Exclusion::Nothing)) {
            writer.erase(id)?;
        } else {
            writer.delete_record(id)?;
        }
    }
    writer.delete_unused_tags()?;
    let forgotten = writer.sources()?.into_iter().filter(|source| source.is_forgotten);
    forgotten.into_iter().try_for_each(|source| writer.forget_if_empty(&source))
}

impl Database {
    fn past_changes(&self, is_wanted: impl Fn(&LoggedAction) -> bool) -> Result<Vec<PastChange>> {
        self.read(|snapshot| {
            latest_first(&snapshot, &is_wanted)?
                .into_iter()
                .map(|logged| describe(&snapshot, logged))
                .collect()
        })
    }

    /// The actions that have not been taken back since the history was cleared, the latest first.
    pub fn history(&self) -> Result<Vec<PastChange>> {
        self.past_changes(|logged| logged.state == ActionState::Live)
    }

    /// Some of the games that an action touched, named as in [`PastChange::games`].
    pub(crate) fn games_of_action(
        &self,
        id: ChangeId,
        places: Range<usize>,
    ) -> Result<Vec<String>> {
        self.read(|snapshot| {
            let targets =
                snapshot.targets_of(id, 0, u32::try_from(places.end).unwrap_or(u32::MAX))?;
            let wanted = targets.iter().skip(places.start);
            wanted.filter_map(|target| caption(&snapshot, target).transpose()).collect()
        })
    }

    /// Every action, the latest first: also those that were undone, or cleared from the history.
    pub(crate) fn whole_history(&self) -> Result<Vec<PastChange>> {
        self.past_changes(|_| true)
    }

    /// Takes back any one action, and says what that was. Removed records return with their ids,
    /// problems, edits and joins, whatever has become of their files.
    pub fn undo(&self, id: ChangeId, observer: &dyn Observer) -> Result<PastChange> {
        let writer = self.writer(observer)?;
        let logged = writer.action(id)?.filter(LoggedAction::can_undo);
        undo(&writer, logged.ok_or(BadRequest::CannotUndo(id))?)
    }

    fn undo_first(
        &self,
        is_wanted: impl Fn(&LoggedAction) -> bool,
        observer: &dyn Observer,
    ) -> Result<PastChange> {
        let writer = self.writer(observer)?;
        let latest = latest_first(&writer, is_wanted)?.into_iter().next();
        undo(&writer, latest.ok_or(BadRequest::NothingToUndo)?)
    }

    /// Takes back the first action of [`Database::history`].
    pub fn undo_latest(&self, observer: &dyn Observer) -> Result<PastChange> {
        self.undo_first(|logged| logged.state == ActionState::Live, observer)
    }

    /// Takes back the latest call of [`Database::edit`] or [`Database::revert`], and says how many
    /// records it had changed.
    pub(crate) fn undo_edit(&self, observer: &dyn Observer) -> Result<u64> {
        let is_edit = |logged: &LoggedAction| {
            matches!(logged.action, Action::Edit { .. } | Action::Revert { .. })
        };
        Ok(match self.undo_first(|logged| is_edit(logged) && logged.can_undo(), observer)?.action {
            Action::Edit { records, .. } | Action::Revert { records, .. } => records,
            _ => 0,
        })
    }

    /// Empties the history and makes deletions final, which frees the room that their records take.
    /// Edits and joins stay in force, and removed games stay out.
    pub fn clear_history(&self, observer: &dyn Observer) -> Result<()> {
        let writer = self.writer(observer)?;
        for logged in writer.actions()? {
            match logged.state {
                ActionState::Live => {
                    writer.put_action(&LoggedAction { state: ActionState::Cleared, ..logged })?
                }
                ActionState::Undone => writer.delete_targets_of(logged.id)?,
                ActionState::Cleared => (),
            }
        }
        delete_removed(&writer)?;
        writer.commit()
    }

    /// A number that differs after anything has been written, by any process.
    pub(crate) fn revision(&self) -> Result<i64> {
        self.read(|snapshot| snapshot.commits())
    }
}
