//! Decides whether a dropped file is one that was dropped before, or a newer version of one.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::Xxh3Default;

use crate::record::Entry;
use crate::record::copies::{Identity, Profile};
use crate::record::name::Aliases;

/// How a dropped file relates to the files that were dropped before.
pub enum Relation {
    /// This earlier file already has all of its games.
    Known(PathBuf),
    /// It is a newer version of `kept`. With `lacks_games`, it lacks some games of the older file.
    Newer {
        kept: PathBuf,
        lacks_games: bool,
    },
    Unrelated,
}

/// The earlier files that have one name. Their hashes are worked out once, when first needed.
#[derive(Default)]
struct SameNamedFiles {
    files: Vec<PathBuf>,
    by_bytes: Option<HashMap<u128, usize>>,
    by_game: Option<HashMap<u64, usize>>,
}

/// How a kept file's path relates to a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum PathMatch {
    Whole,
    Ending,
}

/// The earlier files, by their paths within their drops. A file may be dropped once by itself, as
/// `a.pgn`, and once inside its folder, as `club/a.pgn`. So two paths match if one ends with the other.
#[derive(Default)]
pub struct EarlierFiles(HashMap<(PathMatch, PathBuf), SameNamedFiles>);

/// `a/b/c`, `b/c` and `c`.
fn endings(path: &Path) -> impl Iterator<Item = PathBuf> {
    (0..path.iter().count()).map(|skipped| path.iter().skip(skipped).collect())
}

/// A hash of a file's first so many bytes.
pub fn hash_of_bytes(path: &Path, most: u64) -> io::Result<u128> {
    let (mut file, mut hasher, mut piece) =
        (File::open(path)?.take(most), Xxh3Default::new(), [0; 1 << 14]);
    loop {
        match file.read(&mut piece)? {
            0 => return Ok(hasher.digest128()),
            length => hasher.update(&piece[..length]),
        }
    }
}

/// A hash for each game of a file, of its moves, tags and comments.
pub fn games_in(path: &Path) -> HashSet<u64> {
    let hash = |entry: Entry| {
        let (record, mut hasher) = (entry.record, DefaultHasher::new());
        (record.key(), record.tree.variation_plies()).hash(&mut hasher);
        record.tags.iter().for_each(|tag| tag.hash(&mut hasher));
        record.tree.comments().for_each(|comment| comment.hash(&mut hasher));
        hasher.finish()
    };
    crate::games(path).flatten().map(hash).collect()
}

/// The most problems of a file that are compared with a dropped one.
const MAX_FAULTS: usize = 50;
/// A larger file has many games, and is recognised by those that are unchanged.
const MAX_MENDED_BYTES: u64 = 1 << 20;

/// Whether a file is an earlier one in which a fault has been mended. A file of one game then has no
/// game in common with its earlier self.
fn mends(file: &Path, kept: &Path) -> io::Result<bool> {
    if file.metadata()?.len().max(kept.metadata()?.len()) > MAX_MENDED_BYTES {
        return Ok(false);
    }
    let profile =
        |entry: Entry| Profile::new(&Identity::of(&entry.record, ""), &Aliases::default());
    let is_faulty = |game: &crate::Result<Entry>| {
        !game.as_ref().is_ok_and(|entry| entry.record.damage.is_none())
    };
    let faults = Vec::from_iter(crate::games(kept).filter(is_faulty).take(MAX_FAULTS));
    if faults.is_empty() {
        return Ok(false);
    }
    // A game that could not be stored has no moves to compare, so the bytes must be nearly the same.
    let (old, new) = (fs::read(kept)?, fs::read(file)?);
    let same_start = old.iter().zip(&new).take_while(|(one, other)| one == other).count();
    let ends = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let same_bytes = same_start + ends.take_while(|(one, other)| one == other).count();
    let has_unstored = faults
        .iter()
        .any(|game| !game.as_ref().is_ok_and(|entry| !entry.record.tree.main_line().is_empty()));
    if has_unstored && same_bytes * 5 >= old.len().max(new.len()) * 4 {
        return Ok(true);
    }
    let mended = Vec::from_iter(crate::games(file).flatten().filter_map(profile));
    let mut damaged = faults.into_iter().flatten().filter_map(profile);
    Ok(damaged
        .any(|old| mended.iter().any(|new| old.is_same_game(new) || old.is_corrected_by(new))))
}

impl SameNamedFiles {
    fn with_bytes(&mut self, hash: u128) -> io::Result<Option<&PathBuf>> {
        if self.by_bytes.is_none() {
            let hashes = self
                .files
                .iter()
                .zip(0..)
                .map(|(file, at)| Ok((hash_of_bytes(file, u64::MAX)?, at)));
            self.by_bytes = Some(hashes.collect::<io::Result<_>>()?);
        }
        Ok(self.by_bytes.as_ref().and_then(|places| Some(&self.files[*places.get(&hash)?])))
    }

    /// The file that has the most of some games.
    fn with_most_of(&mut self, games: &HashSet<u64>) -> Option<&PathBuf> {
        let of_file =
            |(file, at): (&PathBuf, usize)| games_in(file).into_iter().map(move |game| (game, at));
        let by_game = self
            .by_game
            .get_or_insert_with(|| self.files.iter().zip(0..).flat_map(of_file).collect());
        let mut counts: HashMap<usize, usize> = HashMap::new();
        games
            .iter()
            .filter_map(|game| by_game.get(game))
            .for_each(|&at| *counts.entry(at).or_default() += 1);
        counts.into_iter().max_by_key(|&(at, count)| (count, at)).map(|(at, _)| &self.files[at])
    }
}

impl EarlierFiles {
    pub fn add(&mut self, inner: &Path, kept: &Path) {
        let keys = endings(inner).map(|ending| (PathMatch::Ending, ending));
        for key in keys.chain([(PathMatch::Whole, inner.to_owned())]) {
            self.0.entry(key).or_default().files.push(kept.to_owned());
        }
    }

    /// `file` holds the bytes that were dropped under the name `path`.
    pub fn compare(&mut self, path: &Path, file: &Path) -> io::Result<Relation> {
        let shorter = endings(path).skip(1).map(|ending| (PathMatch::Whole, ending));
        let keys = [(PathMatch::Ending, path.to_owned())].into_iter().chain(shorter);
        let keys: Vec<_> = keys.filter(|key| self.0.contains_key(key)).collect();
        if keys.is_empty() {
            return Ok(Relation::Unrelated);
        }
        let bytes = hash_of_bytes(file, u64::MAX)?;
        for key in &keys {
            if let Some(kept) = self.0.entry(key.clone()).or_default().with_bytes(bytes)? {
                return Ok(Relation::Known(kept.clone()));
            }
        }
        let games = games_in(file);
        for key in &keys {
            let Some(kept) = self.0.entry(key.clone()).or_default().with_most_of(&games).cloned()
            else {
                continue;
            };
            let kept_games = games_in(&kept);
            let shared = games.intersection(&kept_games).count();
            // A download that was cut off may end in part of a game.
            if shared == games.len() || hash_of_bytes(&kept, file.metadata()?.len())? == bytes {
                return Ok(Relation::Known(kept));
            }
            // Two collections that are both called `games.pgn` may well have a few games in common.
            if shared * 2 >= games.len().min(kept_games.len()) {
                return Ok(Relation::Newer { kept, lacks_games: shared < kept_games.len() });
            }
        }
        for kept in keys.iter().flat_map(|key| self.0[key].files.iter().rev()).take(MAX_FAULTS) {
            if mends(file, kept)? {
                return Ok(Relation::Newer { kept: kept.clone(), lacks_games: true });
            }
        }
        Ok(Relation::Unrelated)
    }
}
