//! Runs the library's blocking calls off the sockets' thread, only a few at a time.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use qiku::message;
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::library::Library;
use super::reader;

const PATIENCE: Duration = Duration::from_secs(60);

/// A job waits only for others in its own lane.
#[derive(Clone, Copy)]
pub enum Lane {
    /// What needs no database, such as the legal moves.
    Board,
    /// What reads the database.
    Query,
    /// What may take minutes.
    Export,
    /// What waits for the browser's files, or for a disk.
    Upload,
    /// What writes to the database.
    Change,
}

/// How many jobs run at once in each lane. A query already uses every core, so more of them would
/// only use more memory.
const PLACES: [usize; 5] = [4, 4, 2, 4, 1];

#[derive(Clone)]
pub struct Workers {
    library: Library,
    lanes: [Arc<Semaphore>; PLACES.len()],
}

impl Workers {
    pub fn new(library: Library) -> Workers {
        let lanes = PLACES.map(|places| Arc::new(Semaphore::new(places)));
        Workers { library, lanes }
    }

    /// A closed connection drops this future. A job that waits for a place then never runs, and one
    /// that is running fails at its next look at the database, unless it is a change.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (library, interest) = self.library.for_request(reader::current().language);
        let mut interest = Some(interest);
        let own_interest = interest.take_if(|_| matches!(lane, Lane::Change));
        let places = Arc::clone(&self.lanes[lane as usize]);
        let answer = async {
            let place = places.acquire_owned().await;
            let running = tokio::task::spawn_blocking(move || {
                let _held = (place, own_interest);
                job(&library)
            });
            running.await.map_err(|_| Failure::internal(message!("serve-internal")))?
        };
        if !matches!(lane, Lane::Board | Lane::Query) {
            return answer.await;
        }
        let too_slow =
            |_| Failure::new(StatusCode::SERVICE_UNAVAILABLE, message!("serve-too-slow"));
        tokio::time::timeout(PATIENCE, answer).await.map_err(too_slow)?
    }
}
