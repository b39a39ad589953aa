//! Random histories of a user's folders, held after every step against a plain model of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;

use fastrand::Rng;
use qiku::rules::{Game, Position, Replay, Rules};
use qiku::{Filters, IndexOptions};

use crate::archives::{gzip, zip};
use crate::support::{Shelf, game};
use crate::upkeep::StopAfter;

const FOLDERS: [&str; 2] = ["games", "usb"];

/// A game's number, and how often it has been corrected.
type Version = (u32, u32);

fn text((number, corrections): Version) -> String {
    let (mut rng, mut position) = (Rng::with_seed(number.into()), Position::usual(Game::Xiangqi));
    let mut moves = String::new();
    for _ in 0..8 {
        let played = rng.choice(position.legal_moves()).unwrap();
        moves += &format!("{} ", played.coordinates(Game::Xiangqi));
        position.play(played);
    }
    let result = ["1-0", "0-1"][corrections as usize % 2];
    format!("[Round \"{number}.{corrections}\"]\n")
        + &game(&format!("Red{number}"), &format!("Black{number}"), "2001", result, &moves)
}

/// A file, and what the database should hold from it.
#[derive(Clone, Default)]
struct File {
    /// Its hard links. With none, it has been deleted.
    paths: Vec<PathBuf>,
    packing: u8,
    games: Vec<Version>,
    stored: BTreeSet<Version>,
    removed: BTreeSet<Version>,
}

impl File {
    fn bytes(&self) -> Vec<u8> {
        let text: String = self.games.iter().copied().map(text).collect();
        match self.packing {
            0 => text.into_bytes(),
            1 => gzip(text.as_bytes()),
            _ => zip(&[("README", b"the same in all"), ("games.pgn", text.as_bytes())]),
        }
    }

    fn save(&self) {
        fs::write(&self.paths[0], self.bytes()).unwrap();
    }

    fn index(&mut self, prune: bool) {
        let held = if self.paths.is_empty() { &[][..] } else { &self.games };
        let is_replaced = |old: &Version| held.iter().any(|new| new.0 == old.0 && new != old);
        self.stored.retain(|old| held.contains(old) || !prune && !is_replaced(old));
        self.stored.extend(held.iter().filter(|game| !self.removed.contains(game)));
    }
}

struct History {
    shelf: Shelf,
    rng: Rng,
    files: Vec<File>,
    counter: u32,
    /// The game that each id was first seen on.
    ids: BTreeMap<u32, u32>,
    steps: Vec<String>,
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

    fn add(&mut self, path: PathBuf) {
        let games = (0..self.rng.usize(2..6)).map(|_| (self.number(), 0)).collect();
        self.files.push(File {
            paths: vec![path],
            packing: self.rng.u8(..3),
            games,
            ..File::default()
        });
        self.files.last().unwrap().save();
    }

    fn index(&self, prune: bool) {
        let options = IndexOptions { prune, ..IndexOptions::default() };
        self.shelf
            .database()
            .index(&FOLDERS.map(|folder| self.shelf.path(folder)), &options, &())
            .unwrap();
    }

    /// The intact records, each with its id.
    fn records(&self) -> Vec<(u32, Version, String)> {
        let intact = self.shelf.entries().into_iter().filter(|entry| entry.record.damage.is_none());
        let version = |round: &str| {
            round.split_once('.').map(|(a, b)| (a.parse().unwrap(), b.parse().unwrap())).unwrap()
        };
        intact
            .map(|entry| {
                (entry.id.0, version(entry.record.tags.get("Round").unwrap()), entry.source)
            })
            .collect()
    }

    fn compare(&mut self) {
        let records = self.records();
        let mut found: Vec<Version> = records.iter().map(|record| record.1).collect();
        let mut expected: Vec<Version> =
            self.files.iter().flat_map(|file| file.stored.clone()).collect();
        found.sort_unstable();
        expected.sort_unstable();
        assert_eq!(found, expected, "{:#?}", self.steps);
        for (id, (number, _), _) in records {
            assert_eq!(*self.ids.entry(id).or_insert(number), number, "{:#?}", self.steps);
        }
        let won = qiku::Filters {
            result: vec![qiku::record::Outcome::RedWon],
            intact: true,
            ..Filters::default()
        };
        assert_eq!(self.shelf.count(&won), expected.iter().filter(|game| game.1 % 2 == 0).count());
        assert_eq!(self.shelf.database().check().unwrap(), [], "{:#?}", self.steps);
    }

    /// Whether a new file with these games could pass for a deleted one, which either may be.
    fn has_deleted_twin(&self, file: &File) -> bool {
        let numbers = |file: &File| file.games.iter().map(|game| game.0).collect::<BTreeSet<_>>();
        self.files
            .iter()
            .any(|other| other.paths.is_empty() && !numbers(other).is_disjoint(&numbers(file)))
    }

    /// Takes games out of sight, prunes, and brings them back. Nothing may be lost meanwhile.
    fn prune_while(&mut self, hide: impl FnOnce(), show: impl FnOnce()) {
        self.settle(true);
        hide();
        self.index(true);
        self.compare();
        show();
    }

    fn step(&mut self) {
        let present: Vec<usize> =
            (0..self.files.len()).filter(|&at| !self.files[at].paths.is_empty()).collect();
        let at = self.rng.choice(present).unwrap();
        let (mut file, is_anchor) = (self.files[at].clone(), at < FOLDERS.len());
        let place = self.rng.usize(..file.games.len());
        let can_travel = !is_anchor && file.paths.len() == 1 && !self.has_deleted_twin(&file);
        let steps = [
            "add",
            "append",
            "correct",
            "drop",
            "move",
            "move and grow",
            "copy",
            "link",
            "delete",
            "unplug",
            "cut",
            "repack",
            "remove",
            "kill",
        ];
        let step = self.rng.choice(steps).unwrap();
        self.steps.push(format!("{step} {:?} at {place}, packed {}", file.paths, file.packing));
        match step {
            "add" => {
                let path = self.new_path();
                return self.add(path);
            }
            "append" | "kill" => file.games.push((self.number(), 0)),
            "correct" => file.games[place].1 += 1,
            "drop" if file.games.len() > 1 => _ = file.games.remove(place),
            "repack" => file.packing = self.rng.u8(..3),
            "move" | "move and grow" if can_travel => {
                let path = self.new_path();
                fs::rename(std::mem::replace(&mut file.paths[0], path.clone()), path).unwrap();
                file.games.extend((step != "move").then(|| (self.number(), 0)));
            }
            "copy" if can_travel => {
                let copy =
                    File { paths: vec![self.new_path()], games: file.games, ..File::default() };
                copy.save();
                return self.files.push(copy);
            }
            "link" if !is_anchor => {
                file.paths.push(self.new_path());
                fs::hard_link(&file.paths[0], file.paths.last().unwrap()).unwrap();
            }
            "delete" if !is_anchor => {
                fs::remove_file(file.paths.remove(0)).unwrap();
                return self.files[at] = file;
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
                let bytes = file.bytes();
                let length = if file.packing == 0 {
                    self.rng.choice([0, bytes.len() - 14]).unwrap()
                } else {
                    self.rng.usize(..bytes.len() - 30)
                };
                return self.prune_while(
                    || fs::write(&file.paths[0], &bytes[..length]).unwrap(),
                    || file.save(),
                );
            }
            "remove" => {
                let is_meant = |(_, version, source): &(u32, Version, String)| {
                    *version == file.games[place]
                        && file.paths.iter().any(|path| {
                            PathBuf::from(source).starts_with(path.canonicalize().unwrap())
                        })
                };
                let Some((id, version, _)) = self.records().into_iter().find(is_meant) else {
                    return;
                };
                self.shelf.remove([id]);
                file.stored.remove(&version);
                file.removed.insert(version);
            }
            _ => return,
        }
        file.save();
        self.files[at] = file;
        if step == "kill" {
            let _ = self.shelf.database().index(
                &FOLDERS.map(|folder| self.shelf.path(folder)),
                &IndexOptions::default(),
                &StopAfter(0),
            );
        }
    }

    fn settle(&mut self, prune: bool) {
        self.steps.push(format!("index, pruning: {prune}"));
        self.index(prune);
        for file in &mut self.files {
            file.index(prune);
        }
        self.files.retain(|file| !prune || !file.paths.is_empty());
        self.compare();
    }
}

#[test]
fn the_database_holds_what_the_user_has_after_every_step() {
    let histories = std::env::var("QIKU_HISTORIES").map_or(12, |count| count.parse().unwrap());
    for seed in 0..histories {
        let (shelf, rng) = (Shelf::new(), Rng::with_seed(seed));
        fs::create_dir(shelf.path("usb")).unwrap();
        let mut history = History {
            shelf,
            rng,
            files: Vec::new(),
            counter: 0,
            ids: BTreeMap::new(),
            steps: vec![format!("seed {seed}")],
        };
        // A folder with no games left may be an unplugged disk, so each keeps one file.
        for folder in FOLDERS {
            history.add(history.shelf.path(folder).join("anchor"));
        }
        history.settle(false);
        for _ in 0..40 {
            history.step();
            let prune = history.rng.u8(..4) == 0;
            history.settle(prune);
        }
    }
}
