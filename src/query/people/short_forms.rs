//! Finds the person whom a short form such as `Carlsen, M`, or a name in pinyin, stands for.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};

use crate::record::name::{Aliases, Name};

/// A short form or pinyin that fits several people is taken for one who has this many times the
/// records of the others together.
const DOMINANCE: u64 = 10;

/// For each name, the place of the one that it is the short form or the pinyin of, else its own.
/// `records` says how many have each name.
pub(super) fn fullest_forms(
    names: &[&Name],
    mut records: Vec<u64>,
    aliases: &Aliases,
) -> Vec<usize> {
    let mut alike: HashMap<(u32, char), Vec<usize>> = HashMap::default();
    for (at, name) in names.iter().enumerate().filter(|(_, name)| !aliases.is_apart(name.key())) {
        for initial in name.given_initials() {
            alike.entry((name.surname_hash(), initial)).or_default().push(at);
        }
    }
    let fullness = |at: usize| (matches!(names[at], Name::Chinese(_)), names[at].key().len());
    let mut fullest: Vec<usize> = (0..names.len()).collect();
    for namesakes in alike.values_mut().filter(|namesakes| namesakes.len() > 1) {
        namesakes.sort_unstable_by_key(|&at| (Reverse(fullness(at)), names[at].key()));
        for (place, &at) in
            namesakes.iter().enumerate().filter(|&(_, &at)| matches!(names[at], Name::Latin(_)))
        {
            let fuller =
                namesakes[..place].iter().filter(|&&other| names[at].is_short_for(names[other]));
            let people: HashSet<usize> = fuller.map(|&other| fullest[other]).collect();
            let all: u64 = people.iter().map(|&person| records[person]).sum();
            if let Some(person) = people
                .into_iter()
                .find(|&person| records[person] >= (all - records[person]) * DOMINANCE)
            {
                fullest[at] = person;
                records[person] += records[at];
            }
        }
    }
    fullest
}
