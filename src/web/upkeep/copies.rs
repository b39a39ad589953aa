//! The games that have copies, and overruling what is a copy of what.

use qiku::record::{Entry, GameId};
use qiku::{Copies, Filters, People};
use serde_json::{Value, json};

use super::records::Id;
use super::{Page, noted};
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

pub struct CopiesQuery {
    filters: Filters,
    only_conflicts: bool,
    page: Page,
}

impl Query for CopiesQuery {
    fn take(parameters: &mut Parameters) -> Result<CopiesQuery, Failure> {
        Ok(CopiesQuery {
            filters: parameters.filters()?,
            only_conflicts: parameters.switch("conflicts")?,
            page: Page::take(parameters)?,
        })
    }
}

pub struct Pair(GameId, GameId);

impl Query for Pair {
    fn take(parameters: &mut Parameters) -> Result<Pair, Failure> {
        let Id(one) = Id::take(parameters)?;
        Ok(Pair(one, GameId(required("other", parameters.number("other")?)?)))
    }
}

fn describe(copies: &Copies, people: &People) -> Value {
    let mut shape = copies.json();
    for (at, entry) in copies.entries.iter().enumerate() {
        let [red, black] = people.names_in(&entry.facts());
        shape["records"][at]["people"] = json!({ "red": red, "black": black });
    }
    shape
}

pub fn list(library: &Library, query: CopiesQuery) -> Result<Value, Failure> {
    let (CopiesQuery { filters, only_conflicts, mut page }, mut games) = (query, Vec::new());
    page.total = library.database.copies(&filters, only_conflicts, page.places(), |copies| {
        games.push(copies);
        Ok(())
    })?;
    let entries = games.iter().flat_map(|copies| &copies.entries);
    let people = library.people_spelt(entries.flat_map(Entry::spellings))?;
    page.items = games.iter().map(|copies| describe(copies, &people)).collect();
    Ok(page.json())
}

pub fn join(library: &Library, Pair(one, other): Pair, _: &[u8]) -> Result<Value, Failure> {
    noted(library, || library.database.join_copies(one, other, &()))
}

pub fn split(library: &Library, Id(id): Id, _: &[u8]) -> Result<Value, Failure> {
    noted(library, || library.database.split_copy(id, &()))
}
