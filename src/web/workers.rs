//! Runs the library's blocking calls off the sockets' thread, only a few at a time.

use std::sync::Arc;
use std::time::Duration;

use crate::message;
use axum::http::StatusCode;
use tokio::sync::Semaphore;

use super::client;
use super::failure::Failure;
use super::library::Library;

const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The kinds of job. Each has its own queue, so a slow export never holds up a move on the board.
#[derive(Clone, Copy)]
pub enum Queue {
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

/// How many jobs run at once in each queue. A query already uses every core, so more of them would
/// only use more memory.
const JOBS_AT_ONCE: [usize; 5] = [4, 4, 2, 4, 1];

#[derive(Clone)]
pub struct Workers {
    library: Library,
    queues: [Arc<Semaphore>; JOBS_AT_ONCE.len()],
}

impl Workers {
    pub fn new(library: Library) -> Workers {
        let queues = JOBS_AT_ONCE.map(|semaphore| Arc::new(Semaphore::new(semaphore)));
        Workers { library, queues }
    }

    /// Runs a job when its queue has room. If the browser closes the connection, this future is
    /// dropped: a waiting job then never starts, and a running one fails at its next read of the
    /// database. A change that has started always runs to its end.
    pub async fn run<T: Send + 'static>(
        &self,
        queue: Queue,
        job: impl FnOnce(&Library) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let (library, interest) = self.library.for_request(client::current().language);
        let mut interest = Some(interest);
        let own_interest = interest.take_if(|_| matches!(queue, Queue::Change));
        let semaphore = Arc::clone(&self.queues[queue as usize]);
        let answer = async {
            let permit = semaphore.acquire_owned().await;
            let running = tokio::task::spawn_blocking(move || {
                let _held = (permit, own_interest);
                job(&library)
            });
            running.await.map_err(|_| Failure::internal(message!("serve-internal")))?
        };
        if !matches!(queue, Queue::Board | Queue::Query) {
            return answer.await;
        }
        let too_slow =
            |_| Failure::new(StatusCode::SERVICE_UNAVAILABLE, message!("serve-too-slow"));
        tokio::time::timeout(TIME_LIMIT, answer).await.map_err(too_slow)?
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
            .get("endless", Queue::Query, endless)
            .get("query", Queue::Query, |_, ()| Ok(Done {}))
            .get("board", Queue::Board, |_, ()| Ok(Done {}))
            .router
            .layer(middleware::from_fn(client::negotiate))
            .with_state(Workers::new(Library::new(database, true)));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let listener = runtime.block_on(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))).unwrap();
        let host = listener.local_addr().unwrap();
        std::thread::spawn(move || runtime.block_on(axum::serve(listener, routes).into_future()));

        let ask = |path: &str| {
            let mut socket = TcpStream::connect(host).unwrap();
            // Or the test would pass when the server's own time limit was reached.
            socket.set_read_timeout(Some(TIME_LIMIT / 2)).unwrap();
            write!(socket, "GET /api{path} HTTP/1.1\r\nHost: localhost\r\n\r\n").unwrap();
            socket
        };
        let is_answered = |path: &str| {
            let mut start = [0; 12];
            ask(path).read_exact(&mut start).unwrap();
            &start == b"HTTP/1.1 200"
        };
        let waiting = [(); JOBS_AT_ONCE[Queue::Query as usize]].map(|()| ask("/endless"));
        let deadline = std::time::Instant::now() + TIME_LIMIT / 2;
        while BEGUN.load(SeqCst) < waiting.len() {
            assert!(std::time::Instant::now() < deadline, "the queries never began");
            std::thread::yield_now();
        }
        assert!(is_answered("/board"));
        drop(waiting);
        assert!(is_answered("/query"));
    }
}
