//! A user's notes, lists and new games: what they do, and that they are never lost.

use std::fs;

use serde_json::Value;

use crate::support::Shelf;

const TAGS: &str = "[White \"Ada\"]\n[Black \"Ben\"]\n[Date \"2020.05.01\"]\n[Result \"1-0\"]\n\n";
const MOVES: &str =
    "1. e4 {File's note} e5 (1... c5 2. Nf3) 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 1-0\n";
const MATE: &str = "[White \"Cy\"]\n[Black \"Di\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";

impl Shelf {
    /// Records 1 and 2, in the folder `games`.
    fn with_two_games() -> Shelf {
        let shelf = Shelf::new();
        fs::write(shelf.path("games/b.pgn"), MATE).unwrap();
        shelf.rewrite(MOVES);
        shelf
    }

    fn rewrite(&self, moves: &str) {
        fs::write(self.path("games/a.pgn"), format!("{TAGS}{moves}")).unwrap();
        self.stdout(&["index", "games"]);
    }

    fn note(&self, arguments: &[&str]) {
        self.stdout(&[&["note", "1"], arguments].concat());
    }

    /// The moves that an export gives, on one line.
    fn movetext(&self, filters: &[&str]) -> String {
        let pgn = self.stdout(&[&["export"], filters].concat());
        let lines = pgn.lines().filter(|line| !line.starts_with('['));
        Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
    }

    /// The id and the ply of each row of a search.
    fn rows(&self, filters: &[&str]) -> Vec<(u64, u64)> {
        let row = |line| {
            let hit: Value = serde_json::from_str(line).unwrap();
            (hit["id"].as_u64().unwrap(), hit["ply"].as_u64().unwrap())
        };
        let rows = Vec::from_iter(
            self.stdout(&[&["search", "--json"], filters].concat()).lines().map(row),
        );
        let count = self.stdout(&[&["search", "--count"], filters].concat());
        assert_eq!(count.trim(), rows.len().to_string());
        rows
    }
}

#[test]
fn notes_join_the_files_own_and_are_found_exported_and_undone() {
    let shelf = Shelf::with_two_games();
    let as_written = shelf.movetext(&["--id", "1"]);
    shelf.note(&["--ply", "1", "--comment", "Mine }", "--glyph", "!"]);
    shelf.note(&["--ply", "1", "--variation", "c5 Nf3 d6", "--comment", "Najdorf next"]);
    shelf.note(&["--ply", "4", "--variation", "Bc4 Bc5"]);
    shelf.note(&["--ply", "10", "--variation", "Re1"]);
    assert_eq!(
        shelf.movetext(&["--id", "1"]),
        "1. e4 $1 {File's note} {Mine )} 1... e5 (1... c5 2. Nf3 d6 {Najdorf next}) 2. Nf3 Nc6 3. Bb5 \
         (3. Bc4 Bc5) 3... a6 4. Ba4 Nf6 5. O-O Be7 (5... Be7 6. Re1) 1-0"
    );
    assert_eq!(shelf.rows(&["--comment", "najdorf"]), [(1, 4)]);
    let italian = ["--moves", "e4 e5 Nf3 Nc6 Bc4", "--variations"];
    assert_eq!(shelf.rows(&italian), [(1, 5)]);
    for merged in [&[][..], &["--unique"]] {
        assert_eq!(
            shelf.movetext(&[&["--id", "1", "--no-own-notes"], merged].concat()),
            as_written
        );
    }
    assert_eq!(shelf.movetext(&[&italian[..], &["--no-own-notes", "--from-match"]].concat()), "");
    assert_eq!(fs::read_to_string(shelf.path("games/a.pgn")).unwrap(), format!("{TAGS}{MOVES}"));
    shelf.assert_sound();

    shelf.note(&["--ply", "4", "--variation", "Bc4 Bc5", "--delete"]);
    assert!(shelf.movetext(&["--id", "1"]).contains("(3. Bc4)"));
    shelf.assert_says(&["note", "1", "--ply", "2", "--delete"], 0, "0 notes changed");
    (0..5).for_each(|_| drop(shelf.stdout(&["undo"])));
    assert_eq!((shelf.movetext(&["--id", "1"]), shelf.rows(&italian)), (as_written, vec![]));
    shelf.assert_sound();
}

#[test]
fn a_note_outlives_corrections_and_is_kept_when_its_move_is_gone() {
    let shelf = Shelf::with_two_games();
    shelf.note(&["--ply", "9", "--comment", "Safe now"]);
    shelf.note(&["--ply", "8", "--variation", "d3", "--glyph", "!?"]);
    // Two moves are swapped, and then an early move is another.
    for corrected in
        [MOVES.replace("3. Bb5 a6 4. Ba4 Nf6", "3. Bb5 Nf6 4. Ba4 a6"), MOVES.replace("a6", "h6")]
    {
        shelf.rewrite(&corrected);
        assert!(
            shelf.movetext(&["--id", "1"]).contains("5. O-O {Safe now} (5. d3 $5)"),
            "{corrected}"
        );
    }
    shelf.note(&["--ply", "9", "--comment", "Quite safe"]);
    shelf.rewrite(&MOVES.replace("5. O-O Be7", "5. Qe2 b5"));
    let text = shelf.movetext(&["--id", "1"]);
    assert!(text.contains("Nf6 {(5. O-O) Quite safe} 5. Qe2 (5. d3 $5)"), "{text}");
    shelf.rewrite(MOVES);
    assert!(shelf.movetext(&["--id", "1"]).contains("5. O-O {Quite safe}"));
    shelf.assert_sound();
}

#[test]
fn merging_an_annotated_file_adds_only_what_is_new() {
    let shelf = Shelf::with_two_games();
    shelf.note(&["--ply", "3", "--comment", "First thought"]);
    let annotated = MOVES.replace("2. Nf3 Nc6", "2. Nf3! {Second thought} Nc6 ({Solid} 2... d6)");
    fs::write(shelf.path("annotated.pgn"), annotated).unwrap();
    shelf.assert_says(&["note", "1", "--merge", "annotated.pgn"], 0, "2 notes changed");
    let text = shelf.movetext(&["--id", "1"]);
    assert!(
        text.contains("2. Nf3 $1 {First thought Second thought} 2... Nc6 (2... d6 {Solid})"),
        "{text}"
    );
    assert_eq!(text.matches("File's note").count(), 1);
    shelf.assert_says(&["note", "1", "--merge", "annotated.pgn"], 0, "0 notes changed");
    fs::write(shelf.path("other.pgn"), "1. 炮二平五 {中炮} *").unwrap();
    shelf.assert_says(&["note", "1", "--merge", "other.pgn"], 2, "does not start from");
}

#[test]
fn a_note_does_not_part_a_study_from_its_copy() {
    let shelf = Shelf::new();
    let study = "[FEN \"3k5/9/9/9/9/9/9/9/9/4K3R w - - 0 1\"]\n\n1. 车一进八 {控制} *\n";
    for name in ["one.pgn", "two.pgn"] {
        fs::write(shelf.path(name), study).unwrap();
    }
    shelf.stdout(&["index", "one.pgn", "two.pgn"]);
    assert_eq!(shelf.rows(&["--unique"]).len(), 1);
    shelf.stdout(&["note", "2", "--ply", "1", "--comment", "困毙"]);
    assert_eq!(shelf.rows(&["--unique"]), [(2, 0)]);
}

#[test]
fn a_list_keeps_its_order_and_its_positions_in_every_command() {
    let shelf = Shelf::with_two_games();
    let list = |arguments: &[&str]| shelf.stdout(&[&["list", "Lesson"], arguments].concat());
    list(&["--add", "--mate", "--before", "1"]);
    list(&["--add", "--id", "1", "--ply", "4"]);
    list(&["--add", "--moves", "e4 c5", "--variations"]);
    list(&["--add", "--id", "1", "--ply", "4"]);
    let rows = || shelf.rows(&["--list", "lesson"]);
    assert_eq!(rows(), [(2, 3), (1, 4), (1, 2)]);
    list(&["--move", "3", "1"]);
    assert_eq!(
        shelf.movetext(&["--list", "Lesson", "--from-match"]),
        "2. Nf3 * 2... Qh4# 0-1 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 1-0"
    );
    assert_eq!(
        shelf
            .stdout(&["export", "--list", "Lesson", "--format", "html"])
            .matches("<figure")
            .count(),
        3
    );
    assert_eq!(shelf.rows(&["--list", "Lesson", "--player", "Cy", "--unique"]), [(2, 3)]);
    assert_eq!(shelf.rows(&["--not", "list=Lesson"]), []);

    shelf.stdout(&["remove", "--id", "2", "--yes"]);
    assert_eq!(rows(), [(1, 2), (1, 4)]);
    list(&["--remove", "2"]);
    shelf.stdout(&["undo", "5"]);
    assert_eq!(rows(), [(1, 2), (2, 3)]);
    list(&["--rename", "第一课"]);
    assert_eq!(shelf.rows(&["--list", "第一課"]).len(), 2);
    shelf.assert_says(&["search", "--list", "Lesson"], 1, "no list");
    shelf.assert_says(&["list", "第一课", "--remove", "3"], 2, "has 2 items");
    shelf.assert_says(&["convert", "games", "--list", "第一课"], 2, "needs a database");
}

#[test]
fn own_work_is_found_again_after_a_move_and_in_a_new_database() {
    let shelf = Shelf::with_two_games();
    let added = shelf.stdout(&[
        "add",
        "--moves",
        "炮二平五 马８进７",
        "--set",
        "Red=李/华",
        "--set",
        "Date=2024-05-01",
    ]);
    assert_eq!((added.trim(), shelf.rows(&["--player", "李/华"])), ("3", vec![(3, 0)]));
    shelf.stdout(&["note", "3", "--ply", "2", "--comment", "屏风马"]);
    shelf.note(&["--ply", "4", "--variation", "Bc4", "--comment", "Italian"]);
    shelf.stdout(&["list", "L", "--add", "--comment", "Italian"]);
    shelf.stdout(&["list", "L", "--add", "--id", "3"]);
    shelf.stdout(&["list", "L", "--move", "2", "1"]);
    let lesson = ["--list", "L", "--from-match"];
    let before = shelf.movetext(&lesson);
    assert_eq!(before, "1. 炮二平五 马８进７ {屏风马} * {Italian} *");

    fs::rename(shelf.path("games"), shelf.path("moved")).unwrap();
    shelf.stdout(&["index", "moved"]);
    shelf.stdout(&["history", "--clear"]);
    shelf.stdout(&["check", "--repair"]);
    assert_eq!(shelf.movetext(&lesson), before);

    // The actions come first, and wait for their games.
    shelf.stdout(&["edit", "--save", "actions.jsonl"]);
    let anew = |arguments: &[&str]| shelf.stdout(&[&["--db", "new.db"], arguments].concat());
    anew(&["index", "moved/b.pgn"]);
    anew(&["edit", "--apply", "actions.jsonl"]);
    anew(&["index", "qiku.db-files", "moved"]);
    anew(&["check"]);
    assert_eq!(shelf.movetext(&[&["--db", "new.db"], &lesson[..]].concat()), before);
}

impl Shelf {
    /// The movetext that a new database gives, made from a folder and the saved actions.
    fn rebuilt(&self, folder: &str, filters: &[&str]) -> String {
        let _ = fs::remove_file(self.path("saved.jsonl"));
        self.stdout(&["edit", "--save", "saved.jsonl"]);
        let database = format!("new-{}.db", fastrand::u64(..));
        self.stdout(&["--db", &database, "index", folder]);
        self.stdout(&["--db", &database, "edit", "--apply", "saved.jsonl"]);
        self.movetext(&[&["--db", &database], filters].concat())
    }

    /// Record 1 is in `games/a.pgn`, and its copy, record 3, in `other/games/a.pgn`.
    fn with_a_copied_folder() -> Shelf {
        let shelf = Shelf::with_two_games();
        fs::create_dir_all(shelf.path("other/games")).unwrap();
        fs::copy(shelf.path("games/a.pgn"), shelf.path("other/games/a.pgn")).unwrap();
        shelf.stdout(&["index", "other"]);
        shelf
    }
}

#[test]
fn notes_and_items_pass_to_a_copy_when_their_record_is_removed() {
    for is_folder_gone in [false, true] {
        let shelf = Shelf::with_a_copied_folder();
        shelf.note(&["--ply", "9", "--comment", "Mine"]);
        shelf.stdout(&["list", "L", "--add", "--id", "1", "--ply", "8"]);
        if is_folder_gone {
            fs::remove_dir_all(shelf.path("games")).unwrap();
        }
        shelf.stdout(&["remove", "--source", "games/a.pgn", "--yes"]);
        let (lesson, expected) = (["--list", "L", "--from-match"], "5. O-O {Mine} 5... Be7 1-0");
        assert_eq!((shelf.rows(&lesson[..2]), &*shelf.movetext(&lesson)), (vec![(3, 8)], expected));
        assert_eq!(shelf.rebuilt("other", &lesson), expected);
        shelf.assert_sound();

        shelf.stdout(&["undo"]);
        assert_eq!(shelf.rows(&lesson[..2]), [(1, 8)]);
        assert_eq!(shelf.rows(&["--comment", "Mine"]), [(1, 9)]);
        shelf.assert_sound();
    }
}

#[test]
fn comments_on_two_copies_are_both_kept_when_one_is_pruned() {
    let shelf = Shelf::with_a_copied_folder();
    let on_copy = |arguments: &[&str]| shelf.stdout(&[&["note", "3"], arguments].concat());
    on_copy(&["--ply", "8", "--comment", "Keep me"]);
    shelf.note(&["--ply", "8", "--comment", "Never mind"]);
    shelf.note(&["--ply", "8", "--delete"]);
    shelf.note(&["--ply", "9", "--comment", "Draft"]);
    on_copy(&["--ply", "9", "--comment", "Second"]);
    shelf.note(&["--ply", "9", "--comment", "First"]);
    fs::remove_file(shelf.path("games/a.pgn")).unwrap();
    shelf.stdout(&["index", "games", "--prune"]);
    for text in [shelf.movetext(&["--id", "3"]), shelf.rebuilt("other", &[])] {
        assert!(text.contains("Nf6 {Keep me} 5. O-O {Second First}"), "{text}");
    }
    on_copy(&["--ply", "9", "--comment", "Both"]);
    assert!(shelf.movetext(&["--id", "3"]).contains("5. O-O {Both}"));
    shelf.assert_sound();
}

#[test]
fn a_note_whose_move_is_gone_outlives_a_variation_with_that_move_until_it_is_deleted() {
    let shelf = Shelf::with_two_games();
    shelf.note(&["--ply", "9", "--comment", "Old"]);
    shelf.stdout(&["edit", "--save", "before.jsonl"]);
    shelf.rewrite(&MOVES.replace("O-O", "d3"));
    let castle = ["--ply", "8", "--variation", "O-O"];
    shelf.note(&[&castle[..], &["--comment", "New"]].concat());
    assert!(shelf.movetext(&["--id", "1"]).contains("{(5. O-O) Old} 5. d3 (5. O-O {New})"));
    (0..2).for_each(|_| shelf.note(&[&castle[..], &["--delete"]].concat()));
    assert!(shelf.movetext(&["--id", "1"]).contains("Nf6 5. d3 Be7"));

    // What was saved before the correction still finds the game.
    shelf.stdout(&["--db", "new.db", "index", "games"]);
    shelf.stdout(&["--db", "new.db", "edit", "--apply", "before.jsonl"]);
    assert!(shelf.movetext(&["--db", "new.db"]).contains("{(5. O-O) Old}"));
}

#[test]
fn merging_replaces_nothing_doubles_nothing_and_turns_a_mirror_image() {
    let shelf = Shelf::new();
    fs::write(shelf.path("a.pgn"), "1. 炮二平五 {不好} 马８进７ 2. 马二进三 *").unwrap();
    shelf.stdout(&["index", "a.pgn"]);
    shelf.note(&["--ply", "2", "--comment", "1) 出车 }", "--glyph", "?"]);
    shelf.stdout(&["export", "-o", "same.pgn"]);
    shelf.assert_says(&["note", "1", "--merge", "same.pgn"], 0, "0 notes changed");

    let mirrored = "1. 炮八平五 {好} 马２进３ $1 2. 马八进七 (2. 兵三进一) *";
    fs::write(shelf.path("mirrored.pgn"), mirrored).unwrap();
    shelf.assert_says(&["note", "1", "--merge", "mirrored.pgn"], 0, "3 notes changed");
    shelf.assert_says(&["note", "1", "--merge", "mirrored.pgn"], 0, "0 notes changed");
    let notes = shelf.stdout(&["note", "1"]);
    for note in ["炮二平五  好", "马８进７?  1) 出车 } $1", "兵七进一"] {
        assert!(notes.contains(note), "{notes}");
    }
}

#[test]
fn every_item_of_a_lesson_is_written_in_its_order() {
    let shelf = Shelf::with_two_games();
    shelf.note(&["--ply", "6", "--variation", "Bxc6 dxc6 O-O"]);
    shelf.note(&["--ply", "10", "--variation", "Re1"]);
    let exchange = ["--variations", "--moves", "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6"];
    for item in [&["--id", "2"][..], &["--id", "1"], &exchange, &["--id", "1", "--ply", "10"]] {
        shelf.stdout(&[&["list", "L", "--add"], item].concat());
    }
    let sheet = shelf.stdout(&["export", "--list", "L", "--format", "html"]);
    assert_eq!(sheet.matches("<figure").count(), 4);

    shelf.rewrite(
        &MOVES.replace("1. e4 {File's note} e5 (1... c5 2. Nf3) 2. Nf3 Nc6", "1. Nf3 Nc6 2. e4 e5"),
    );
    shelf.stdout(&["export", "--list", "L", "--from-match", "-o", "lesson/"]);
    for (name, moves) in [
        ("000001-Cy-Di", "1. f3"),
        ("000002-Ada-Ben-2020", "1. Nf3"),
        ("000003-Ada-Ben-2020", "\n5. O-O *"),
        ("000004-Ada-Ben-2020", "\n6. Re1 *"),
    ] {
        let text = fs::read_to_string(shelf.path(format!("lesson/{name}.pgn"))).unwrap();
        assert!(text.contains(moves), "{text}");
    }
}

#[test]
fn edits_are_saved_after_a_pruning_and_keep_their_record_when_exported_over_its_file() {
    let shelf = Shelf::with_a_copied_folder();
    shelf.stdout(&["edit", "--id", "1", "--set", "Round=77", "--set", "Date=1950", "--yes"]);
    shelf.stdout(&["edit", "--id", "3", "--set", "Site=Oslo", "--yes"]);
    fs::remove_file(shelf.path("games/a.pgn")).unwrap();
    shelf.stdout(&["index", "games", "--prune"]);
    assert_ne!(shelf.rebuilt("other", &["--tag", "Round=77", "--site", "Oslo"]), "");

    shelf.stdout(&["export", "--id", "3", "-o", "other/games/a.pgn", "--force"]);
    shelf.stdout(&["index", "other"]);
    assert_eq!(shelf.rows(&["--player", "Ada"]), [(3, 0)]);
}
