//! An addition groups again only what shares its keys. `check` groups everything afresh, and holds
//! that against what the addition has left.

use fastrand::Rng;

use crate::copies::{groups, line};
use crate::support::{Shelf, game};

/// Enough other games for an addition to be a small part of the whole.
fn others() -> String {
    (0..300).map(|at| game(&format!("Other{at}"), "Rival", "1990", "*", "a0a1")).collect()
}

/// A game of two players whose surnames end in a mark.
fn told(mark: &str, year: &str, plies: usize, note: &str) -> String {
    let [red, black] = ["Smith", "Jones"].map(|name| format!("{name}{mark}, Ann"));
    game(&red, &black, year, "1-0", &(line(plies, false) + note))
}

/// The groups of some records and of one that is added after them, which has the highest id.
fn groups_after(earlier: &[String], newcomer: String) -> Vec<u64> {
    let shelf = Shelf::of(earlier.concat() + &others());
    shelf.put("new", newcomer);
    shelf.index();
    shelf.assert_sound();
    let mut groups = groups(&shelf);
    groups.drain(earlier.len()..groups.len() - 1);
    groups
}

#[test]
fn a_newcomer_goes_with_a_longer_line_that_it_fits_better() {
    let mut earlier = vec![told("aa", "1999", 70, ""); 4];
    earlier.push(told("ab", "2001", 76, ""));
    assert_eq!(groups_after(&earlier, told("ab", "", 70, "")), [1, 1, 1, 1, 5, 5]);
}

#[test]
fn a_newcomer_takes_in_its_shortened_copy() {
    let mut earlier = vec![told("xy", "1999", 12, "")];
    assert_eq!(groups_after(&earlier, told("xy", "1999", 90, "")), [1, 1]);
    earlier.extend(vec![told("aa", "1999", 90, ""); 4]);
    assert_eq!(groups_after(&earlier, told("xy", "1999", 90, "")), [1; 6]);
}

#[test]
fn records_that_come_one_by_one_leave_the_groups_of_a_fresh_start() {
    for seed in 0..24 {
        let (shelf, mut rng) = (Shelf::of(others()), Rng::with_seed(seed));
        let (database, plies) = (shelf.database(), [10, 50, 70, 90][seed as usize % 4]);
        // In some histories most records name the same players, and in others a crowd does.
        let (odd_names, oddities) = ([2, 9][seed as usize / 4 % 2], seed / 8 * 3);
        for step in 0..45 {
            let tell = |rng: &mut Rng| {
                let mut odd = |usual: &'static str, others: &[&'static str]| {
                    if rng.u64(..40) < oddities { *rng.choice(others).unwrap() } else { usual }
                };
                let (year, result) =
                    (odd("1999", &["", "1999.05.01", "1998"]), odd("1-0", &["*", "0-1"]));
                let tags =
                    odd("", &["[Event \"Cup\"]\n", "[Event \"Bowl\"]\n", "[RedElo \"2400\"]\n"]);
                let (note, given) =
                    (odd("", &["{good}", "{bad!}"]), odd(", Ann", &[", A", ", Amy"]));
                let length = plies - odd("0", &["0", "1", "6"]).parse::<usize>().unwrap();
                let mark = if rng.u8(..10) < odd_names {
                    format!("{}{}", rng.char('a'..='b'), rng.char('a'..='h'))
                } else {
                    "aa".into()
                };
                let [red, black] = ["Smith", "Jones"].map(|name| format!("{name}{mark}{given}"));
                tags.to_owned() + &game(&red, &black, year, result, &(line(length, false) + note))
            };
            let text: String = (0..rng.usize(1..3)).map(|_| tell(&mut rng)).collect();
            shelf.put(format!("{step}.pgn"), text);
            shelf.index();
            assert_eq!(database.check().unwrap(), [], "seed {seed}, step {step}");
        }
    }
}
