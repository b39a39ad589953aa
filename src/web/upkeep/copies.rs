//! The games that have copies, and overruling what is a copy of what.

use crate::record::GameId;
use crate::{CopiesWanted, Filters};

use super::records::Id;
use super::{ChangeAnswer, Page, Paging, make_change};
use crate::json::CopiesJson;
use crate::notation::Notation;
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

pub struct CopiesQuery {
    filters: Filters,
    wanted: CopiesWanted,
    paging: Paging,
}

impl Query for CopiesQuery {
    fn take(parameters: &mut Parameters) -> Result<CopiesQuery, Failure> {
        Ok(CopiesQuery {
            filters: parameters.filters()?,
            wanted: if parameters.switch("conflicts")? {
                CopiesWanted::Conflicting
            } else {
                CopiesWanted::All
            },
            paging: Paging::take(parameters)?,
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

pub fn list(library: &Library, query: CopiesQuery) -> Result<Page<CopiesJson>, Failure> {
    let mut games = Vec::new();
    let total =
        library.database.copies(&query.filters, query.wanted, query.paging.0, |copies| {
            games.push(copies);
            Ok(())
        })?;
    let people = library.people_in(games.iter().flat_map(|copies| &copies.entries))?;
    let describer = library.describer(&people, Notation::Iccs);
    Ok(Page { total, items: games.iter().map(|copies| describer.copies(copies)).collect() })
}

pub fn join(library: &Library, Pair(one, other): Pair, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    make_change(library, || library.database.join_copies(one, other, &()))
}

pub fn split(library: &Library, Id(id): Id, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    make_change(library, || library.database.split_copy(id, &()))
}
