//! Works out whether a scoresheet is xiangqi or chess, its dialect of notation, and who moves
//! first.
//!
//! The moves are played in each dialect that the tags allow, and the one that gets furthest stands.

use arrayvec::ArrayVec;

use super::replay::{self, ReplayedScore};
use super::sheet::{Fault, Kind, Scoresheet, line_moves};
use super::start::{self, Variant};
use crate::notation::{Dialect, Family, Written};
use crate::record::{Problem, ProblemKind};
use crate::rules::{Board, Fen, Game, Position, Rules, Setup, Side};

/// The xiangqi dialect that each value of the `Format` tag names.
const FORMATS: [(&str, Dialect); 4] = [
    ("ICCS", Dialect::XIANGQI),
    ("WXF", Dialect::XIANGQI),
    ("SAN", Dialect::RANKS_FROM_ONE),
    ("Vietnamese", Dialect::VIETNAMESE),
];

/// What came of playing a scoresheet from one start, in one dialect.
pub(super) struct Attempt {
    pub start: Setup,
    pub played: ReplayedScore,
}

impl Attempt {
    pub fn is_clean(&self) -> bool {
        self.played.faults.is_empty()
    }

    fn has_moves(&self) -> bool {
        !self.played.tree.main_line().is_empty()
    }

    /// Whether the two get equally far, and yet are different games.
    fn ties_with(&self, other: &Attempt) -> bool {
        self.played.plies() == other.played.plies()
            && (self.played.tree.main_line() != other.played.tree.main_line()
                || self.start.game != other.start.game && self.has_moves())
    }
}

/// The dialects worth trying, the likeliest first.
struct Candidates {
    dialects: ArrayVec<Dialect, 4>,
    /// A tag or the notation suggests the first dialect, so that one wins a tie.
    prefers_first: bool,
}

/// A scoresheet with what its tags and its first move say.
struct DialectEvidence<'a> {
    sheet: &'a Scoresheet,
    text: &'a str,
    variant: Variant,
    fen: Option<Fen>,
    first_move: Option<Written>,
}

impl Scoresheet {
    /// Plays a scoresheet whose tags and moves must tell its game, start and dialect.
    pub(super) fn settle(&self, text: &str, variant: Variant) -> Attempt {
        let first_move = line_moves(&self.items).find(|written| !written.is_pass());
        let mut evidence = DialectEvidence { sheet: self, text, variant, fen: None, first_move };
        let read_fen = |fen| Fen::parse_repaired(fen, variant == Variant::Chess960);
        match self.tags.known("FEN").map(read_fen).transpose() {
            Ok(fen) => evidence.fen = fen,
            Err(error) => {
                let start = Setup::new(evidence.candidates().dialects[0].game, Board::EMPTY);
                return self.unplayed(text, start, ProblemKind::UnreadableFen(error));
            }
        }
        evidence.best_attempt()
    }

    /// Plays a scoresheet whose start and dialect are known.
    pub(super) fn attempt(
        &self,
        text: &str,
        mut start: Setup,
        dialect: Dialect,
        variant: Variant,
    ) -> Attempt {
        match start::position(&start, variant) {
            Ok(position) => {
                if start.game == Game::Chess && !start.is_usual() {
                    start = position.setup();
                }
                Attempt { start, played: replay::play(self, text, position, dialect) }
            }
            // A diagram may show a mate for each side at once. Nobody means to play from it.
            Err(_)
                if self.items.iter().all(|item| item.kind == Kind::Comment)
                    && start.shows_two_mates() =>
            {
                Attempt { start, played: ReplayedScore::none(self, text) }
            }
            Err(error) => self.unplayed(text, start, ProblemKind::ImpossibleSetup(error)),
        }
    }

    fn unplayed(&self, text: &str, start: Setup, reason: ProblemKind) -> Attempt {
        let mut played = ReplayedScore::none(self, text);
        played.faults.push(Fault { offset: self.start, problem: Problem::new(reason) });
        Attempt { start, played }
    }
}

impl DialectEvidence<'_> {
    fn family(&self) -> Family {
        self.first_move.map_or(Family::Algebraic, Written::family)
    }

    fn candidates(&self) -> Candidates {
        let (tags, family) = (&self.sheet.tags, self.family());
        let games = match &self.fen {
            Some(fen) => std::slice::from_ref(&fen.setup.game),
            None => start::games_named(tags),
        };
        let mut dialects: ArrayVec<Dialect, 4> =
            games.iter().flat_map(|&game| Dialect::of(game, family)).copied().collect();
        if dialects.is_empty() {
            dialects.push(Dialect::usual(games[0]));
        }
        let named = tags.get("Format").and_then(|format| {
            FORMATS.iter().find(|(name, _)| name.eq_ignore_ascii_case(format)).map(|named| named.1)
        });
        if games == [Game::Xiangqi]
            && let Some(at) = dialects.iter().position(|&dialect| Some(dialect) == named)
        {
            dialects.swap(0, at);
            return Candidates { dialects, prefers_first: true };
        }
        let prefers_first = dialects[0].game == Game::Chess
            && (family == Family::Algebraic || games.len() == 1 || tags.get("White").is_some());
        Candidates { dialects, prefers_first }
    }

    /// Plays the moves in one dialect, with whichever side to move makes sense of them.
    fn attempt_in(&self, dialect: Dialect) -> Attempt {
        let is_xiangqi = dialect.game == Game::Xiangqi;
        let stated = self.fen.as_ref().map_or(Setup::usual(dialect.game), |fen| &fen.setup);
        let says_turn = self.fen.as_ref().is_some_and(|fen| fen.has_turn);
        let black_begins =
            self.sheet.black_begins && !says_turn && (is_xiangqi || self.fen.is_some());
        let turn = if black_begins { Side::Black } else { stated.turn };
        let play = |turn| {
            self.sheet.attempt(self.text, start::with_turn(stated, turn), dialect, self.variant)
        };
        let attempt = play(turn);
        // Xiangqi programs often store the wrong side to move, which the moves then show.
        let may_flip = match self.fen {
            Some(_) => !says_turn || is_xiangqi && self.first_move.is_some(),
            None => self.first_move.is_some_and(|first| first.numerals() == Some(Side::Black)),
        };
        if attempt.is_clean() || attempt.has_moves() || !may_flip {
            return attempt;
        }
        let flipped = play(!turn);
        if flipped.is_clean() { flipped } else { attempt }
    }

    fn best_attempt(&self) -> Attempt {
        let Candidates { dialects, prefers_first } = self.candidates();
        let mut best = self.attempt_in(dialects[0]);
        let is_settled =
            |best: &Attempt| best.is_clean() && (prefers_first || self.first_move.is_none());
        if is_settled(&best) {
            return best;
        }
        let mut is_tied = false;
        for &dialect in &dialects[1..] {
            // SAN is chess unless a tag says otherwise, or it makes no sense as chess.
            let changes_game =
                dialect.game != dialects[0].game && self.family() == Family::Algebraic;
            if is_settled(&best)
                || changes_game && !best.played.is_foreign
                || !self.may_begin(dialect)
            {
                continue;
            }
            let rival = self.attempt_in(dialect);
            if rival.played.plies() > best.played.plies() && (rival.is_clean() || !changes_game) {
                (best, is_tied) = (rival, false);
            } else {
                is_tied |= !prefers_first && rival.ties_with(&best);
            }
        }
        if dialects[0] == Dialect::CHESS && !best.is_clean() && self.has_foreign_letter() {
            for dialect in Dialect::national() {
                let rival = self.attempt_in(dialect);
                if rival.played.plies() > best.played.plies() {
                    (best, is_tied) = (rival, false);
                } else {
                    is_tied |= rival.is_clean() && rival.ties_with(&best);
                }
            }
        }
        if is_tied {
            return self.sheet.unplayed(self.text, best.start, ProblemKind::TwoReadings);
        }
        best
    }

    /// Whether some move is not English SAN. Without one, an illegal `Re2` is a slip, and must not
    /// pass as a French king's move.
    fn has_foreign_letter(&self) -> bool {
        self.sheet.items.iter().any(|item| match item.kind {
            Kind::Move(written) => Dialect::CHESS.describe(&written).is_none(),
            _ => false,
        })
    }

    /// A quick way to rule out most rival dialects: their first move is illegal.
    fn may_begin(&self, dialect: Dialect) -> bool {
        let first = line_moves(&self.sheet.items).next();
        first.and_then(|written| dialect.describe(&written)).is_some_and(|first| {
            self.fen.is_some()
                || self.sheet.black_begins
                || !first.candidates(&Position::usual(dialect.game)).is_empty()
        })
    }
}
