//! Runs the library's blocking calls off the sockets' thread, only a few at a time.

use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use qiku::Database;
use tokio::sync::Semaphore;

use super::failure::Failure;
use super::library::Library;

/// Each query already uses every core, so more at once would only use more memory.
const QUERIES_AT_ONCE: usize = 4;
const EXPORTS_AT_ONCE: usize = 2;
const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Workers {
    library: Arc<Library>,
    queries: Arc<Semaphore>,
    /// Apart from `queries`, so that the board still answers during a long download.
    exports: Arc<Semaphore>,
}

impl Workers {
    pub fn new(database: Database) -> Workers {
        let places = |count| Arc::new(Semaphore::new(count));
        Workers {
            library: Arc::new(Library::new(database)),
            queries: places(QUERIES_AT_ONCE),
            exports: places(EXPORTS_AT_ONCE),
        }
    }

    pub async fn query<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let too_slow = "no answer within a minute; narrow the search, or use the command line";
        let answer = tokio::time::timeout(PATIENCE, self.run(&self.queries, job)).await;
        answer.map_err(|_| Failure::new(StatusCode::SERVICE_UNAVAILABLE, too_slow))?
    }

    pub async fn export<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        self.run(&self.exports, job).await
    }

    /// A request that is given up while it waits for a place never runs.
    async fn run<T: Send + 'static>(
        &self,
        places: &Arc<Semaphore>,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let place = Arc::clone(places).acquire_owned().await.map_err(Failure::internal)?;
        let library = Arc::clone(&self.library);
        let running = tokio::task::spawn_blocking(move || {
            let _held = place;
            job(&library)
        });
        running.await.map_err(|_| Failure::internal("internal error; the terminal says more"))?
    }
}
