//! The names of the files in a folder that has one for each game.

use std::path::PathBuf;

use foldhash::{HashMap, HashSet};

use super::ExportOptions;
use crate::paths::{self, in_one_case};
use crate::record::{Entry, FactOrigin, GameId};

/// These keep a name well inside every file system's limit, at four bytes a character.
const MAX_NAME_PART: usize = 16;
const MAX_TITLE: usize = 56;

/// What a game's file is named from.
pub(super) enum FileName {
    Numbered(NumberedName),
    /// The path that it was read from, its place in that file, and its own title.
    Kept {
        source: String,
        index: u32,
        title: String,
    },
}

/// A name that starts with the record's id, or if it has none here, with its place in the export.
pub(super) struct NumberedName {
    id: Option<GameId>,
    words: String,
}

impl NumberedName {
    /// The name for a place counted from 0.
    pub fn at(&self, place: usize, extension: &str) -> String {
        let number = self.id.map_or(place + 1, |id| id.0 as usize);
        format!("{number:06}{}.{extension}", self.words)
    }
}

impl FileName {
    pub fn of(entry: &Entry, options: &ExportOptions) -> FileName {
        if options.keep_folders {
            FileName::Kept { source: entry.source.clone(), index: entry.index, title: title(entry) }
        } else {
            FileName::Numbered(NumberedName {
                id: (!options.is_lesson).then_some(entry.id),
                words: words(entry),
            })
        }
    }
}

/// What follows the number in a file's name. Starting with a number keeps names distinct and in
/// order, and rules out those that Windows reserves, such as `CON`. Only letters and digits are taken
/// from the tags, so a tag cannot name another folder.
fn words(entry: &Entry) -> String {
    let facts = entry.facts();
    let players = facts.players;
    let heading = facts.title.or(facts.event).filter(|_| players == [None; 2]);
    let year = facts.date.map(|date| date.year.to_string());
    let mut name = String::new();
    for text in [players[0], players[1], heading, year.as_deref()].into_iter().flatten() {
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if !words.is_empty() {
            name.push('-');
            name.extend(words.join("_").chars().take(MAX_NAME_PART));
        }
    }
    name
}

fn title(entry: &Entry) -> String {
    let facts = entry.facts();
    let own_title = facts.title.filter(|_| facts.origins.title != FactOrigin::FileName);
    match (own_title, facts.players) {
        (None, [Some(red), Some(black)]) => {
            let year = facts.date.map(|date| format!("{} ", date.year)).unwrap_or_default();
            format!("{year}{red} - {black}")
        }
        _ => own_title.or(facts.event).unwrap_or_default().to_owned(),
    }
}

/// Text as the name of one file or folder.
fn component(text: &str) -> String {
    paths::safe_name(&String::from_iter(text.trim().chars().take(MAX_TITLE)))
}

fn folders(source: &str) -> Vec<&str> {
    let mut names: Vec<&str> = paths::names(source).collect();
    names.pop();
    names
}

/// The path of each file inside the folder. Kept folders start below the one that all sources share.
/// A file of several games becomes a folder, and a file of one keeps its name unless that is a number.
pub(super) fn paths(names: &[FileName], extension: &str) -> Vec<PathBuf> {
    let mut has_several: HashMap<&str, bool> = HashMap::default();
    let mut shared: Option<Vec<&str>> = None;
    for name in names {
        let FileName::Kept { source, index, .. } = name else { continue };
        *has_several.entry(source).or_default() |= *index > 0;
        let folders = folders(source);
        let shared = shared.get_or_insert_with(|| folders.clone());
        shared
            .truncate(shared.iter().zip(&folders).take_while(|(one, other)| one == other).count());
    }
    // Many file systems take names that differ only in letter case for one.
    let (mut taken, mut namesakes) = (HashSet::default(), HashMap::<String, u32>::default());
    let path = |(place, name): (usize, &FileName)| {
        let (source, index, title) = match name {
            FileName::Numbered(name) => return name.at(place, extension).into(),
            FileName::Kept { source, index, title } => (source.as_str(), index, title.as_str()),
        };
        let (folders, stem) = (folders(source), paths::file_stem(source));
        let mut path: PathBuf =
            folders[shared.as_ref().map_or(0, Vec::len)..].iter().copied().map(component).collect();
        let name = if has_several[source] {
            path.push(component(stem));
            component(&format!("{:03} {title}", index + 1))
        } else {
            component(if title.is_empty() || stem.contains(char::is_alphabetic) {
                stem
            } else {
                title
            })
        };
        let count = namesakes.entry(in_one_case(&path.join(&name))).or_default();
        loop {
            *count += 1;
            let suffix = if *count > 1 { format!(" ({count})") } else { String::new() };
            let file = path.join(format!("{name}{suffix}.{extension}"));
            if taken.insert(in_one_case(&file)) {
                return file;
            }
        }
    };
    names.iter().enumerate().map(path).collect()
}
