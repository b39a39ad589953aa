//! The page's API, through the real binary and a plain socket. `tests/page/` tests the page itself.

use std::io::{BufRead, BufReader, Cursor, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

/// Ids 1 to 4. The second is a copy of the first.
const GAMES: &str = r#"
[Red "胡荣华"]
[Black "杨官璘"]
[Date "1960.10.28"]
[Result "1-0"]

1. 炮二平五 马８进７ {屏风马} (1... 炮８平５ 2. 马二进三) 2. 马二进三 1-0

[Red "胡荣华"]
[Black "杨官璘"]
[Date "1960.10.28"]
[Result "1-0"]

1. 炮二平五 马８进７ 2. 马二进三 1-0

[Red "Trần Văn"]
[Black "胡荣华"]
[Date "1999.01.01"]
[Result "0-1"]

1. 炮八平五 马２进３ 0-1

[White "Ada"]
[Black "Ben"]
[Result "1/2-1/2"]

1. e4! e5 2. Nf3 1/2-1/2
"#;

const TOKEN: &str = "open-sesame";

struct Server {
    process: Child,
    /// As in `127.0.0.1:4000`.
    host: String,
    folder: TempDir,
}

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

fn qiku(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiku"));
    command.current_dir(folder).args(["--db", "games.db"]).env("QIKU_TOKEN", TOKEN);
    command
}

impl Server {
    fn start() -> Server {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("games.pgn"), GAMES).unwrap();
        assert!(qiku(&folder).args(["index", "games.pgn"]).output().unwrap().status.success());
        let mut process =
            qiku(&folder).args(["serve", "--port", "0"]).stderr(Stdio::piped()).spawn().unwrap();
        let mut announcement = String::new();
        BufReader::new(process.stderr.as_mut().unwrap()).read_line(&mut announcement).unwrap();
        let host = announcement.split('/').nth(2).expect(&announcement).to_owned();
        Server { process, host, folder }
    }

    /// Sends a request line and headers, parted by line breaks, and no body.
    fn send(&self, head: &str) -> Answer {
        self.send_bare(&format!("{head}\nAuthorization: Bearer {TOKEN}"))
    }

    /// As `send`, with no token.
    fn send_bare(&self, head: &str) -> Answer {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let request = format!("{head}\nConnection: close\n\n").replace('\n', "\r\n");
        socket.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        socket.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    /// Spaces and Chinese in the address are escaped here.
    fn get(&self, address: &str) -> Answer {
        let escape = |byte: u8| match byte.is_ascii_graphic() {
            true => char::from(byte).to_string(),
            false => format!("%{byte:02X}"),
        };
        let address: String = address.bytes().map(escape).collect();
        self.send(&format!("GET {address} HTTP/1.1\nHost: {}", self.host))
    }

    fn json(&self, address: &str) -> Value {
        let answer = self.get(address);
        assert_eq!(answer.status, 200, "{address}: {}", String::from_utf8_lossy(&answer.body));
        serde_json::from_slice(&answer.body).unwrap()
    }

    fn ids(&self, query: &str) -> Value {
        column(&self.json(&format!("/api/search?{query}"))["games"], "id")
    }

    fn error(&self, address: &str, status: u16) -> String {
        let answer = self.get(address);
        assert_eq!(answer.status, status, "{address}");
        serde_json::from_slice::<Value>(&answer.body).unwrap()["error"].as_str().unwrap().to_owned()
    }

    fn command_line(&self, arguments: &[&str]) -> Vec<u8> {
        qiku(&self.folder).args(arguments).output().unwrap().stdout
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}

#[test]
fn explore_answers_as_the_command_line_does() {
    let server = Server::start();
    let printed = server.command_line(&["explore", "--moves", "h2e2", "--copies", "--json"]);
    let answer = server.json("/api/explore?moves=h2e2&copies=true");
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

#[test]
fn pasted_moves_go_on_from_the_board_or_start_afresh() {
    let server = Server::start();
    let paste = |text| server.json(&format!("/api/paste?game=chess&moves=d2d4 d7d5&text={text}"));
    assert_eq!(paste("e4")["moves"], json!(["d2d4", "d7d5", "e2e4"]));
    assert_eq!(paste("1. e4")["moves"], json!(["e2e4"]));
    assert_eq!(paste("炮二平五"), json!({ "game": "xiangqi", "fen": null, "moves": ["h2e2"] }));
    assert_eq!(paste("3k5/9/9/9/9/9/9/9/9/4K4 b")["game"], "xiangqi");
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
fn only_loopback_names_are_answered() {
    let server = Server::start();
    assert!(server.host.starts_with("127.0.0.1:"));
    let status = |host| server.send(&format!("GET /api/search HTTP/1.1\nHost: {host}")).status;
    assert_eq!(["localhost:9000", "[::1]"].map(status), [200; 2]);
    assert_eq!(["games.example", "127.0.0.1.example", "a@localhost", ""].map(status), [403; 4]);
    assert_eq!(server.send("GET / HTTP/1.0").status, 403);
}

#[test]
fn other_sites_may_link_to_the_page_but_not_use_the_api() {
    let server = Server::start();
    let headers = "Host: localhost\nSec-Fetch-Site: cross-site";
    let status = |path| server.send(&format!("GET {path} HTTP/1.1\n{headers}")).status;
    assert_eq!(["/", "/api/export"].map(status), [200, 403]);
    assert!(server.get("/").head.contains("content-security-policy: default-src 'none';"));
}

#[test]
fn each_address_takes_only_its_own_method() {
    let server = Server::start();
    for line in ["POST /api/search", "DELETE /api/game?id=1", "PUT /"] {
        assert_eq!(server.send(&format!("{line} HTTP/1.1\nHost: localhost")).status, 405);
    }
}

#[test]
fn requests_are_bounded() {
    let server = Server::start();
    assert!(server.error("/api/search?limit=201", 400).contains("200"));
    assert_eq!(server.get(&format!("/api/search?event={}", "e".repeat(40_000))).status, 414);
    assert_eq!(server.send("GET / HTTP/1.1\nHost: localhost\nContent-Length: 9").status, 413);
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start();
    let (_, port) = server.host.split_once(':').unwrap();
    let second = qiku(&server.folder).args(["serve", "--port", port]).output().unwrap();
    assert_eq!(second.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&second.stderr).contains("choose another with --port"));
}

#[test]
fn only_the_token_or_its_cookie_is_answered() {
    let server = Server::start();
    let get = |address: &str, header: &str| {
        server.send_bare(&format!("GET {address} HTTP/1.1\nHost: localhost:9000\n{header}"))
    };
    for address in ["/", "/main.js", "/api/search", "/?token=wrong", "/?token="] {
        assert_eq!(get(address, "Authorization: Bearer wrong").status, 401, "{address}");
    }
    let first = get(&format!("//?id=1&token={TOKEN}"), "Accept: */*");
    assert_eq!(first.status, 303);
    assert!(first.head.contains("location: /?id=1\r\n"), "{}", first.head);
    assert!(first.head.contains("; HttpOnly; SameSite=Lax") && !first.head.contains(TOKEN));
    let cookie = first.head.split("set-cookie: ").nth(1).unwrap().split(';').next().unwrap();
    assert_eq!(get("/api/search", &format!("Cookie: 别的=1; {cookie}")).status, 200);
    let elsewhere = format!("Host: localhost:9001\nCookie: {}", cookie.replace("9000", "9001"));
    assert_eq!(server.send_bare(&format!("GET / HTTP/1.1\n{elsewhere}")).status, 401);
}
