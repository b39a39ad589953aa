//! The page's API, through the real binary and a plain socket. `tests/page/` tests the page itself.

mod agreement;
mod importing;
mod own_work;
mod problems;
mod safety;
mod server;
mod upkeep;

use std::io::Cursor;

use serde_json::{Value, json};

use self::server::{Server, column, qiku};

#[test]
fn explore_answers_as_the_command_line_does() {
    let server = Server::start();
    let printed = server.command_line(&["explore", "--moves", "h2e2", "--copies", "--json"]);
    let mut answer = server.json("/api/explore?moves=h2e2&copies=true");
    let name = answer["moves"][0].as_object_mut().unwrap().remove("opening_name");
    assert!(name.unwrap().as_str().unwrap().starts_with("Central Cannon vs"));
    assert_eq!(answer, serde_json::from_slice::<Value>(&printed).unwrap());
    assert_eq!(answer["games"], 2);
    assert_eq!(server.json("/api/explore?moves=h2e2&copies=false")["games"], 1);
}

#[test]
fn filters_go_by_their_command_line_names() {
    let server = Server::start();
    assert_eq!(server.ids("moves=炮二平五&mirror=false"), json!([1, 2]));
    assert_eq!(server.ids("moves=炮二平五&mirror=true&unique"), json!([1, 3]));
    assert_eq!(server.ids("black=hu ronghua"), json!([3]));
    assert_eq!(server.ids("white=Ada"), json!([4]));
    assert_eq!(server.ids("from=1990&result=0-1"), json!([3]));
    assert_eq!(server.ids("id=1,4&id=3&max-plies=2"), json!([3]));
    assert_eq!(server.ids("event=--help"), json!([]));
}

#[test]
fn a_search_is_sorted_and_paged() {
    let server = Server::start();
    assert_eq!(server.ids("sort=date"), json!([3, 1, 2, 4]));
    assert_eq!(server.ids("reverse=true&offset=1&limit=2"), json!([3, 2]));
    let beyond = server.json(&format!("/api/search?offset={}", usize::MAX));
    assert_eq!((&beyond["total"], &beyond["games"]), (&json!(4), &json!([])));
}

#[test]
fn a_match_in_a_variation_names_its_step_of_the_game() {
    let server = Server::start();
    let found = server.json("/api/search?moves=h2e2 h7e7&variations=true");
    let at = found["games"][0]["at"].as_u64().unwrap() as usize;
    let steps = &server.json("/api/game?id=1&notation=wxf")["steps"];
    assert_eq!(steps[at - 1]["move"], "C8.5");
    let kinds = ["move", "move", "comment", "open", "move", "move", "close", "move"];
    assert_eq!(column(steps, "kind"), json!(kinds));
    assert_eq!(column(steps, "parent"), json!([0, 1, null, null, 1, 5, null, 2]));
}

#[test]
fn a_position_has_its_pieces_and_legal_moves() {
    let server = Server::start();
    let position = server.json("/api/position?moves=f3 e5 g4 Qh4&notation=san");
    assert_eq!(column(&position["line"], "move"), json!(["f3", "e5", "g4", "Qh4#"]));
    assert_eq!((&position["check"], &position["legal"]), (&json!("e1"), &json!([])));
    let start = server.json("/api/position?game=xiangqi&moves=h2e2&ply=0");
    assert_eq!(start["pieces"]["h2"], "C");
    assert_eq!(start["legal"].as_array().unwrap().len(), 44);
    let kingless = server.json("/api/position?fen=8/8/8/8/8/8/8/R7");
    assert_eq!(kingless["impossible"], "each side needs exactly one king");
}

impl Server {
    /// The status and the answer for a text that is pasted on a board.
    fn paste(&self, board: &str, text: &str) -> (u16, Value) {
        let text: String = form_urlencoded::byte_serialize(text.as_bytes()).collect();
        let answer = self.get(&format!("/api/paste?{board}&text={text}"));
        (answer.status, serde_json::from_slice(&answer.body).unwrap())
    }
}

const ENDING: &str = "3k5/9/9/9/9/9/9/9/9/4K3R w - - 0 1";

#[test]
fn pasted_text_joins_the_line_where_it_belongs_or_is_a_game_of_its_own() {
    let server = Server::start();
    let (queens, knights) = ("game=chess&moves=d4 d5", "game=chess&moves=e4 e5 Nf3 Nc6");
    let (cannon, ending) = ("game=xiangqi&moves=h2e2 h9g7", &format!("fen={ENDING}")[..]);
    let exported = format!("[FEN \"{ENDING}\"]\n\n1. 车一进一 *");
    let pgn = "[White \"Ada\"]\n\n1. Nf3 Nf6 *";
    let wxf = "FORMAT WXF\nRED Li\nBLACK Wang\nSTART{\n 1. H2+3 P7+1\n}END";
    // It has the slashes of a FEN, and no heading.
    let dhtmlxq = "[DhtmlXQ_movelist]774770627967807089796364[/DhtmlXQ_movelist]\n\
                   [DhtmlXQ_comment1]中炮[/DhtmlXQ_comment1]\n";
    let black_first = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b - - 0 1";
    for (board, text, fen, moves) in [
        (queens, "e4", None, "d2d4 d7d5 e2e4"),
        (queens, "2. c4 e6", None, "d2d4 d7d5 c2c4 e7e6"),
        (queens, "1. e4", None, "e2e4"),
        (queens, "1... Nf6", None, "d2d4 g8f6"),
        (queens, "1. ... Nf6", None, "d2d4 g8f6"),
        (queens, "1. Nf3 Nf6", None, "g1f3 g8f6"),
        (queens, pgn, None, "g1f3 g8f6"),
        (queens, "1. e4 ; the king's pawn\ne5 ; Nf6 is possible\n2. f4", None, "e2e4 e7e5 f2f4"),
        (queens, "炮二平五", None, "h2e2"),
        (queens, &exported, Some(ENDING), "i0i1"),
        (queens, ENDING, Some(ENDING), ""),
        ("game=chess&moves=e4", "1... e5", None, "e2e4 e7e5"),
        (knights, "2... Nf6", None, "e2e4 e7e5 g1f3 g8f6"),
        (knights, "e4 c5", None, "e2e4 c7c5"),
        (cannon, "1... 炮８平５ 2. 马二进三", None, "h2e2 h7e7 h0g2"),
        ("game=xiangqi&moves=h2e2", "马８进７ 马二进三", None, "h2e2 h9g7 h0g2"),
        ("game=xiangqi", "1... 马８进７", Some(black_first), "h9g7"),
        ("game=chess&moves=e4", "1... c7c6", None, "e2e4 c7c6"),
        (cannon, "马二进三", None, "h2e2 h9g7 h0g2"),
        (cannon, "1、马二进三 卒７进１", None, "h0g2 g6g5"),
        (cannon, "红方：李华\n黑方：王明\n\n马二进三 卒７进１", None, "h0g2 g6g5"),
        (cannon, &format!("[DhtmlXQ]{dhtmlxq}[/DhtmlXQ]"), None, "h2e2 h9g7 h0g2 i9h9 i0h0 g6g5"),
        (cannon, wxf, None, "h0g2 g6g5"),
        (cannon, "1. e4 e5", None, "e2e4 e7e5"),
        (&format!("fen={black_first}"), "1. C2.5 H8+7 2. H2+3", None, "h2e2 h9g7 h0g2"),
        (&format!("fen={black_first}"), "1... C2.5 2. H8+7", Some(black_first), "b7e7 b0c2"),
        (&format!("fen={black_first}"), "1. 马８进７ 炮二平五", Some(black_first), "h9g7 h2e2"),
        (cannon, "2. 马2进3 车9平8", None, "h2e2 h9g7 h0g2 i9h9"),
        (ending, "1. 车一进一", Some(ENDING), "i0i1"),
        (ending, "37. 车一进一", Some(ENDING), "i0i1"),
        (ending, "1. 炮二平五 马８进７", None, "h2e2 h9g7"),
    ] {
        let (status, pasted) = server.paste(board, text);
        let moves: Vec<&str> = moves.split_whitespace().collect();
        assert_eq!((status, &pasted["moves"]), (200, &json!(moves)), "{text}: {pasted}");
        assert_eq!(pasted["fen"], json!(fen), "{text}");
    }
}

#[test]
fn a_pasted_game_says_when_a_move_went_to_the_other_side() {
    let server = Server::start();
    let black_first = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR b - - 0 1";
    for (text, word) in [
        ("1. 炮二平五 2. 马八进七 3. 兵七进一".to_owned(), json!("马八进七")),
        ("1. C2.5 2. H2+3".to_owned(), json!("H2+3")),
        (format!("{black_first}\n1. C2.5 H8+7 2. H2+3"), json!("C2.5")),
        (format!("[FEN \"{black_first}\"]\n1. C2.5 H8+7 2. H2+3"), json!("C2.5")),
        ("1. 炮二平五 2. 马８进７".to_owned(), Value::Null),
        ("[Red \"甲\"]\n1. C2.5 H8+7 2. H2+3".to_owned(), Value::Null),
    ] {
        let (status, pasted) = server.paste("game=xiangqi", &text);
        assert_eq!((status, &pasted["problems"][0]["excerpt"]["fault"]), (200, &word), "{text}");
    }
}

#[test]
fn a_pasted_slip_is_marked_and_starts_no_other_game() {
    let server = Server::start();
    for (board, text, before) in [
        ("moves=e4 e5 Nf3 Nc6", "3. c5", "3. "),
        ("moves=e4 e5 Nf3 Nc6", "Nf3", ""),
        ("moves=e4 e5 Nf3 Nc6", "e3e4", ""),
        ("moves=h2e2", "1... 马８进７ 2. 车一进五", "1... 马８进７ 2. "),
        ("moves=e4 e5", "d4 oops", "d4 "),
        ("moves=h2e2 h9g7", "2. 马二进三 3. 兵七进一", "2. 马二进三 3. "),
        ("moves=h2e2 h9g7", "2. H2+3 3. P7+1", "2. H2+3 3. "),
        ("moves=h2e2", "炮二平五", ""),
        ("moves=h2e2 h9g7", "马８进７", ""),
        ("moves=h2e2", "马８进７ 马二进三 马８进７", "马８进７ 马二进三 "),
    ] {
        let (status, refusal) = server.paste(board, text);
        assert_eq!((status, &refusal["excerpt"]["before"]), (400, &json!(before)), "{refusal}");
    }
    for text in ["3. c5", "hello", "{just a note}", "[Event \"Cup\"]"] {
        assert_eq!(server.paste("moves=e4", text).0, 400, "{text}");
    }
    let (_, damaged) = server.paste("moves=d4", "[White \"Ada\"]\n1. Nf3 d5 2. Nf3 c5 3. Nf3 *");
    assert_eq!(damaged["moves"], json!(["g1f3", "d7d5"]));
    let excerpt = &damaged["problems"][0]["excerpt"];
    assert_eq!((&excerpt["fault"], &excerpt["after"]), (&json!("Nf3"), &json!(" c5 3. Nf3 *")));
}

#[test]
fn pasted_moves_are_played_up_to_a_late_bad_one_and_never_in_another_variant() {
    let server = Server::start();
    for board in ["game=xiangqi", "game=chess&moves=d4"] {
        for (text, plies, fault) in [
            ("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ke3 Nf6", 6, "Ke3"),
            ("e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Qh1 O-O", 7, "Qh1"),
            (
                "1. 炮二平五 马８进７ 2. 马二进三 车９平８ 3. 车一平二 卒７进１ 4. 车九进五 马２进３",
                6,
                "车九进五",
            ),
            ("h2e2 h9g7 h0g2 i9h9 i0h0 g6g5 a0a5 b9c7", 6, "a0a5"),
        ] {
            let (status, pasted) = server.paste(board, text);
            assert_eq!(
                (status, pasted["moves"].as_array().map(Vec::len)),
                (200, Some(plies)),
                "{text}: {pasted}"
            );
            assert_eq!(pasted["problems"][0]["excerpt"]["fault"], fault, "{text}");
        }
        let (status, refusal) = server.paste(board, "[Variant \"Atomic\"]\n\n1. e4 e5 2. Nf3 *");
        assert!(
            status == 400 && refusal["error"].as_str().unwrap().contains("Atomic"),
            "{refusal}"
        );
    }
    let (_, unnumbered) = server.paste("moves=h2e2 h9g7", "马二进三 兵七进一");
    assert!(unnumbered["problems"][0]["reason"].as_str().unwrap().ends_with("played for Black."));
}

#[test]
fn a_half_typed_name_suggests_players_and_openings() {
    let server = Server::start();
    let names = |query: &str| column(&server.json(&format!("/api/names/{query}")), "name");
    for text in ["胡", "榮華", "hur", "hu rong", "HRH"] {
        assert_eq!(names(&format!("players?text={text}")), json!(["胡荣华"]), "{text}");
    }
    assert_eq!(names("players?text=van tr"), json!(["Trần Văn"]));
    assert_eq!(names("players?game=chess"), json!(["Ada", "Ben"]));
    assert_eq!(names("openings?text=najdorf"), json!([]));
    let suggested = names("openings?game=xiangqi&text=中炮");
    assert_eq!(
        server.ids(&format!("opening={}", suggested[0].as_str().unwrap())),
        json!([1, 2, 3])
    );
}

#[test]
fn material_apart_finds_an_opening_that_reaches_an_ending() {
    let server = Server::start();
    let whole = "game=chess&material=KQRRBBNNP* v KQRRBBNNP*&moves=e4&material-apart";
    assert_eq!(
        column(&server.json(&format!("/api/explore?{whole}"))["moves"], "move"),
        json!(["e7e5"])
    );
    assert_eq!(server.ids(whole), json!([4]));
    assert_eq!(server.ids(&whole.replace("e4", "d4")), json!([]));
    assert_eq!(server.ids(&whole.replace("KQ", "K")), json!([]));
}

#[test]
fn a_report_and_a_book_are_the_command_lines() {
    let server = Server::start();
    let made = |arguments: &[&str], name: &str| {
        server.command_line(&[arguments, &["-o", name]].concat());
        std::fs::read(server.folder.path().join(name)).unwrap()
    };
    let report = server.get("/api/report?player=胡荣华&lang=zh-CN");
    assert_eq!(report.body, made(&["report", "--player=胡荣华", "--lang=zh-CN"], "report.html"));
    assert!(report.head.contains("style-src 'unsafe-inline'"));
    let book = server.get("/api/book?format=xqf&depth=2&side=black");
    assert_eq!(book.body, made(&["book", "--depth=2", "--side=black", "--lang=en"], "book.xqf"));
}

#[test]
fn every_download_that_is_offered_can_be_made() {
    let server = Server::start();
    let each = |list: &Value| list.as_array().unwrap().clone();
    let text = |name: &Value| name.as_str().unwrap().to_owned();
    for (game, id) in [("xiangqi", 2), ("chess", 4)] {
        let offers = &server.json("/api/database")["games"][game]["downloads"];
        for format in each(&offers["formats"]) {
            for encoding in each(&format["encodings"]) {
                let (format, name) = (text(&format["name"]), text(&encoding["name"]));
                let notations = each(&encoding["notations"]).into_iter();
                let notations = notations.map(|notation| format!("&notation={}", text(&notation)));
                for notation in notations.chain([String::new()]) {
                    let query = format!("id={id}&format={format}&output-encoding={name}{notation}");
                    let answer = server.get(&format!("/api/export?{query}"));
                    // Big5 lacks the simplified characters of the players' names, but none of a move.
                    let refusal = String::from_utf8_lossy(&answer.body);
                    let is_of_name = refusal.contains(['荣', '华', '杨', '璘']);
                    assert!(
                        answer.status == 200 || name == "Big5" && is_of_name,
                        "{query}: {refusal}"
                    );
                }
            }
        }
        for book in each(&offers["books"]) {
            let query = format!("game={game}&depth=2&format={}", text(&book["name"]));
            assert_eq!(server.get(&format!("/api/book?{query}")).status, 200, "{query}");
        }
    }
}

#[test]
fn a_set_up_becomes_a_fen() {
    let server = Server::start();
    let fen = &server.json("/api/setup?game=chess&pieces=Ke1 Rh1 ke8&turn=b")["fen"];
    assert_eq!(fen, "4k3/8/8/8/8/8/8/4K2R b");
    assert!(server.error("/api/setup?game=chess&pieces=Ce2", 400).contains("`Ce2`"));
}

#[test]
fn an_export_is_the_command_lines() {
    let server = Server::start();
    let answer = server.get("/api/export?player=胡荣华&notation=wxf&output-encoding=gb18030");
    let options = ["export", "--player=胡荣华", "--notation=wxf", "--output-encoding=gb18030"];
    assert_eq!(answer.body, server.command_line(&options));
    assert!(answer.head.contains("filename=\"qiku.pgn\""));
    assert!(answer.head.contains("qiku-report: games=3\r\n"), "{}", answer.head);
}

#[test]
fn several_xqf_games_come_as_a_zip() {
    let server = Server::start();
    assert!(server.get("/api/export?format=xqf&id=1").body.starts_with(b"XQ"));
    let answer = server.get("/api/export?format=xqf&id=1,2");
    assert!(answer.head.contains("filename=\"qiku.zip\""));
    assert_eq!(zip::ZipArchive::new(Cursor::new(answer.body)).unwrap().len(), 2);
}

#[test]
fn an_export_tells_what_it_refused_or_changed() {
    let server = Server::start();
    assert!(server.error("/api/export?format=xqf&id=1,4", 422).contains("game 4"));
    assert!(server.error("/api/export?output-encoding=big5&id=3", 422).contains("Big5 lacks"));
    assert!(server.get("/api/export?notation=wxf").head.contains("note=wxf+is+not+a+notation"));
}

#[test]
fn bad_input_is_pointed_at() {
    let server = Server::start();
    for route in ["explore", "search", "position", "export"] {
        let message = server.error(&format!("/api/{route}?moves=h2e2 a0a5"), 400);
        assert!(message.ends_with("\n  h2e2 a0a5\n       ^^^^"), "{message}");
    }
    assert!(server.error("/api/position?fen=8/8/8/8/8/8/8/7X", 400).contains("`X` in `7X`"));
    assert!(server.error("/api/search?playr=Ada", 400).starts_with("playr: there is no such"));
    assert!(server.error("/api/search?mirror=maybe", 400).starts_with("mirror: "));
    assert!(
        server
            .error("/api/search?min-elo=high", 400)
            .starts_with("min-elo: `high` is not a whole number")
    );
    assert!(server.error("/api/game?id=99", 404).contains("no game 99"));
    assert!(server.error("/games.db", 404).contains("/games.db"));
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start();
    let (_, port) = server.host.split_once(':').unwrap();
    let second = qiku(&server.folder).args(["serve", "--port", port]).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("choose another with --port"));
}
