//! Compares the files on disk with those the database knows, before a run.

use std::path::PathBuf;

use encoding_rs::Encoding;
use foldhash::{HashMap, HashSet};

use super::filter_cache::{FilterCache, filters_for};
use super::follow::renamed;
use super::reindex::Stale;
use super::{IndexOptions, IndexSummary, READER};
use crate::error::{Error, Result};
use crate::progress::Observer;
use crate::source::{Input, Inputs, files_of_base};
use crate::store::{Database, Source, SourceId, Writer};

#[derive(Default)]
pub(super) struct Worklist {
    /// The inputs that must be read, each with how it was when last read.
    pub files: Vec<(Input, Option<Box<Source>>)>,
    /// The known files that the walk found and that could be read.
    pub seen: HashSet<SourceId>,
    /// Those of them that were not passed over as unchanged.
    pub read: Vec<SourceId>,
    /// Known files under the paths given that it did not find.
    pub unseen: Vec<SourceId>,
    pub stale: Stale,
}

/// Whether what was stored from a source is what reading it now would give.
pub(super) fn is_current(source: &Source, options: &IndexOptions) -> bool {
    let same_encoding =
        options.encoding.is_none_or(|chosen| source.encoding.as_deref() == Some(chosen.name()));
    source.reader == READER
        && same_encoding
        && !options.reread
        && source.filters == filters_for(Some(source), options)
}

pub(super) fn remembered_encoding(source: &Source) -> Option<&'static Encoding> {
    Encoding::for_label(source.encoding.as_ref()?.as_bytes())
}

impl Worklist {
    pub fn make(
        database: &Database,
        writer: &Writer,
        paths: &[PathBuf],
        options: &IndexOptions,
        observer: &dyn Observer,
        summary: &mut IndexSummary,
    ) -> Result<Worklist> {
        let mut filter_cache = FilterCache::default();
        filter_cache.get(None, options)?;
        let Inputs { inputs, roots, unreadable } = database.find_inputs(paths);
        for (path, cause) in unreadable {
            if options.prune && paths.contains(&path) {
                return Err(Error::Unplugged {
                    path: std::path::absolute(&path).unwrap_or(path),
                    cause,
                });
            }
            summary.read.count_unreadable(&path, &cause);
        }
        let mut by_path: HashMap<Vec<u8>, Box<Source>> = HashMap::default();
        for root in &roots {
            by_path.extend(
                writer
                    .sources_under(root)?
                    .into_iter()
                    .map(|source| (source.path.clone(), Box::new(source))),
            );
        }
        let mut worklist = Worklist::default();
        let mut files: Vec<(Input, Option<Box<Source>>)> = Vec::with_capacity(inputs.len());
        for mut input in inputs {
            let mut known = by_path.remove(input.path.as_os_str().as_encoded_bytes());
            // Of a file's several names, the one under which it is known is kept.
            for link in input.links.iter_mut() {
                if known.is_none()
                    && let Some(source) = by_path.remove(link.as_os_str().as_encoded_bytes())
                {
                    std::mem::swap(link, &mut input.path);
                    known = Some(source);
                }
            }
            files.push((input, known));
        }
        summary.renamed =
            renamed::recognise(database, writer, &mut files, observer, &mut worklist.stale)?;
        summary.moved = summary.renamed;
        let with_erased = if options.restore { writer.sources_with_erased()? } else { Vec::new() };

        worklist.files.reserve_exact(files.len());
        for (mut input, mut known) in files {
            input.encoding = options.encoding;
            if let Some(source) = &mut known {
                worklist.seen.insert(source.id);
                // Only its file can bring an erased record back.
                if with_erased.binary_search(&source.id).is_ok() {
                    (source.modified, source.chunks) = (None, Vec::new());
                }
                for link in &input.links {
                    writer.add_link(source.id, link)?;
                }
                input.encoding =
                    options.encoding.or(remembered_encoding(source).filter(|_| !options.reread));
                if is_current(source, options) {
                    if (source.size, source.modified) == (input.size, Some(input.modified)) {
                        summary.unchanged += 1;
                        continue;
                    }
                    input.known_chunks = source.chunks.clone();
                }
            }
            // A known file may hold stored games that its filters would not add.
            (input.filter, input.may_skip_moves) =
                (filter_cache.get(known.as_deref(), options)?, known.is_none());
            worklist.files.push((input, known));
        }
        // A part of a base that came before the index was then a source of its own, with a problem.
        for source in by_path.values().filter(|source| !source.has_games()) {
            if files_of_base(&source.file()).iter().skip(1).any(|part| *part == source.file()) {
                writer.delete_findings_from(source.id, 0)?;
                writer.forget_if_empty(source)?;
            }
        }
        worklist.unseen = by_path
            .into_values()
            .map(|source| source.id)
            .filter(|id| !worklist.seen.contains(id))
            .collect();
        worklist.unseen.sort_unstable();
        Ok(worklist)
    }
}
