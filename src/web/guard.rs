//! What every request must be, and what every answer carries.

use axum::body::HttpBody;
use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::failure::Failure;

/// Room for a line of some thousands of plies.
const MAX_ADDRESS_BYTES: usize = 32 << 10;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 6] = [
    ("allow", "GET, HEAD"),
    ("cache-control", "no-store"),
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
];

pub async fn guard(request: Request, next: Next) -> Response {
    let mut response = match refusal(&request) {
        Some((status, message)) => Failure::new(status, message).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

fn refusal(request: &Request) -> Option<(StatusCode, &'static str)> {
    let header = |name| request.headers().get(name).and_then(|value| value.to_str().ok());
    let address = request.uri().path_and_query().map_or("", |address| address.as_str());
    let is_from_elsewhere = matches!(header("sec-fetch-site"), Some("cross-site" | "same-site"));
    Some(if !header("host").is_some_and(is_loopback) {
        (StatusCode::FORBIDDEN, "qiku answers only to 127.0.0.1 and localhost")
    } else if is_from_elsewhere && address.starts_with("/api/") {
        (StatusCode::FORBIDDEN, "other sites may link to the page, but not use its API")
    } else if !matches!(*request.method(), Method::GET | Method::HEAD) {
        (StatusCode::METHOD_NOT_ALLOWED, "the page is read-only; use GET")
    } else if address.len() > MAX_ADDRESS_BYTES {
        (StatusCode::URI_TOO_LONG, "the request is longer than 32 KiB")
    } else if !request.body().is_end_stream() {
        (StatusCode::PAYLOAD_TOO_LARGE, "a request has no body; put parameters in the address")
    } else {
        return None;
    })
}

/// A site can point its own name at 127.0.0.1, but its requests still carry that name. The port
/// is left free, so that a forwarded one works.
fn is_loopback(host: &str) -> bool {
    let names = ["127.0.0.1", "localhost", "[::1]"];
    !host.contains('@')
        && host
            .parse::<Authority>()
            .is_ok_and(|host| names.iter().any(|name| name.eq_ignore_ascii_case(host.host())))
}
