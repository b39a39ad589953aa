//! Named ideas that a game can show, such as 马后炮 or the isolated queen's pawn.
//!
//! Each is one small function in [`chess`] or [`xiangqi`], which asks about a [`Moment`] anywhere in
//! a game or about the [`Finish`] of one. `locales/*/theme.ftl` has the same definitions in words.

mod chess;
mod finish;
mod moment;
mod xiangqi;

use std::fmt;

pub(crate) use self::finish::Ending;
use self::finish::Finish;
pub(crate) use self::moment::Moment;
use super::{Record, fold, name_in_script};
use crate::rules::{Game, Move, Replay, Rules, Setup, Side};
use crate::words::{Language, Message};

/// A named idea. Either side can have it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Theme(u8);

/// Where a game first shows a theme for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThemeSighting {
    /// The theme.
    pub theme: Theme,
    /// The side that has it or plays it.
    pub side: Side,
    /// The ply of the main line; 0 is the start.
    pub ply: u32,
}

#[derive(Clone, Copy)]
enum ThemeTest {
    /// Whether a side has the theme in a position.
    Position(fn(&Moment, Side) -> bool),
    /// Whether the move that led to a position shows it, given the moves that follow.
    Move(fn(&Moment, &[Move]) -> bool),
    /// Whether a game that ends with no legal move shows it, for the side that moved last.
    Finish(fn(&Finish) -> bool),
}

struct Definition {
    /// `None` for both games.
    game: Option<Game>,
    english: &'static str,
    chinese: &'static str,
    /// The id of its definition in words.
    meaning: &'static str,
    test: ThemeTest,
    /// [`ThemeTest::first_ply`], compiled for this test alone. That is twice as quick.
    first_ply: fn(&Setup, &[Move], Option<Side>) -> Option<usize>,
}

impl ThemeTest {
    #[inline(always)]
    fn holds(self, moment: &Moment, side: Side, next_moves: &[Move]) -> bool {
        match self {
            ThemeTest::Position(test) => test(moment, side),
            ThemeTest::Move(test) => moment.was_played_by(side) && test(moment, next_moves),
            ThemeTest::Finish(_) => false,
        }
    }

    #[inline(always)]
    fn first_ply(self, start: &Setup, moves: &[Move], side: Option<Side>) -> Option<usize> {
        let mut moment = Moment::at_start(start);
        for ply in 0..=moves.len() {
            if side != Some(Side::Black) && self.holds(&moment, Side::Red, &moves[ply..])
                || side != Some(Side::Red) && self.holds(&moment, Side::Black, &moves[ply..])
            {
                return Some(ply);
            }
            moment.play(*moves.get(ply)?);
        }
        None
    }
}

macro_rules! definitions {
    ($($game:expr, $english:literal, $chinese:literal, $meaning:literal, $test:expr;)*) => {
        &[$(Definition {
            game: $game,
            english: $english,
            chinese: $chinese,
            meaning: $meaning,
            test: $test,
            first_ply: |start, moves, side| $test.first_ply(start, moves, side),
        }),*]
    };
}

/// The index stores a bit for each theme of a finish, in this order. Chess has the lowest, so that
/// its column is narrow.
static DEFINITIONS: &[Definition] = {
    use ThemeTest::{Finish, Move, Position};
    const CHESS: Option<Game> = Some(Game::Chess);
    const XIANGQI: Option<Game> = Some(Game::Xiangqi);
    definitions! {
        None, "stalemate", "困毙", "theme-stalemate", Finish(|finish| finish.checkers.is_empty());
        None, "double-check", "双将", "theme-double-check", Move(is_double_check);
        CHESS, "back-rank-mate", "底线杀", "theme-back-rank-mate", Finish(chess::is_back_rank_mate);
        CHESS, "smothered-mate", "闷杀", "theme-smothered-mate", Finish(chess::is_smothered_mate);
        CHESS, "greek-gift", "希腊式弃象", "theme-greek-gift", Move(chess::is_greek_gift);
        CHESS, "queen-sacrifice", "弃后", "theme-queen-sacrifice", Move(chess::is_queen_sacrifice);
        CHESS, "exchange-sacrifice", "弃半子", "theme-exchange-sacrifice", Move(chess::is_exchange_sacrifice);
        CHESS, "underpromotion", "低升变", "theme-underpromotion", Move(chess::is_underpromotion);
        CHESS, "isolated-queen-pawn", "后前孤兵", "theme-isolated-queen-pawn", Position(chess::has_isolated_queen_pawn);
        CHESS, "hanging-pawns", "悬兵", "theme-hanging-pawns", Position(chess::has_hanging_pawns);
        CHESS, "passed-pawn", "通路兵", "theme-passed-pawn", Position(chess::has_passed_pawn);
        CHESS, "opposite-bishops", "异色格象", "theme-opposite-bishops", Position(chess::has_opposite_bishops);
        CHESS, "opposite-castling", "异向易位", "theme-opposite-castling", Position(chess::has_opposite_castling);
        CHESS, "rook-on-the-seventh", "次底线车", "theme-rook-on-the-seventh", Position(chess::has_rook_on_the_seventh);
        XIANGQI, "cannon-behind-horse", "马后炮", "theme-cannon-behind-horse", Finish(xiangqi::is_cannon_behind_horse);
        XIANGQI, "double-cannons", "重炮", "theme-double-cannons", Finish(xiangqi::is_double_cannons);
        XIANGQI, "smothered-palace", "闷宫", "theme-smothered-palace", Finish(xiangqi::is_smothered_palace);
        XIANGQI, "elbow-horse", "卧槽马", "theme-elbow-horse", Finish(xiangqi::is_elbow_horse);
        XIANGQI, "palace-corner-horse", "挂角马", "theme-palace-corner-horse", Finish(xiangqi::is_palace_corner_horse);
        XIANGQI, "angler-horse", "钓鱼马", "theme-angler-horse", Finish(xiangqi::is_angler_horse);
        XIANGQI, "iron-bolt", "铁门栓", "theme-iron-bolt", Finish(xiangqi::is_iron_bolt);
        XIANGQI, "facing-kings", "白脸将", "theme-facing-kings", Finish(xiangqi::is_facing_kings);
        XIANGQI, "double-chariots", "双车错", "theme-double-chariots", Finish(xiangqi::is_double_chariots);
        XIANGQI, "heaven-and-earth-cannons", "天地炮", "theme-heaven-and-earth-cannons", Finish(xiangqi::is_heaven_and_earth);
        XIANGQI, "throat-cutting", "大刀剜心", "theme-throat-cutting", Finish(xiangqi::is_throat_cutting);
        XIANGQI, "open-cannon", "空头炮", "theme-open-cannon", Position(xiangqi::has_open_cannon);
        XIANGQI, "central-horse", "窝心马", "theme-central-horse", Position(xiangqi::has_central_horse);
    }
};

/// Other names in common use, each with the one that is listed.
const SYNONYMS: [(&str, &str); 12] = [
    ("iqp", "isolated-queen-pawn"),
    ("isolated-pawn", "isolated-queen-pawn"),
    ("passed-pawns", "passed-pawn"),
    ("rook-on-seventh", "rook-on-the-seventh"),
    ("逼和", "困毙"),
    ("重重炮", "重炮"),
    ("铁门闩", "铁门栓"),
    ("对面笑", "白脸将"),
    ("大胆穿心", "大刀剜心"),
    ("士角马", "挂角马"),
    ("空心炮", "空头炮"),
    ("归心马", "窝心马"),
];

#[inline]
fn is_double_check(moment: &Moment, _: &[Move]) -> bool {
    moment.position.is_check() && moment.position.checkers().len() > 1
}

/// A name without its letter case, script, spaces and dashes.
fn plain(name: &str) -> String {
    fold(&name.replace('砲', "炮")).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

impl Theme {
    /// No theme looks at more of the next plies than this.
    pub(crate) const LOOK_AHEAD: usize = 10;
    /// Every theme: those of both games, then those of chess, then those of xiangqi.
    pub fn all() -> impl Iterator<Item = Theme> {
        (0..DEFINITIONS.len() as u8).map(Theme)
    }

    /// The theme with this name, in English or in Chinese.
    pub fn named(name: &str) -> Option<Theme> {
        let name = plain(name);
        let listed = SYNONYMS.iter().find(|(synonym, _)| plain(synonym) == name);
        let name = listed.map_or(name, |(_, listed)| plain(listed));
        Theme::all().find(|theme| {
            [theme.definition().english, theme.definition().chinese].map(plain).contains(&name)
        })
    }

    fn definition(self) -> &'static Definition {
        &DEFINITIONS[usize::from(self.0)]
    }

    /// Its usual name: in Chinese if only xiangqi has it, and otherwise in English.
    pub fn name(self) -> &'static str {
        let Definition { game, english, chinese, .. } = *self.definition();
        if game == Some(Game::Xiangqi) { chinese } else { english }
    }

    /// Its name for a reader of this language. [`Theme::named`] takes that too.
    pub fn name_in(self, language: Language) -> String {
        match language {
            Language::English => self.definition().english.to_owned(),
            _ => name_in_script(self.definition().chinese, language),
        }
    }

    /// Its definition in words.
    pub fn meaning(self) -> Message {
        Message::new(self.definition().meaning)
    }

    /// Whether it can occur in a game of this kind.
    pub fn is_of(self, game: Game) -> bool {
        self.definition().game.is_none_or(|own| own == game)
    }

    /// Whether it is a feature of a position, which can last, and not of a move or of the finish.
    pub fn is_of_position(self) -> bool {
        matches!(self.definition().test, ThemeTest::Position(_))
    }

    /// For a theme of the finish, its bit in an [`Ending`].
    pub(crate) fn ending_bit(self) -> Option<u32> {
        let of_finish = |theme: &Theme| matches!(theme.definition().test, ThemeTest::Finish(_));
        Theme::all().filter(of_finish).position(|theme| theme == self).map(Ending::bit_of_theme)
    }

    /// Whether a side has it at some moment. A theme of the finish has no moment but [`Ending`].
    #[inline]
    pub(crate) fn holds(self, moment: &Moment, side: Side, next_moves: &[Move]) -> bool {
        self.definition().test.holds(moment, side, next_moves)
    }

    /// The first ply of a line at which it [holds](Theme::holds), for one side or for either.
    pub(crate) fn first_ply(
        self,
        start: &Setup,
        moves: &[Move],
        side: Option<Side>,
    ) -> Option<usize> {
        (self.definition().first_ply)(start, moves, side)
    }

    /// Each theme that a record's main line shows, where each side first has it, in order of plies.
    pub fn sightings(record: &Record) -> Vec<ThemeSighting> {
        let (start, moves) = (&record.start, record.tree.main_line());
        let ending = Ending::of(start, moves);
        let sighting = |(theme, side): (Theme, Side)| {
            let ply = match theme.ending_bit() {
                Some(bit) => ending.has(bit, Some(side)).then_some(moves.len()),
                None => theme.first_ply(start, moves, Some(side)),
            };
            Some(ThemeSighting { theme, side, ply: ply? as u32 })
        };
        let themes = Theme::all().filter(|theme| theme.is_of(start.game));
        let mut sightings = Vec::from_iter(
            themes.flat_map(|theme| Side::ALL.map(|side| (theme, side))).filter_map(sighting),
        );
        sightings.sort_by_key(|sighting| sighting.ply);
        sightings
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
