//! Compares the files on disk with those the database knows, before a run and after it.

use std::collections::VecDeque;
use std::path::PathBuf;

use encoding_rs::Encoding;
use foldhash::{HashMap, HashSet};

use super::{IndexOptions, Intake, Ledger, READER, upkeep};
use crate::error::{Error, Result};
use crate::record::GameId;
use crate::source::{Input, Inputs, source_name};
use crate::store::{Database, Detail, Source, SourceId, Writer};

pub(super) struct Plan {
    /// The inputs that must be read.
    pub inputs: Vec<Input>,
    /// For each of those in turn, how it was when last read.
    pub known: VecDeque<Option<Source>>,
    /// Known files under the paths given that the walk did not find.
    pub unseen: HashMap<SourceId, Source>,
    /// Known files that it did find.
    pub seen: HashSet<SourceId>,
    pub ledger: Ledger,
}

/// Whether what was stored from a source is what reading it now would give.
pub(super) fn is_current(source: &Source, options: &IndexOptions) -> bool {
    let same_encoding =
        options.encoding.is_none_or(|chosen| source.encoding.as_deref() == Some(chosen.name()));
    source.reader == READER && same_encoding && !options.reread
}

impl Plan {
    pub fn make(
        database: &Database,
        writer: &Writer,
        paths: &[PathBuf],
        options: &IndexOptions,
    ) -> Result<Plan> {
        let found = Inputs::find(paths, |path| !database.owns(path));
        if let Some((path, cause)) =
            found.unreadable.iter().find(|(path, _)| options.prune && paths.contains(path))
        {
            return Err(Error::Refused(format!(
                "{}: {cause}; nothing was pruned, as its disk may only be unplugged. \
                 `qiku remove --source` deletes its games",
                source_name(path, None)
            )));
        }
        let mut ledger = Ledger::default();
        found.unreadable.iter().for_each(|(path, cause)| ledger.count_unreadable(path, cause));
        let mut by_path = HashMap::default();
        for root in &found.roots {
            by_path.extend(
                writer
                    .sources_under(root)?
                    .into_iter()
                    .map(|mut source| (std::mem::take(&mut source.path), source)),
            );
        }

        let (inputs, known, unseen, seen) = Default::default();
        let mut plan = Plan { inputs, known, unseen, seen, ledger };
        for mut input in found.inputs {
            let path = input.path.as_os_str().as_encoded_bytes();
            let source = match by_path.remove(path) {
                // A link can lead out of the paths given.
                None if found.has_links => writer.source_at(path)?,
                source => source,
            };
            input.encoding = options.encoding;
            if let Some(source) = &source {
                plan.seen.insert(source.id);
                let remembered = source.encoding.as_ref().filter(|_| !options.reread);
                input.encoding =
                    options.encoding.or_else(|| Encoding::for_label(remembered?.as_bytes()));
                if is_current(source, options) {
                    if (source.size, source.modified) == (input.size, Some(input.modified)) {
                        plan.ledger.intake.unchanged += 1;
                        continue;
                    }
                    input.known_pieces = source.pieces.iter().map(|piece| piece.digest).collect();
                }
            }
            plan.inputs.push(input);
            plan.known.push_back(source);
        }
        plan.unseen = by_path
            .into_iter()
            .map(|(path, source)| (source.id, Source { path, ..source }))
            .collect();
        Ok(plan)
    }

    /// Deletes what new readings replaced, and counts or prunes what the files no longer hold.
    pub fn conclude(self, writer: &Writer, mut doomed: Vec<GameId>, prune: bool) -> Result<Intake> {
        let mut intake = self.ledger.intake;
        let mut missing = Vec::new();
        for source in
            writer.sources_with_strays()?.into_iter().filter(|source| self.seen.contains(source))
        {
            // A file that could not be read to its end may well hold its strays further on.
            if writer.source(source)?.modified.is_some() {
                missing.extend(writer.strays(source)?.into_iter().map(|(id, _)| id));
            }
        }
        let gone: Vec<Source> = self.unseen.into_values().filter(Source::is_gone).collect();
        if prune {
            doomed.append(&mut missing);
            for source in &gone {
                writer.for_each_in(source.spans.iter().cloned(), Detail::Everything, |game| {
                    game.piece().map(|(its_source, _)| {
                        doomed.extend((its_source == source.id).then_some(game.id))
                    })
                })?;
                writer.delete_source(source.id)?;
            }
        } else {
            intake.missing = missing.len().saturating_sub(doomed.len()) as u64;
            intake.gone = gone.iter().filter(|source| !source.spans.is_empty()).count() as u64;
        }
        intake.removed = upkeep::delete(writer, doomed)?;
        upkeep::settle(writer)?;
        Ok(intake)
    }
}
