//! What could not be read, and the lines of the file around it.

use crate::words::ToMessage;
use crate::{FindingKind, ProblemReport};
use serde::Serialize;

use super::{Page, Paging};
use crate::json::GameJson;
use crate::record::ProblemJson;
use crate::source::Passage;
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};
use std::collections::BTreeMap;

pub struct ProblemsQuery {
    /// One of [`crate::FindingKind`]'s names, or else every kind that is a fault.
    kind: Option<String>,
    paging: Paging,
}

impl Query for ProblemsQuery {
    fn take(parameters: &mut Parameters) -> Result<ProblemsQuery, Failure> {
        Ok(ProblemsQuery { kind: parameters.text("kind")?, paging: Paging::take(parameters)? })
    }
}

pub struct Place {
    source: String,
    line: u32,
}

impl Query for Place {
    fn take(parameters: &mut Parameters) -> Result<Place, Failure> {
        Ok(Place {
            source: required("source", parameters.text("source")?)?,
            line: required("line", parameters.number("line")?)?,
        })
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ProblemsAnswer {
    #[serde(flatten)]
    page: Page<ProblemRow>,
    /// How many there are of each kind, whichever was asked for.
    counts: BTreeMap<FindingKind, u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ProblemRow {
    #[serde(flatten)]
    problem: ProblemJson,
    /// The game, if it was stored.
    record: Option<GameJson>,
}

fn describe(library: &Library, report: ProblemReport) -> crate::Result<ProblemRow> {
    // A game that has been removed meanwhile is only left unnamed.
    let entry = report.id.and_then(|id| library.database.entry(id).ok());
    let message = report.problem.message().say(library.language);
    let mut problem = ProblemJson::from(report);
    problem.message = message;
    Ok(ProblemRow { problem, record: library.describe(entry.as_slice())?.pop() })
}

pub fn list(library: &Library, query: ProblemsQuery) -> Result<ProblemsAnswer, Failure> {
    let (mut page, mut counts) = (Page { total: 0, items: Vec::new() }, BTreeMap::new());
    let mut take = |report: ProblemReport| {
        *counts.entry(report.kind).or_default() += 1;
        let is_wanted = match &query.kind {
            Some(kind) => kind == <&str>::from(report.kind),
            None => report.kind != FindingKind::Skipped,
        };
        if is_wanted && query.paging.0.contains(&page.total) {
            page.items.push(describe(library, report)?);
        }
        page.total += usize::from(is_wanted);
        Ok(())
    };
    library.database.problems(&mut take)?;
    library.database.skipped(&mut take)?;
    Ok(ProblemsAnswer { page, counts })
}

pub fn passage(
    library: &Library,
    Place { source, line }: Place,
) -> Result<Option<Passage>, Failure> {
    Ok(library.database.passage(&source, line)?)
}
