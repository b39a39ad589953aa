//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use qiku::format::{self, Finding, Reading};
use qiku::record::{Entry, GameId, Record};
use qiku::{Database, Field, Filters, IndexOptions, IndexSummary, Order};

pub fn findings(bytes: impl AsRef<[u8]>) -> Vec<Finding> {
    let mut findings = Vec::new();
    format::read(bytes.as_ref(), Reading::default(), |finding, _| findings.push(finding));
    findings
}

pub fn records(bytes: impl AsRef<[u8]>) -> Vec<Record> {
    let game = |finding| if let Finding::Game(record, _) = finding { Some(record) } else { None };
    findings(bytes).into_iter().filter_map(game).collect()
}

pub fn main_line(record: &Record) -> String {
    let moves = record.tree.main_line().iter().map(|played| played.coordinates(record.game()));
    moves.collect::<Vec<_>>().join(" ")
}

pub fn moves(text: &str) -> Filters {
    filters(&[(Field::Moves, text)])
}

pub fn filters(typed: &[(Field, &str)]) -> Filters {
    typed.iter().try_fold(Filters::default(), |all, &(field, text)| all.with(field, text)).unwrap()
}

/// A game in PGN. The moves need no numbers.
pub fn game(red: &str, black: &str, date: &str, result: &str, moves: &str) -> String {
    format!(
        "[Red \"{red}\"]\n[Black \"{black}\"]\n[Date \"{date}\"]\n[Result \"{result}\"]\n\n1. {moves} {result}\n\n"
    )
}

/// The same for chess, which its `White` tag tells from xiangqi.
pub fn chess_game(white: &str, black: &str, date: &str, result: &str, moves: &str) -> String {
    game(white, black, date, result, moves).replacen("[Red", "[White", 1)
}

/// Waits for something that must come, however slow the machine.
pub fn wait_for<T>(look: impl Fn() -> Option<T>) -> T {
    let look_later = |_| {
        std::thread::sleep(Duration::from_millis(20));
        look()
    };
    (0..3_000).find_map(look_later).expect("it never happened")
}

/// A scratch folder with a folder of games and a database beside it.
pub struct Shelf {
    folder: tempfile::TempDir,
}

impl Shelf {
    pub fn new() -> Shelf {
        let shelf = Shelf { folder: tempfile::tempdir().unwrap() };
        std::fs::create_dir(shelf.path("games")).unwrap();
        shelf
    }

    /// A shelf on which this one file has been indexed.
    pub fn of(bytes: impl AsRef<[u8]>) -> Shelf {
        let shelf = Shelf::new();
        shelf.put("a", bytes);
        shelf.index();
        shelf
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn put(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path("games").join(name), bytes).unwrap();
    }

    pub fn database(&self) -> Database {
        Database::create(self.path("qiku.db")).unwrap()
    }

    pub fn index_with(&self, options: &IndexOptions) -> IndexSummary {
        self.database().index(&[self.path("games")], options, &()).unwrap()
    }

    pub fn index(&self) -> IndexSummary {
        self.index_with(&IndexOptions::default())
    }

    pub fn prune(&self) -> IndexSummary {
        self.index_with(&IndexOptions { prune: true, ..IndexOptions::default() })
    }

    pub fn count(&self, filters: &Filters) -> usize {
        self.database().count(filters).unwrap()
    }

    pub fn ids(&self, filters: &Filters) -> Vec<u32> {
        let mut matches = self.database().search(filters, Order::default()).unwrap();
        matches.hits(0..usize::MAX).unwrap().iter().map(|hit| hit.id.0).collect()
    }

    pub fn remove(&self, ids: impl IntoIterator<Item = u32>) {
        let filters =
            Filters { id: Some(ids.into_iter().map(GameId).collect()), ..Filters::default() };
        let database = self.database();
        database.remove(&database.select(&filters).unwrap(), &()).unwrap();
    }

    /// Each line that a command prints, as JSON.
    pub fn json(&self, arguments: &[&str]) -> Vec<serde_json::Value> {
        let printed = self.stdout(&[arguments, &["--json"]].concat());
        printed.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn entries(&self) -> Vec<Entry> {
        let mut matches = self.database().search(&Filters::default(), Order::default()).unwrap();
        matches.page(0..usize::MAX).unwrap().into_iter().map(|(_, entry)| entry).collect()
    }

    pub fn lines(&self) -> Vec<String> {
        self.entries().iter().map(|entry| main_line(&entry.record)).collect()
    }

    pub fn problems(&self) -> Vec<String> {
        let mut problems = Vec::new();
        let listed = self.database().problems(|report| {
            problems.push(report.problem.to_string());
            Ok(())
        });
        listed.map(|()| problems).unwrap()
    }

    pub fn assert_sound(&self) {
        assert_eq!(self.database().check().unwrap(), []);
    }

    /// The real program, to be run in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qiku"));
        command.args(arguments).current_dir(self.folder.path()).env_remove("QIKU_DB");
        // As on a system that names no language, whatever this one does.
        command.env("QIKU_LANG", "C");
        command
    }

    /// As [`Shelf::command`], for a user whom permissions bind. They do not bind root, so for root
    /// that is the user `nobody`, who needs a copy of the program that it can reach.
    #[cfg(unix)]
    pub fn command_without_privilege(&self, arguments: &[&str]) -> Command {
        use std::os::unix::fs::{MetadataExt, PermissionsExt};
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65_534;
        if self.folder.path().metadata().unwrap().uid() != 0 {
            return self.command(arguments);
        }
        std::fs::set_permissions(&self.folder, std::fs::Permissions::from_mode(0o777)).unwrap();
        let program = self.path("games/.program");
        // Another thread's child could inherit a file that this process was writing, and the system
        // would then refuse to run it.
        let copied = Command::new("cp").arg(env!("CARGO_BIN_EXE_qiku")).arg(&program).status();
        assert!(copied.unwrap().success());
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.folder).env_remove("QIKU_DB");
        command.env("QIKU_LANG", "C").uid(NOBODY).gid(NOBODY);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// The standard output of a command that must succeed.
    pub fn stdout(&self, arguments: &[&str]) -> String {
        let output = self.run(arguments);
        assert!(
            output.status.success(),
            "{arguments:?}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// Asserts that a command exits with this status and says these words.
    pub fn assert_says(&self, arguments: &[&str], status: i32, words: &str) {
        let output = self.run(arguments);
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(status), "{arguments:?}: {said}");
        assert!(said.contains(words), "{arguments:?}: {said}");
    }
}
