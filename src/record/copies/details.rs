//! What a record says of its game besides the players and the moves, reduced to numbers that are
//! quick to compare.

use xxhash_rust::xxh3::xxh3_64;

use crate::notation::narrow;
use crate::record::{Date, Outcome, Tags, Tree, fold};
use crate::rules::Setup;

/// A set-up with more pieces than this may be a handicap or a Chess960 start, which many games share.
const MAX_COMPOSED_PIECES: usize = 26;

/// Sites on which people play, each with what stands between its host and the id of a game.
const PLAYING_SITES: [(&str, &[&str]); 7] = [
    ("lichess.org", &["/"]),
    ("chess.com", &["/game/live/", "/game/daily/", "/live/game/", "/daily/game/", "/game/"]),
    ("pychess.org", &["/"]),
    ("playstrategy.org", &["/"]),
    ("xiangqi.com", &["/game/"]),
    ("playok.com", &["/p/?g="]),
    ("chessarena.com", &["/game/"]),
];

/// The tags in which such sites give a game's address.
const LINK_TAGS: [&str; 4] = ["Link", "GameURL", "GameUrl", "Site"];

/// One record's details.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Details {
    pub plies: u32,
    pub start: StartKind,
    pub date: Option<Date>,
    pub result: Outcome,
    pub round: Round,
    pub link: GameLink,
    /// See [`Details::text_hash`].
    pub event: u32,
    /// Likewise, of the title or else the event: what tells one study from another.
    pub title: u32,
    /// The title is only the file's name.
    pub is_untitled: bool,
    /// See [`Details::notes_hash`].
    pub notes: u32,
}

impl Details {
    /// Equal for texts that differ only in script or letter case, and 0 for none.
    pub fn text_hash(text: Option<&str>) -> u32 {
        text.map_or(0, |text| xxh3_64(fold(text).as_bytes()) as u32 | 1)
    }

    /// A hash of the comments and variations, and 0 if there are none.
    pub fn notes_hash(tree: &Tree) -> u32 {
        if tree.notes().is_empty() { 0 } else { xxh3_64(tree.notes()) as u32 | 1 }
    }
}

/// Where a game starts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum StartKind {
    #[default]
    Usual,
    /// A set-up that many games may share.
    SetUp,
    /// A set-up so far from any game's start that it hardly recurs by chance.
    Composed,
}

impl StartKind {
    pub fn of(start: &Setup) -> StartKind {
        if start.is_usual() {
            StartKind::Usual
        } else if start.board.pieces().count() > MAX_COMPOSED_PIECES {
            StartKind::SetUp
        } else {
            StartKind::Composed
        }
    }
}

/// The first three numbers of a round such as `3`, `3.1` or `第3轮`. Each is stored one higher, so
/// that 0 stands for a number that is not given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Round(pub u32);

impl Round {
    /// Where each number's bits start, and its mask.
    const NUMBERS: [(u32, u32); 3] = [(0, 0x3_FFFF), (18, 0x3FF), (28, 0xF)];

    pub fn parse(text: &str) -> Round {
        let digits = |part: &str| {
            let digits = part.chars().map(|character| narrow(character).to_digit(10));
            let digits = digits.skip_while(Option::is_none).map_while(|digit| digit);
            digits.reduce(|number, digit| number.wrapping_mul(10).wrapping_add(digit))
        };
        let numbers = text.split(['.', '-']).map_while(digits).zip(Round::NUMBERS);
        Round(numbers.map(|(number, (shift, mask))| (number % mask + 1) << shift).sum())
    }

    /// `3.1` differs from `3.2` and from `4`, but not from `3`.
    pub fn differs_from(self, other: Round) -> bool {
        Round::NUMBERS.into_iter().any(|(shift, mask)| {
            let [own, theirs] = [self, other].map(|round| round.0 >> shift & mask);
            own != 0 && theirs != 0 && own != theirs
        })
    }
}

/// A game's address on a playing site: the site's number in the low bits, and a hash of the game's
/// id above them. 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct GameLink(pub u32);

impl GameLink {
    const SITE_BITS: u32 = 0b111;

    /// The first tag that holds such an address, as text.
    pub fn text_in(tags: &Tags) -> Option<&str> {
        LINK_TAGS
            .iter()
            .filter_map(|name| tags.get(name))
            .find(|text| GameLink::parse(text).is_some())
    }

    /// The address of a study, a broadcast or a tournament names no one game, and gives `None`.
    pub fn parse(text: &str) -> Option<GameLink> {
        let address = text.trim();
        let address = address.split_once("://").map_or(address, |(_, rest)| rest);
        let (host, path) = address.split_at(address.find('/')?);
        let (site, (_, prefixes)) = (1..).zip(PLAYING_SITES).find(|(_, (name, _))| {
            host.strip_suffix(name).is_some_and(|front| front.is_empty() || front.ends_with('.'))
        })?;
        let rest = prefixes.iter().find_map(|prefix| path.strip_prefix(prefix))?;
        let mut id = rest.split(['/', '#', '?']).next()?;
        if prefixes == ["/"] {
            // Lichess and its kin have ids of eight characters. Four more name one of the players.
            id = id.get(..8).filter(|_| matches!(id.len(), 8 | 12))?;
        }
        Some(GameLink(xxh3_64(id.as_bytes()) as u32 & !GameLink::SITE_BITS | site))
    }

    /// Whether the two name different games on one site.
    pub fn differs_from(self, other: GameLink) -> bool {
        self != other && self.0 & GameLink::SITE_BITS == other.0 & GameLink::SITE_BITS
    }
}

#[cfg(test)]
mod tests {
    use super::{GameLink, Round};

    #[test]
    fn rounds_differ_only_in_a_number_that_both_give() {
        let differ = |one, other| Round::parse(one).differs_from(Round::parse(other));
        assert!(differ("3.1", "3.2") && differ("3", "4.1") && differ("第３轮", "0"));
        assert!(!differ("3", "3.1") && !differ("?", "3") && !differ("03", "3.?"));
    }

    #[test]
    fn a_link_names_one_game_on_one_site() {
        let link = |text| GameLink::parse(text).unwrap_or_default();
        let game = link("https://lichess.org/abcd1234");
        assert_eq!(link("lichess.org/abcd1234WXYZ/black#12"), game);
        assert!(game.differs_from(link("https://lichess.org/abcd1235")));
        for other in ["https://www.chess.com/game/live/7", "https://lichess.org/study/abcd1235", ""]
        {
            assert!(!game.differs_from(link(other)), "{other}");
        }
        assert_eq!(
            link("https://lichess.org/broadcast/open/round-1/abcd1234"),
            GameLink::default()
        );
    }
}
