//! Dropped files and followed folders.

use std::fs;

use serde_json::{Value, json};

use crate::server::{GAMES, Server, column, wait_until};

const OPENING: &str = "1. 炮二平五 马８进７ *\n\n";
const OTHER: &str = "1. 兵七进一 卒７进１ *\n\n";

impl Server {
    fn upload(&self, files: &[(&str, &str)]) {
        let part = |(name, text): &(&str, &str)| {
            let head =
                format!("Content-Disposition: form-data; name=\"file\"; filename=\"{name}\"");
            format!("--part\r\n{head}\r\n\r\n{text}\r\n")
        };
        let form = files.iter().map(part).collect::<String>() + "--part--\r\n";
        assert_eq!(self.post("/api/upload?drop=d", &form).json(200)["files"], files.len());
    }

    /// What came of the run that is under way.
    fn outcome(&self) -> Value {
        wait_until(|| self.json("/api/status")["progress"].is_null());
        self.json("/api/status")["outcome"].take()
    }

    /// How many games a drop adds, and how many of its files were known.
    pub fn drop_files(&self, files: &[(&str, &str)]) -> Value {
        self.upload(files);
        self.post("/api/import?drop=d", "").json(200);
        let outcome = self.outcome();
        json!([outcome["summary"]["games"], outcome["known"]])
    }

    /// The files whose names begin with this, from the database's folder.
    fn files(&self, start: &str) -> Vec<String> {
        let walk = walkdir::WalkDir::new(&self.folder).sort_by_file_name().into_iter().flatten();
        let name = |file: walkdir::DirEntry| {
            let path =
                file.path().strip_prefix(&self.folder).ok().filter(|_| file.path().is_file())?;
            Some(path.to_str()?.replace('\\', "/").strip_prefix(start)?.to_owned())
        };
        walk.filter_map(name).collect()
    }
}

#[test]
fn dropping_again_doubles_nothing_and_a_namesake_loses_nothing() {
    let server = Server::empty();
    assert_eq!(server.drop_files(&[("club/a.pgn", GAMES), ("club/b.txt", OPENING)]), json!([5, 0]));
    let again = [("club/a.pgn", GAMES), ("b.txt", OPENING), ("all/club/b.txt", OPENING)];
    assert_eq!(server.drop_files(&again), json!([0, 3]));
    assert_eq!(server.drop_files(&[("club/b.txt", OTHER), ("club/a.pgn/c", OTHER)]), json!([2, 0]));
    assert_eq!(server.drop_files(&[("club/b.txt", OTHER)]), json!([0, 1]));
    assert_eq!(server.drop_files(&[("club/a.pgn", &format!("{GAMES}\n{OTHER}"))]), json!([1, 0]));
    let kept = ["1/club/a.pgn", "1/club/b.txt", "2/club/a.pgn/c", "2/club/b.txt"];
    assert_eq!(server.files("games.db-files/"), kept);
    assert_eq!(server.json("/api/stats")["games"], 8);
}

#[test]
fn a_name_stays_text_and_inside_its_folder() {
    let server = Server::empty();
    let names = ["../../up", "%2Froot", "C:%5C..%5Cdrive", "nul", "..", "%3Cb%3E%00棋%22"];
    assert_eq!(server.drop_files(&names.map(|name| (name, OPENING))), json!([6, 0]));
    let kept = ["1/C_/drive", "1/_", "1/_b__棋_", "1/_nul", "1/root", "1/up"];
    assert_eq!(server.files("games.db-files/"), kept);
}

#[test]
fn an_overlong_or_reserved_name_costs_nothing() {
    let server = Server::empty();
    let (long, deep) = ("棋".repeat(300), format!("{}deep.pgn", "folder-of-games/".repeat(300)));
    let names = [&long, &deep, "Con. Smith.pgn"];
    assert_eq!(server.drop_files(&names.map(|name| (name, OPENING))), json!([3, 0]));
    assert!(server.files("games.db-files/").contains(&"1/_Con. Smith.pgn".to_owned()));
}

fn download(numbers: std::ops::Range<u32>) -> String {
    numbers
        .rev()
        .map(|at| format!("[White \"w{at}\"]\n[Black \"b{at}\"]\n\n1. e4 e5 1-0\n\n"))
        .collect()
}

#[test]
fn a_newer_download_takes_the_place_of_the_older_and_loses_none_of_its_games() {
    let server = Server::empty();
    server.drop_files(&[("mine.pgn", &download(0..10))]);
    server.post("/api/remove?id=3", "").json(200);
    assert_eq!(server.drop_files(&[("mine.pgn", &download(0..14))]), json!([4, 0]));
    assert_eq!(server.drop_files(&[("mine.pgn", &download(0..10))]), json!([0, 1]));
    assert_eq!(server.drop_files(&[("mine.pgn", &download(4..20))]), json!([6, 0]));
    assert_eq!(server.json("/api/stats")["games"], 19);
    assert_eq!(server.files("games.db-files/"), ["1/mine.pgn"]);
    assert_eq!(server.files("games.db-page/replaced/"), ["1/mine.pgn"]);
}

#[test]
fn a_file_that_was_removed_can_be_dropped_again() {
    let server = Server::empty();
    server.drop_files(&[("mine.pgn", &download(0..3))]);
    server.post("/api/remove?id=1,2,3", "").json(200);
    server.drop_files(&[("mine.pgn", &download(0..3))]);
    assert_eq!(server.ids(""), json!([1, 2, 3]));
    server.post("/api/remove?id=2", "").json(200);
    server.drop_files(&[("mine.pgn", &download(0..3))]);
    assert_eq!(server.ids(""), json!([1, 3]));
}

#[test]
fn a_copy_of_the_databases_folder_doubles_nothing() {
    let (original, copy) = (Server::empty(), tempfile::tempdir().unwrap());
    original.drop_files(&[("mine.pgn", &download(0..3))]);
    let original = original.stop();
    for entry in walkdir::WalkDir::new(&original).min_depth(1).into_iter().map(Result::unwrap) {
        let to = copy.path().join(entry.path().strip_prefix(&original).unwrap());
        if entry.path().is_dir() {
            fs::create_dir(to)
        } else {
            fs::copy(entry.path(), to).map(drop)
        }
        .unwrap();
    }
    let copy = Server::in_folder(copy, &[]);
    assert_eq!(copy.drop_files(&[("other.pgn", OTHER)]), json!([1, 0]));
    assert_eq!(copy.ids(""), json!([1, 2, 3, 4]));
}

#[test]
fn a_drop_that_is_given_up_or_cut_off_leaves_nothing() {
    let server = Server::empty();
    server.upload(&[("a", OPENING)]);
    assert_eq!(server.files("games.db-page/").len(), 1);
    server.post("/api/discard?drop=d", "").json(200);
    assert_eq!(server.files("games.db-page/").len(), 0);

    server.upload(&[("a", OPENING)]);
    let cut = "--part\r\nContent-Disposition: form-data; name=\"f\"; filename=\"b\"\r\n\r\n1. e4";
    server.post("/api/upload?drop=d", cut).json(400);
    assert_eq!(server.drop_files(&[("c", OTHER)]), json!([1, 0]));

    server.upload(&[("d", OPENING)]);
    assert_eq!(server.restart(&[]).files("games.db-page/").len(), 0);
}

#[test]
fn a_followed_folder_is_taken_up_when_it_changes_and_after_a_restart() {
    let server = Server::empty();
    fs::create_dir(server.path("棋谱")).unwrap();
    fs::write(server.path("棋谱/a"), OPENING).unwrap();
    let listing = server.json("/api/folders?path=.");
    assert_eq!(column(&listing["folders"], "name"), json!(["棋谱"]));
    assert_eq!(server.post("/api/follow?path=nowhere", "").json(400)["field"], "path");
    server.post("/api/follow?path=%22棋谱%22", "").json(200);
    assert_eq!(server.outcome()["summary"]["games"], 1);

    fs::write(server.path("棋谱/b"), OTHER).unwrap();
    wait_until(|| server.ids("") == json!([1, 2]));
    let server = server.restart(&["--read-only"]);
    fs::write(server.path("棋谱/c"), GAMES).unwrap();
    let server = server.restart(&[]);
    wait_until(|| server.json("/api/stats")["games"] == 6);

    let path = listing["folders"][0]["path"].as_str().unwrap();
    server.post(&format!("/api/unfollow?path={path}"), "").json(200);
    let server = server.restart(&[]);
    assert_eq!(server.json("/api/status")["followed"], json!([]));
    assert_eq!(server.json("/api/stats")["games"], 6);
}

#[test]
fn paths_given_at_the_start_are_indexed() {
    let server = Server::empty();
    fs::write(server.path("a.pgn"), GAMES).unwrap();
    let outcome = server.restart(&["a.pgn", "absent.pgn"]).outcome();
    assert_eq!(outcome["summary"]["games"], 4);
    assert!(outcome["unreadable"][0].as_str().unwrap().contains("absent.pgn"));
}

#[test]
fn a_run_can_be_stopped_and_carried_on_while_searches_are_answered() {
    let server = Server::start();
    let rival = server.rival_writer();
    server.upload(&[("a", OTHER)]);
    server.post("/api/import?drop=d", "").json(200);
    wait_until(|| server.json("/api/status")["progress"]["is_waiting"] == true);
    assert_eq!(server.ids(""), json!([1, 2, 3, 4]));
    server.post("/api/stop", "").json(200);
    drop(rival);
    assert_eq!(server.outcome(), json!({ "is_stopped": true }));
    assert_eq!(server.ids(""), json!([1, 2, 3, 4]));

    let revision = server.json("/api/status")["revision"].take();
    server.post("/api/import", "").json(200);
    assert_eq!(server.outcome()["summary"]["games"], 1);
    assert_ne!(server.json("/api/status")["revision"], revision);
}

#[test]
fn a_problem_comes_with_its_game_and_the_lines_of_its_file() {
    let server = Server::empty();
    let text = "[Red \"甲\"]\r\n\r\n1. 炮二平五 马８进７\r\n2. 车一进五 *\r\n";
    let mut archive = zip::ZipWriter::new(fs::File::create(server.path("a.zip")).unwrap());
    for (name, text) in [("sound.pgn", OPENING), ("bad.pgn", text)] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        std::io::Write::write_all(&mut archive, &encoding_rs::GBK.encode(text).0).unwrap();
    }
    archive.finish().unwrap();
    server.command_line(&["index", "a.zip"]);
    let problem = &server.json("/api/problems")["items"][0];
    assert_eq!((&problem["line"], &problem["record"]["red"]), (&json!(4), &json!("甲")));
    let passage = |source: &str| server.json(&format!("/api/passage?line=4&source={source}"));
    let lines: Vec<&str> = text.lines().collect();
    assert_eq!(
        passage(problem["source"].as_str().unwrap()),
        json!({ "first_line": 1, "lines": lines })
    );

    fs::write(server.path("private.txt"), text).unwrap();
    assert_eq!(passage(server.path("private.txt").to_str().unwrap()), Value::Null);
}

#[test]
fn the_files_of_a_dropped_base_stay_together() {
    // A base of Scid 5 whose games have one move each, in bytes that happen to be ASCII.
    let record = |offset: char| format!("{}\0\0\x02\0{offset}{}", "\0".repeat(32), "\0".repeat(19));
    let (knight, other_knight) = ("\0\0\x28\x0F", "\0\0\x57\x0F");
    let (one, two) = (record('\0'), record('\0') + &record('\x04'));
    let both = format!("{knight}{other_knight}");
    let base =
        |index, games| [("a.si5", index), ("a.sg5", games), ("a.sn5", "\x08A\x09E\x0AS\x0B1")];

    let server = Server::empty();
    assert_eq!(server.drop_files(&base(&one, knight)), json!([1, 0]));
    assert_eq!(server.drop_files(&base(&one, knight)), json!([0, 1]));
    assert_eq!(server.drop_files(&base(&two, &both)), json!([1, 0]));
    assert_eq!(server.drop_files(&base(&two, &both)[..2]), json!([0, 1]));
    assert_eq!(server.files("games.db-files/"), ["1/a.sg5", "1/a.si5", "1/a.sn5"]);
    assert_eq!(server.json("/api/stats")["games"], 2);
}

#[test]
fn another_exercise_under_the_same_name_does_not_pass_for_a_mended_one() {
    let exercise = |fen: &str, moves: &str| {
        format!("{}[FEN \"{fen} w\"]\n\n1. {moves} *\n", "[Annotator \"The same long heading\"]\n")
            + &"; The same long footer\n".repeat(9)
    };
    let server = Server::empty();
    server.drop_files(&[("1.pgn", &exercise("3k5/9/9/9/9/9/9/9/R8/4K4", "车九平六 将４平５"))]);
    server.drop_files(&[("1.pgn", &exercise("5k3/9/9/9/9/9/9/8R/9/4K4", "车一平四"))]);
    assert_eq!(server.files("games.db-files/"), ["1/1.pgn", "2/1.pgn"]);
}
