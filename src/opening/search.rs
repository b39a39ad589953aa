//! Finds openings by a part of a name, and names by their likeness to a misspelt one.

use std::collections::BTreeSet;

use super::Opening;
use crate::record::fold;
use crate::rules::Game;

/// The most names in a hint.
const HINTS: usize = 5;

/// A name without what people type differently: `King's Indian Defence` is `kings indian defense`.
fn plain(name: &str) -> String {
    let folded = fold(name).replace('\'', "").replace("defence", "defense").replace('砲', "炮");
    let mut plain = String::with_capacity(folded.len());
    for word in folded.split(|letter: char| !letter.is_alphanumeric()) {
        // Chinese has no spaces, so its punctuation leaves none behind.
        let is_between_latin = plain.ends_with(|letter: char| letter.is_ascii())
            && word.starts_with(|letter: char| letter.is_ascii());
        if is_between_latin {
            plain.push(' ');
        }
        plain.push_str(word);
    }
    plain
}

fn every_opening() -> impl Iterator<Item = Opening> {
    Game::ALL.into_iter().flat_map(Opening::all)
}

/// Every name by which an opening is found.
fn names_of(opening: Opening) -> Vec<&'static str> {
    let mut names = vec![opening.name()];
    if let Some(family) = opening.row().family {
        names.extend([opening.english_name(), family.name, family.english_name]);
        names.extend(family.other_names.split_terminator('\t'));
    }
    names
}

pub(super) fn named(part: &str) -> Vec<Opening> {
    let part = plain(part);
    if part.is_empty() {
        return Vec::new();
    }
    let has_part = |name: &&str| plain(name).contains(&part);
    every_opening().filter(|&opening| names_of(opening).iter().any(has_part)).collect()
}

pub(super) fn nearest(text: &str) -> Vec<&'static str> {
    let wanted: Vec<char> = plain(text).chars().collect();
    if wanted.is_empty() {
        return Vec::new();
    }
    // One wrong character is a third of a short Chinese name, but says little in English.
    let tolerance = if text.is_ascii() { wanted.len() / 3 } else { wanted.len() / 2 };
    let mut candidates = BTreeSet::new();
    for opening in every_opening() {
        for name in names_of(opening) {
            // Each clause of a chess name is a name too, and a shorter hint.
            candidates.extend(name.split([':', ',']).map(str::trim));
        }
    }
    let mut ranked = Vec::new();
    for name in candidates {
        let edits = edits_to_a_part(&wanted, &plain(name));
        if edits <= tolerance {
            ranked.push((edits, name.chars().count(), name));
        }
    }
    ranked.sort_unstable();
    let Some(&(fewest, ..)) = ranked.first() else { return Vec::new() };
    ranked.retain(|&(edits, ..)| edits == fewest);
    ranked.into_iter().take(HINTS).map(|(_, _, name)| name).collect()
}

/// The fewest characters to add, drop or change so that `wanted` occurs somewhere in `name`.
fn edits_to_a_part(wanted: &[char], name: &str) -> usize {
    // For each prefix of `wanted`, its distance from the best part that ends here.
    let mut distances: Vec<usize> = (0..=wanted.len()).collect();
    let mut fewest = wanted.len();
    for letter in name.chars() {
        let mut diagonal = 0;
        for (index, &wanted_letter) in wanted.iter().enumerate() {
            let changed = diagonal + usize::from(letter != wanted_letter);
            diagonal = distances[index + 1];
            distances[index + 1] = changed.min(diagonal + 1).min(distances[index] + 1);
        }
        fewest = fewest.min(distances[wanted.len()]);
    }
    fewest
}
