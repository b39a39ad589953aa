//! The page's files, built into the program.

use crate::message;
use axum::http::header::CONTENT_TYPE;
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

use super::failure::Failure;

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/src/web/assets");

pub async fn asset(address: Uri) -> Result<Response, Failure> {
    let path = address.path();
    let wanted = if path == "/" { "index.html" } else { path.trim_start_matches('/') };
    if wanted == "figures.svg" {
        return Ok(
            ([(CONTENT_TYPE, "image/svg+xml")], crate::diagram::CHESS_FIGURES).into_response()
        );
    }
    let missing = || Failure::new(StatusCode::NOT_FOUND, message!("serve-no-address", path));
    let file = FILES.get_file(wanted).ok_or_else(missing)?;
    let media_type = match file.path().extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("js") => "text/javascript; charset=utf-8",
        _ => return Err(missing()),
    };
    Ok(([(CONTENT_TYPE, media_type)], file.contents()).into_response())
}
