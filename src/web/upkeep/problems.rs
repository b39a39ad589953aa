//! What could not be read, and the lines of the file around it.

use qiku::words::ToMessage;
use qiku::{FindingKind, Report};
use serde_json::{Value, json};

use super::Page;
use crate::web::failure::Failure;
use crate::web::library::Library;
use crate::web::parameters::{Parameters, Query, required};

pub struct ProblemsQuery {
    /// One of [`qiku::FindingKind`]'s names, or else every kind that is a fault.
    kind: Option<String>,
    page: Page,
}

impl Query for ProblemsQuery {
    fn take(parameters: &mut Parameters) -> Result<ProblemsQuery, Failure> {
        Ok(ProblemsQuery { kind: parameters.text("kind")?, page: Page::take(parameters)? })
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

pub fn list(library: &Library, query: ProblemsQuery) -> Result<Value, Failure> {
    let (database, ProblemsQuery { kind, mut page }) = (&library.database, query);
    let mut counts = std::collections::BTreeMap::<&str, u64>::new();
    let mut take = |report: Report| {
        let its_kind: &str = report.kind.into();
        *counts.entry(its_kind).or_default() += 1;
        if kind.as_ref().map_or(report.kind != FindingKind::Skipped, |kind| kind == its_kind) {
            page.offer(|| {
                let mut shape = json!(report);
                shape["message"] = report.problem.message().say(library.language).into();
                // A game that is removed meanwhile is only left unnamed.
                let entry = report.id.and_then(|id| database.entry(id).ok());
                shape["record"] = entry.map(|entry| entry.json()).into();
                shape
            });
        }
        Ok(())
    };
    database.problems(&mut take)?;
    database.skipped(&mut take)?;
    let mut answer = page.json();
    answer["counts"] = json!(counts);
    Ok(answer)
}

pub fn passage(library: &Library, Place { source, line }: Place) -> Result<Value, Failure> {
    Ok(json!(library.database.passage(&source, line)?))
}
