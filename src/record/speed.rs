//! How fast a game was played, from its time control or else from the name of its event.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};
use unicode_normalization::UnicodeNormalization;

use super::{Tags, simplify};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 3_600.0;
const DAY: f64 = 86_400.0;
/// The number of moves whose time decides a game's speed.
const MOVES: f64 = 40.0;

/// The seconds in each unit, and the words for it: simplified, in small letters.
const UNITS: [(f64, &[&str]); 4] = [
    (1.0, &["s", "sec", "secs", "second", "seconds", "\"", "''", "秒"]),
    (MINUTE, &["m", "mn", "min", "mins", "minute", "minutes", "minuten", "minutos", "'", "分"]),
    (HOUR, &["h", "hr", "hrs", "hour", "hours", "小时", "个小时"]),
    (DAY, &["d", "day", "days", "天", "日"]),
];
/// The words that follow a number of moves.
const MOVE_WORDS: [&str; 5] = ["move", "moves", "步", "着", "回合"];

/// The words that name a speed in an event. 超快棋 comes before the 快棋 that it contains.
const SPEED_WORDS: [(&str, Speed); 12] = [
    ("ultrabullet", Speed::Ultrabullet),
    ("bullet", Speed::Bullet),
    ("blitz", Speed::Blitz),
    ("rapid", Speed::Rapid),
    ("rapidplay", Speed::Rapid),
    ("classical", Speed::Classical),
    ("correspondence", Speed::Correspondence),
    ("corr", Speed::Correspondence),
    ("email", Speed::Correspondence),
    ("超快棋", Speed::Blitz),
    ("快棋", Speed::Rapid),
    ("慢棋", Speed::Classical),
];

/// Lichess's classes, by the seconds for each side's first 40 moves. The numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Speed {
    /// Under 30 seconds.
    Ultrabullet = 1,
    /// Under 3 minutes.
    Bullet = 2,
    /// Under 8 minutes.
    Blitz = 3,
    /// Under 25 minutes.
    Rapid = 4,
    /// 25 minutes or more.
    Classical = 5,
    /// No clock, or days for each move.
    Correspondence = 6,
}

impl Speed {
    /// A game's speed: by its `TimeControl`, or else by a word such as "Blitz" in its `Speed` or
    /// `Event` tag.
    pub fn of_tags(tags: &Tags) -> Option<Speed> {
        let named = || ["Speed", "Event"].iter().find_map(|name| Speed::named(tags.get(name)?));
        match tags.get("TimeControl") {
            // `-` means "no clock", but many files use it for "unknown".
            Some("-") => named().or(Some(Speed::Correspondence)),
            control => control.and_then(Speed::of_time_control).or_else(named),
        }
    }

    /// Reads a time control, in PGN's form (`180+2`, `40/7200:3600`, `1/86400`, `-`) or in words
    /// (`90 minutes for 40 moves`, `3 days per move`, `15分＋5秒`).
    pub fn of_time_control(text: &str) -> Option<Speed> {
        if text.trim().split(':').next()? == "-" {
            return Some(Speed::Correspondence);
        }
        let of_text = |text: &str| match clock_seconds(text) {
            Some(seconds) => seconds,
            None => pgn_seconds(text.split(':').next()?),
        };
        let seconds = of_text(text).or_else(|| {
            let text = respelt(text);
            of_text(text.trim_end_matches('s'))
                .filter(|_| text.contains('+'))
                .or_else(|| seconds_in_words(&text))
        });
        // Programs write 0 or -1 for a game with no clock.
        Some(match seconds.filter(|&seconds| seconds > 0.0) {
            None => return Speed::named(text),
            Some(DAY..) => Speed::Correspondence,
            Some(..30.0) => Speed::Ultrabullet,
            Some(..180.0) => Speed::Bullet,
            Some(..480.0) => Speed::Blitz,
            Some(..1500.0) => Speed::Rapid,
            Some(_) => Speed::Classical,
        })
    }

    /// The one speed that a text names. "Rapid and Blitz" names none.
    fn named(text: &str) -> Option<Speed> {
        let (english, chinese) = SPEED_WORDS.split_at(9);
        let of_word = |word: &str| {
            let found = match word.is_ascii() {
                true => english.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)),
                false if word.contains("快慢") => None,
                false => chinese.iter().find(|(name, _)| word.contains(name)),
            };
            found.map(|&(_, speed)| speed)
        };
        let words =
            text.split(|character: char| character.is_ascii() && !character.is_ascii_alphabetic());
        let mut speeds = words.filter_map(of_word);
        speeds.next().filter(|&first| speeds.all(|other| other == first))
    }
}

/// For a time as a clock shows it, such as `5:00` or `1:30:00+30`, the seconds for 40 moves. They are
/// unknown for `1:30` and `2:00`, which may be hours or minutes.
fn clock_seconds(text: &str) -> Option<Option<f64>> {
    let (time, increment) = text.trim().split_once('+').unwrap_or((text.trim(), "0"));
    let (first, rest) = time.split_once(':').filter(|(_, rest)| matches!(rest.len(), 2 | 5))?;
    let number = |text: &str| text.trim().parse::<u16>().ok().map(f64::from);
    let base =
        rest.split(':').try_fold(number(first)?, |sum, part| Some(sum * 60.0 + number(part)?))?;
    let is_unclear = rest.len() == 2 && (MINUTE..3.0 * MINUTE).contains(&base);
    Some(Some(base + MOVES * number(increment)?).filter(|_| !is_unclear))
}

/// A time control in plain small letters. America's delay, as in `G/30 d5`, becomes an increment, and
/// Chess.com's `3|2` gets its unit.
fn respelt(text: &str) -> String {
    let text: String = text.trim().nfkc().flat_map(char::to_lowercase).map(simplify).collect();
    let text = text.replace(['’', '′'], "'").replace('”', "\"").replace('|', "m+");
    let before_number = text.trim_end_matches(|digit: char| digit.is_ascii_digit());
    let before_delay = before_number.trim_end_matches('/').strip_suffix('d');
    match before_delay.filter(|main| before_number != text && !main.ends_with(char::is_alphabetic))
    {
        Some(main) => format!("{main}+{}", &text[before_number.len()..]),
        None => text,
    }
}

/// The seconds for 40 moves, from one period in PGN's form: `600`, `180+2`, `40/7200` or `*180`.
fn pgn_seconds(period: &str) -> Option<f64> {
    let number = |text: &str| text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let (moves, time) = period.split_once('/').unwrap_or(("40", period.trim_start_matches('*')));
    let (base, increment) = time.split_once('+').unwrap_or((time, "0"));
    let periods = MOVES / number(moves)?.clamp(1.0, MOVES);
    Some(number(base)? * periods + MOVES * number(increment)?)
}

/// A number in a time control that is written in words.
struct Quantity<'a> {
    /// The text between the number before and this one.
    before: &'a str,
    number: f64,
    /// The text between this number and the next.
    after: &'a str,
}

impl Quantity<'_> {
    /// Whether one of some words comes right after the number.
    fn is_followed_by(&self, words: &[&str]) -> bool {
        let after = self.after.trim_start_matches([' ', '-']);
        words.iter().filter_map(|word| Some((word, after.strip_prefix(word)?))).any(
            |(word, rest)| {
                !word.is_ascii() || !rest.starts_with(|next: char| next.is_ascii_alphabetic())
            },
        )
    }

    /// The seconds in its unit.
    fn unit(&self) -> Option<f64> {
        UNITS.iter().find(|(_, words)| self.is_followed_by(words)).map(|&(seconds, _)| seconds)
    }

    fn is_added(&self) -> bool {
        ["+", "加", "plus", "inc"].iter().any(|word| self.before.contains(word))
    }

    fn is_per_move(&self) -> bool {
        ["每步", "每着", "步时"].iter().any(|word| self.before.contains(word))
            || ["per move", "/move", "/ move", "a move", "each move", "/步", "一步"]
                .iter()
                .any(|word| self.after.contains(word))
    }
}

fn quantities(mut text: &str) -> Vec<Quantity<'_>> {
    let next_digit = |text: &str| text.find(|c: char| c.is_ascii_digit()).unwrap_or(text.len());
    let mut found = Vec::new();
    loop {
        let (before, rest) = text.split_at(next_digit(text));
        let end = rest.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(rest.len());
        let Ok(number) = rest[..end].parse() else { return found };
        text = &rest[end..];
        found.push(Quantity { before, number, after: &text[..next_digit(text)] });
    }
}

/// The seconds for 40 moves, from a time control in words. The first time is the main one, and
/// the first later one in seconds is the increment.
fn seconds_in_words(text: &str) -> Option<f64> {
    let mut times = quantities(text);
    times.retain(|time| !time.is_followed_by(&MOVE_WORDS) && !time.after.starts_with('/'));
    let (main, mut later) = times.split_first()?;
    // `G/90` and `G90` are the American ways to write 90 minutes for the game.
    let is_american = main.before.ends_with("g/") || main.before == "g";
    let unit = main.unit().or(is_american.then_some(MINUTE))?;
    let mut seconds = main.number * unit;
    // The second part of `1h30m` or `2分30秒` follows with nothing but the unit between.
    if let [part, rest @ ..] = later
        && part.before.trim().chars().all(char::is_alphabetic)
        && !part.is_added()
        && !part.is_per_move()
        && let Some(smaller) = part.unit().filter(|&smaller| smaller < unit)
    {
        (seconds, later) = (seconds + part.number * smaller, rest);
    }
    // A limit for each move, as in `步时30秒`, adds no time.
    let is_increment = |time: &&Quantity<'_>| match time.unit() {
        Some(unit) => unit == 1.0 && !time.before.contains("步时"),
        None => time.is_added(),
    };
    let increment = later.iter().find(is_increment).map_or(0.0, |time| time.number);
    let is_per_move = main.is_per_move() && later.is_empty();
    Some(if is_per_move { MOVES * seconds } else { seconds + MOVES * increment })
}
