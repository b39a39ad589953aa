//! A running `qiku serve`, and requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

/// Ids 1 to 4. The second is a copy of the first.
pub const GAMES: &str = r#"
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

pub const TOKEN: &str = "open-sesame";

/// It is killed when it is dropped.
pub struct Process(Child);

pub struct Server {
    process: Process,
    /// As in `127.0.0.1:4000`.
    pub host: String,
    pub folder: TempDir,
}

pub struct Answer {
    pub status: u16,
    pub head: String,
    pub body: Vec<u8>,
}

pub fn qiku(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qiku"));
    command
        .current_dir(folder)
        .args(["--db", "games.db"])
        .env("QIKU_TOKEN", TOKEN)
        .env("QIKU_LANG", "C");
    command
}

/// Serves on a free port, and gives the address that is announced.
pub fn spawn(command: &mut Command, options: &[&str]) -> (Process, String) {
    let command = command.args(["serve", "--port", "0"]).args(options).stderr(Stdio::piped());
    let (mut process, mut said) = (Process(command.spawn().unwrap()), String::new());
    BufReader::new(process.0.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
    let address = &said[said.find("http://").expect(&said)..];
    (process, address.chars().take_while(char::is_ascii_graphic).collect())
}

/// Spaces and Chinese in an address are escaped here.
fn escaped(address: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_graphic() {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    address.bytes().map(escape).collect()
}

/// Waits for something that must come, however slow the machine.
pub fn wait_until(has_come: impl Fn() -> bool) {
    for _ in 0..6_000 {
        if has_come() {
            return;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("it never came");
}

impl Server {
    /// Serves `GAMES`.
    pub fn start() -> Server {
        Server::with_games(GAMES)
    }

    pub fn with_games(pgn: &str) -> Server {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("games.pgn"), pgn).unwrap();
        assert!(qiku(&folder).args(["index", "games.pgn"]).output().unwrap().status.success());
        Server::in_folder(folder, &[])
    }

    /// Starts with no database.
    pub fn empty() -> Server {
        Server::in_folder(tempfile::tempdir().unwrap(), &[])
    }

    pub fn in_folder(folder: TempDir, options: &[&str]) -> Server {
        let (process, address) = spawn(&mut qiku(&folder), options);
        Server { process, host: address.split('/').nth(2).unwrap().to_owned(), folder }
    }

    pub fn stop(self) -> TempDir {
        drop(self.process);
        self.folder
    }

    pub fn restart(self, options: &[&str]) -> Server {
        Server::in_folder(self.stop(), options)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Sends a request line and headers, parted by line breaks, and no body.
    pub fn send(&self, head: &str) -> Answer {
        self.send_bare(&format!("{head}\nAuthorization: Bearer {TOKEN}"), b"")
    }

    /// As `send`, with no token.
    pub fn send_bare(&self, head: &str, body: &[u8]) -> Answer {
        let mut socket = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\nConnection: close\n\n").replace('\n', "\r\n");
        socket.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut bytes = Vec::new();
        socket.read_to_end(&mut bytes).unwrap();
        let body =
            bytes.split_off(bytes.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        let head = String::from_utf8(bytes).unwrap();
        Answer { status: head[9..12].parse().unwrap(), head, body }
    }

    pub fn get(&self, address: &str) -> Answer {
        self.send(&format!("GET {} HTTP/1.1\nHost: {}", escaped(address), self.host))
    }

    /// A body that is a form has its parts between lines of `--part`.
    pub fn post(&self, address: &str, body: &str) -> Answer {
        let head = format!(
            "POST {} HTTP/1.1\nHost: localhost\nAuthorization: Bearer {TOKEN}\n\
             Content-Type: multipart/form-data; boundary=part\nContent-Length: {}",
            escaped(address),
            body.len()
        );
        self.send_bare(&head, body.as_bytes())
    }

    pub fn json(&self, address: &str) -> Value {
        self.get(address).json(200)
    }

    pub fn ids(&self, query: &str) -> Value {
        column(&self.json(&format!("/api/search?{query}"))["games"], "id")
    }

    pub fn error(&self, address: &str, status: u16) -> String {
        self.get(address).json(status)["error"].as_str().unwrap().to_owned()
    }

    pub fn command_line(&self, arguments: &[&str]) -> Vec<u8> {
        qiku(&self.folder).args(arguments).output().unwrap().stdout
    }

    /// Another qiku, which keeps every other writer waiting for as long as it lives.
    pub fn rival_writer(&self) -> Process {
        let rival = qiku(&self.folder).args(["index", "-"]).stdin(Stdio::piped()).spawn().unwrap();
        wait_until(|| self.path("games.db-lock").metadata().is_ok_and(|lock| lock.len() > 0));
        Process(rival)
    }
}

impl Answer {
    /// What a browser keeps of its first visit.
    pub fn cookie_and_key(&self) -> (String, String) {
        let after = |start: &str| self.head.split_once(start).unwrap().1.split([';', '\r']).next();
        (after("set-cookie: ").unwrap().to_owned(), after("#key=").unwrap().to_owned())
    }
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", String::from_utf8_lossy(&self.body));
        serde_json::from_slice(&self.body).unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub fn column(rows: &Value, name: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[name].clone()).collect()
}
