//! The filters: a typed query, and the one place where users' text becomes one.

mod comment;
mod error;
mod material;
mod move_pattern;
mod moves;
mod pattern;
mod sequence;
mod values;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

pub use self::error::{FilterError, FilterErrorKind};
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
use crate::notation::narrow;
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

/// A field of [`Filters`], by the name that the command line and the page give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[allow(missing_docs, reason = "each is described in `Filters`")]
pub enum Field {
    Fen,
    Moves,
    Line,
    Near,
    Sequence,
    Pattern,
    Material,
    Lasting,
    Theme,
    Eval,
    Then,
    Within,
    Mate,
    MateIn,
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
    List,
    Source,
    Tag,
    Comment,
    Not,
    Intact,
    Unique,
    Superseded,
    Missing,
}

crate::words::argument_as_typed!(Field);

impl Field {
    /// Whether it is only on or off, and takes no other value.
    pub fn is_switch(self) -> bool {
        use Field::{EitherColour, Intact, Mate, Mirror, Missing, Superseded, Unique, Variations};
        matches!(
            self,
            Mate | Mirror | EitherColour | Variations | Intact | Unique | Superseded | Missing
        )
    }
}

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
        let digits = self.plain.strip_prefix('-').unwrap_or(&self.plain);
        let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        let fault =
            if is_whole { FilterErrorKind::OutOfRange } else { FilterErrorKind::NotANumber };
        self.once(slot, self.read(|text| text.parse().ok(), fault)?)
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

    /// Reads `event=Blitz`, or a switch such as `mate`, as the filters whose games are left out.
    fn negated(&self) -> Result<Filters, FilterError> {
        use Field::{
            EitherColour, Lasting, Mirror, Near, Not, Superseded, Then, Unique, Variations, Within,
        };
        const MODIFIERS: [Field; 10] = [
            Near,
            Lasting,
            Then,
            Within,
            Mirror,
            EitherColour,
            Variations,
            Not,
            Unique,
            Superseded,
        ];
        let (name, text) = self.text.split_once(['=', '＝']).unwrap_or((self.text, ""));
        let name = name.trim().trim_start_matches('-').replace('_', "-").to_ascii_lowercase();
        let has_value = |field: &Field| !text.trim().is_empty() || field.is_switch();
        let field =
            name.parse().ok().filter(|field| !MODIFIERS.contains(field) && has_value(field));
        let unfit = || FilterErrorKind::NotNegatable(self.text.to_owned()).of(Not, self.text);
        Filters::default().with(field.ok_or_else(unfit)?, text)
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
            Field::Pattern => typed.once(&mut self.pattern, Pattern::read(plain, self.game)?)?,
            Field::Material => {
                typed.once(&mut self.material, MaterialFilter::read(plain, self.game)?)?
            }
            Field::Then => typed.once(&mut self.then, text.into())?,
            Field::Within => typed.number(&mut self.within)?,
            Field::Near => typed.number(&mut self.near)?,
            Field::MateIn => typed.number(&mut self.mate_in)?,
            Field::Theme => {
                self.theme.push(typed.read(Theme::named, FilterErrorKind::NoSuchTheme)?)
            }
            Field::Eval => self.eval.push(plain.parse()?),
            Field::Not => self.not.push(typed.negated()?),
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
            Field::Result if let Some(result) = PlayerResult::parse(plain) => {
                self.player_result.push(result)
            }
            Field::Result => self.result.push(typed.read(values::result, NotAResult)?),
            Field::Opening => self.opening.push(plain.parse()?),
            Field::Speed => self.speed.push(typed.read(|name| name.parse().ok(), NotASpeed)?),
            Field::MinPlies => typed.number(&mut self.min_plies)?,
            Field::MaxPlies => typed.number(&mut self.max_plies)?,
            Field::Id => self.id.get_or_insert_default().extend(typed.ids()?),
            Field::List => typed.once(&mut self.list, text.trim().to_owned())?,
            Field::Source => self.source.push(text.into()),
            Field::Tag => self.tag.push(plain.parse()?),
            Field::Comment => typed.once(&mut self.comment, TextFilter::of_phrase(text))?,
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

    /// Whether they say from which positions the moves of `then` are to be played.
    fn has_place_for_then(&self) -> bool {
        self.has_position()
            || self.line.is_some()
            || self.sequence.is_some()
            || self.mate_in.is_some()
            || self.theme.iter().any(|theme| theme.ending_bit().is_none())
            || !self.eval.is_empty()
    }

    /// The words that `comment` finds in a record, with up to so many characters on either side.
    pub fn comment_in(&self, record: &Record, around: usize) -> Option<String> {
        let words = self.comment.as_ref()?;
        Some(words.excerpt(words.find_comment(&record.tree)?.text, around))
    }

    /// Whether they name a player whose results, themes and evaluations can be meant.
    fn has_subject(&self) -> bool {
        let has_one_side = self.red.is_empty() != self.black.is_empty();
        !self.player.is_empty() || has_one_side || !self.opponent.is_empty() && self.red.is_empty()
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

    /// Finds a switch that would change nothing, as no filter that it applies to is given.
    pub(crate) fn check_switches(&self) -> Result<(), FilterError> {
        let any = |has: fn(&Filters) -> bool| has(self) || self.not.iter().any(has);
        let has_sides =
            any(|own| own.has_position() || own.sequence.is_some() || own.then.is_some());
        let has_wings = has_sides || any(|own| own.line.is_some());
        // The theme of a mate is about the end of the main line.
        let has_lines = has_wings
            || any(|own| own.theme.iter().any(|theme| theme.ending_bit().is_none()))
            || any(|own| !own.eval.is_empty() || own.comment.is_some());
        let switches = [
            (Field::EitherColour, self.either_colour && !has_sides),
            (Field::Mirror, self.mirror && !has_wings),
            (Field::Variations, self.variations && !has_lines),
        ];
        let idle = switches.into_iter().find(|&(_, is_idle)| is_idle);
        idle.map_or(Ok(()), |(field, _)| Err(FilterErrorKind::NeedsMoves.of(field, "")))
    }

    /// Finds filters that make sense alone but not together.
    pub(crate) fn check(&self) -> Result<(), FilterError> {
        use FilterErrorKind::{Needs, NeedsEither, NeedsPlayer, NeedsPosition};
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
        let has_theme_of_position = self.theme.iter().any(|theme| theme.is_of_position());
        let has_board = self.fen.is_some() || self.moves.is_some();
        let needs = [
            (
                self.lasting.is_some() && !self.has_position() && !has_theme_of_position,
                Field::Lasting,
                NeedsPosition,
            ),
            (self.near.is_some() && !has_board, Field::Near, NeedsEither(Field::Fen, Field::Moves)),
            (self.within.is_some() && self.then.is_none(), Field::Within, Needs(Field::Then)),
            (self.within.is_some() && !self.has_place_for_then(), Field::Within, NeedsPosition),
            (!self.player_result.is_empty() && !self.has_subject(), Field::Result, NeedsPlayer),
        ];
        let unmet = needs.into_iter().find(|(is_unmet, ..)| *is_unmet);
        unmet.map_or(Ok(()), |(_, field, kind)| Err(kind.of(field, "")))
    }
}
