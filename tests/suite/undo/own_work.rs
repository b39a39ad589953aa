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
