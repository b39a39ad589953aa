//! Makes the record of a scoresheet, with its result and its problems.

use super::settle::Attempt;
use super::sheet::Scoresheet;
use super::start::Variant;
use crate::format::finding::Finding;
use crate::notation::Dialect;
use crate::record::{Outcome, Parts, Problem, ProblemKind, Record, Tags};
use crate::rules::{Game, Setup, Side};

/// Gives the line on which an offset into the text lies.
type Locate<'a> = &'a mut dyn FnMut(usize) -> Option<u32>;

/// What the `Result` tag says. In a study, a bare 胜 is a win for the side that begins.
fn tagged_result(tags: &Tags, first_mover: Side) -> Outcome {
    match tags.get("Result").map(str::trim) {
        Some("胜" | "勝") if first_mover == Side::Black => Outcome::BlackWon,
        written => written.and_then(Outcome::parse).unwrap_or_default(),
    }
}

impl Scoresheet {
    /// Reads a scoresheet whose tags and moves must tell its game, start and dialect.
    pub fn read(&mut self, text: &str, locate: Locate<'_>) -> Finding {
        let attempt = self.variant().map(|variant| self.settle(text, variant));
        self.conclude(attempt, locate)
    }

    /// Reads a scoresheet whose start and dialect are known.
    pub(super) fn read_from(
        &mut self,
        text: &str,
        start: Setup,
        dialect: Dialect,
        locate: Locate<'_>,
    ) -> Finding {
        let attempt = self.variant().map(|variant| self.attempt(text, start, dialect, variant));
        self.conclude(attempt, locate)
    }

    /// Whether every move can be played.
    pub fn is_playable(&self, text: &str) -> bool {
        self.refusal.is_none() && self.settle(text, Variant::Unsaid).is_clean()
    }

    /// The game to which the scoresheet most likely belongs.
    pub fn game(&self, text: &str) -> Option<Game> {
        self.refusal.is_none().then(|| self.settle(text, Variant::Unsaid).start.game)
    }

    /// The error says why the game cannot be stored.
    fn variant(&mut self) -> Result<Variant, ProblemKind> {
        match self.refusal.take() {
            Some(refusal) => Err(refusal),
            None => Variant::of(&self.tags).map_err(|name| ProblemKind::Variant(name.to_owned())),
        }
    }

    fn conclude(&mut self, attempt: Result<Attempt, ProblemKind>, locate: Locate<'_>) -> Finding {
        let Attempt { start, played } = match attempt {
            Ok(attempt) => attempt,
            Err(refusal) => {
                return Finding::Rejected(Problem::new(refusal).on_line(locate(self.start)));
            }
        };
        let mut tags = std::mem::take(&mut self.tags);
        let mut faults = played.faults;
        faults.append(&mut self.faults);
        faults.sort_by_key(|fault| fault.offset);
        let mut damage = faults.first().map(|first| Box::new(first.problem.clone()));
        let mut problems = Vec::new();
        for fault in faults.into_iter().chain(self.warning.take()) {
            problems.push(fault.problem.on_line(locate(fault.offset)));
        }

        let mut report = |kind| problems.push(Problem::new(kind).on_line(locate(self.start)));
        if let Some(words) = tags.remove("Damaged") {
            report(ProblemKind::MarkedDamaged(words.clone()));
            damage = Some(Box::new(Problem::new(ProblemKind::Verbatim(words))));
        }
        let (tagged, ending) = (tagged_result(&tags, start.turn), self.ending.unwrap_or_default());
        let result = if tagged == Outcome::Unknown { ending } else { tagged };
        if ending != Outcome::Unknown && ending != result {
            report(ProblemKind::ResultsDiffer { tagged, ending });
        }
        Finding::Game(Record(Parts { tags, start, tree: played.tree, result, damage }), problems)
    }
}
