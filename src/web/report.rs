//! `/api/report`: an opponent's dossier, as a page to read, print or save.

use crate::notation::Notation;
use crate::{Filters, Language, Message, message, say};
use axum::extract::{RawQuery, State};
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};

use super::failure::Failure;
use super::guard::PLAIN_PAGE_POLICY;
use super::parameters::{self, Parameters, Query};
use super::workers::{Queue, Workers};

struct ReportQuery {
    filters: Filters,
    /// The filters that leave out some of the player's games, as they were typed.
    conditions: Vec<(String, String)>,
    notation: Option<Notation>,
    /// A browser that follows a link sends its own languages, and not the page's.
    language: Option<Language>,
}

impl Query for ReportQuery {
    fn take(parameters: &mut Parameters) -> Result<ReportQuery, Failure> {
        let (notation, language) = (parameters.choice("notation")?, parameters.choice("lang")?);
        let mut conditions = parameters.remaining().to_vec();
        conditions
            .retain(|(name, _)| !["game", "player", "opponent", "unique"].contains(&name.as_str()));
        Ok(ReportQuery { filters: parameters.filters()?, conditions, notation, language })
    }
}

/// A filter under its label on the page, as in `Event: 五羊杯`.
fn condition((name, value): &(String, String)) -> Message {
    let label = message!(format!("page-filter-{name}"));
    let field = if label.exists() { label } else { Message::verbatim(name) };
    match (name.as_str(), value.as_str()) {
        (_, "true" | "") => field,
        ("speed", speed) => {
            message!("page-filter-with", field, value = message!("page-speed", speed))
        }
        _ => message!("page-filter-with", field, value),
    }
}

pub async fn report(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let ReportQuery { filters, conditions, notation, language } =
        parameters::parse(query.as_deref())?;
    let page = workers.run(Queue::Query, move |library| {
        let language = language.unwrap_or(library.language);
        let only = (!conditions.is_empty()).then(|| {
            say!(
                language,
                "report-only",
                conditions = Message::clauses(conditions.iter().map(condition))
            )
        });
        Ok(library.database.report(&filters)?.html_with_note(language, notation, only))
    });
    Ok(([(CONTENT_SECURITY_POLICY, PLAIN_PAGE_POLICY)], Html(page.await?)).into_response())
}
