//! Keeps a game that a user has entered, as a PGN file among the database's own files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::TagEdit;
use crate::error::{BadRequest, Error, Result};
use crate::format::write::{self, Style};
use crate::ingest::IndexOptions;
use crate::paths::safe_name;
use crate::progress::Observer;
use crate::record::{Entry, GameId, Record};
use crate::store::Database;

/// The folder for such games, inside that for the database's files.
const FOLDER: &str = "own";

/// `2024-05-01 李华 – 王明`, or whatever of that is known.
fn file_stem(entry: &Entry) -> String {
    let facts = entry.facts();
    let players = Vec::from_iter(facts.players.into_iter().flatten()).join(" - ");
    let name = Some(players.as_str()).filter(|names| !names.is_empty()).or(facts.occasion());
    let stem = Vec::from_iter(
        facts.date.map(|date| date.to_string()).into_iter().chain(name.map(str::to_owned)),
    )
    .join(" ");
    if stem.is_empty() {
        entry.record.game().name().to_owned()
    } else {
        stem.chars().take(60).collect()
    }
}

/// Writes a file under the first free name of `STEM.pgn`, `STEM (2).pgn` and so on. It appears whole.
fn write_new(folder: &Path, stem: &str, bytes: &[u8]) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    // Made so, it gets the permissions of any new file, and other users of the database can read it.
    let mut file = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    let mut number = 1;
    loop {
        let name =
            if number == 1 { format!("{stem}.pgn") } else { format!("{stem} ({number}).pgn") };
        let path = folder.join(safe_name(&name));
        match file.persist_noclobber(&path) {
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => file = taken.file,
            written => return written.map(|_| path).map_err(io::Error::from),
        }
        number += 1;
    }
}

impl Database {
    /// Stores a new game with some more tags, and gives its id. It is written as a PGN file in
    /// `DATABASE-files/own`, and from then on counts as any other file's game does.
    pub fn add_game(
        &self,
        record: &Record,
        tags: &[TagEdit],
        observer: &dyn Observer,
    ) -> Result<GameId> {
        if record.tree.main_line().is_empty() && record.start.is_usual() {
            return Err(BadRequest::EmptyGame.into());
        }
        let mut record = record.clone();
        let tags = Vec::from_iter(tags.iter().map(|tag| (tag.name.clone(), tag.value.clone())));
        for (name, value) in record.own_edits(&tags).iter() {
            if !value.is_empty() || record.tags.get(name).is_some() {
                record.set_tag(name, value);
            }
        }
        let entry = Entry { id: GameId::default(), source: String::new(), index: 0, record };
        let (bytes, _) = write::to_bytes([&entry], &Style::default())?;
        let folder = self.files_folder().join(FOLDER);
        let path = write_new(&folder, &file_stem(&entry), &bytes).map_err(Error::at(&folder))?;
        // The user wants this game, even if a copy of it was removed earlier.
        let options = IndexOptions { restore: true, ..IndexOptions::default() };
        let summary = self.index(std::slice::from_ref(&path), &options, observer)?;
        let path = crate::paths::canonical(&path).map_err(Error::at(&path))?;
        let id = self.read(|snapshot| {
            let Some(source) = snapshot.source_at(path.as_os_str().as_encoded_bytes())? else {
                return Ok(None);
            };
            Ok(snapshot.locations(&source, 0)?.first().map(|record| record.id))
        })?;
        let problem = summary.read.first_problems.into_iter().next();
        id.ok_or_else(|| {
            problem.map_or(Error::NothingRead(None), |report| Error::Unread(Box::new(report)))
        })
    }
}
