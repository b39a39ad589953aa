//! Named lists of games and positions, such as a lesson or a pupil's repertoire.

use super::notes::first_plies;
use crate::error::{BadRequest, Error, Result};
use crate::filters::Filters;
use crate::log::lists::{LoggedList, is_same_name};
use crate::log::{Action, ActionState, Mention, Target};
use crate::progress::Observer;
use crate::query::{Hit, Order};
use crate::record::own::{find_step, moves_to_step};
use crate::record::{Entry, GameId, GameLine, GameList, ListItem};
use crate::rules::Move;
use crate::store::{Database, Writer};

/// The most items of one list. A list is worked out from the log each time that it is used.
const MAX_ITEMS: usize = 10_000;

/// Which position of a game that matches is put into a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemPlace {
    /// So many plies before the match. If the filters match at no ply, the item is the whole game.
    BeforeMatch(u32),
    /// After so many plies of the main line.
    AfterPly(usize),
}

fn checked_name(name: &str) -> Result<String> {
    let name = name.trim();
    let is_good = (1..=200).contains(&name.chars().count()) && !name.contains(char::is_control);
    if is_good { Ok(name.to_owned()) } else { Err(BadRequest::ListName.into()) }
}

fn logged_list(writer: &Writer, name: &str) -> Result<LoggedList> {
    let list = writer.logged_lists()?.into_iter().find(|list| is_same_name(&list.name, name));
    list.ok_or_else(|| Error::NoSuchList(name.to_owned()))
}

/// Where in the log's list an item is that the user sees at some place, counted from 0. The user
/// does not see the items whose games are absent.
fn logged_place(writer: &Writer, list: &LoggedList, place: usize) -> Result<(usize, ListItem)> {
    let mut seen = 0;
    for (logged, item) in list.items.iter().enumerate() {
        if let (true, Some(id)) = (writer.is_present(item)?, item.record) {
            if seen == place {
                return Ok((logged, ListItem { id, position: item.position.clone() }));
            }
            seen += 1;
        }
    }
    Err(BadRequest::NoSuchItem { list: list.name.clone(), items: seen }.into())
}

/// Adds an action about some items, and commits. No record changes, so the index stays as it is.
fn log(writer: &Writer, action: Action, items: Vec<ListItem>) -> Result<()> {
    let action = writer.add_action(writer.next_time()?, ActionState::Live, action)?;
    for (number, ListItem { id, position }) in (0..).zip(items) {
        let mention =
            Some(Mention { position, ..writer.with_record(id, |stored| Ok(stored.mention()))? });
        writer.put_target(&Target {
            action,
            number,
            record: Some(id),
            mention,
            ..Target::default()
        })?;
    }
    writer.commit()
}

impl Database {
    /// Every list, the oldest first.
    pub fn lists(&self) -> Result<Vec<GameList>> {
        self.read(|snapshot| snapshot.lists())
    }

    /// The list of this name, in any letter case or Chinese script.
    pub fn list(&self, name: &str) -> Result<GameList> {
        let list = self.lists()?.into_iter().find(|list| is_same_name(&list.name, name));
        list.ok_or_else(|| Error::NoSuchList(name.to_owned()))
    }

    /// The position that some moves of a record lead to, as an item for [`Database::add_to_list`].
    /// The moves may follow a variation.
    pub fn position_item(&self, id: GameId, moves: &[Move]) -> Result<ListItem> {
        let record = self.entry(id)?.record;
        if find_step(record.tree.steps(), moves).0 < moves.len() {
            return Err(BadRequest::NoSuchLine(id).into());
        }
        Ok(ListItem { id, position: Some(GameLine::new(&record.start, moves)) })
    }

    /// The first games that match, as items for [`Database::add_to_list`].
    pub fn matching_items(
        &self,
        filters: &Filters,
        order: Order,
        limit: Option<usize>,
        place: ItemPlace,
    ) -> Result<Vec<ListItem>> {
        if matches!(place, ItemPlace::BeforeMatch(1..)) && !filters.has_moves() {
            return Err(BadRequest::NoPly.into());
        }
        let mut matches = self.search(filters, order)?;
        let count = matches.len().min(limit.unwrap_or(usize::MAX));
        if count > MAX_ITEMS {
            return Err(BadRequest::LongList(MAX_ITEMS).into());
        }
        let item = |(hit, Entry { id, record, .. }): &(Hit, Entry)| {
            let moves = match place {
                ItemPlace::AfterPly(plies) => Some(first_plies(*id, record, plies)?),
                ItemPlace::BeforeMatch(plies) => filters.has_moves().then(|| {
                    let mut moves = moves_to_step(&record.tree, hit.steps(record));
                    moves.truncate(moves.len().saturating_sub(plies as usize));
                    moves
                }),
            };
            Ok(ListItem {
                id: *id,
                position: moves.map(|moves| GameLine::new(&record.start, &moves)),
            })
        };
        matches.page(0..count)?.iter().map(item).collect()
    }

    /// Puts items at the end of a list, which is made if it is new. Says how many it did not have yet.
    pub fn add_to_list(
        &self,
        name: &str,
        items: &[ListItem],
        observer: &dyn Observer,
    ) -> Result<u64> {
        let (name, writer) = (checked_name(name)?, self.writer(observer)?);
        let known = writer.lists()?.into_iter().find(|list| is_same_name(&list.name, &name));
        let (list, known) = known.map_or((name, Vec::new()), |list| (list.name, list.items));
        let mut seen: foldhash::HashSet<_> =
            known.iter().map(|item| (item.id, &item.position)).collect();
        let new = Vec::from_iter(
            items.iter().filter(|item| seen.insert((item.id, &item.position))).cloned(),
        );
        if seen.len() > MAX_ITEMS {
            return Err(BadRequest::LongList(MAX_ITEMS).into());
        }
        let count = new.len() as u64;
        if count > 0 {
            log(&writer, Action::AddToList { records: 0, first: 0, list }, new)?;
        }
        Ok(count)
    }

    /// Takes the items at some places, counted from 0, out of a list. Their games stay.
    pub fn remove_from_list(
        &self,
        name: &str,
        places: &[usize],
        observer: &dyn Observer,
    ) -> Result<()> {
        let writer = self.writer(observer)?;
        let list = logged_list(&writer, name)?;
        let items = places.iter().map(|&place| Ok(logged_place(&writer, &list, place)?.1));
        let items: Vec<ListItem> = items.collect::<Result<_>>()?;
        if items.is_empty() {
            return Ok(());
        }
        log(&writer, Action::RemoveFromList { records: 0, first: 0, list: list.name }, items)
    }

    /// Moves an item from one place of a list to another, both counted from 0.
    pub fn move_in_list(
        &self,
        name: &str,
        from: usize,
        to: usize,
        observer: &dyn Observer,
    ) -> Result<()> {
        let writer = self.writer(observer)?;
        let list = logged_list(&writer, name)?;
        let ((_, item), (logged, _)) =
            (logged_place(&writer, &list, from)?, logged_place(&writer, &list, to)?);
        if from == to {
            return Ok(());
        }
        log(
            &writer,
            Action::MoveInList { records: 0, first: 0, list: list.name, to: logged as u32 },
            vec![item],
        )
    }

    /// Gives a list a name that no other has.
    pub fn rename_list(&self, name: &str, to: &str, observer: &dyn Observer) -> Result<()> {
        let (to, writer) = (checked_name(to)?, self.writer(observer)?);
        let list = logged_list(&writer, name)?.name;
        if !is_same_name(&list, &to) && logged_list(&writer, &to).is_ok() {
            return Err(BadRequest::ListExists(to).into());
        }
        if list == to { Ok(()) } else { log(&writer, Action::RenameList { list, to }, Vec::new()) }
    }

    /// Deletes a list. Its games stay.
    pub fn delete_list(&self, name: &str, observer: &dyn Observer) -> Result<()> {
        let writer = self.writer(observer)?;
        log(&writer, Action::DeleteList { list: logged_list(&writer, name)?.name }, Vec::new())
    }
}
