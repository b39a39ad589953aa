//! The databases in `tests/databases`, each written by the release of its format.

use std::fs;

use qiku::{Database, Field, Filters, Observer, Progress};

use crate::support::{Shelf, filters, moves};

fn unpacked(format: u32) -> Shelf {
    let shelf = Shelf::new();
    let packed = fs::read(format!("tests/databases/format-{format}.db.zst")).unwrap();
    fs::write(shelf.path("qiku.db"), zstd::decode_all(&packed[..]).unwrap()).unwrap();
    shelf
}

#[test]
fn a_database_of_each_format_opens_whole() {
    for format in 1..=fs::read_dir("migrations").unwrap().count() as u32 {
        let shelf = unpacked(format);
        shelf.assert_sound();
        let games = fs::read_to_string(format!("tests/databases/format-{format}.pgn")).unwrap();
        assert_eq!(shelf.stdout(&["export"]), games.replace('\r', ""), "format {format}");
    }
}

#[test]
fn format_1_answers_and_takes_new_games() {
    let shelf = unpacked(1);
    assert_eq!(shelf.count(&moves("炮二平五 马８进７")), 3);
    shelf.put("a", "1. h2e2 h9g7 1-0\n1. e4 e5 *\n");
    assert_eq!((shelf.index().read.games, shelf.entries().last().unwrap().id.0), (2, 14));
}

/// `tests/databases/make` says what was done to these games.
#[test]
fn format_2_keeps_what_its_user_said_also_once_its_file_is_found_again() {
    let shelf = unpacked(2);
    let assert_kept = || {
        assert_eq!(shelf.ids(&Filters::default()), [1, 2, 3, 4, 5, 6, 8], "removed");
        let groups: Vec<_> =
            shelf.json(&["search"]).iter().map(|hit| hit["group"].clone()).collect();
        assert!(groups[0] != groups[1] && groups[2] == groups[3], "split and joined copies");
        assert_eq!(shelf.ids(&filters(&[(Field::Player, "甲")])), [1, 2, 5], "joined players");
        assert_eq!(shelf.ids(&filters(&[(Field::Event, "Lesson")])), [8], "edited");
        assert_eq!(shelf.count(&filters(&[(Field::Superseded, "")])), 1);
        assert_eq!(shelf.problems().len(), 1);
    };
    assert_kept();
    shelf.put("games.pgn", include_bytes!("../databases/games.pgn"));
    assert_eq!(shelf.index().moved, 1);
    assert_kept();
    shelf.stdout(&["edit", "--undo"]);
    assert_eq!(shelf.count(&filters(&[(Field::Event, "Lesson")])), 0);
}

struct StopUpgrading;

impl Observer for StopUpgrading {
    fn observe(&self, progress: Progress) -> std::ops::ControlFlow<()> {
        match progress {
            Progress::Upgrading { .. } => std::ops::ControlFlow::Break(()),
            _ => std::ops::ControlFlow::Continue(()),
        }
    }
}

#[test]
fn an_upgrade_that_is_stopped_is_finished_by_the_next_command() {
    let shelf = unpacked(1);
    assert!(Database::open_observed(&shelf.path("qiku.db"), &StopUpgrading).is_err());
    assert_eq!(shelf.ids(&Filters::default()), (1..=12).collect::<Vec<_>>());
    shelf.assert_sound();
}
