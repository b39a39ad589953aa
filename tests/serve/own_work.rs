//! Notes, lists and new games through the API. `tests/suite` has their rules.

use std::fs;

use serde_json::json;

use crate::server::{GAMES, Server, column};

#[test]
fn a_comment_is_never_replaced_unseen() {
    let server = Server::start();
    let write = |comment: &str, was: &str| {
        server
            .post("/api/note?id=4&moves=e4", &json!({ "comment": comment, "was": was }).to_string())
    };
    write("One tab's [%clk 1:00:00] &amp;", "").json(200);
    assert_eq!(write("Another's", "").status, 409);
    let game = server.json("/api/game?id=4");
    assert_eq!(
        (&game["notes"][0]["comment"], &game["notes"][0]["at"]),
        (&json!("One tab's [%clk 1:00:00] &amp;"), &json!(1))
    );
    assert_eq!(game["own_steps"], json!([2]));
    write("Another's", "One tab's [%clk 1:00:00] &amp;").json(200);
    assert_eq!(server.post("/api/note?id=4&moves=e5", "{}").status, 400);
}

#[test]
fn a_note_on_a_copy_or_on_a_move_that_is_gone_is_pointed_out() {
    let server = Server::start();
    server.post("/api/note?id=2&moves=h2e2", r#"{"glyph": 1}"#).json(200);
    assert_eq!(server.json("/api/game?id=1")["annotated_copies"], json!([2]));

    server.post("/api/note?id=4&moves=e4 e5 Nf3", r#"{"comment": "Develops"}"#).json(200);
    fs::write(server.path("games.pgn"), GAMES.replace("1. e4! e5 2. Nf3", "1. e4! e5")).unwrap();
    server.command_line(&["index", "games.pgn"]);
    let note = server.json("/api/game?id=4")["notes"][0].take();
    assert_eq!((&note["at"], &note["comment"]), (&json!(null), &json!("(2. Nf3) Develops")));
    server.post("/api/delete-note?id=4", &note["line"].to_string()).json(200);
    assert_eq!(server.json("/api/game?id=4")["notes"], json!([]));

    // What the game was can be brought back, and its moves are found again.
    let old = server.json("/api/old-versions")["items"][0]["old"]["id"].take();
    let id = server.post(&format!("/api/add-game?id={old}"), "{}").json(200)["id"].take();
    assert_eq!(server.ids("moves=e4 e5 Nf3"), json!([id]));
}

#[test]
fn a_list_is_changed_only_as_it_was_seen_and_not_when_read_only() {
    let server = Server::start();
    server.post("/api/add-to-list?name=A&player=胡荣华&unique&sort=date", "").json(200);
    let ids =
        |server: &Server| column(&column(&server.json("/api/list?name=A")["items"], "game"), "id");
    assert_eq!(ids(&server), json!([3, 1]));
    assert_eq!(server.post("/api/remove-from-list?name=A&place=0&record=1", "").status, 409);
    server.post("/api/move-in-list?name=A&place=0&record=3&to=1", "").json(200);
    assert_eq!(server.ids("list=A"), json!([1, 3]));

    let server = server.restart(&["--read-only"]);
    assert_eq!(ids(&server), json!([1, 3]));
    for change in [
        "note?id=1",
        "delete-note?id=1",
        "merge-notes?id=1",
        "add-game?moves=e4",
        "add-to-list?name=A&record=4",
        "remove-from-list?name=A&place=0",
        "move-in-list?name=A&place=0&to=1",
        "rename-list?name=A&to=B",
        "delete-list?name=A",
        "apply-actions",
        "dismiss-problems",
    ] {
        assert_eq!(server.post(&format!("/api/{change}"), "{}").status, 403, "{change}");
    }
}

#[test]
fn a_users_text_stays_text_in_every_export() {
    let server = Server::start();
    let text = "<script>x</script> [/DhtmlXQ] } \n[Event \"No\"]\n1. e4";
    server.post("/api/note?id=3&moves=b2e2", &json!({ "comment": text }).to_string()).json(200);
    assert!(
        !String::from_utf8(server.get("/api/export?id=3&format=html").body)
            .unwrap()
            .contains("<script")
    );
    let without = server.get("/api/export?id=3&no-own-notes").body;
    assert!(!String::from_utf8(without).unwrap().contains("script"));
    for format in ["pgn", "text", "jsonl", "dhtmlxq", "xqf"] {
        fs::write(
            server.path("out"),
            server.get(&format!("/api/export?id=3&format={format}&lossy")).body,
        )
        .unwrap();
        let again =
            String::from_utf8(server.command_line(&["convert", "out", "--format", "jsonl"]))
                .unwrap();
        assert!(
            again.lines().count() == 1 && again.contains("script") && again.contains("b9c7"),
            "{format}: {again}"
        );
    }
}

/// The page's examples of moves are in the catalogue, where no compiler checks them.
#[test]
fn every_example_of_moves_is_understood() {
    let server = Server::start();
    for language in ["en", "zh-CN", "zh-TW"] {
        let catalogue = fs::read_to_string(format!("locales/{language}/ideas.ftl")).unwrap();
        let examples = catalogue
            .lines()
            .filter_map(|line| <[&str; 3]>::try_from(Vec::from_iter(line.split(" = "))).ok());
        let examples = Vec::from_iter(examples.filter(|[id, ..]| id.starts_with("ideas-")));
        assert_eq!(examples.len(), 20);
        for [id, moves, _] in examples {
            let [_, filter, game, _] = Vec::from_iter(id.split('-'))[..] else { panic!("{id}") };
            let moves = String::from_iter(form_urlencoded::byte_serialize(moves.as_bytes()));
            server.json(&format!("/api/search?game={game}&{filter}={moves}"));
        }
    }
}

#[test]
fn a_stale_tab_takes_no_other_position_of_the_same_game_out_of_a_list() {
    let server = Server::start();
    for moves in ["e4", "e4 e5"] {
        server.post(&format!("/api/add-to-list?name=A&record=4&moves={moves}"), "").json(200);
    }
    let take_out =
        || server.post("/api/remove-from-list?name=A&place=0&record=4&moves=e2e4", "").status;
    assert_eq!([take_out(), take_out()], [200, 409]);
}

#[test]
fn a_pasted_game_keeps_its_notes_when_more_moves_are_played() {
    let server = Server::start();
    let body = json!({ "text": "1. d4 {Idea} d5 (1... Nf6) 2. c4 *" }).to_string();
    let id = server.post("/api/add-game?moves=d4 d5 c4 e6", &body).json(200)["id"].take();
    let pgn = String::from_utf8(server.get(&format!("/api/export?id={id}")).body).unwrap();
    assert!(pgn.contains("1. d4 {Idea} 1... d5 (1... Nf6) 2. c4 e6 *"), "{pgn}");
}

#[test]
fn an_open_game_has_the_facts_that_its_row_shows() {
    let bare = "[Red \"胡荣华\"]\n[Black \"杨官璘\"]\n\n1. 炮二平五 马８进７ 2. 马二进三 *\n";
    let server = Server::with_games(&format!("{GAMES}\n{bare}"));
    let game = server.json("/api/game?id=5");
    assert_eq!((&game["result"], &game["merged"]["result"]), (&json!("*"), &json!("1-0")));
    assert_eq!(server.json("/api/game?id=4")["merged"], json!(null));
}
