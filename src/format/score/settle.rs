//! Settles a score's game, dialect and first mover, and makes its record.
//!
//! Each reading that the tags allow is played, and the one that gets furthest stands.

use arrayvec::ArrayVec;

use super::replay::{self, Played};
use super::start::{self, Variant};
use super::{Fault, Score, line_moves};
use crate::format::Finding;
use crate::notation::{Dialect, Family};
use crate::record::{Outcome, Parts, Problem, Record};
use crate::rules::{Board, Fen, Game, Rules, Setup, Side};

/// Gives the line on which an offset into the text lies.
type Locate<'a> = &'a mut dyn FnMut(usize) -> Option<u32>;

struct Reading {
    start: Setup,
    played: Played,
}

impl Reading {
    fn is_clean(&self) -> bool {
        self.played.faults.is_empty()
    }
}

impl Score {
    /// Reads a score whose tags and moves must tell its game, start and dialect.
    pub fn read(&mut self, text: &str, locate: Locate<'_>) -> Finding {
        let reading = self.variant().map(|variant| self.settle(text, variant));
        self.conclude(reading, locate)
    }

    /// Reads a score whose start and dialect are known.
    pub fn read_from(
        &mut self,
        text: &str,
        start: Setup,
        dialect: Dialect,
        locate: Locate<'_>,
    ) -> Finding {
        let reading = self.variant().map(|variant| self.try_from(text, start, dialect, variant));
        self.conclude(reading, locate)
    }

    /// The error says why the game cannot be stored.
    fn variant(&mut self) -> Result<Variant, String> {
        let variant = Variant::of(&self.tags)
            .map_err(|name| format!("{name} is a variant that qiku does not play"));
        self.refusal.take().map_or(variant, Err)
    }

    /// Whether every move can be played.
    pub fn is_playable(&self, text: &str) -> bool {
        self.refusal.is_none() && self.settle(text, Variant::Unsaid).is_clean()
    }

    /// The game to which the score most likely belongs.
    pub fn game(&self, text: &str) -> Option<Game> {
        self.refusal.is_none().then(|| self.settle(text, Variant::Unsaid).start.game)
    }

    fn unplayed(&self, text: &str, start: Setup, message: String) -> Reading {
        let fault = Fault { offset: self.start, problem: Problem::new(message) };
        Reading { start, played: Played::none(self, text, fault) }
    }

    fn try_from(
        &self,
        text: &str,
        mut start: Setup,
        dialect: Dialect,
        variant: Variant,
    ) -> Reading {
        match start::position(&start, variant) {
            Ok(position) => {
                if start.game == Game::Chess && !start.is_usual() {
                    start = position.setup();
                }
                Reading { start, played: replay::play(self, text, position, dialect) }
            }
            Err(error) => self.unplayed(text, start, format!("impossible set-up: {error}")),
        }
    }

    /// The dialects worth trying, and whether a tag speaks for the first.
    fn dialects(&self, games: &[Game], family: Family) -> (ArrayVec<Dialect, 4>, bool) {
        let mut dialects: ArrayVec<Dialect, 4> =
            games.iter().flat_map(|&game| Dialect::of(game, family)).copied().collect();
        if dialects.is_empty() {
            dialects.push(Dialect::usual(games[0]));
        }
        let named = match self.tags.get("Format").map(str::to_ascii_lowercase).as_deref() {
            Some("iccs" | "wxf") => Some(Dialect::XIANGQI),
            Some("san") => Some(Dialect::RANKS_FROM_ONE),
            Some("vietnamese") => Some(Dialect::VIETNAMESE),
            _ => None,
        };
        match dialects.iter().position(|&dialect| Some(dialect) == named) {
            Some(at) if games == [Game::Xiangqi] => {
                dialects.swap(0, at);
                (dialects, true)
            }
            _ => {
                let is_chess = dialects[0].game == Game::Chess
                    && (family == Family::Algebraic
                        || games.len() == 1
                        || self.tags.get("White").is_some());
                (dialects, is_chess)
            }
        }
    }

    fn settle(&self, text: &str, variant: Variant) -> Reading {
        let named = start::games_named(&self.tags);
        let first_move = line_moves(&self.items).find(|written| !written.is_pass());
        let family = first_move.map_or(Family::Algebraic, |written| written.family());
        let fen = match self.tags.known("FEN").map(Fen::parse).transpose() {
            Ok(fen) => fen,
            Err(error) => {
                let game = self.dialects(named, family).0[0].game;
                return self.unplayed(
                    text,
                    Setup::new(game, Board::EMPTY),
                    format!("unreadable FEN: {error}"),
                );
            }
        };
        let says_turn = fen.as_ref().is_some_and(|fen| fen.has_turn);
        let tagged = fen.map(|fen| start::tagged_setup(fen, variant));
        let games = tagged.as_ref().map_or(named, |setup| std::slice::from_ref(&setup.game));
        let (dialects, is_first_named) = self.dialects(games, family);

        let read_in = |dialect: Dialect| {
            let stated = tagged.as_ref().unwrap_or(Setup::usual(dialect.game));
            let is_xiangqi = dialect.game == Game::Xiangqi;
            let leads = self.black_begins && !says_turn && (is_xiangqi || tagged.is_some());
            let turn = if leads { Side::Black } else { stated.turn };
            let reading = self.try_from(text, start::with_turn(stated, turn), dialect, variant);
            // Xiangqi programs often store the wrong side to move, which the moves then show.
            let may_flip = match tagged {
                Some(_) => !says_turn || is_xiangqi && first_move.is_some(),
                None => first_move.is_some_and(|written| written.numerals() == Some(Side::Black)),
            };
            if reading.is_clean() || reading.played.plies().0 > 0 || !may_flip {
                return reading;
            }
            let flipped = self.try_from(text, start::with_turn(stated, !turn), dialect, variant);
            if flipped.is_clean() { flipped } else { reading }
        };

        let mut best = read_in(dialects[0]);
        let mut is_tied = false;
        for &dialect in &dialects[1..] {
            if best.is_clean() && (is_first_named || first_move.is_none()) {
                break;
            }
            // SAN is chess unless a tag says otherwise, or it makes no sense as chess.
            let changes_game = dialect.game != dialects[0].game && family == Family::Algebraic;
            if changes_game && !best.played.is_foreign || !self.may_begin(dialect, tagged.as_ref())
            {
                continue;
            }
            let rival = read_in(dialect);
            if rival.played.plies() > best.played.plies() && (rival.is_clean() || !changes_game) {
                (best, is_tied) = (rival, false);
            } else if rival.played.plies() == best.played.plies() && !is_first_named {
                is_tied |= rival.played.tree.main_line() != best.played.tree.main_line()
                    || rival.start.game != best.start.game && rival.played.plies().0 > 0;
            }
        }
        if is_tied {
            let message = "the moves are legal in two readings; add a Format tag: ICCS or WXF if ranks count from 0, \
                           SAN if from 1, or Vietnamese. For chess, add a White tag";
            return self.unplayed(text, best.start, message.to_owned());
        }
        best
    }

    /// A quick way to rule out most rival dialects: their first move is illegal.
    fn may_begin(&self, dialect: Dialect, tagged: Option<&Setup>) -> bool {
        let first = line_moves(&self.items).next().and_then(|written| dialect.describe(&written));
        let usual = || crate::rules::Position::usual(dialect.game);
        first.is_some_and(|first| {
            tagged.is_some() || self.black_begins || !first.candidates(&usual()).is_empty()
        })
    }

    fn conclude(&mut self, reading: Result<Reading, String>, locate: Locate<'_>) -> Finding {
        let Reading { start, played } = match reading {
            Ok(reading) => reading,
            Err(refusal) => {
                return Finding::Rejected(Problem {
                    line: locate(self.start),
                    ..Problem::new(refusal)
                });
            }
        };
        let mut tags = std::mem::take(&mut self.tags);
        let mut faults = played.faults;
        faults.append(&mut self.faults);
        faults.sort_by_key(|fault| fault.offset);
        let mut problems: Vec<Problem> = faults
            .into_iter()
            .map(|fault| Problem { line: locate(fault.offset), ..fault.problem })
            .collect();

        let mut damage =
            problems.first().map(|first| Box::new(Problem { line: None, ..first.clone() }));
        problems.extend(
            self.warning.take().map(|odd| Problem { line: locate(odd.offset), ..odd.problem }),
        );
        if let Some(earlier) = tags.remove("Damaged") {
            let message = format!("marked as damaged: {earlier}");
            problems.push(Problem { line: locate(self.start), ..Problem::new(message) });
            damage = Some(Box::new(Problem::new(earlier)));
        }
        let known = |outcome: &Outcome| *outcome != Outcome::Unknown;
        let tagged = match tags.get("Result").map(str::trim) {
            Some("胜" | "勝") if start.turn == Side::Black => Some(Outcome::BlackWon),
            written => written.and_then(Outcome::parse).filter(known),
        };
        let ending = self.ending.filter(known);
        if let Some((tagged, ending)) =
            tagged.zip(ending).filter(|(tagged, ending)| tagged != ending)
        {
            let message = format!(
                "the Result tag, which stands, says {tagged}, but the moves end in {ending}"
            );
            problems.push(Problem { line: locate(self.start), ..Problem::new(message) });
        }
        let result = tagged.or(ending).unwrap_or_default();
        Finding::Game(Record(Parts { tags, start, tree: played.tree, result, damage }), problems)
    }
}
