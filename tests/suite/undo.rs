//! Every change can be taken back exactly, whatever has happened to the files since.

mod own_work;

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

fn remove(shelf: &Shelf, ids: &str) {
    let database = shelf.database();
    database.remove(&select(&database, ids), &()).unwrap();
}

fn undo(shelf: &Shelf) {
    let database = shelf.database();
    database.undo(database.history().unwrap()[0].id, &()).unwrap();
    shelf.assert_sound();
}

/// All that a user can see, and the rows behind it.
fn state(shelf: &Shelf) -> Vec<String> {
    let tables = "records games missing removed standing_findings";
    let rows = |table| {
        let rows = shelf.stdout(&["sql", "--json", &format!("SELECT * FROM {table}")]);
        let mut rows: Vec<&str> = rows.lines().collect();
        rows.sort_unstable();
        rows.join("\n")
    };
    let answers = ["search", "players", "copies"].map(|command| shelf.stdout(&[command, "--json"]));
    let history = shelf.stdout(&["history", "--json"]);
    tables.split(' ').map(rows).chain(answers).chain([history]).collect()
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
        &|| remove(&shelf, "3"),
        &|| remove(&shelf, "1"),
        &|| remove(&shelf, "2,4"),
    ];
    let mut states = Vec::new();
    for change in changes {
        states.push(state(&shelf));
        change();
    }
    assert_eq!(database.stats().unwrap().files, 0);
    while let Some(earlier) = states.pop() {
        assert_ne!(state(&shelf), earlier, "change {}", states.len());
        undo(&shelf);
        assert_eq!(state(&shelf), earlier, "change {}", states.len());
    }
    assert_eq!(database.history().unwrap(), []);
}

#[test]
fn a_restored_record_is_found_again_in_a_file_that_has_changed() {
    let shelf = Shelf::of(games());
    remove(&shelf, "3");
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
    remove(&shelf, "3");
    assert_eq!(
        shelf.index_with(&IndexOptions { restore: true, ..IndexOptions::default() }).restored,
        1
    );
    let database = shelf.database();
    database.undo(database.history().unwrap()[1].id, &()).unwrap();
    assert_eq!(shelf.ids(&Filters::default()), [1, 2, 3, 4]);
}

#[test]
fn a_forgotten_file_is_restored_beside_another_that_has_taken_its_path() {
    let shelf = Shelf::of(games());
    let removed = shelf.entries();
    fs::remove_file(shelf.path("games/a")).unwrap();
    remove(&shelf, "1,2,3,4");
    shelf.put("a", game("孙七", "周八", "1970", "1-0", "g3g4"));
    shelf.index();
    undo(&shelf);
    shelf.index();
    assert_eq!(shelf.entries()[..4], removed);
    assert_eq!(shelf.count(&Filters::default()), 5);
}

#[test]
fn any_action_is_undone_out_of_turn_but_only_once() {
    let shelf = Shelf::of(games());
    let database = shelf.database();
    remove(&shelf, "4");
    database.split_copy(GameId(1), &()).unwrap();
    database.split_copy(GameId(2), &()).unwrap();
    let [_, split, removal] = &database.history().unwrap()[..] else { panic!() };
    assert_eq!(removal.action, Action::Remove { records: 1, first: 4 });
    assert_eq!(database.undo(split.id, &()).unwrap().action, Action::SplitCopy { one: 1 });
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
        remove(&shelf, ids);
        undo(&shelf);
        assert_eq!(state(&shelf), whole, "{ids}");
    }
}

#[test]
fn clearing_the_history_deletes_the_rows_and_still_keeps_their_games_out() {
    let shelf = Shelf::of(games());
    let rows = || shelf.json(&["sql", "SELECT id FROM records"]).len();
    remove(&shelf, "1,4");
    assert_eq!(rows(), 4);
    shelf.stdout(&["history", "--clear"]);
    assert_eq!((rows(), shelf.json(&["history"]).len()), (2, 0));
    shelf.assert_says(&["undo", "1"], 2, "no action 1 that can be undone");
    shelf.index_with(&IndexOptions { reread: true, ..IndexOptions::default() });
    assert_eq!(shelf.ids(&Filters::default()), [2, 3]);
    shelf.stdout(&["index", "games", "--restore"]);
    assert_eq!((shelf.ids(&Filters::default()), shelf.problems().len()), (vec![1, 2, 3, 4], 2));
    shelf.assert_sound();
}

#[test]
fn the_history_names_what_each_action_touched_and_undo_says_what_it_took_back() {
    let shelf = Shelf::of(games());
    shelf.stdout(&["edit", "--id", "3", "--set", "Event=个人赛", "--yes"]);
    shelf.stdout(&["edit", "--id", "1", "--set", "Event=五羊杯", "--yes"]);
    shelf.stdout(&["edit", "--id", "1", "--revert", "--yes"]);
    remove(&shelf, "4");
    let history = shelf.stdout(&["history"]);
    assert!(history.lines().nth(1).unwrap().ends_with("赵六 – 王五, 1962"), "{history}");
    shelf.stdout(&["edit", "--undo"]);
    assert_eq!(shelf.ids(&filters(&[(Field::Tag, "Event=")])), [1, 3]);
    shelf.assert_says(&["undo"], 0, "Took back action 4. Removed record 4");
    assert_eq!((shelf.json(&["history"]).len(), shelf.json(&["history", "--all"]).len()), (2, 4));
}
