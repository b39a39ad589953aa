//! Bare moves with no numbers, which may be one game on many lines or many games.

use crate::format::score::{Item, Kind, Score};

/// How many of the would-be games are tried.
const SAMPLE: usize = 4;

/// The games of a score that cannot be played as one, if each line or paragraph starts one.
pub(super) fn games<'a>(
    score: &'a Score,
    text: &'a str,
) -> Option<impl Iterator<Item = Score> + 'a> {
    if score.has_variations
        || score.tags.get("FEN").is_some()
        || !text[score.start..].contains(['\n', '\r'])
    {
        return None;
    }
    let parts = move |line_ends: u32| {
        let are_together = move |one: &Item, next: &Item| {
            let gap = &text.as_bytes()[one.span().end..next.span().start];
            super::count_lines(gap) < line_ends || !matches!(next.kind, Kind::Move(_))
        };
        score
            .items
            .chunk_by(are_together)
            .filter(|items| items.iter().any(|item| item.kind != Kind::Comment))
    };
    let game = |items: &[Item]| {
        let mut game = Score::default();
        game.restart(items[0].span().start);
        items.iter().for_each(|item| game.push(item.kind, item.span()));
        game.finish(0);
        game
    };
    let line_ends = [1, 2].into_iter().find(|&line_ends| {
        let begins = |items: &[Item]| game(&items[..items.len().min(6)]).is_playable(text);
        parts(line_ends).nth(1).is_some() && parts(line_ends).take(SAMPLE).all(begins)
    })?;
    (!score.is_playable(text)).then(|| parts(line_ends).map(game))
}
