//! A start from the desktop. `.ci/windows` tries it in the consoles of Windows.

#![cfg(target_os = "linux")]

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};

use crate::support::{Shelf, wait_for};

/// A user's home, with a browser that only notes what it is asked to open.
struct Desktop(Shelf);

/// A server, which is stopped even if the test fails.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

impl Desktop {
    fn new() -> Desktop {
        let shelf = Shelf::new();
        fs::write(shelf.path("xdg-open"), "#!/bin/sh\necho \"$1\" >> \"$HOME/opened\"\n").unwrap();
        fs::set_permissions(shelf.path("xdg-open"), Permissions::from_mode(0o755)).unwrap();
        Desktop(shelf)
    }

    fn click(&self, dropped: &[&str]) -> Command {
        let mut command = self.0.command(&[]);
        command.args(dropped.iter().map(|name| self.0.path(name)));
        command
            .envs(["HOME", "PATH", "TMPDIR", "XDG_DATA_HOME"].map(|name| (name, self.0.path(""))));
        command.env("QIKU_PORT", "0");
        command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        command
    }

    fn opened(&self, nth: usize) -> String {
        wait_for(|| Some(fs::read_to_string(self.0.path("opened")).ok()?.lines().nth(nth)?.into()))
    }

    fn count(&self) -> String {
        self.0.stdout(&["search", "--count", "--db", "qiku/qiku.db"])
    }
}

#[test]
fn a_second_double_click_adds_its_files_and_opens_the_same_page() {
    let desktop = Desktop::new();
    desktop.0.put("a", "1. h2e2 *");
    desktop.0.put("b", "1. e4 *");
    // Another program has the port that qiku would like.
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let _server = Running(desktop.click(&["games/a"]).env("QIKU_PORT", port).spawn().unwrap());
    let first = desktop.opened(0);
    wait_for(|| (desktop.count() == "1\n").then_some(()));

    assert!(desktop.click(&["games/b"]).status().unwrap().success());
    assert_eq!(desktop.opened(1), first.split_once('?').unwrap().0);
    assert_eq!(desktop.count(), "2\n");
}

#[test]
fn serve_opens_the_browser_when_asked() {
    let desktop = Desktop::new();
    let _server = Running(desktop.click(&[]).args(["serve", "--open"]).spawn().unwrap());
    assert!(desktop.opened(0).starts_with("http://127.0.0.1:"));
    assert!(desktop.0.path("qiku.db").exists());
}

#[test]
fn a_failure_with_no_terminal_is_shown_as_a_file() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.0.path("qiku")).unwrap();
    fs::write(desktop.0.path("qiku/qiku.db"), "notes").unwrap();
    assert_eq!(desktop.click(&[]).status().unwrap().code(), Some(1));
    assert!(fs::read_to_string(desktop.opened(0)).unwrap().contains("not a qiku"));
}

#[test]
fn a_script_that_reads_the_output_gets_the_help() {
    let desktop = Desktop::new();
    let output = desktop.click(&[]).stdout(Stdio::piped()).stderr(Stdio::piped()).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("Usage:"));
    assert!(!desktop.0.path("qiku").exists());
}

/// Node, among others, gives its children sockets in place of pipes.
#[test]
fn a_program_that_reads_the_output_through_a_socket_gets_the_help() {
    let desktop = Desktop::new();
    let (_ours, theirs) = std::os::unix::net::UnixStream::pair().unwrap();
    let mut started = desktop.click(&[]);
    let running = Running(started.stdout(std::os::fd::OwnedFd::from(theirs)).spawn().unwrap());
    let running = std::cell::RefCell::new(running);
    assert_eq!(wait_for(|| running.borrow_mut().0.try_wait().unwrap()).code(), Some(2));
}
