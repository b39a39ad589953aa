//! Splits a list of games that have no tags, one to a line or a paragraph, and rejects a list that
//! seems to be of a variant that qiku does not play.

use super::boundaries::count_lines;
use crate::format::finding::{FileType, Finding, Sink};
use crate::format::scoresheet::{Item, Kind, Scoresheet};
use crate::record::{Problem, ProblemKind};

/// How many games are played as a test of a way to split the list.
const SAMPLE: usize = 4;

/// The games of a score that cannot be played as one, if each line or paragraph starts one.
pub(super) fn games<'a>(
    sheet: &'a Scoresheet,
    text: &'a str,
) -> Option<impl Iterator<Item = Scoresheet> + 'a> {
    if sheet.has_variations
        || sheet.tags.get("FEN").is_some()
        || !text[sheet.start..sheet.items.last()?.span().end].contains(['\n', '\r'])
    {
        return None;
    }
    let parts = move |line_ends: u32| {
        let are_together = move |one: &Item, next: &Item| {
            let gap = &text.as_bytes()[one.span().end..next.span().start];
            count_lines(gap) < line_ends || !matches!(next.kind, Kind::Move(_))
        };
        sheet
            .items
            .chunk_by(are_together)
            .filter(|items| items.iter().any(|item| item.kind != Kind::Comment))
    };
    let game = |items: &[Item]| {
        let mut game = Scoresheet::default().next(items[0].span().start);
        for item in items {
            game.push(item.kind, item.span());
        }
        game.finish(0);
        game
    };
    // Paragraphs that are whole games, else lines that begin games, else paragraphs that do.
    let (line_ends, _) =
        [(2, usize::MAX), (1, 6), (2, 6)].into_iter().find(|&(line_ends, length)| {
            let plays = |items: &[Item]| game(&items[..items.len().min(length)]).is_playable(text);
            parts(line_ends).nth(1).is_some() && parts(line_ends).take(SAMPLE).all(plays)
        })?;
    (!sheet.is_playable(text)).then(|| parts(line_ends).map(game))
}

/// Holds back the first games of a list with no tags, until it is clear whether they are legal. If
/// nearly all are not, the list is of another variant, and the few that happen to be legal are
/// rejected too.
#[derive(Default)]
pub(super) struct HeldGames {
    held: Vec<Held>,
    is_variant: Option<bool>,
}

struct Held {
    finding: Finding,
    file_type: FileType,
    line: u32,
}

impl HeldGames {
    const GAMES: usize = 50;

    pub fn admit(&mut self, finding: Finding, file_type: FileType, line: u32, found: Sink<'_>) {
        self.held.push(Held { finding, file_type, line });
        if self.is_variant.is_none() && self.held.len() == HeldGames::GAMES {
            let is_intact = |finding: &Finding| matches!(finding, Finding::Game(record, _) if record.damage.is_none());
            self.is_variant = Some(
                self.held.iter().filter(|held| is_intact(&held.finding)).count() * 10
                    < HeldGames::GAMES,
            );
        }
        if self.is_variant.is_some() {
            self.release(found);
        }
    }

    pub fn release(&mut self, found: Sink<'_>) {
        for Held { mut finding, file_type, line } in self.held.drain(..) {
            if self.is_variant == Some(true) {
                finding = Finding::Rejected(Problem::new(ProblemKind::IllegalList).on_line(line));
            }
            found(finding, file_type);
        }
    }
}
