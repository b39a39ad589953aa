//! Compares the files on disk with those the database knows, before a run.

use std::collections::VecDeque;
use std::path::PathBuf;

use encoding_rs::Encoding;
use foldhash::{HashMap, HashSet};

use super::{IndexOptions, Ledger, READER};
use crate::error::{Error, Result};
use crate::source::{Input, Inputs, source_name};
use crate::store::{Database, Source, SourceId, Writer};

pub(super) struct Survey {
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

impl Survey {
    pub fn make(
        database: &Database,
        writer: &Writer,
        paths: &[PathBuf],
        options: &IndexOptions,
    ) -> Result<Survey> {
        let found = Inputs::find(paths, |path| !database.owns(path));
        if let Some((path, cause)) =
            found.unreadable.iter().find(|(path, _)| options.prune && paths.contains(path))
        {
            return Err(Error::Refused(format!(
                "{0}: {cause}; nothing was pruned, as its disk may only be unplugged. \
                 `qiku remove --source \"{0}\"` deletes its games",
                source_name(&std::path::absolute(path).unwrap_or(path.clone()), None)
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
        let mut survey = Survey { inputs, known, unseen, seen, ledger };
        for mut input in found.inputs {
            let path = input.path.as_os_str().as_encoded_bytes();
            let source = by_path.remove(path);
            input.encoding = options.encoding;
            if let Some(source) = &source {
                survey.seen.insert(source.id);
                let remembered = source.encoding.as_ref().filter(|_| !options.reread);
                input.encoding =
                    options.encoding.or_else(|| Encoding::for_label(remembered?.as_bytes()));
                if is_current(source, options) {
                    if (source.size, source.modified) == (input.size, Some(input.modified)) {
                        survey.ledger.intake.unchanged += 1;
                        continue;
                    }
                    input.known_pieces = source.pieces.iter().map(|piece| piece.digest).collect();
                }
            }
            survey.inputs.push(input);
            survey.known.push_back(source);
        }
        survey.unseen = by_path
            .into_iter()
            .map(|(path, source)| (source.id, Source { path, ..source }))
            .collect();
        Ok(survey)
    }
}
