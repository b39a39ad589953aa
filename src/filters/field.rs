//! The filters' names, and the one place where users' text becomes a filter.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{
    FilterError, FilterErrorKind, Filters, MaterialFilter, Pattern, PlayerResult, TextFilter,
    read_fen, read_switch, values,
};
use crate::notation::narrow;
use crate::record::{Date, GameId, NameQuery, Theme};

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
}
