//! What a run leaves behind: records that were read anew, and those their files no longer hold.

use foldhash::HashSet;

use super::survey::Survey;
use super::{Intake, upkeep};
use crate::error::Result;
use crate::store::{Detail, Source, Writer};

/// Deletes what new readings replaced, and counts the rest or, with `prune`, deletes it too.
pub(super) fn conclude(writer: &Writer, survey: Survey, prune: bool) -> Result<Intake> {
    let mut intake = survey.ledger.intake;
    let mut doomed = Vec::new();
    for id in writer.sources_with_strays()?.into_iter().filter(|id| survey.seen.contains(id)) {
        let source = writer.source(id)?;
        // A file that could not be read to its end may well hold its strays further on.
        let is_whole = source.modified.is_some() && !writer.has_unread_part(id)?;
        let pieces: HashSet<u64> = source.pieces.iter().map(|piece| piece.digest).collect();
        for stray in writer.strays(id)? {
            if prune && is_whole || stray.is_outdated && pieces.contains(&stray.piece_digest) {
                doomed.push(stray.record);
            } else {
                intake.missing += 1;
            }
        }
    }
    for source in survey.unseen.into_values().filter(Source::is_gone) {
        if !prune {
            intake.gone += u64::from(!source.spans.is_empty());
            continue;
        }
        writer.for_each_in(source.spans, Detail::Everything, |game| {
            doomed.extend((game.piece()?.0 == source.id).then_some(game.id));
            Ok(())
        })?;
        writer.delete_source(source.id)?;
    }
    intake.removed = upkeep::delete(writer, doomed)?;
    let counts =
        writer.problem_counts()?.into_iter().filter(|(source, _)| survey.seen.contains(source));
    intake.standing_problems =
        counts.map(|(_, count)| u64::from(count)).sum::<u64>().max(intake.problems);
    upkeep::settle(writer)?;
    Ok(intake)
}
