//! A program that uses rayon itself can call qiku from rayon's threads. This is a binary of its
//! own, since a failure would block every thread that the other tests need.

use std::sync::mpsc::channel;
use std::time::Duration;
use std::{fs, io, thread};

use qiku::{Database, Destination, ExportOptions, Filters, IndexOptions};
use rayon::prelude::*;

const GAMES: u64 = 5_000;

/// How many games of a new file are read, stored and exported.
fn counts() -> [u64; 3] {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.pgn");
    fs::write(&file, "[Event \"?\"]\n\n1. e4 e5 *\n\n".repeat(GAMES as usize)).unwrap();
    let read = qiku::games(&file).par_bridge().filter(Result::is_ok).count();
    let database = Database::create(folder.path().join("qiku.db")).unwrap();
    let stored = database.index(&[file], &IndexOptions::default(), &()).unwrap();
    let (filters, options) = (Filters::default(), ExportOptions::default());
    let exported = database.export(&filters, &options, Destination::Stream(&mut io::sink()), &());
    [read as u64, stored.read.games, exported.unwrap().games]
}

#[test]
fn games_are_read_stored_and_exported_while_all_of_rayons_threads_wait() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    let (sender, done) = channel();
    thread::spawn(move || sender.send(rayon::broadcast(|_| counts())));
    assert_eq!(done.recv_timeout(Duration::from_secs(120)), Ok(vec![[GAMES; 3]; 2]));
}
