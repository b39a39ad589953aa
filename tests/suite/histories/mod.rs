//! Random histories of a user's folders and actions, held after every step against a plain model.

mod model;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use qiku::record::Entry;
use qiku::rules::{Game, Position, Replay, Rules};
use qiku::{ChangeId, Database, Field, Filters, IndexOptions, Order, Selection, TagEdit};

use self::model::{Kind, Model, Version};
use crate::archives::{gzip, zip};
use crate::support::{Shelf, filters, game};
use crate::upkeep::StopAfter;

const FOLDERS: [&str; 2] = ["games", "usb"];

fn text((number, corrections): Version, is_respelt: bool) -> String {
    let (mut rng, mut position) = (Rng::with_seed(number.into()), Position::usual(Game::Xiangqi));
    let mut moves = String::new();
    for _ in 0..8 {
        let played = rng.choice(position.legal_moves()).unwrap();
        moves += &format!("{} ", played.coordinates(Game::Xiangqi));
        position.play(played);
    }
    let result = ["1-0", "0-1"][corrections as usize % 2];
    let (red, date) = if is_respelt { ("RED", "2001.??.??") } else { ("Red", "2001") };
    format!("[Version \"{number}.{corrections}\"]\n")
        + &game(&format!("{red}{number}"), &format!("Black{number}"), date, result, &moves)
}

#[derive(Clone, Default)]
struct File {
    /// Its hard links.
    paths: Vec<PathBuf>,
    packing: u8,
    is_respelt: bool,
    /// Its games, and those that it once had, by their places in the model.
    records: Vec<usize>,
    dropped: Vec<usize>,
}

struct History {
    shelf: Shelf,
    rng: Rng,
    files: Vec<File>,
    model: Model,
    counter: u32,
    /// The game that each id was first seen on.
    ids: BTreeMap<u32, u32>,
    steps: Vec<String>,
}

/// The intact records. A file that was cut off may have left a damaged one.
fn entries(database: &Database) -> Vec<Entry> {
    let mut matches = database.search(&filters(&[(Field::Intact, "")]), Order::default()).unwrap();
    matches.page(0..usize::MAX).unwrap().into_iter().map(|(_, entry)| entry).collect()
}

fn version_and_note(entry: &Entry) -> (Version, Option<u32>) {
    let tags = &entry.record.tags;
    let (number, corrections) = tags.get("Version").unwrap().split_once('.').unwrap();
    (
        (number.parse().unwrap(), corrections.parse().unwrap()),
        tags.get("Note").map(|note| note.parse().unwrap()),
    )
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.collect();
    items.sort_unstable();
    items
}

impl History {
    fn number(&mut self) -> u32 {
        self.counter += 1;
        self.counter
    }

    fn new_path(&mut self) -> PathBuf {
        let name = self.number().to_string();
        self.shelf.path(FOLDERS[self.rng.usize(..2)]).join(name)
    }

    fn new_record(&mut self) -> usize {
        let number = self.number();
        self.model.add((number, 0))
    }

    fn bytes(&self, file: &File) -> Vec<u8> {
        let games =
            file.records.iter().map(|&at| text(self.model.records[at].version, file.is_respelt));
        let text: String = games.collect();
        match file.packing {
            0 => text.into_bytes(),
            1 => gzip(text.as_bytes()),
            _ => zip(&[("README", b"the same in all"), ("games.pgn", text.as_bytes())]),
        }
    }

    fn add_file(&mut self, path: PathBuf, file: File) {
        fs::write(&path, self.bytes(&file)).unwrap();
        self.files.push(File { paths: vec![path], dropped: Vec::new(), ..file });
    }

    fn add_new_games(&mut self, path: PathBuf) {
        let records = (0..self.rng.usize(2..6)).map(|_| self.new_record()).collect();
        let packing = self.rng.u8(..3);
        self.add_file(path, File { packing, records, ..File::default() });
    }

    fn folders(&self) -> [PathBuf; 2] {
        FOLDERS.map(|folder| self.shelf.path(folder))
    }

    fn index(&self, options: IndexOptions) {
        self.shelf.database().index(&self.folders(), &options, &()).unwrap();
    }

    fn latest_action(&self) -> ChangeId {
        self.shelf.database().history().unwrap()[0].id
    }

    fn expected(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<(Version, Option<u32>)> {
        let records = self.model.visible().filter(|&at| is_wanted(at));
        sorted(records.map(|at| (self.model.records[at].version, self.model.note(at))))
    }

    fn compare(&mut self) {
        let (database, steps) = (self.shelf.database(), &self.steps);
        let (entries, expected) = (entries(&database), self.expected(|_| true));
        assert_eq!(sorted(entries.iter().map(version_and_note)), expected, "{steps:#?}");
        for entry in &entries {
            let number = version_and_note(entry).0.0;
            assert_eq!(*self.ids.entry(entry.id.0).or_insert(number), number, "{steps:#?}");
        }
        let count = |field, text: &str| {
            database.count(&filters(&[(field, text), (Field::Intact, "")])).unwrap()
        };
        let versions = || expected.iter().map(|(version, _)| version);
        assert_eq!(count(Field::Result, "1-0"), versions().filter(|game| game.1 % 2 == 0).count());
        for action in &self.model.actions {
            let Kind::Join(number, _) = action.kind else { continue };
            let games = self.model.games_of_player(number);
            let wanted = versions().filter(|game| games.contains(&game.0)).count();
            assert_eq!(count(Field::Red, &format!("Red{number}")), wanted, "{steps:#?}");
        }
        assert_eq!(database.check().unwrap(), [], "{steps:#?}");
    }

    /// What was saved gives the same library from the files, whether it comes before them or after.
    fn rebuild(&mut self) {
        let (mut saved, other) = (Vec::new(), Shelf::new());
        self.shelf.database().save_edits(&mut saved).unwrap();
        let (database, applies_first) = (other.database(), self.rng.bool());
        for applies in [applies_first, !applies_first] {
            match applies {
                true => drop(database.apply_edits(&saved[..], &()).unwrap()),
                false => {
                    drop(database.index(&self.folders(), &IndexOptions::default(), &()).unwrap())
                }
            }
        }
        // Of a copy that no file holds, the edits rightly go to the one that is left.
        let is_plain = |at: usize| {
            self.model
                .twin(at)
                .is_none_or(|twin| [at, twin].iter().all(|&one| self.model.records[one].is_held))
        };
        let is_wanted = |at: usize| self.model.records[at].is_held && is_plain(at);
        let numbers = Vec::from_iter(
            (0..self.model.records.len())
                .filter(|&at| is_wanted(at))
                .map(|at| self.model.records[at].version.0),
        );
        let found = entries(&database).iter().map(version_and_note).collect::<Vec<_>>();
        let found = sorted(found.into_iter().filter(|(version, _)| numbers.contains(&version.0)));
        assert_eq!(
            found,
            self.expected(is_wanted),
            "applied first: {applies_first}, {:#?}",
            self.steps
        );
    }

    /// Takes games out of sight, prunes, and brings them back. Nothing may be lost meanwhile.
    fn prune_while(&mut self, hide: impl FnOnce(), show: impl FnOnce()) {
        self.settle(true);
        hide();
        self.index(IndexOptions { prune: true, ..IndexOptions::default() });
        self.compare();
        show();
    }

    /// Whether a file's games may go to other files. If a copy of one had lost its own file, either
    /// record could be the one that moved.
    fn can_travel(&self, at: usize) -> bool {
        let twins = self.files[at].records.iter().filter_map(|&record| self.model.twin(record));
        at >= FOLDERS.len()
            && self.files[at].paths.len() == 1
            && twins.into_iter().all(|twin| self.model.records[twin].is_held)
    }

    /// Deletes a file whose games are about to be written elsewhere.
    fn take_file(&mut self, at: usize) -> File {
        let file = self.files.remove(at);
        fs::remove_file(&file.paths[0]).unwrap();
        file
    }

    fn change_files(&mut self) {
        let at = self.rng.usize(..self.files.len());
        let (mut file, can_travel) = (self.files[at].clone(), self.can_travel(at));
        let place = self.rng.usize(..file.records.len());
        let has_twins = file.records.iter().any(|&record| self.model.twin(record).is_some());
        let steps = "add append correct drop put-back move move-and-grow copy link delete unplug cut \
                     repack respell split join kill";
        let step = self.rng.choice(steps.split(' ').collect::<Vec<_>>()).unwrap();
        let versions =
            Vec::from_iter(file.records.iter().map(|&record| self.model.records[record].version));
        self.steps.push(format!(
            "{step} {:?} {versions:?} at {place}, packed {}",
            file.paths, file.packing
        ));
        let path = self.new_path();
        match step {
            "add" => return self.add_new_games(path),
            "append" | "kill" => file.records.push(self.new_record()),
            "correct" => self.model.records[file.records[place]].version.1 += 1,
            "drop" if file.records.len() > 1 => {
                self.model.records[file.records[place]].is_held = false;
                file.dropped.push(file.records.remove(place));
            }
            "put-back" => {
                let Some(record) = file.dropped.pop_if(|record| self.model.twin(*record).is_none())
                else {
                    return;
                };
                self.model.readmit(record);
                file.records.insert(place, record);
            }
            "repack" => file.packing = self.rng.u8(..3),
            "respell" => file.is_respelt = !file.is_respelt,
            "move" | "move-and-grow" if can_travel => {
                fs::rename(std::mem::replace(&mut file.paths[0], path.clone()), path).unwrap();
                file.records.extend((step != "move").then(|| self.new_record()));
            }
            "copy" if !has_twins => {
                let records = file.records.iter().map(|&record| self.model.copy(record)).collect();
                return self.add_file(path, File { records, ..file });
            }
            "split" if can_travel && place > 0 => {
                let (mut front, other_path) = (self.take_file(at), self.new_path());
                let back = File { records: front.records.split_off(place), ..front.clone() };
                self.add_file(path, front);
                return self.add_file(other_path, back);
            }
            "join" if can_travel && !has_twins => {
                let (joined, other) = (self.take_file(at), self.rng.usize(..self.files.len()));
                self.files[other].records.extend(joined.records);
                return fs::write(&self.files[other].paths[0], self.bytes(&self.files[other]))
                    .unwrap();
            }
            "link" if at >= FOLDERS.len() => {
                fs::hard_link(&file.paths[0], &path).unwrap();
                file.paths.push(path);
            }
            "delete" if file.paths.len() > 1 => {
                fs::remove_file(file.paths.remove(0)).unwrap();
                return self.files[at] = file;
            }
            "delete" if at >= FOLDERS.len() => {
                let records = self.take_file(at).records;
                return records
                    .into_iter()
                    .for_each(|record| self.model.records[record].is_held = false);
            }
            "unplug" => {
                let (usb, away) = (self.shelf.path("usb"), self.shelf.path("away"));
                let hide = || fs::rename(&usb, &away).and_then(|()| fs::create_dir(&usb)).unwrap();
                return self.prune_while(hide, || {
                    fs::remove_dir(&usb).and_then(|()| fs::rename(&away, &usb)).unwrap()
                });
            }
            "cut" => {
                // A plain file that is cut between two games looks like one that was edited.
                let bytes = self.bytes(&file);
                let length = match file.packing {
                    0 => self.rng.choice([0, bytes.len() - 14]).unwrap(),
                    _ => self.rng.usize(..bytes.len() - 30),
                };
                let write = |length: usize| fs::write(&file.paths[0], &bytes[..length]).unwrap();
                return self.prune_while(|| write(length), || write(bytes.len()));
            }
            _ => return,
        }
        fs::write(&file.paths[0], self.bytes(&file)).unwrap();
        self.files[at] = file;
        if step == "kill" {
            let _ = self.shelf.database().index(
                &self.folders(),
                &IndexOptions::default(),
                &StopAfter(0),
            );
        }
    }

    /// A record that is in a file and in the library, by its place in the model and as a selection.
    fn pick_record(&mut self) -> Option<(usize, Selection)> {
        let file = &self.files[self.rng.usize(..self.files.len())];
        let record = self
            .rng
            .choice(file.records.iter().copied())
            .filter(|&at| self.model.removal(at).is_none())?;
        let is_in_file = |entry: &Entry| {
            file.paths.iter().any(|path| {
                PathBuf::from(&entry.source).starts_with(qiku::canonical(path).unwrap())
            })
        };
        let is_meant = |entry: &Entry| {
            version_and_note(entry).0 == self.model.records[record].version && is_in_file(entry)
        };
        let database = self.shelf.database();
        let id = entries(&database)
            .into_iter()
            .find(is_meant)
            .unwrap_or_else(|| panic!("{:#?}", self.steps))
            .id;
        Some((
            record,
            database.select(&Filters { id: Some(vec![id]), ..Filters::default() }).unwrap(),
        ))
    }

    fn act(&mut self) {
        let steps = "edit edit edit revert remove remove join undo undo undo restore clear rebuild";
        let step = self.rng.choice(steps.split(' ').collect::<Vec<_>>()).unwrap();
        let (Some((record, selection)), database) = (self.pick_record(), self.shelf.database())
        else {
            return;
        };
        let number = self.model.records[record].version.0;
        self.steps.push(format!("{step}, with game {number} as {:?}", selection.ids()));
        let (kind, records) = match step {
            "edit" => {
                let note = self.number();
                database
                    .edit(&selection, &[TagEdit::new("Note", &note.to_string()).unwrap()], &())
                    .unwrap();
                (Kind::Note(note), vec![record])
            }
            "revert" if database.revert(&selection, &()).unwrap() > 0 => {
                (Kind::Revert, vec![record])
            }
            "remove" => {
                (database.remove(&selection, &()).map(|_| Kind::Remove).unwrap(), vec![record])
            }
            "join" => {
                let other = self.rng.choice(self.model.visible().collect::<Vec<_>>()).unwrap();
                let other = self.model.records[other].version.0;
                if self.model.games_of_player(number).contains(&other) {
                    return;
                }
                database
                    .join_players(&[[&format!("Red{number}"), &format!("Red{other}")]], &())
                    .unwrap();
                (Kind::Join(number, other), Vec::new())
            }
            "undo" => {
                let possible =
                    self.model.actions.iter_mut().filter(|one| !one.is_undone && !one.is_final);
                let Some(action) = self.rng.choice(possible.collect::<Vec<_>>()) else { return };
                self.steps.push(format!("{:?}", database.undo(action.id, &()).unwrap()));
                action.is_undone = true;
                action.is_final = true;
                return if matches!(action.kind, Kind::Remove | Kind::Prune) {
                    self.model.pass_on_edits()
                };
            }
            "restore" => {
                let is_out = |&at: &usize| {
                    self.model.records[at].is_held && self.model.removal(at).is_some()
                };
                let records: Vec<usize> = (0..self.model.records.len()).filter(is_out).collect();
                self.index(IndexOptions { restore: true, ..IndexOptions::default() });
                if records.is_empty() {
                    return;
                }
                (Kind::Restore, records)
            }
            "clear" => {
                database.clear_history(&()).unwrap();
                return self.model.clear_history();
            }
            "rebuild" => return self.rebuild(),
            _ => return,
        };
        self.model.act(self.latest_action(), kind, records);
    }

    fn settle(&mut self, prune: bool) {
        self.steps.push(format!("index, pruning: {prune}"));
        self.index(IndexOptions { prune, ..IndexOptions::default() });
        let dropped =
            Vec::from_iter(self.model.visible().filter(|&at| !self.model.records[at].is_held));
        if prune && !dropped.is_empty() {
            self.model.act(self.latest_action(), Kind::Prune, dropped);
            self.model.pass_on_edits();
        }
        self.compare();
    }
}

#[test]
fn the_database_holds_what_the_user_has_and_has_said_after_every_step() {
    let number = |name, usual| std::env::var(name).map_or(usual, |text| text.parse().unwrap());
    let first = number("QIKU_FIRST_HISTORY", 0);
    for seed in first..first + number("QIKU_HISTORIES", 8) {
        let (shelf, rng) = (Shelf::new(), Rng::with_seed(seed));
        fs::create_dir(shelf.path("usb")).unwrap();
        let (files, model, ids) = Default::default();
        let steps = vec![format!("seed {seed}")];
        let mut history = History { shelf, rng, files, model, counter: 0, ids, steps };
        // A folder with no games left may be an unplugged disk, so each keeps one file.
        for folder in history.folders() {
            history.add_new_games(folder.join("anchor"));
        }
        history.settle(false);
        for _ in 0..40 {
            history.change_files();
            let prune = history.rng.u8(..4) == 0;
            history.settle(prune);
            history.act();
            history.compare();
        }
    }
}
