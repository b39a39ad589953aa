//! `/api/report`: an opponent's dossier, as a page to read, print or save.

use crate::notation::Notation;
use crate::{Filters, Language};
use axum::extract::{RawQuery, State};
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse, Response};

use super::failure::Failure;
use super::guard::PLAIN_PAGE_POLICY;
use super::parameters::{self, Parameters, Query};
use super::workers::{Queue, Workers};

struct ReportQuery {
    filters: Filters,
    notation: Option<Notation>,
    /// A browser that follows a link sends its own languages, and not the page's.
    language: Option<Language>,
}

impl Query for ReportQuery {
    fn take(parameters: &mut Parameters) -> Result<ReportQuery, Failure> {
        Ok(ReportQuery {
            filters: parameters.filters()?,
            notation: parameters.choice("notation")?,
            language: parameters.choice("lang")?,
        })
    }
}

pub async fn report(
    State(workers): State<Workers>,
    RawQuery(query): RawQuery,
) -> Result<Response, Failure> {
    let ReportQuery { filters, notation, language } = parameters::parse(query.as_deref())?;
    let page = workers.run(Queue::Query, move |library| {
        Ok(library.database.report(&filters)?.html(language.unwrap_or(library.language), notation))
    });
    Ok(([(CONTENT_SECURITY_POLICY, PLAIN_PAGE_POLICY)], Html(page.await?)).into_response())
}
