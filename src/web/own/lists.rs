//! The user's lists of games and positions. Places in a list are counted from 0.

use axum::http::StatusCode;
use serde::Serialize;

use crate::json::GameJson;
use crate::record::own::find_step;
use crate::record::{Entry, GameId, GameList, ListItem};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};
use crate::web::upkeep::{ChangeAnswer, Paging, make_change};
use crate::{Filters, Order, message};

pub struct ListName(String);

impl Query for ListName {
    fn take(parameters: &mut Parameters) -> Result<ListName, Failure> {
        Ok(ListName(required("name", parameters.text("name")?)?))
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListHeading {
    name: String,
    total: usize,
    /// How many more items it has whose games are removed or not stored.
    absent: usize,
}

impl From<&GameList> for ListHeading {
    fn from(list: &GameList) -> ListHeading {
        ListHeading { name: list.name.clone(), total: list.items.len(), absent: list.absent }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ListAnswer {
    #[serde(flatten)]
    heading: ListHeading,
    items: Vec<ListedItem>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ListedItem {
    /// Its place in the list.
    place: usize,
    game: GameJson,
    /// For a position: its place in the game's steps, and how many plies lead to it.
    at: Option<usize>,
    ply: Option<usize>,
    /// The moves that led to the position when it was added. They tell it from the game's other items.
    moves: Option<String>,
    /// It is a position that the game no longer has.
    is_gone: bool,
}

pub fn all(library: &Library, (): ()) -> Result<Vec<ListHeading>, Failure> {
    Ok(library.database.lists()?.iter().map(ListHeading::from).collect())
}

pub fn items(
    library: &Library,
    (ListName(name), paging): (ListName, Paging),
) -> Result<ListAnswer, Failure> {
    let list = library.database.list(&name)?;
    let numbered = Vec::from_iter(list.items.iter().enumerate());
    let shown = paging.of(&numbered);
    let entries: Vec<Entry> =
        shown.iter().map(|(_, item)| library.database.entry(item.id)).collect::<Result<_, _>>()?;
    let describe = |((&(place, item), entry), game): ((&(usize, &ListItem), &Entry), GameJson)| {
        let moves = item.position.as_ref().and_then(|position| position.find_in(&entry.record));
        let step = |moves: &Vec<_>| find_step(entry.record.tree.steps(), moves).1;
        ListedItem {
            place,
            game,
            at: moves.as_ref().map(|moves| step(moves).map_or(0, |step| step + 1)),
            ply: moves.as_ref().map(Vec::len),
            moves: item.position.as_ref().map(|position| position.moves.clone()),
            is_gone: item.position.is_some() && moves.is_none(),
        }
    };
    let items = shown.iter().zip(&entries).zip(library.describe(&entries)?).map(describe).collect();
    Ok(ListAnswer { heading: (&list).into(), items })
}

/// What is to be added to a list.
pub enum Addition {
    /// A record, or the position after some moves of it.
    One(GameId, Option<String>),
    /// The first matches of a search, each so many plies before its match.
    Matches { filters: Box<Filters>, order: Order, limit: Option<usize>, before: u32 },
}

impl Query for Addition {
    fn take(parameters: &mut Parameters) -> Result<Addition, Failure> {
        if let Some(id) = parameters.number("record")? {
            return Ok(Addition::One(GameId(id), parameters.text("moves")?));
        }
        Ok(Addition::Matches {
            filters: Box::new(parameters.filters()?),
            order: parameters.order()?,
            limit: parameters.number("limit")?,
            before: parameters.number("before")?.unwrap_or(0),
        })
    }
}

pub fn add(
    library: &Library,
    (ListName(name), addition): (ListName, Addition),
    _: &[u8],
) -> Result<ChangeAnswer, Failure> {
    let database = &library.database;
    let items = match addition {
        Addition::One(id, None) => vec![ListItem { id, position: None }],
        Addition::One(id, Some(text)) => {
            vec![database.position_item(id, &database.moves_to(id, 0, &text)?)?]
        }
        Addition::Matches { filters, order, limit, before } => database.matching_items(
            &filters,
            order,
            limit,
            crate::ItemPlace::BeforeMatch(before),
        )?,
    };
    make_change(library, || database.add_to_list(&name, &items, &()))
}

/// An item by its place, with the record and the moves that the user saw there.
pub struct ShownItem {
    name: String,
    place: usize,
    record: Option<GameId>,
    moves: String,
}

impl Query for ShownItem {
    fn take(parameters: &mut Parameters) -> Result<ShownItem, Failure> {
        Ok(ShownItem {
            name: ListName::take(parameters)?.0,
            place: required("place", parameters.number("place")?)?,
            record: parameters.number("record")?.map(GameId),
            moves: parameters.text("moves")?.unwrap_or_default(),
        })
    }
}

impl ShownItem {
    /// Fails if another item stands there now, as after a change in another tab.
    fn check(&self, library: &Library) -> Result<(), Failure> {
        let stored = library.database.list(&self.name)?.items.into_iter().nth(self.place);
        let stored = stored.map(|item| (item.id, item.position.unwrap_or_default().moves));
        if self.record.is_some_and(|record| stored != Some((record, self.moves.clone()))) {
            return Err(Failure::new(StatusCode::CONFLICT, message!("serve-stale-preview")));
        }
        Ok(())
    }
}

/// The `to` parameter: a new place or a new name.
pub struct To<T>(T);

impl<T: std::str::FromStr> Query for To<T> {
    fn take(parameters: &mut Parameters) -> Result<To<T>, Failure> {
        Ok(To(required("to", parameters.value("to", "0, 1, 2, …", |text| text.parse().ok())?)?))
    }
}

pub fn remove(library: &Library, item: ShownItem, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    item.check(library)?;
    make_change(library, || library.database.remove_from_list(&item.name, &[item.place], &()))
}

pub fn move_item(
    library: &Library,
    (item, To(to)): (ShownItem, To<usize>),
    _: &[u8],
) -> Result<ChangeAnswer, Failure> {
    item.check(library)?;
    make_change(library, || library.database.move_in_list(&item.name, item.place, to, &()))
}

pub fn rename(
    library: &Library,
    (ListName(name), To(to)): (ListName, To<String>),
    _: &[u8],
) -> Result<ChangeAnswer, Failure> {
    make_change(library, || library.database.rename_list(&name, &to, &()))
}

pub fn delete(
    library: &Library,
    ListName(name): ListName,
    _: &[u8],
) -> Result<ChangeAnswer, Failure> {
    make_change(library, || library.database.delete_list(&name, &()))
}
