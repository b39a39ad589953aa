//! Chooses the tags that an export copies. `FEN`, `Result` and the like are left out, since each
//! writer works them out from the record.

use crate::record::{Outcome, Record};
use crate::rules::Game;

/// Whether a `Game` tag says xiangqi. 国际象棋 is chess.
pub(super) fn names_xiangqi(name: &str) -> bool {
    name == "Chinese Chess" || {
        let name = name.to_lowercase();
        ["chinese", "xiangqi", "象棋"].iter().any(|word| name.contains(word))
            && !name.contains(['际', '際'])
    }
}

/// The record's own tags. Those that are worked out from the record are left out, unless they
/// say something else, which is then kept under another name.
pub(super) fn own_tags(record: &Record) -> impl Iterator<Item = (&str, &str)> {
    let is_xiangqi = record.game() == Game::Xiangqi;
    record.tags.iter().filter_map(move |(name, value)| {
        let says_more = |is_plain: &dyn Fn(&str) -> bool| {
            record.tags.known(name).is_some_and(|value| !is_plain(value))
        };
        match name {
            "FEN" | "SetUp" => None,
            "Format" if is_xiangqi => None,
            "Result" => {
                says_more(&|value| Outcome::parse(value).is_some()).then_some(("ResultText", value))
            }
            "Game" if is_xiangqi => says_more(&names_xiangqi).then_some(("GameText", value)),
            _ => Some((name, value)),
        }
    })
}
