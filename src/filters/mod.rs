//! The filters: a typed query, and the one place where users' text becomes one.

mod error;
mod material;
mod moves;
mod pattern;
mod values;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

pub use self::error::{FilterError, FilterErrorKind};
pub(crate) use self::material::Forces;
pub use self::material::MaterialFilter;
pub(crate) use self::moves::WrittenMoves;
pub use self::moves::{MoveText, read_fen, resolve_moves};
pub use self::pattern::Pattern;
pub(crate) use self::pattern::Placement;
pub(crate) use self::values::whole_date;
pub use self::values::{OpeningFilter, SourceFilter, TagFilter, TextFilter, read_switch};
use crate::notation::narrow;
use crate::record::{Date, GameId, NameQuery, Outcome, Speed};
use crate::rules::{Fen, Game};

/// Which games are wanted. All that are given must hold, and of a list any one, except that
/// every test of a tag must. The FEN, moves, pattern and material must hold at the same ply.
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
    /// These moves one after another, anywhere in a game.
    pub sequence: Option<MoveText>,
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
    /// Not these records. No [`Field`] sets it.
    pub not_id: Vec<GameId>,
    /// The file or folder that it was read from.
    pub source: Vec<SourceFilter>,
    /// Tests of tags.
    pub tag: Vec<TagFilter>,
    /// Part of a comment.
    pub comment: Option<TextFilter>,
    /// Leave out damaged games.
    pub intact: bool,
    /// Each game once, with its copies merged.
    pub unique: bool,
    /// Only the old versions of corrected games, which are otherwise left out.
    pub superseded: bool,
    /// Only the records that their files no longer hold.
    pub missing: bool,
}

/// A field of [`Filters`], by the name that the command line and the page give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "each is described in `Filters`")]
pub enum Field {
    Fen,
    Moves,
    Line,
    Sequence,
    Pattern,
    Material,
    Lasting,
    Mate,
    Mirror,
    #[strum(to_string = "either-colour", serialize = "either-color")]
    EitherColour,
    Variations,
    Player,
    Opponent,
    #[strum(to_string = "red", serialize = "white")]
    Red,
    Black,
    NotPlayer,
    MinElo,
    MaxElo,
    Game,
    Event,
    Site,
    From,
    To,
    Result,
    Opening,
    Speed,
    MinPlies,
    MaxPlies,
    Id,
    Source,
    Tag,
    Comment,
    Intact,
    Unique,
    Superseded,
    Missing,
}

crate::words::argument_as_typed!(Field);

/// One filter's text, on its way to a value.
struct FilterText<'a> {
    field: Field,
    text: &'a str,
    /// Trimmed, with full-width letters and digits made plain.
    plain: String,
}

impl FilterText<'_> {
    fn read<T>(
        &self,
        read: impl FnOnce(&str) -> Option<T>,
        fault: fn(String) -> FilterErrorKind,
    ) -> Result<T, FilterError> {
        read(&self.plain).ok_or_else(|| fault(self.text.to_owned()).of(self.field, self.text))
    }

    fn once<T>(&self, slot: &mut Option<T>, value: T) -> Result<(), FilterError> {
        match slot.replace(value) {
            None => Ok(()),
            Some(_) => Err(FilterErrorKind::Repeated.of(self.field, self.text)),
        }
    }

    fn number(&self, slot: &mut Option<u32>) -> Result<(), FilterError> {
        self.once(slot, self.read(|text| text.parse().ok(), FilterErrorKind::NotANumber)?)
    }

    fn date(&self, slot: &mut Option<Date>) -> Result<(), FilterError> {
        self.once(slot, self.read(values::whole_date, FilterErrorKind::NotADate)?)
    }

    fn name(&self) -> Result<NameQuery, FilterError> {
        self.read(NameQuery::new, FilterErrorKind::NotAName)
    }

    fn switch(&self) -> Result<bool, FilterError> {
        self.read(read_switch, FilterErrorKind::NotASwitch)
    }

    fn ids(&self) -> Result<Vec<GameId>, FilterError> {
        let words = self.plain.split(|c: char| c.is_whitespace() || ",;、\u{feff}".contains(c));
        let id = |word: &str| {
            word.parse()
                .map(GameId)
                .map_err(|_| FilterErrorKind::NotANumber(word.to_owned()).of(self.field, word))
        };
        words.filter(|word| !word.is_empty()).map(id).collect()
    }
}

impl Filters {
    /// Reads one filter as a user types it. A list gains one more item. A switch takes `true` or
    /// `false`, and is turned on by an empty text.
    pub fn set(&mut self, field: Field, text: &str) -> Result<(), FilterError> {
        use FilterErrorKind::{NotAGame, NotAResult, NotASpeed};
        let typed = FilterText { field, text, plain: text.trim().chars().map(narrow).collect() };
        let plain = typed.plain.as_str();
        match field {
            Field::Fen => typed.once(&mut self.fen, read_fen(plain)?)?,
            Field::Moves => typed.once(&mut self.moves, text.into())?,
            Field::Line => typed.once(&mut self.line, text.into())?,
            Field::Sequence => typed.once(&mut self.sequence, text.into())?,
            Field::Pattern => typed.once(&mut self.pattern, plain.parse()?)?,
            Field::Material => typed.once(&mut self.material, plain.parse()?)?,
            Field::Lasting => typed.number(&mut self.lasting)?,
            Field::Mate => self.mate = typed.switch()?,
            Field::Mirror => self.mirror = typed.switch()?,
            Field::EitherColour => self.either_colour = typed.switch()?,
            Field::Variations => self.variations = typed.switch()?,
            Field::Player => self.player.push(typed.name()?),
            Field::Opponent => self.opponent.push(typed.name()?),
            Field::Red => self.red.push(typed.name()?),
            Field::Black => self.black.push(typed.name()?),
            Field::NotPlayer => self.not_player.push(typed.name()?),
            Field::MinElo => typed.number(&mut self.min_elo)?,
            Field::MaxElo => typed.number(&mut self.max_elo)?,
            Field::Game => {
                typed.once(&mut self.game, typed.read(|name| name.parse().ok(), NotAGame)?)?
            }
            Field::Event => self.event.push(text.into()),
            Field::Site => self.site.push(text.into()),
            Field::From => typed.date(&mut self.from)?,
            Field::To => typed.date(&mut self.to)?,
            Field::Result => self.result.push(typed.read(values::result, NotAResult)?),
            Field::Opening => self.opening.push(plain.parse()?),
            Field::Speed => self.speed.push(typed.read(|name| name.parse().ok(), NotASpeed)?),
            Field::MinPlies => typed.number(&mut self.min_plies)?,
            Field::MaxPlies => typed.number(&mut self.max_plies)?,
            Field::Id => self.id.get_or_insert_default().extend(typed.ids()?),
            Field::Source => self.source.push(text.into()),
            Field::Tag => self.tag.push(plain.parse()?),
            Field::Comment => typed.once(&mut self.comment, text.into())?,
            Field::Intact => self.intact = typed.switch()?,
            Field::Unique => self.unique = typed.switch()?,
            Field::Superseded => self.superseded = typed.switch()?,
            Field::Missing => self.missing = typed.switch()?,
        }
        Ok(())
    }

    /// These filters with one more, read as by [`Filters::set`].
    pub fn with(mut self, field: Field, text: &str) -> Result<Filters, FilterError> {
        self.set(field, text).map(|()| self)
    }

    /// Whether these say anything of a position or of moves, so that a match has a ply.
    pub fn has_moves(&self) -> bool {
        self.has_position() || self.line.is_some() || self.sequence.is_some() || self.mate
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
            self.pattern.is_some() || self.material.is_some() || self.mate,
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
            self.id.is_some() || self.superseded || self.missing,
            !self.source.is_empty() && !self.source.iter().any(SourceFilter::is_blank),
            self.tag.iter().any(|test| !test.is_blank()),
        ];
        !restrictions.contains(&true)
    }

    /// Finds filters that make sense alone but not together.
    pub(crate) fn check(&self) -> Result<(), FilterError> {
        let is_reversed = |least: Option<u32>, most: Option<u32>| {
            least.zip(most).is_some_and(|(least, most)| least > most)
        };
        let ranges = [
            (is_reversed(self.min_elo, self.max_elo), Field::MinElo, Field::MaxElo),
            (is_reversed(self.min_plies, self.max_plies), Field::MinPlies, Field::MaxPlies),
            (
                self.from.zip(self.to).is_some_and(|(from, to)| to.is_before(from)),
                Field::From,
                Field::To,
            ),
        ];
        if let Some((_, least, most)) = ranges.into_iter().find(|(is_reversed, ..)| *is_reversed) {
            return Err(FilterErrorKind::EmptyRange(most).of(least, ""));
        }
        if self.lasting.is_some() && !self.has_position() {
            return Err(FilterErrorKind::NeedsPosition.of(Field::Lasting, ""));
        }
        Ok(())
    }
}
