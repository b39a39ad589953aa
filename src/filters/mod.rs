//! The filters: a typed query. `field` reads one from users' text, and `check` finds its conflicts.

mod check;
mod comment;
mod error;
mod field;
mod material;
mod move_pattern;
mod moves;
mod pattern;
mod sequence;
mod values;

pub use self::error::{FilterError, FilterErrorKind};
pub use self::field::Field;
pub(crate) use self::material::Forces;
pub use self::material::MaterialFilter;
pub(crate) use self::move_pattern::MovePattern;
pub use self::moves::{MoveText, read_fen, read_line, resolve_moves};
pub(crate) use self::moves::{WrittenMoves, possible_starts};
pub use self::pattern::Pattern;
pub(crate) use self::pattern::Placement;
pub(crate) use self::sequence::TypedSequence;
pub(crate) use self::values::whole_date;
pub use self::values::{
    EvalFilter, OpeningFilter, PlayerResult, SourceFilter, TagFilter, TextFilter, read_switch,
};
use crate::record::{Date, GameId, NameQuery, Outcome, Record, Speed, Theme};
use crate::rules::{Fen, Game, Symmetry};

/// Which games are wanted. All that are given must hold, and of a list any one, except that
/// every theme, every test of a tag or of an evaluation, and all of `not` must. The FEN, moves,
/// pattern and material must hold at the same ply.
///
/// Set the fields, or let [`Filters::set`] read them from text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Filters {
    /// This position, by any move order. A field that the FEN leaves out matches anything.
    /// [`read_fen`] gives one that is repaired as a file's is.
    pub fen: Option<Fen>,
    /// The position that these moves reach, from `fen` or the usual start.
    pub moves: Option<MoveText>,
    /// Games that begin with exactly these moves.
    pub line: Option<MoveText>,
    /// These moves one after another, anywhere in a game. `?` stands for a file, a rank or a number,
    /// `*` for any ply, and a letter after `x` for the piece taken.
    pub sequence: Option<MoveText>,
    /// These moves, written as a sequence, from a position that all the other filters on moves match.
    pub then: Option<MoveText>,
    /// Up to this many other plies may come before those of `then`.
    pub within: Option<u32>,
    /// Up to this many pieces of the FEN's or the moves' position may be moved, missing or extra.
    pub near: Option<u32>,
    /// These pieces on these squares.
    pub pattern: Option<Pattern>,
    /// Exactly these pieces.
    pub material: Option<MaterialFilter>,
    /// The pattern and the material need not hold at the position's ply, so that the two can name
    /// an opening and an ending. No [`Field`] sets it.
    pub material_apart: bool,
    /// The position holds for this many more plies, or to the end of the game.
    pub lasting: Option<u32>,
    /// The main line ends in mate.
    pub mate: bool,
    /// It does, and the winner's move this many before the end forces mate by then against every defence.
    pub mate_in: Option<u32>,
    /// Named ideas. If the filters name one player, that player has them.
    pub theme: Vec<Theme>,
    /// Some move has such an evaluation: for the one player whom the filters name, or else for Red or White.
    pub eval: Vec<EvalFilter>,
    /// In xiangqi, the left-right mirror image as well.
    pub mirror: bool,
    /// With the sides swapped as well.
    pub either_colour: bool,
    /// Inside variations as well.
    pub variations: bool,

    /// Either player.
    pub player: Vec<NameQuery>,
    /// The other player.
    pub opponent: Vec<NameQuery>,
    /// The player of Red or White.
    pub red: Vec<NameQuery>,
    /// The player of Black.
    pub black: Vec<NameQuery>,
    /// Names that the four above must not find, or if there are none, that neither player has.
    pub not_player: Vec<NameQuery>,
    /// Both players are rated at least this.
    pub min_elo: Option<u32>,
    /// Both players are rated, and at most this.
    pub max_elo: Option<u32>,

    /// Xiangqi or chess.
    pub game: Option<Game>,
    /// Part of the event or of the title.
    pub event: Vec<TextFilter>,
    /// Part of the place's name.
    pub site: Vec<TextFilter>,
    /// Played on or after this.
    pub from: Option<Date>,
    /// Played on or before this.
    pub to: Option<Date>,
    /// The result.
    pub result: Vec<Outcome>,
    /// More results, as the one player whom the filters name sees them. [`Field::Result`] sets both.
    pub player_result: Vec<PlayerResult>,
    /// The opening.
    pub opening: Vec<OpeningFilter>,
    /// The class of the time control.
    pub speed: Vec<Speed>,
    /// At least this many plies in the main line.
    pub min_plies: Option<u32>,
    /// At most this many.
    pub max_plies: Option<u32>,

    /// These records. An empty list matches none.
    pub id: Option<Vec<GameId>>,
    /// The items of the list with this name, in its order. A game comes once for each of its positions.
    pub list: Option<String>,
    /// Not these records. No [`Field`] sets it.
    pub not_id: Vec<GameId>,
    /// The file or folder that it was read from.
    pub source: Vec<SourceFilter>,
    /// Tests of tags.
    pub tag: Vec<TagFilter>,
    /// Part of a comment.
    pub comment: Option<TextFilter>,
    /// Leave out the games that any of these would match. Each takes its switches from the filters
    /// that it is part of, and their player if it speaks of one.
    pub not: Vec<Filters>,
    /// Leave out damaged games.
    pub intact: bool,
    /// Each game once, with its copies merged.
    pub unique: bool,
    /// Only the old versions of corrected games, which are otherwise left out.
    pub superseded: bool,
    /// Only the records that their files no longer hold.
    pub missing: bool,
}

impl Filters {
    /// Whether these say anything of a position, of moves or of a comment, so that a match has a ply.
    pub fn has_moves(&self) -> bool {
        self.has_position()
            || self.has_ideas()
            || self.line.is_some()
            || self.sequence.is_some()
            || self.comment.is_some()
            || self.list.is_some()
    }

    fn has_ideas(&self) -> bool {
        self.mate
            || self.mate_in.is_some()
            || self.then.is_some()
            || !self.theme.is_empty()
            || !self.eval.is_empty()
    }

    /// The words that `comment` finds in a record, with up to so many characters on either side.
    pub fn comment_in(&self, record: &Record, around: usize) -> Option<String> {
        let words = self.comment.as_ref()?;
        Some(words.excerpt(words.find_comment(&record.tree)?.text, around))
    }

    /// The reflections that are wanted as well.
    pub(crate) fn reflections(&self) -> Symmetry {
        Symmetry { mirrored: self.mirror, swapped: self.either_colour }
    }

    /// Each of `not`, with what it takes from these filters.
    pub(crate) fn exclusions(&self) -> impl Iterator<Item = Filters> {
        self.not.iter().map(|own| {
            let Filters { mirror, either_colour, variations, unique, superseded, .. } = *self;
            let game = own.game.or(self.game);
            let mut own = Filters {
                game,
                mirror,
                either_colour,
                variations,
                unique,
                superseded,
                ..own.clone()
            };
            if !(own.theme.is_empty() && own.eval.is_empty() && own.player_result.is_empty()) {
                let Filters { player, opponent, red, black, not_player, .. } = self.clone();
                own = Filters { player, opponent, red, black, not_player, ..own };
            }
            own
        })
    }

    pub(crate) fn has_position(&self) -> bool {
        self.fen.is_some()
            || self.moves.is_some()
            || self.pattern.is_some()
            || self.material.is_some()
    }

    pub(crate) fn has_material_apart(&self) -> bool {
        self.material_apart && self.material.is_some()
    }

    /// Whether nothing is given but the game, and switches that then change nothing or merge copies.
    pub(super) fn is_bare(&self) -> bool {
        let Filters { game, unique, mirror, material_apart, .. } = *self;
        *self == Filters { game, unique, mirror, material_apart, ..Filters::default() }
    }

    /// Whether these name no particular games: all that is given is a switch, or holds for any game.
    pub fn is_empty(&self) -> bool {
        let has_moves =
            |text: &Option<MoveText>| text.as_ref().is_some_and(|text| !text.is_blank());
        let is_usual_start =
            |fen: &Fen| fen.setup.board == crate::rules::Setup::usual(fen.setup.game).board;
        let has_texts =
            |texts: &[TextFilter]| !texts.is_empty() && !texts.iter().any(TextFilter::is_blank);
        let restrictions = [
            self.fen.as_ref().is_some_and(|fen| !is_usual_start(fen)),
            has_moves(&self.moves) || has_moves(&self.line) || has_moves(&self.sequence),
            self.pattern.is_some() || self.material.is_some() || self.has_ideas(),
            !self.not.is_empty() || !self.player_result.is_empty(),
            [&self.player, &self.opponent, &self.red, &self.black, &self.not_player]
                .iter()
                .any(|names| !names.is_empty()),
            self.min_elo > Some(0) || self.max_elo.is_some(),
            self.game.is_some() || self.from.is_some() || self.to.is_some(),
            has_texts(&self.event) || has_texts(&self.site) || has_texts(self.comment.as_slice()),
            !self.result.is_empty()
                && !Outcome::ALL.iter().all(|result| self.result.contains(result)),
            !self.opening.is_empty() || !self.speed.is_empty(),
            self.min_plies > Some(0) || self.max_plies.is_some(),
            self.id.is_some() || self.list.is_some() || self.superseded || self.missing,
            !self.source.is_empty() && !self.source.iter().any(SourceFilter::is_blank),
            self.tag.iter().any(|test| !test.is_blank()),
        ];
        !restrictions.contains(&true)
    }
}
