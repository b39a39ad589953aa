//! What holds for every text, tried on generated ones.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use qiku::format::Finding;
use qiku::notation::{Notation, Written};
use qiku::rules::{Game, Move, Position};
use strum::VariantArray;

use crate::notation::strategies::{config, line_of};
use crate::support::findings;

/// How a score is typed: what comes first, after a number, after each pair, and last.
#[derive(Clone, Copy, Debug)]
struct Layout {
    heading: &'static str,
    after_number: &'static str,
    after_pair: &'static str,
    ending: &'static str,
}

#[derive(Clone, Debug)]
struct Score {
    moves: Vec<Move>,
    words: Vec<String>,
    layout: Layout,
}

impl Score {
    fn text(&self) -> String {
        let Layout { heading, after_number, after_pair, ending } = self.layout;
        let numbered =
            |(pair, number): (&[String], u32)| format!("{number}{after_number}{}", pair.join(" "));
        let pairs: Vec<String> = self.words.chunks(2).zip(1..).map(numbered).collect();
        format!("{heading}{}{ending}", pairs.join(after_pair))
    }
}

fn layout() -> impl Strategy<Value = Layout> {
    let heading = select(&["", "[Event \"Cup\"]\n\n", "Black: B\n"][..]);
    let after_number = select(&[". ", ") ", "、"][..]);
    (heading, after_number, select(&[" ", "\n"][..]), select(&["", "\n", " 1-0\n"][..])).prop_map(
        |(heading, after_number, after_pair, ending)| Layout {
            heading,
            after_number,
            after_pair,
            ending,
        },
    )
}

fn score() -> impl Strategy<Value = Score> {
    let fitting = |game| {
        Notation::VARIANTS.iter().filter(move |one| one.fits(game)).map(move |&one| (game, one))
    };
    let notations: Vec<(Game, Notation)> = Game::ALL.into_iter().flat_map(fitting).collect();
    (select(notations), prop::collection::vec(any::<Index>(), 4..40), layout()).prop_map(
        |((game, notation), choices, layout)| {
            let moves = line_of(game, &choices);
            let mut position = Position::usual(game);
            let mut words = vec![String::new(); moves.len()];
            for (&played, word) in moves.iter().zip(&mut words) {
                notation.write_and_play(&mut position, played, word);
            }
            Score { moves, words, layout }
        },
    )
}

/// What a typist, a scanner or a wrong encoding does to a word.
#[derive(Clone, Debug)]
enum Garbling {
    Change(Index, char),
    Insert(Index, char),
    Drop(Index),
    Replace(&'static str),
}

impl Garbling {
    fn of(&self, word: &str) -> String {
        let mut letters: Vec<char> = word.chars().collect();
        match *self {
            Garbling::Change(at, letter) => *at.get_mut(&mut letters) = letter,
            Garbling::Insert(at, letter) => letters.insert(at.index(letters.len()), letter),
            Garbling::Drop(at) => _ = letters.remove(at.index(letters.len())),
            Garbling::Replace(other) => return other.to_owned(),
        }
        letters.into_iter().collect()
    }
}

fn garbling() -> impl Strategy<Value = Garbling> {
    let letter = || select(&['@', 'z', 'Y', '_', '&', 'é', 'ж', '晋', '\u{fffd}'][..]);
    prop_oneof![
        (any::<Index>(), letter()).prop_map(|(at, letter)| Garbling::Change(at, letter)),
        (any::<Index>(), letter()).prop_map(|(at, letter)| Garbling::Insert(at, letter)),
        any::<Index>().prop_map(Garbling::Drop),
        select(&["xyz", "Жж9", "马贰晋叁", "Ngựa 2 tấn 3", "@@@@"][..]).prop_map(Garbling::Replace),
    ]
}

/// Whole games, in spellings that share their first words.
const NEIGHBOURS: [&str; 4] = [
    "[FEN \"4k4/2r6/2r6/9/9/9/9/9/9/3K5 b\"]\n1... 前车2 2. 帅六进一 *\n",
    "[FEN \"4k4/1r7/1r7/9/9/9/9/9/9/3K5 b\"]\n1... 前车2 进1 2. 帅六进一 *\n",
    "[Event \"a\"]\n1. 炮25 马87+ 2. 马23+ 车98 *\n",
    "[Event \"b\"]\n1. 炮25 \u{332} 马87+ 2. 马23+ 车98 *\n",
];

fn any_text() -> impl Strategy<Value = String> {
    let garbled = (score(), any::<Index>(), garbling()).prop_map(|(mut score, at, garbling)| {
        let word = at.get_mut(&mut score.words);
        *word = garbling.of(word);
        score.text()
    });
    prop_oneof![
        select(&NEIGHBOURS[..]).prop_map(String::from),
        score().prop_map(|score| score.text()),
        garbled
    ]
}

/// What a text holds, as read by a thread that has read only these others before.
fn findings_after(earlier: &[&str], text: &str) -> Vec<Finding> {
    let read = || {
        for other in earlier {
            findings(other);
        }
        findings(text)
    };
    std::thread::scope(|scope| scope.spawn(read).join().unwrap())
}

proptest! {
    #![proptest_config(config(4_000))]

    #[test]
    fn a_score_with_one_garbled_move_is_right_or_damaged(
        mut score in score(), at in any::<Index>(), garbling in garbling()
    ) {
        let word = at.get_mut(&mut score.words);
        *word = garbling.of(word);
        // No reader can see that one well-formed move has become another.
        prop_assume!(Written::read(word).is_none_or(|(_, length)| length < word.len()));
        let text = score.text();
        let found = findings(&text);
        let is_reported = |finding: &Finding| match finding {
            Finding::Game(record, _) => record.damage.is_some() || record.tree.main_line() == score.moves,
            Finding::Rejected(_) | Finding::Problem(_) => true,
            Finding::Skipped(_) => false,
        };
        prop_assert!(found.iter().all(is_reported), "{text}");
    }
}

proptest! {
    #![proptest_config(config(500))]

    #[test]
    fn a_game_reads_the_same_after_any_other(earlier in any_text(), text in any_text()) {
        prop_assert_eq!(findings_after(&[&earlier], &text), findings_after(&[], &text));
    }
}
