//! Checks each request's host, origin and token, and adds the security headers to each answer.

use std::sync::Arc;

use crate::message;
use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::header::SET_COOKIE;
use axum::http::uri::Authority;
use axum::http::{HeaderValue, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use super::failure::Failure;
use super::token::AccessToken;

/// Room for a line of some thousands of plies.
const MAX_ADDRESS_BYTES: usize = 32 << 10;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

/// For a page that has its styles in itself, and nothing else.
pub const PLAIN_PAGE_POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'";

const HEADERS: [(&str, &str); 5] = [
    ("cache-control", "no-store"),
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    // With `no-referrer`, browsers may hide the origin of the page's own POSTs.
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
];

pub async fn guard(
    State(token): State<Arc<AccessToken>>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match check_access(&token, &mut request) {
        Ok(Access::Granted) => next.run(request).await,
        Ok(Access::FirstVisit { cookie, address }) => {
            ([(SET_COOKIE, cookie)], Redirect::to(&address)).into_response()
        }
        Err(failure) => failure.into_response(),
    };
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// Refuses a request under `--read-only`. Every route that changes anything goes through this.
pub async fn refuse_changes(
    State(is_read_only): State<bool>,
    request: Request,
    next: Next,
) -> Response {
    if is_read_only {
        return Failure::new(StatusCode::FORBIDDEN, message!("serve-read-only")).into_response();
    }
    next.run(request).await
}

enum Access {
    Granted,
    /// The address carries the token. The browser keeps a cookie, and goes on to an address that
    /// has the page's key in place of the token.
    FirstVisit {
        cookie: String,
        address: String,
    },
}

/// The page's own files need the cookie. The API needs the cookie and the page's key together.
/// The token as a bearer does for both.
fn check_access(token: &AccessToken, request: &mut Request) -> Result<Access, Failure> {
    let forbidden = |message| Failure::new(StatusCode::FORBIDDEN, message);
    let host = header(request, "host")
        .and_then(loopback)
        .ok_or_else(|| forbidden(message!("serve-other-host")))?;
    let port = host.port_u16().unwrap_or(80);
    let address = request.uri().path_and_query().map_or("", |address| address.as_str());
    let is_api = address.starts_with("/api/");
    if is_api && matches!(header(request, "sec-fetch-site"), Some("cross-site" | "same-site")) {
        return Err(forbidden(message!("serve-other-site")));
    } else if address.len() > MAX_ADDRESS_BYTES {
        let message = message!("serve-long-address", kilobytes = MAX_ADDRESS_BYTES >> 10);
        return Err(Failure::new(StatusCode::URI_TOO_LONG, message));
    }

    let has_bearer =
        header(request, "authorization").and_then(|value| value.split_once(' ')).is_some_and(
            |(scheme, text)| scheme.eq_ignore_ascii_case("bearer") && token.is(text.trim()),
        );
    let has_cookie = request.headers().get_all("cookie").iter().any(|cookies| {
        // Another program's cookie need not be ASCII.
        token.is_among(&String::from_utf8_lossy(cookies.as_bytes()), port)
    });
    let mut has_key = header(request, "qiku-key").is_some_and(|key| token.is_page_key(key));
    if !is_api && let Some((offered, address)) = take_parameter(request.uri(), "token") {
        let cookie = token.set_cookie(port);
        if token.accept(&offered) {
            // A fragment stays in the browser, and reaches no server's log.
            let address = format!("{address}#key={}", token.page_key());
            return Ok(Access::FirstVisit { cookie, address });
        } else if has_cookie {
            return Ok(Access::FirstVisit { cookie, address });
        }
    } else if is_api && let Some((key, address)) = take_parameter(request.uri(), "key") {
        // A link, such as that to a report, cannot send a header.
        has_key |= token.is_page_key(&key);
        *request.uri_mut() = address.parse().map_err(|_| forbidden(message!("serve-no-token")))?;
    }
    if !(has_bearer || has_cookie && (has_key || !is_api)) {
        return Err(Failure::new(StatusCode::UNAUTHORIZED, message!("serve-no-token")));
    }

    // A browser sends the cookie by itself, even for a page on another port of this computer.
    let is_own =
        header(request, "origin").map_or(has_bearer, |origin| origin == format!("http://{host}"));
    match *request.method() {
        Method::GET | Method::HEAD if !request.body().is_end_stream() => {
            Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, message!("serve-unwanted-body")))
        }
        Method::POST if !is_own => Err(forbidden(message!("serve-other-origin"))),
        _ => Ok(Access::Granted),
    }
}

fn header<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

/// A parameter's value, and the address without that parameter.
fn take_parameter(address: &Uri, wanted: &str) -> Option<(String, String)> {
    let mut pairs: Vec<_> = form_urlencoded::parse(address.query()?.as_bytes()).collect();
    let (_, value) = pairs.extract_if(.., |(name, _)| name == wanted).last()?;
    let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish();
    // A path that begins with two slashes would name another site.
    let path = address.path().trim_start_matches(['/', '\\']);
    let mark = if query.is_empty() { "" } else { "?" };
    Some((value.into_owned(), format!("/{path}{mark}{query}")))
}

/// The `Host` header, if it names this computer. Another site can point its own name at 127.0.0.1,
/// but its requests then still carry that name. Any port is allowed, so that an SSH tunnel works.
fn loopback(host: &str) -> Option<Authority> {
    let names = ["127.0.0.1", "localhost", "[::1]"];
    let authority = host.parse::<Authority>().ok().filter(|_| !host.contains('@'))?;
    names.iter().any(|name| name.eq_ignore_ascii_case(authority.host())).then_some(authority)
}
