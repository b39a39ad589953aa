//! The list of problems can be brought to an end, and changes of files are named.

use std::fs;

use serde_json::json;

use crate::server::{GAMES, Server, column};

const FAULTY: &str = "[White \"Ada\"]\n[Result \"1-0\"]\n\n1. e4 e5 0-1\n\n\
    [White \"Ben\"]\n\n1. d4 d5 2. Ke3 *\n\n\
    [Variant \"Atomic\"]\n\n1. e4 *\n\n[Variant \"Crazyhouse\"]\n\n1. e4 *\n";

impl Server {
    /// The kinds that are listed. The count in the statistics must be theirs.
    fn problem_kinds(&self) -> serde_json::Value {
        let listed = self.json("/api/problems");
        assert_eq!(self.json("/api/stats")["problems"], listed["total"]);
        column(&listed["items"], "kind")
    }
}

#[test]
fn a_problem_goes_when_it_is_corrected_or_dismissed_and_comes_back_with_undo() {
    let server = Server::with_games(FAULTY);
    assert_eq!(server.problem_kinds(), json!(["game", "game", "rejected", "rejected"]));
    server.post("/api/edit?id=1", r#"{"Result": "0-1"}"#).json(200);
    assert_eq!(server.problem_kinds(), json!(["game", "rejected", "rejected"]));

    let key = server.json("/api/problems")["items"][0]["key"].take();
    let accepted = server
        .post(&format!("/api/dismiss-problems?problem={}", key.as_str().unwrap()), "")
        .json(200);
    assert_eq!(server.post("/api/dismiss-problems?kind=rejected&previewed=1", "").status, 409);
    server.post("/api/dismiss-problems?kind=rejected&previewed=2", "").json(200);
    assert_eq!((server.problem_kinds(), server.ids("")), (json!([]), json!([1, 2])));
    server.undo(&accepted);
    assert_eq!(server.problem_kinds(), json!(["game"]));

    // Dismissals are saved with the other actions, and hold in a new database.
    server.command_line(&["edit", "--save", "actions.jsonl"]);
    let folder = server.stop();
    fs::remove_file(folder.path().join("games.db")).unwrap();
    for log in ["games.db-wal", "games.db-shm"] {
        let _ = fs::remove_file(folder.path().join(log));
    }
    let server = Server::in_folder(folder, &[]);
    server.command_line(&["index", "games.pgn"]);
    server.command_line(&["edit", "--apply", "actions.jsonl"]);
    assert_eq!(server.problem_kinds(), json!(["game"]));
}

#[test]
fn a_mended_file_that_is_dropped_again_takes_its_problem_away() {
    let game =
        "[Event \"Lesson\"]\n[White \"Ada\"]\n[Black \"Ben\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n";
    for faulty in [game.replace("Bb5", "Bb6"), format!("[FEN \"8/8\"]\n{game}")] {
        let server = Server::empty();
        server.drop_files(&[("lesson.pgn", &faulty)]);
        assert_eq!(server.json("/api/problems")["total"], 1);
        server.drop_files(&[("lesson.pgn", game)]);
        assert_eq!(server.problem_kinds(), json!([]), "{faulty}");
    }
}

#[test]
fn a_rewritten_game_and_a_file_that_is_gone_are_named() {
    let server = Server::start();
    fs::write(server.path("games.pgn"), GAMES.replace("1. e4! e5 2. Nf3", "1. e4! e5")).unwrap();
    server.command_line(&["index", "games.pgn"]);
    let changed = server.json("/api/old-versions")["items"][0].take();
    assert_eq!(
        [&changed["old"]["plies"], &changed["new"]["plies"], &changed["new"]["id"]],
        [3, 2, 4]
    );
    assert_eq!(server.json("/api/gone-files")["total"], 0);
    fs::remove_file(server.path("games.pgn")).unwrap();
    let gone = server.json("/api/gone-files")["items"][0].take();
    assert!(
        gone["path"].as_str().unwrap().ends_with("games.pgn") && gone["records"] == 4,
        "{gone}"
    );
}

#[test]
fn a_bad_move_of_a_binary_file_is_told_by_the_boards_own_files() {
    let server = Server::start();
    let mut xqf = server.get("/api/export?format=xqf&id=2").body;
    // In the unscrambled format a move is two points, each ten times its file plus its rank, with
    // 24 and 32 added. Black's horse is sent from h9 to g6, and not to g7.
    let at = xqf.windows(2).rposition(|points| points == [79 + 24, 67 + 32]).unwrap();
    xqf[at + 1] -= 1;
    fs::write(server.path("bad.xqf"), xqf).unwrap();
    server.command_line(&["index", "bad.xqf"]);
    let problem = server.json("/api/problems")["items"][0].take();
    let message = problem["message"].as_str().unwrap();
    assert!(message.contains("from file 8, rank 1 to file 7, rank 4"), "{message}");
    assert_eq!(problem["faulty_move"], "h9g6");
}
