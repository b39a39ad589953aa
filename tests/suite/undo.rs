//! Every change can be taken back exactly, whatever has happened to the files since.

use std::fs;

use qiku::record::GameId;
use qiku::{Action, Database, Field, Filters, IndexOptions, Selection, TagEdit};

use crate::support::{Shelf, filters, game};

/// Games 1 and 2 are copies, game 4 is damaged, and one more is rejected.
fn games() -> String {
    [
        game("杨甲璘", "李四", "1960", "1-0", "h2e2 h9g7"),
        game("杨甲璘", "李四", "1960", "1-0", "h2e2 h9g7 h0g2"),
        game("杨甲麟", "王五", "1961", "0-1", "c3c4 c6c5"),
        game("赵六", "王五", "1962", "1-0", "b2e2 b9c7 a0a8"),
        "[Variant \"Atomic\"]\n\n1. e4 e5 *\n\n".to_owned(),
    ]
    .concat()
}

fn select(database: &Database, ids: &str) -> Selection {
    database.select(&filters(&[(Field::Id, ids)])).unwrap()
}

fn bin(shelf: &Shelf, ids: &str) {
    let database = shelf.database();
    database.move_to_bin(&select(&database, ids), &()).unwrap();
}

fn undo(shelf: &Shelf) {
    let database = shelf.database();
    database.undo(database.history().unwrap()[0].id, &()).unwrap();
    shelf.assert_sound();
}

/// All that a user can see, and all that decides what the next `index` does.
fn state(shelf: &Shelf) -> Vec<String> {
    let tables =
        "records sources missing removed edits aliases rejected_joins rulings waiting findings";
    let rows = |table| {
        let rows = shelf.stdout(&["sql", "--json", &format!("SELECT * FROM {table}")]);
        let mut rows: Vec<&str> = rows.lines().collect();
        rows.sort_unstable();
        rows.join("\n")
    };
    let answers = ["search", "players", "copies"].map(|command| shelf.stdout(&[command, "--json"]));
    tables.split(' ').map(rows).chain(answers).collect()
}

#[test]
fn changes_of_every_kind_are_undone_in_turn_with_the_file_gone() {
    let shelf = Shelf::of(games().replace("1961", "1951"));
    shelf.put("a", games());
    assert_eq!(shelf.index().corrected, 1);
    fs::remove_file(shelf.path("games/a")).unwrap();
    let database = shelf.database();
    let set = |ids, name, value| {
        database.edit(&select(&database, ids), &[TagEdit::new(name, value).unwrap()], &()).unwrap();
    };
    let changes: [&dyn Fn(); 11] = [
        &|| set("1,3", "Event", "五羊杯"),
        &|| set("3", "Event", "个人赛"),
        &|| database.reject_joins(&[["杨甲璘", "杨甲麟"]], &()).unwrap(),
        &|| database.join_players(&[["杨甲璘", "杨甲麟"]], &()).unwrap(),
        &|| database.join_copies(GameId(1), GameId(3), &()).unwrap(),
        &|| database.split_copy(GameId(2), &()).unwrap(),
        &|| database.split_player("杨甲麟", &()).unwrap(),
        &|| _ = database.revert(&select(&database, "1"), &()).unwrap(),
        &|| bin(&shelf, "3"),
        &|| bin(&shelf, "1"),
        &|| bin(&shelf, "2,4"),
    ];
    let mut states = Vec::new();
    for change in changes {
        states.push(state(&shelf));
        change();
    }
    assert_eq!(database.stats().unwrap().files, 0);
    while let Some(earlier) = states.pop() {
        assert_ne!(state(&shelf), earlier);
        undo(&shelf);
        assert_eq!(state(&shelf), earlier, "change {}", states.len());
    }
    assert_eq!(database.history().unwrap(), []);
}

#[test]
fn a_restored_record_is_found_again_in_a_file_that_has_changed() {
    let shelf = Shelf::of(games());
    bin(&shelf, "3");
    shelf.put("a", game("孙七", "周八", "1970", "1-0", "g3g4") + &games());
    shelf.index();
    undo(&shelf);
    let summary = shelf.prune();
    assert_eq!((summary.read.games, summary.removed), (0, 0));
    assert_eq!(shelf.ids(&Filters::default()), [1, 2, 3, 4, 5]);
}

#[test]
fn a_game_that_has_come_back_from_its_file_is_not_doubled() {
    let shelf = Shelf::of(games());
    bin(&shelf, "3");
    shelf.index_with(&IndexOptions { reread: true, ..IndexOptions::default() });
    undo(&shelf);
    assert_eq!(shelf.ids(&Filters::default()), [1, 2, 4, 5]);
}

#[test]
fn a_forgotten_file_is_restored_beside_another_that_has_taken_its_path() {
    let shelf = Shelf::of(games());
    let removed = shelf.entries();
    fs::remove_file(shelf.path("games/a")).unwrap();
    bin(&shelf, "1,2,3,4");
    shelf.put("a", game("孙七", "周八", "1970", "1-0", "g3g4"));
    shelf.index();
    undo(&shelf);
    shelf.index();
    assert_eq!(shelf.entries()[..4], removed);
    assert_eq!(shelf.count(&Filters::default()), 5);
}

#[test]
fn only_a_removal_is_undone_out_of_turn() {
    let shelf = Shelf::of(games());
    let database = shelf.database();
    bin(&shelf, "4");
    database.split_copy(GameId(1), &()).unwrap();
    database.split_copy(GameId(2), &()).unwrap();
    let [_, split, removal] = &database.history().unwrap()[..] else { panic!() };
    assert_eq!(removal.action, Action::Remove { records: 1, first: 4 });
    assert!(database.undo(split.id, &()).is_err());
    database.undo(removal.id, &()).unwrap();
    assert!(database.undo(removal.id, &()).is_err());
    assert_eq!(shelf.count(&Filters::default()), 4);
    shelf.assert_sound();
}

#[test]
fn a_restored_record_may_lie_outside_every_segment() {
    let shelf = Shelf::of(games());
    shelf.put("b", game("孙七", "周八", "1970", "1-0", "g3g4"));
    shelf.index();
    let whole = state(&shelf);
    for ids in ["1", "4", "5", "1,5", "1,2,3,4"] {
        bin(&shelf, ids);
        undo(&shelf);
        assert_eq!(state(&shelf), whole, "{ids}");
    }
}

#[test]
fn clearing_the_history_empties_the_bin() {
    let shelf = Shelf::of(games());
    let binned = || shelf.json(&["sql", "SELECT id FROM bin_records"]).len();
    bin(&shelf, "1,4");
    assert_eq!(binned(), 2);
    shelf.database().clear_history(&()).unwrap();
    assert_eq!((binned(), shelf.database().history().unwrap().len()), (0, 0));
    shelf.index();
    assert_eq!(shelf.ids(&Filters::default()), [2, 3]);
}
