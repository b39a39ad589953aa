//! Makes the tags and the scoresheet of one Scid game.
//!
//! A game has four sections: the tags that the index lacks, the start, the moves, and the texts of
//! the comments.

use super::index::IndexFacts;
use super::moves;
use crate::format::base::strings::StringDecoder;
use crate::format::base::{add_date, add_number, add_result, eco_code};
use crate::format::bundle::Fields;
use crate::format::scoresheet::{Composer, Scoresheet, Variant};
use crate::record::{Outcome, Problem, ProblemKind};
use crate::rules::{Fen, Game, Setup};

/// The tags that are stored as the bytes from 241 on.
const COMMON_TAGS: [&str; 10] = [
    "WhiteCountry",
    "BlackCountry",
    "Annotator",
    "PlyCount",
    "EventDate",
    "Opening",
    "Variation",
    "Setup",
    "Source",
    "SetUp",
];
/// The names of White's and Black's rating, by its kind.
const RATING_TAGS: [[&str; 2]; 7] = [
    ["WhiteElo", "BlackElo"],
    ["WhiteRating", "BlackRating"],
    ["WhiteRapid", "BlackRapid"],
    ["WhiteICCF", "BlackICCF"],
    ["WhiteUSCF", "BlackUSCF"],
    ["WhiteDWZ", "BlackDWZ"],
    ["WhiteECF", "BlackECF"],
];

/// Everything that a base holds about one game.
pub(in crate::format::base) struct StoredGame<'a> {
    facts: IndexFacts,
    /// The sections that have not been read yet. `None` if the tags never end.
    rest: Option<&'a [u8]>,
    /// White, Black, the event, the site and the round.
    names: [&'a [u8]; 5],
}

/// Takes the section of tags, and calls `each` with every name and value.
fn take_tags<'a>(bytes: &mut &'a [u8], mut each: impl FnMut(&'a [u8], &'a [u8])) -> Option<()> {
    loop {
        let name = match usize::from(*bytes.split_off_first()?) {
            0 => return Some(()),
            length @ ..=240 => Some(bytes.split_off(..length)?),
            255 => {
                bytes.split_off(..3)?;
                continue;
            }
            code => COMMON_TAGS.get(code - 241).map(|name| name.as_bytes()),
        };
        let length = usize::from(*bytes.split_off_first()?);
        let value = bytes.split_off(..length)?;
        name.into_iter().for_each(|name| each(name, value));
    }
}

/// Takes the section of the start, and gives its FEN, which is empty for the usual start.
fn take_fen<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    if bytes.split_off_first()? & 1 == 0 {
        return Some(&[]);
    }
    let fen = bytes.split_off(..memchr::memchr(0, bytes)?);
    bytes.split_off_first().and(fen)
}

/// The undecoded comments of a game.
pub(super) fn comments(mut game: &[u8]) -> impl Iterator<Item = &[u8]> {
    let has_moves = take_tags(&mut game, |_, _| ()).and_then(|()| take_fen(&mut game)).is_some();
    let texts = moves::Sections::of(if has_moves { game } else { &[] }).comments;
    texts.split(|&byte| byte == 0)
}

/// The code with Scid's own letter and digit after it, as in `B90a1`.
fn extended_eco_code(stored: u32) -> Option<String> {
    let number = stored.checked_sub(1)?;
    let mut code = eco_code(number / 131)?;
    if let Some(extension) = ((number % 131) as u8).checked_sub(1) {
        code.push(char::from(b'a' + extension / 5));
        code.extend((extension % 5 > 0).then(|| char::from(b'0' + extension % 5)));
    }
    Some(code)
}

impl<'a> StoredGame<'a> {
    pub fn of(fields: &mut Fields<'a>) -> StoredGame<'a> {
        let [facts, game] = fields.take_array();
        StoredGame {
            facts: IndexFacts::from_bytes(facts),
            rest: Some(game),
            names: fields.take_array(),
        }
    }

    pub fn add_tags(&mut self, sheet: &mut Scoresheet, decoder: &mut StringDecoder) {
        const RESULTS: [Outcome; 4] =
            [Outcome::Unknown, Outcome::RedWon, Outcome::BlackWon, Outcome::Draw];
        let ([white, black, event, site, round], facts, tags) =
            (self.names, self.facts, &mut sheet.tags);
        decoder.add_tag(tags, "Event", event);
        decoder.add_tag(tags, "Site", site);
        add_date(tags, "Date", facts.date);
        decoder.add_tag(tags, "Round", round);
        decoder.add_tag(tags, "White", white);
        decoder.add_tag(tags, "Black", black);
        add_result(tags, RESULTS[facts.result as usize % 4]);
        for (side, rating) in facts.ratings.into_iter().enumerate() {
            let names = RATING_TAGS.get(rating as usize >> 12).unwrap_or(&RATING_TAGS[0]);
            add_number(tags, names[side], rating & 0xFFF);
        }
        if let Some(code) = extended_eco_code(facts.eco) {
            tags.push("ECO", &code);
        }
        add_date(tags, "EventDate", facts.event_date);

        let mut rest = self.rest.unwrap_or_default();
        let add = |name, value| sheet.tag(&decoder.decode(name), &decoder.decode(value));
        self.rest = take_tags(&mut rest, add).map(|()| rest);
        if facts.is_chess960 && sheet.tags.get("Variant").is_none() {
            sheet.tag("Variant", "Chess960");
        }
    }

    /// Adds the moves and their notes, and gives the position from which they start.
    pub fn compose(
        &self,
        composer: &mut Composer,
        decoder: &mut StringDecoder,
    ) -> Result<Setup, ProblemKind> {
        let mut rest = self.rest.ok_or(ProblemKind::BadEntry)?;
        let start = match take_fen(&mut rest).ok_or(ProblemKind::BadEntry)? {
            [] => None,
            fen => {
                let is_chess960 = Variant::of(&composer.sheet.tags) == Ok(Variant::Chess960);
                let fen = Fen::parse_repaired(&decoder.decode(fen), is_chess960);
                Some(fen.map_err(ProblemKind::UnreadableFen)?.setup)
            }
        };
        if start.as_ref().is_some_and(|start| start.game != Game::Chess) {
            return Err(ProblemKind::UnreadableSetup);
        }
        let sections = moves::Sections::of(rest);
        if !sections.is_whole {
            composer.sheet.fault(usize::MAX, Problem::new(ProblemKind::StopsInsideGame));
        }
        moves::compose(&sections, start.as_ref(), composer, decoder);
        Ok(start.unwrap_or_else(|| Setup::usual(Game::Chess).clone()))
    }
}
