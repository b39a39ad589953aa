//! What one answer offers, the next one takes, and figures that differ say why.

use serde_json::json;

use crate::server::{Server, column};

#[test]
fn a_suggested_opening_finds_no_more_than_was_typed() {
    let server = Server::with_games(
        "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6 *\n\n[White \"Ada\"]\n\n1. e4 c5 2. c3 *",
    );
    let names = column(&server.json("/api/names/openings?game=chess&text=Najdorf"), "name");
    assert_eq!(names, json!(["Sicilian Defense: Najdorf Variation"]));
    let families = column(&server.json("/api/names/openings?game=chess&text=sicil"), "name");
    assert_eq!(families[0], "Sicilian Defense");
}

#[test]
fn the_board_allows_each_move_that_the_table_lists_for_an_open_fen() {
    let server = Server::with_games("1. e4 a6 2. e5 d5 3. exd6 *");
    let fen = "fen=rnbqkbnr/1pp1pppp/p7/3pP3/8/8/PPPP1PPP/RNBQKBNR";
    assert_eq!(
        column(&server.json(&format!("/api/explore?{fen}"))["moves"], "move"),
        json!(["e5d6"])
    );
    let position = server.json(&format!("/api/position?{fen}"));
    assert_eq!(position["either_turn"], true);
    for legal in ["e5d6", "e5e6", "d5d4"] {
        assert!(position["legal"].as_array().unwrap().contains(&json!(legal)), "{legal}");
    }
    assert_eq!(server.ids(&format!("{fen} w&moves=e5d6")), json!([1]));
    let after = server.json(&format!("/api/position?{fen} w&moves=e5d6"));
    assert_eq!((&after["pieces"]["d6"], &after["pieces"]["d5"]), (&json!("P"), &json!(null)));
}

#[test]
fn a_xiangqi_fen_has_the_opening_of_the_games_that_reach_it() {
    let server = Server::start();
    let by_moves = server.json("/api/position?moves=h2e2 h9g7 h0g2");
    let by_fen = server.json(&format!("/api/explore?fen={}", by_moves["fen"].as_str().unwrap()));
    assert!(by_moves["opening_name"].is_string());
    assert_eq!(by_fen["opening_name"], by_moves["opening_name"]);
}

#[test]
fn a_download_with_fewer_games_than_the_list_says_why() {
    let server =
        Server::with_games("1. e4 e5 *\n\n[FEN \"4k3/8/8/8/8/8/8/R3K3 w - - 0 1\"]\n\n1. Ra7 *");
    let book = server.get("/api/book?game=chess&format=pgn").head;
    assert!(book.contains("games=1") && book.contains("usual+start%3A+1+game"), "{book}");
    let sheet = server.get("/api/export?format=html&limit=1").head;
    assert!(sheet.contains("games=1&note=The+list+has+2."), "{sheet}");
}

#[test]
fn a_report_names_its_filters_and_finds_no_trend_in_one_game() {
    let game = |number: usize, year: u16, moves: &str| {
        format!(
            "[Event \"Cup\"]\n[White \"Ada\"]\n[Black \"Rival {number}\"]\n[Date \"{year}.01.01\"]\n\n{moves} *\n\n"
        )
    };
    let earlier = (0..90).map(|number| game(number, 2000 + number as u16 % 6, "1. e4 e5"));
    let lately = (90..104).map(|number| game(number, 2010, "1. e4 e5"));
    let server = Server::with_games(&String::from_iter(
        earlier.chain(lately).chain([game(104, 2010, "1. f4")]),
    ));
    let report =
        String::from_utf8(server.get("/api/report?player=Ada&event=Cup&to=2015").body).unwrap();
    assert!(report.contains("Only the games with Event: Cup; To year: 2015"), "{report}");
    assert!(report.contains("are much the same") && !report.contains("▲"));
}

#[test]
fn a_refusal_names_the_fault_and_the_way_past_it() {
    let server = Server::start();
    for query in ["export?before=99999999999", "book?format=pgn&depth=0", "export?limit=-3"] {
        assert!(
            server.error(&format!("/api/{query}"), 400).contains("too small or too large"),
            "{query}"
        );
    }
    assert!(
        server.error("/api/search?material=KRX v KR&game=chess", 400).contains("not a chess piece")
    );
    assert!(server.error("/api/export?before=x", 400).contains("not a whole number"));
    assert!(server.error("/api/export?output-encoding=gbk&id=3", 422).contains("choose GB18030"));
}
