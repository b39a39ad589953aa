//! Runs the library's blocking calls off the sockets' thread, only a few at a time.

use std::sync::Arc;
use std::time::Duration;

use crate::message;
use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::client;
use super::failure::Failure;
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
        let (library, interest) = self.library.for_request(client::current().language);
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

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};
    use std::net::{Ipv4Addr, TcpStream};
    use std::sync::atomic::AtomicUsize;
    use std::sync::atomic::Ordering::SeqCst;

    use crate::{Database, Filters};
    use axum::middleware;
    use tokio::net::TcpListener;

    use super::*;
    use crate::web::handlers::{Done, Routes};

    static BEGUN: AtomicUsize = AtomicUsize::new(0);

    fn endless(library: &Library, (): ()) -> Result<Done, Failure> {
        BEGUN.fetch_add(1, SeqCst);
        loop {
            library.database.count(&Filters::default())?;
        }
    }

    #[test]
    fn queries_that_fill_their_lane_block_no_other_and_stop_when_abandoned() {
        let folder = tempfile::tempdir().unwrap();
        let database = Database::create(folder.path().join("games.db")).unwrap();
        let routes = Routes::default()
            .get("endless", Lane::Query, endless)
            .get("query", Lane::Query, |_, ()| Ok(Done {}))
            .get("board", Lane::Board, |_, ()| Ok(Done {}))
            .router
            .layer(middleware::from_fn(client::negotiate))
            .with_state(Workers::new(Library::new(database, true)));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
        let host = listener.local_addr().unwrap();
        std::thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));

        let ask = |path: &str| {
            let mut socket = TcpStream::connect(host).unwrap();
            // Or the test would pass when the server's own patience ran out.
            socket.set_read_timeout(Some(PATIENCE / 2)).unwrap();
            write!(socket, "GET /api{path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            socket
        };
        let is_answered = |path: &str| {
            let mut start = [0; 12];
            ask(path).read_exact(&mut start).unwrap();
            &start == b"HTTP/1.1 200"
        };
        let waiting = [(); PLACES[Lane::Query as usize]].map(|()| ask("/endless"));
        let deadline = std::time::Instant::now() + PATIENCE / 2;
        while BEGUN.load(SeqCst) < waiting.len() {
            assert!(std::time::Instant::now() < deadline, "the queries never began");
            std::thread::yield_now();
        }
        assert!(is_answered("/board"));
        drop(waiting);
        assert!(is_answered("/query"));
    }
}
