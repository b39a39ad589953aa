//! A game takes no memory of its own on its way to the writer. The count is of the whole process,
//! so this is the only test in its program.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use qiku::{Database, IndexOptions, Observer, Progress};

struct Counting;

static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: every call is passed on to the system's allocator as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Ordering::Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Notes the count whenever some games have been handed to the writer.
struct Latest(AtomicUsize);

impl Observer for Latest {
    fn observe(&self, _: Progress) -> ControlFlow<()> {
        self.0.store(ALLOCATIONS.load(Ordering::Relaxed), Ordering::Relaxed);
        ControlFlow::Continue(())
    }
}

fn allocations(game: &str, times: usize) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    std::fs::write(&file, game.repeat(times)).unwrap();
    let database = Database::create(folder.path().join("qiku.db")).unwrap();
    let (before, latest) = (ALLOCATIONS.load(Ordering::Relaxed), Latest(AtomicUsize::new(0)));
    let summary = database.index(&[file], &IndexOptions::default(), &latest).unwrap();
    assert_eq!(summary.read.games, times as u64);
    latest.0.into_inner() - before
}

#[test]
fn more_games_make_hardly_more_allocations() {
    let online = "[Event \"Blitz\"]\n[Date \"2022\"]\n[White \"Alder\"]\n[Black \"Birch\"]\n\
        [Variant \"Standard\"]\n[ECO \"C20\"]\n[TimeControl \"60+0\"]\n\n\
        1. e4 { [%eval 0.3] [%clk 0:01:00] } 1... e5 { [%clk 0:01:00] } 2. Nf3 1-0\n\n";
    let xiangqi = "[Game \"Chinese Chess\"]\n[Red \"张甲\"]\n[Black \"李乙\"]\n[Format \"Chinese\"]\n\n\
        1. 炮二平五 马８进７\n2. 马二进三 {好棋} 车９平８\n1-0\n\n";
    for game in [online, xiangqi] {
        let [_warm_up, few, many] = [1_000, 10_000, 30_000].map(|times| allocations(game, times));
        assert!(many.saturating_sub(few) < 20_000 / 4, "{few} and {many} for {game}");
    }
}
