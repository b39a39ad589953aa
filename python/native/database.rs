//! The jobs on a database that give one answer, which is the JSON of the command of that name.

use std::path::PathBuf;

use pyo3::prelude::*;
use qiku::json::ExplorationJson;
use qiku::notation::Notation;
use qiku::record::NameQuery;
use qiku::{Database, ExploreOptions, IndexOptions, ReadSummary};
use serde_json::json;

use crate::errors::{bad_request, choice};
use crate::games::{fields, filters};
use crate::job::{Job, outcome};

/// With no filters, those that were last given for these files stay in force.
#[pyfunction]
pub fn index(
    database: PathBuf,
    paths: Vec<PathBuf>,
    encoding: Option<&str>,
    reread: bool,
    restore: bool,
    prune: bool,
    named: Vec<(String, String)>,
) -> PyResult<Job> {
    let encoding = encoding.map(qiku::format::parse_label).transpose().map_err(bad_request)?;
    let filters = Some(fields(named)?).filter(|filters| !filters.is_empty());
    let options = IndexOptions { encoding, reread, restore, prune, filters };
    Job::start(move |worker| {
        let summary = Database::create(&database)?.index(&paths, &options, worker)?;
        Ok(outcome(json!(summary), &summary.read))
    })
}

#[pyfunction]
pub fn explore(
    database: PathBuf,
    named: Vec<(String, String)>,
    notation: Option<&str>,
    depth: usize,
    copies: bool,
) -> PyResult<Job> {
    let (filters, options) =
        (filters(named)?, ExploreOptions { copies, depth, ..ExploreOptions::default() });
    let notation: Option<Notation> = notation.map(|name| choice("notation", name)).transpose()?;
    Job::start(move |worker| {
        let tree = Database::open_observed(&database, worker)?.explore_tree(&filters, &options)?;
        let notation = notation.unwrap_or(Notation::Iccs);
        Ok(outcome(json!(ExplorationJson::new(&tree, notation, None)), &ReadSummary::default()))
    })
}

#[pyfunction]
pub fn players(database: PathBuf, name: Option<&str>, limit: Option<usize>) -> PyResult<Job> {
    let query =
        |name| NameQuery::new(name).ok_or_else(|| bad_request(format!("{name:?} is not a name")));
    let name = name.map(query).transpose()?;
    Job::start(move |worker| {
        let database = Database::open_observed(&database, worker)?;
        let people =
            name.as_ref().map_or_else(|| database.people(), |name| database.people_named(name))?;
        let found = people.list(name.as_ref());
        Ok(outcome(
            json!(Vec::from_iter(found.page(0..limit.unwrap_or(usize::MAX)))),
            &ReadSummary::default(),
        ))
    })
}
