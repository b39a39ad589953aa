//! What could not be read, and the lines of the file around it.

use crate::{FindingKind, ProblemReport};
use serde::Serialize;

use super::{ChangeAnswer, Page, Paging, make_change};
use crate::json::GameJson;
use crate::record::ProblemJson;
use crate::source::Passage;
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};
use crate::web::problem_words;
use axum::http::StatusCode;
use std::collections::BTreeMap;

/// Which problems are meant. With nothing given, those are all but the skipped files.
struct ProblemChoice {
    kind: Option<FindingKind>,
    source: Option<String>,
    key: Option<String>,
}

impl Query for ProblemChoice {
    fn take(parameters: &mut Parameters) -> Result<ProblemChoice, Failure> {
        const KINDS: &str = "game, rejected, file, copies, skipped";
        Ok(ProblemChoice {
            kind: parameters.value("kind", KINDS, |text| text.parse().ok())?,
            source: parameters.text("source")?,
            key: parameters.text("problem")?,
        })
    }
}

impl ProblemChoice {
    fn has(&self, report: &ProblemReport) -> bool {
        self.kind.map_or(report.kind != FindingKind::Skipped, |kind| kind == report.kind)
            && self.source.as_ref().is_none_or(|source| *source == report.source)
            && self.key.as_ref().is_none_or(|key| *key == report.key())
    }
}

pub struct ProblemsQuery {
    choice: ProblemChoice,
    paging: Paging,
}

impl Query for ProblemsQuery {
    fn take(parameters: &mut Parameters) -> Result<ProblemsQuery, Failure> {
        Ok(ProblemsQuery {
            choice: ProblemChoice::take(parameters)?,
            paging: Paging::take(parameters)?,
        })
    }
}

pub struct DismissQuery {
    choice: ProblemChoice,
    /// How many problems the user was shown.
    previewed: Option<usize>,
}

impl Query for DismissQuery {
    fn take(parameters: &mut Parameters) -> Result<DismissQuery, Failure> {
        Ok(DismissQuery {
            choice: ProblemChoice::take(parameters)?,
            previewed: parameters.number("previewed")?,
        })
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
    /// What `dismiss-problems` takes as `problem`.
    key: String,
    /// The move at fault as coordinates, if it comes at the end of the stored main line.
    faulty_move: Option<String>,
}

fn describe(library: &Library, report: ProblemReport) -> crate::Result<ProblemRow> {
    // A game that has been removed meanwhile is only left unnamed.
    let entry = report.id.and_then(|id| library.database.entry(id).ok());
    let record = entry.as_ref().map(|entry| &entry.record);
    let message = problem_words::describe(&report.problem, record).say(library.language);
    let faulty_move =
        record.and_then(|record| problem_words::move_after_main_line(&report.problem, record));
    let (key, mut problem) = (report.key(), ProblemJson::from(report));
    problem.message = message;
    Ok(ProblemRow { problem, record: library.describe(entry.as_slice())?.pop(), key, faulty_move })
}

pub fn list(library: &Library, query: ProblemsQuery) -> Result<ProblemsAnswer, Failure> {
    let (mut page, mut counts) = (Page { total: 0, items: Vec::new() }, BTreeMap::new());
    let mut take = |report: ProblemReport| {
        *counts.entry(report.kind).or_default() += 1;
        let is_wanted = query.choice.has(&report);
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

/// Refuses if more problems have come since the user was shown the list.
pub fn dismiss(library: &Library, query: DismissQuery, _: &[u8]) -> Result<ChangeAnswer, Failure> {
    let (database, mut count) = (&library.database, 0);
    let mut take = |report: ProblemReport| {
        count += usize::from(report.kind != FindingKind::Copies && query.choice.has(&report));
        Ok(())
    };
    database.problems(&mut take)?;
    database.skipped(&mut take)?;
    if query.previewed.is_some_and(|previewed| previewed != count) {
        return Err(Failure::new(StatusCode::CONFLICT, crate::message!("serve-stale-preview")));
    }
    make_change(library, || database.dismiss_problems(|report| query.choice.has(report), &()))
}

pub fn passage(
    library: &Library,
    Place { source, line }: Place,
) -> Result<Option<Passage>, Failure> {
    Ok(library.database.passage(&source, line)?)
}
