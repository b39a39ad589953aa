//! Verifies that the file is sound, that every game is legal, and that the index agrees.

use rayon::prelude::*;

use super::upkeep;
use crate::error::{Error, Result};
use crate::index::{self, Member, Parts, Segment};
use crate::record::{Cursor, Step};
use crate::rules::Rules;
use crate::store::{Database, Snapshot};

/// How many segments are held in memory at once.
const AT_ONCE: usize = 4;

impl Database {
    /// Everything that is wrong with the database. An empty list means that it is sound.
    pub fn check(&self) -> Result<Vec<String>> {
        let snapshot = self.snapshot()?;
        let mut faults = snapshot.integrity_faults()?;
        let segments = snapshot.segments()?;
        for some in segments.chunks(AT_ONCE) {
            let checked = some.par_iter().map(|segment| check_segment(&snapshot, segment));
            faults
                .par_extend(checked.flat_map_iter(|outcome| {
                    outcome.unwrap_or_else(|error| vec![describe(error)])
                }));
        }
        let indexed: usize = segments.iter().map(Segment::games).sum();
        let stored = snapshot.record_sizes()?.len();
        if indexed != stored
            || segments.windows(2).any(|pair| pair[0].extent.last >= pair[1].extent.first)
        {
            faults.push(format!("the index holds {indexed} games, and {stored} are stored"));
        }
        Ok(faults)
    }
}

fn describe(error: Error) -> String {
    if let Error::Corrupt(fault) = error { fault } else { error.to_string() }
}

fn check_segment(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Vec<String>> {
    let (first, last) = (segment.extent.first, segment.extent.last);
    let members = upkeep::members(snapshot, first..=last)?;
    let illegal = members.iter().filter(|member| !is_legal(member));
    let mut faults: Vec<String> =
        illegal.take(10).map(|member| format!("game {} has an illegal move", member.id)).collect();

    let built = index::build(&members);
    let mut agrees = built.extent == segment.extent;
    for (part, data) in &built.parts {
        agrees = agrees && snapshot.part(segment.id, *part)?.as_ref() == Some(data);
    }
    let (unsettled, mut lines) = (snapshot.unsettled_lines()?, built.lines);
    lines.retain(|line| unsettled.binary_search(line).is_err());
    if !agrees {
        faults.push(format!("the index of games {first} to {last} does not agree with them"));
    } else if !index::regroup(&snapshot.segments()?, &lines, usize::MAX)?.changes.is_empty() {
        faults.push(format!("the copies of games {first} to {last} are grouped wrongly"));
    }
    Ok(faults)
}

fn is_legal(member: &Member) -> bool {
    let Ok(start) = member.start().position() else {
        return member.positions() == 1;
    };
    let mut cursor = Cursor::new(start, member.tree.variation_plies() > 0);
    let mut moves = 0;
    let is_playable = member.tree.steps().all(|step| {
        if matches!(step, Step::Move(played) if !cursor.now().is_legal(played)) {
            return false;
        }
        moves += usize::from(matches!(step, Step::Move(_)));
        cursor.follow(step);
        true
    });
    is_playable && moves + 1 == member.positions() && cursor.depth() == 0
}
