//! The language of the page that is asking.

use axum::extract::Request;
use axum::http::header::ACCEPT_LANGUAGE;
use axum::middleware::Next;
use axum::response::Response;
use qiku::Language;

tokio::task_local! {
    static LANGUAGE: Language;
}

/// Answers a request in the language that its `Accept-Language` names first.
pub async fn negotiate(request: Request, next: Next) -> Response {
    let accepted = request.headers().get(ACCEPT_LANGUAGE).and_then(|value| value.to_str().ok());
    let language = accepted.and_then(|tags| tags.get(..2)?.parse().ok());
    LANGUAGE.scope(language.unwrap_or(Language::English), next.run(request)).await
}

/// The language of the request that this task is answering.
pub fn current() -> Language {
    LANGUAGE.get()
}
