//! Reads from a request's headers which language it wants, and whether it wants HTML or JSON.

use crate::Language;
use axum::extract::Request;
use axum::http::HeaderName;
use axum::http::header::{ACCEPT, ACCEPT_LANGUAGE};
use axum::middleware::Next;
use axum::response::Response;

#[derive(Clone, Copy)]
pub struct Client {
    pub language: Language,
    /// The browser will show the answer as it is, so a failure must be a page and not JSON.
    pub wants_page: bool,
}

tokio::task_local! {
    static CLIENT: Client;
}

/// The items of a header. Browsers list them best first, so their weights add nothing.
fn listed(request: &Request, name: HeaderName) -> impl Iterator<Item = &str> {
    let list = request.headers().get(name).and_then(|value| value.to_str().ok());
    list.unwrap_or_default().split(',').filter_map(|item| item.split(';').next())
}

pub async fn negotiate(request: Request, next: Next) -> Response {
    let client = Client {
        language: Language::preferred(listed(&request, ACCEPT_LANGUAGE)),
        wants_page: listed(&request, ACCEPT).next() == Some("text/html"),
    };
    CLIENT.scope(client, next.run(request)).await
}

/// The client of the request that this task is answering.
pub fn current() -> Client {
    CLIENT.get()
}
