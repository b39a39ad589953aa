//! Runs the library's blocking calls off the sockets' thread, only a few at a time.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use qiku::Database;
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::language;
use super::library::Library;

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
}

/// How many jobs run at once in each lane. A query already uses every core, so more of them would
/// only use more memory.
const PLACES: [usize; 3] = [4, 4, 2];

#[derive(Clone)]
pub struct Workers {
    library: Library,
    lanes: [Arc<Semaphore>; PLACES.len()],
}

impl Workers {
    pub fn new(database: Database) -> Workers {
        let lanes = PLACES.map(|places| Arc::new(Semaphore::new(places)));
        Workers { library: Library::new(database), lanes }
    }

    /// A closed connection drops this future. A job that waits for a place then never runs, and one
    /// that is running fails at its next look at the database.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (library, _interest) = self.library.for_request(language::current());
        let places = Arc::clone(&self.lanes[lane as usize]);
        let answer = async {
            let place = places.acquire_owned().await.map_err(Failure::internal)?;
            let running = tokio::task::spawn_blocking(move || {
                let _held = place;
                job(&library)
            });
            running
                .await
                .map_err(|_| Failure::internal("internal error; the terminal says more"))?
        };
        match lane {
            Lane::Board | Lane::Query => {
                tokio::time::timeout(PATIENCE, answer).await.map_err(|_| {
                    let too_slow = "no answer within a minute; narrow the search";
                    Failure::new(StatusCode::SERVICE_UNAVAILABLE, too_slow)
                })?
            }
            Lane::Export => answer.await,
        }
    }
}
