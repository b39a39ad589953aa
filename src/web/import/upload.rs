//! `/api/upload`: a form of files, streamed to disk.

use std::io::Write;

use crate::message;
use axum::body::HttpBody;
use axum::extract::multipart::{Multipart, MultipartError};
use axum::extract::{FromRequest, Request, State};
use axum::http::StatusCode;
use axum::response::Response;
use serde::Serialize;
use tokio::runtime::Handle;

use super::inbox::{self, Inbox};
use super::{DropName, at};
use crate::web::failure::Failure;
use crate::web::handlers::json_response;
use crate::web::library::Library;
use crate::web::parameters;
use crate::web::workers::{Queue, Workers};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UploadAnswer {
    files: u64,
}

pub async fn upload(State(workers): State<Workers>, request: Request) -> Result<Response, Failure> {
    let DropName(name) = parameters::parse(request.uri().query())?;
    inbox::check_limits(request.body().size_hint().lower(), 0)?;
    let form = Multipart::from_request(request, &()).await.map_err(|_| no_form())?;
    let receive = move |library: &Library| {
        let inbox = &library.indexer.inbox;
        // Writing blocks, so this is a worker's thread, which waits for each piece of the body.
        let received = Handle::current().block_on(receive(inbox, &name, form));
        received.inspect_err(|_| inbox.discard(&name))
    };
    let files = workers.run(Queue::Upload, receive).await?;
    Ok(json_response(&UploadAnswer { files }))
}

fn no_form() -> Failure {
    Failure::new(StatusCode::BAD_REQUEST, message!("serve-no-form"))
}

impl From<MultipartError> for Failure {
    fn from(_: MultipartError) -> Failure {
        no_form()
    }
}

/// A file's name is its path within what was dropped, percent-encoded as in an address.
async fn receive(inbox: &Inbox, drop: &str, mut form: Multipart) -> Result<u64, Failure> {
    let mut files = 0;
    while let Some(mut field) = form.next_field().await? {
        let name = percent_encoding::percent_decode_str(field.file_name().ok_or_else(no_form)?);
        let name = name.decode_utf8_lossy().into_owned();
        inbox.count(drop, 0)?;
        let mut file = inbox.new_file()?;
        while let Some(piece) = field.chunk().await? {
            inbox.count(drop, piece.len() as u64)?;
            file.write_all(&piece).map_err(at(file.path()))?;
        }
        inbox.add(drop, &name, file.into_temp_path());
        files += 1;
    }
    Ok(files)
}
