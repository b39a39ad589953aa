//! Who is answered, what may be changed, and how much is taken.

use serde_json::json;

use crate::server::{Server, TOKEN};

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
fn only_the_token_or_its_cookie_is_answered() {
    let server = Server::start();
    let get = |address: &str, header: &str| {
        server.send_bare(&format!("GET {address} HTTP/1.1\nHost: localhost:9000\n{header}"), b"")
    };
    for address in ["/", "/main.js", "/api/search", "/?token=wrong", "/?token="] {
        assert_eq!(get(address, "Authorization: Bearer wrong").status, 401, "{address}");
    }
    let first = get(&format!("//?id=1&token={TOKEN}"), "Accept: */*");
    assert_eq!(first.status, 303);
    assert!(first.head.contains("location: /?id=1#key="), "{}", first.head);
    assert!(first.head.contains("; HttpOnly; SameSite=Lax") && !first.head.contains(TOKEN));
    let (cookie, key) = first.cookie_and_key();
    let cookie = format!("Cookie: 别的=1; {cookie}");
    assert_eq!(get("/main.js", &cookie).status, 200);
    assert_eq!(get("/api/search", &format!("{cookie}\nQiku-Key: {key}")).status, 200);
    assert_eq!(get(&format!("/api/search?key={key}&id=1"), &cookie).status, 200);
}

/// A browser gives its cookies to every port of the computer, whoever listens there.
#[test]
fn neither_the_cookie_nor_the_key_opens_anything_alone_or_on_another_server() {
    let (server, other) = (Server::start().restart(&["--read-only"]), Server::start());
    let (cookie, key) = server.get(&format!("/?token={TOKEN}")).cookie_and_key();
    let get = |asked: &Server, address: &str, headers: &str| {
        asked.send_bare(&format!("GET {address} HTTP/1.1\nHost: {}\n{headers}", server.host), b"")
    };
    let (cookie, key) = (format!("Cookie: {cookie}"), format!("Qiku-Key: {key}"));
    let both = format!("{cookie}\n{key}");
    assert_eq!(get(&server, "/api/search", &both).status, 200);
    for (asked, headers) in [(&server, &cookie), (&server, &key), (&other, &both)] {
        assert_eq!(get(asked, "/api/search", headers).status, 401, "{headers}");
    }
    assert!(!get(&server, "/?token=wrong", &cookie).head.contains("key="));
}

/// `dirs` asks Windows for the user's folder, and no variable can name another.
#[cfg(unix)]
#[test]
fn the_token_is_made_once_and_only_its_owner_can_read_it() {
    use std::os::unix::fs::PermissionsExt;

    use crate::server::{qiku, spawn};

    let token_of = |home: &tempfile::TempDir| {
        let mut command = qiku(home);
        command.env_remove("QIKU_TOKEN").env_remove("XDG_DATA_HOME").env("HOME", home.path());
        spawn(&mut command, &[]).1.split_once("token=").unwrap().1.to_owned()
    };
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let token = token_of(&home);
    assert_eq!((token.len(), token_of(&home)), (32, token.clone()));
    assert_ne!(token_of(&other), token);
    let mut files = walkdir::WalkDir::new(&home).into_iter().map(Result::unwrap);
    let kept = files.find(|file| file.file_name() == "token").unwrap();
    assert_eq!(kept.path().metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_cookie_changes_nothing_unless_the_page_itself_asks() {
    let server = Server::start();
    let (cookie, key) = server.get(&format!("/?token={TOKEN}")).cookie_and_key();
    let remove = |origin: &str| {
        let headers = format!("Host: {}\nCookie: {cookie}\nQiku-Key: {key}", server.host);
        let head = format!("POST /api/remove?id=1 HTTP/1.1\n{headers}");
        server.send_bare(&format!("{head}{origin}"), b"").status
    };
    for origin in
        ["", "\nOrigin: null", "\nOrigin: http://127.0.0.1:1", "\nOrigin: http://a.example"]
    {
        assert_eq!(remove(origin), 403, "{origin}");
    }
    assert_eq!(server.get("/api/remove?id=1").status, 405);
    assert_eq!(server.ids(""), json!([1, 2, 3, 4]));
    assert_eq!(remove(&format!("\nOrigin: http://{}", server.host)), 200);
    assert_eq!(server.ids(""), json!([2, 3, 4]));
}

#[test]
fn read_only_refuses_every_change_and_still_takes_a_pasted_game() {
    let server = Server::start().restart(&["--read-only"]);
    let changes = "upload import discard stop follow unfollow join-players reject-joins split-player \
                   join-copies split-copy edit revert remove undo clear-history";
    for name in changes.split(' ') {
        let refusal = server.post(&format!("/api/{name}?id=1"), "").json(403);
        assert!(refusal["error"].as_str().unwrap().contains("read-only"), "{name}");
    }
    assert_eq!(server.get("/api/folders").status, 403);
    assert_eq!(server.post("/api/paste", "1. e4").json(200)["moves"], json!(["e2e4"]));
    assert_eq!(server.json("/api/status")["read_only"], true);
}

#[test]
fn a_body_past_its_limit_is_refused_before_it_is_sent() {
    let server = Server::start();
    for (address, bytes, limit) in [("paste", 17u64 << 20, "16 MiB"), ("upload", 5 << 30, "4 GiB")]
    {
        let head =
            format!("POST /api/{address} HTTP/1.1\nHost: localhost\nContent-Length: {bytes}");
        assert!(server.send(&head).json(413)["error"].as_str().unwrap().contains(limit));
    }
}

#[test]
fn a_failure_is_in_the_readers_language() {
    let server = Server::start();
    let ask = |address: &str, languages: &str| {
        let head = format!("GET {address} HTTP/1.1\nHost: localhost\nAccept-Language: {languages}");
        server.send(&head).json(400)
    };
    let fault = ask("/api/search?min-elo=high", "fr,zh-TW;q=0.8,en;q=0.5");
    assert_eq!(fault["field"], "min-elo");
    assert!(fault["reason"].as_str().unwrap().starts_with("「high」不是整數"), "{fault}");
    assert_eq!(ask("/api/game", "zh-CN")["reason"], "必须填写");
    let misplaced = ask("/api/search?fen=3k5/9/9/9/9/9/9/9/9/P3K4+w&moves=e0e1", "zh-CN");
    assert!(misplaced["reason"].as_str().unwrap().contains("兵不可能走到 a0"), "{misplaced}");

    let visit = "GET / HTTP/1.1\nHost: localhost\nAccept: text/html,*/*\nAccept-Language: zh";
    let locked = server.send_bare(visit, b"");
    assert!(locked.status == 401 && locked.head.contains("content-type: text/html"));
    assert!(String::from_utf8(locked.body).unwrap().contains("只对主人开放"));
}
