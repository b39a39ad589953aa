//! Changes to the library, and taking them back.

use std::fs;

use serde_json::{Value, json};

use crate::server::{GAMES, Server, column};

impl Server {
    pub fn undo(&self, answer: &Value) {
        self.post(&format!("/api/undo?change={}", answer["change"]["id"]), "").json(200);
    }
}

#[test]
fn only_what_was_previewed_is_removed() {
    let server = Server::start();
    let preview = || server.json("/api/selection?player=胡荣华");
    let remove = |preview: &Value| {
        let previewed = preview["fingerprint"].as_str().unwrap();
        server.post(&format!("/api/remove?player=胡荣华&previewed={previewed}"), "")
    };
    let early = preview();
    assert_eq!(column(&early["items"], "id"), json!([1, 2, 3]));
    assert_eq!(server.post("/api/remove?player=胡荣华", "").json(400)["field"], "previewed");
    assert_eq!(server.get("/api/selection").status, 400);

    // The ids stay the same, but one of them is now another version.
    fs::write(server.path("games.pgn"), GAMES.replace("1999.01.01", "1999.01.02")).unwrap();
    server.command_line(&["index", "games.pgn"]);
    assert_eq!(column(&preview()["items"], "id"), json!([1, 2, 3]));
    assert_eq!(remove(&early).status, 409);
    let removed = remove(&preview()).json(200);
    assert_eq!(server.ids(""), json!([4]));

    fs::remove_file(server.path("games.pgn")).unwrap();
    let server = server.restart(&[]);
    server.undo(&removed);
    assert_eq!(server.ids(""), json!([1, 2, 3, 4]));
}

#[test]
fn a_corrected_tag_shows_what_the_file_says() {
    let server = Server::start();
    let refusal = server.post("/api/edit?id=2", r#"{"Result": "0-1", "Date": "soon"}"#).json(400);
    assert_eq!(refusal["field"], "Date");
    let edited = server.post("/api/edit?id=2", r#"{"Result": "0-1"}"#).json(200);
    let tag = json!({ "name": "Result", "value": "0-1", "written": "1-0", "is_fixed": false });
    assert!(server.json("/api/record?id=2")["tags"].as_array().unwrap().contains(&tag));
    assert_eq!(server.post("/api/revert?id=1", "").json(200), json!({ "change": null }));
    server.undo(&edited);
    assert_eq!(server.ids("result=0-1"), json!([3]));
}

#[test]
fn players_and_copies_are_joined_and_split() {
    let server = Server::start();
    server.post("/api/join-players", r#"[["Ada", "Ben"]]"#).json(200);
    assert_eq!(server.json("/api/people?name=ad")["items"][0]["groups"], json!([["Ada"], ["Ben"]]));
    server.post("/api/split-player?name=Ben", "").json(200);
    assert_eq!(server.json("/api/people?name=ad")["items"][0]["groups"], json!([["Ada"]]));

    let copies = || server.json("/api/copies?conflicts=true")["items"].take();
    assert_eq!(copies(), json!([]));
    server.post("/api/join-copies?id=1&other=3", "").json(200);
    assert_eq!(copies()[0]["conflicts"], json!(["red", "black", "date", "result"]));
    server.post("/api/split-copy?id=3", "").json(200);
    assert_eq!(copies(), json!([]));
    assert_eq!(server.post("/api/join-copies?id=1&other=4", "").status, 400);
    assert_eq!(server.json("/api/history").as_array().unwrap().len(), 4);
}

#[test]
fn a_search_and_a_preview_name_people_and_not_their_spellings() {
    let server = Server::start();
    let more =
        ["上海 胡榮華", "胡一鹏"].map(|name| format!("[Red \"{name}\"]\n\n1. 相三进五 *\n\n"));
    fs::write(server.path("more.pgn"), more.concat()).unwrap();
    server.command_line(&["index", "more.pgn"]);
    for list in ["search", "selection"] {
        let found = server.json(&format!("/api/{list}?player=胡"));
        assert_eq!(found["people"], json!(["胡荣华", "胡一鹏"]), "{list}");
    }
}
