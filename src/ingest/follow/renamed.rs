//! Knows a whole file again at a new path, before it is read. That saves storing its games only to
//! pair them with their old selves, and lets the file keep its encoding and its filters.

use std::path::Path;

use encoding_rs::Encoding;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use crate::error::Result;
use crate::ingest::pairing::{PairingHashes, Sharing, clue, pair_up};
use crate::ingest::reindex::Stale;
use crate::ingest::worklist::remembered_encoding;
use crate::parallel;
use crate::paths::in_one_case;
use crate::progress::Observer;
use crate::record::Record;
use crate::source::{self, Event, FileId, Input, ReadSummary, RecordOrigin};
use crate::store::{Database, Derived, Row, Source, SourceId, Writer};

/// Each input, with how it was when last read.
type Files = [(Input, Option<Box<Source>>)];

/// Gives each new file the source that it has moved from or is a hard link to. Counts the moves.
pub(in crate::ingest) fn recognise(
    database: &Database,
    writer: &Writer,
    files: &mut Files,
    observer: &dyn Observer,
    stale: &mut Stale,
) -> Result<u64> {
    if new_files(files).is_empty() {
        return Ok(0);
    }
    let seen: HashSet<SourceId> =
        files.iter().filter_map(|(_, known)| Some(known.as_ref()?.id)).collect();
    let mut others = writer.sources()?;
    others
        .retain(|source| !seen.contains(&source.id) && !source.is_stream() && !source.is_forgotten);
    if others.is_empty() {
        return Ok(0);
    }
    let copied = copied_with_database(database, files);
    let (mut gone, mut present): (Vec<Source>, Vec<Source>) =
        others.into_par_iter().partition(|source| source.is_gone() || copied(source));
    let respelt = adopt_respellings(writer, files, &mut present, stale)?;
    adopt_links(files, &present);

    let before = gone.len();
    let moves = with_known_links(writer, files, &gone)?;
    adopt(writer, files, &mut gone, moves, stale)?;
    let moves = with_same_bytes(files, &gone)?;
    adopt(writer, files, &mut gone, moves, stale)?;
    let with_settings = gone.iter().filter(|source| has_settings(source));
    for encoding in with_settings.map(remembered_encoding).collect::<HashSet<_>>() {
        let moves = with_same_games(writer, files, &gone, encoding, observer)?;
        adopt(writer, files, &mut gone, moves, stale)?;
    }
    Ok(respelt + (before - gone.len()) as u64)
}

fn new_files(files: &Files) -> Vec<usize> {
    (0..files.len()).filter(|&at| files[at].0.is_file && files[at].1.is_none()).collect()
}

fn has_settings(source: &Source) -> bool {
    source.encoding.is_some() || source.filters.is_some()
}

/// Tells the sources that were dropped on the page of the database from which this one was copied.
/// They are still there, but this database has its own copies of them, in the same places.
fn copied_with_database(
    database: &Database,
    files: &Files,
) -> impl Fn(&Source) -> bool + Sync + use<> {
    let own_folder = database.files_folder();
    let inner = files.iter().filter_map(|(input, _)| input.path.strip_prefix(&own_folder).ok());
    let inner: HashSet<_> = inner.map(Path::to_owned).collect();
    move |source| {
        let file = source.file();
        let mut folders = file.ancestors().filter(|folder| Database::is_files_folder(folder));
        folders.any(|folder| file.strip_prefix(folder).is_ok_and(|rest| inner.contains(rest)))
    }
}

/// Pairs gone sources with new files that are known as their hard links.
fn with_known_links(
    writer: &Writer,
    files: &Files,
    gone: &[Source],
) -> Result<Vec<(usize, usize)>> {
    let mut new: HashMap<&Path, usize> =
        new_files(files).into_iter().map(|at| (files[at].0.path.as_path(), at)).collect();
    let mut pairs = Vec::new();
    for (at, source) in gone.iter().enumerate() {
        let file = writer.links(source.id)?.iter().find_map(|link| new.remove(link.as_path()));
        pairs.extend(file.filter(|&file| files[file].0.size == source.size).map(|file| (at, file)));
    }
    Ok(pairs)
}

/// Pairs gone sources with new files that have the same bytes, each by its place. Where several
/// have, those whose paths end alike go together.
fn with_same_bytes(files: &Files, gone: &[Source]) -> Result<Vec<(usize, usize)>> {
    let clues = |digests: Vec<u64>, path: &Path| {
        let ending = |names: usize| Vec::from_iter(path.iter().rev().take(names));
        PairingHashes::from_iter([3, 2, 1, 0].map(|names| clue((&digests, ending(names)))))
    };
    let of_source = |source: &Source| {
        clues(source.chunks.iter().map(|chunk| chunk.digest).collect(), &source.file())
    };
    let sizes: HashSet<u64> = gone.iter().map(|source| source.size).collect();
    let mut new = new_files(files);
    new.retain(|&at| sizes.contains(&files[at].0.size));
    let of_file = |at: usize| match source::chunk_digests(&files[at].0) {
        Some(digests) => clues(digests, &files[at].0.path),
        None => PairingHashes::new(),
    };
    let (old_clues, new_clues) =
        (Vec::from_iter(gone.iter().map(of_source)), parallel::map_files(new.clone(), of_file));
    let pairs = pair_up(&old_clues, &new_clues, Sharing::OneEach, |_, _| Ok(true))?;
    Ok(pairs.into_iter().map(|(source, file)| (source, new[file])).collect())
}

/// Pairs the gone sources that were read in an encoding, or with filters, with new files that hold
/// all of their main lines. Read without those settings, such a file would give other records.
fn with_same_games(
    writer: &Writer,
    files: &Files,
    gone: &[Source],
    encoding: Option<&'static Encoding>,
    observer: &dyn Observer,
) -> Result<Vec<(usize, usize)>> {
    let mut by_first_line: HashMap<u32, Vec<(usize, Vec<u32>)>> = HashMap::default();
    for (at, source) in gone.iter().enumerate().rev() {
        if has_settings(source) && remembered_encoding(source) == encoding {
            let held = writer.locations(source, 0)?.into_iter().filter(|one| !one.is_missing);
            let lines: Vec<u32> = held.map(|one| one.moves_key).collect();
            if let Some(&first) = lines.first() {
                by_first_line.entry(first).or_default().push((at, lines));
            }
        }
    }
    let new = new_files(files);
    let inputs = Vec::from_iter(new.iter().map(|&at| Input { encoding, ..files[at].0.clone() }));
    let (mut places, mut held, mut pairs) = (new.into_iter(), HashSet::default(), Vec::new());
    let line_of =
        |record: Record, _: RecordOrigin<'_>| Row::of(&record, Derived::default()).moves_key();
    let take = |_: &Input, event: Event<u32>, _: &mut ReadSummary| {
        match event {
            Event::Chunk(_, found) => held.extend(found.into_iter().filter_map(|found| found.game)),
            Event::Skipped(_) => (),
            Event::End | Event::Unreadable(_) => {
                let held = std::mem::take(&mut held);
                let source = held.iter().find_map(|line| {
                    let sources = by_first_line.get_mut(line)?;
                    let is_held = |(_, lines): &(usize, Vec<u32>)| {
                        lines.iter().all(|line| held.contains(line))
                    };
                    Some(sources.remove(sources.iter().rposition(is_held)?).0)
                });
                pairs.extend(source.zip(places.next()));
            }
        }
        Ok(())
    };
    source::read(&inputs, line_of, &mut ReadSummary::default(), observer, take)?;
    Ok(pairs)
}

/// Gives files their sources, and takes those out of `gone`.
fn adopt(
    writer: &Writer,
    files: &mut Files,
    gone: &mut Vec<Source>,
    moves: Vec<(usize, usize)>,
    stale: &mut Stale,
) -> Result<()> {
    let mut moved = HashSet::default();
    for (source, file) in moves {
        let (input, known) = &mut files[file];
        let source = known.insert(Box::new(gone[source].clone()));
        move_source(writer, source, &input.path, stale)?;
        moved.insert(source.id);
    }
    gone.retain(|source| !moved.contains(&source.id));
    Ok(())
}

pub(super) fn move_source(
    writer: &Writer,
    source: &mut Source,
    path: &Path,
    stale: &mut Stale,
) -> Result<()> {
    // A game with no title takes its file's name.
    if source.file().file_name() != path.file_name() {
        stale.facts.extend(writer.locations(source, 0)?.iter().map(|location| location.id));
        stale.facts.extend(source.spans.iter().flat_map(|span| [*span.start(), *span.end()]));
    }
    source.path = path.as_os_str().as_encoded_bytes().to_vec();
    source.modified = None;
    writer.put_source(source)
}

/// Where a disk ignores letter case, a file that was renamed from `a` to `A` still seems to be
/// at its old path. Counts such files, and takes their sources out of `present`.
fn adopt_respellings(
    writer: &Writer,
    files: &mut Files,
    present: &mut Vec<Source>,
    stale: &mut Stale,
) -> Result<u64> {
    let mut by_letters: HashMap<String, usize> =
        present.iter().enumerate().map(|(at, old)| (in_one_case(&old.file()), at)).collect();
    let mut respelt = HashSet::default();
    for (input, known) in files.iter_mut().filter(|(_, known)| known.is_none()) {
        if let Some(at) = by_letters.remove(&in_one_case(&input.path))
            && FileId::of(&present[at].file()).is_some_and(|file| Some(file) == input.identity)
        {
            let source = known.insert(Box::new(present[at].clone()));
            move_source(writer, source, &input.path, stale)?;
            respelt.insert(source.id);
        }
    }
    present.retain(|source| !respelt.contains(&source.id));
    Ok(respelt.len() as u64)
}

/// A new name for a known file that is still there is read under the known name.
fn adopt_links(files: &mut Files, present: &[Source]) {
    let shared = |input: &Input| input.identity.filter(|identity| identity.has_links);
    if !files.iter().any(|(input, known)| known.is_none() && shared(input).is_some()) {
        return;
    }
    let identify = |source: &Source| Some((FileId::of(&source.file())?, source.clone()));
    let mut by_identity: HashMap<FileId, Source> = present.iter().filter_map(identify).collect();
    for (input, known) in files.iter_mut().filter(|(_, known)| known.is_none()) {
        if let Some(source) = shared(input).and_then(|identity| by_identity.remove(&identity)) {
            input.links.push(std::mem::replace(&mut input.path, source.file()));
            *known = Some(Box::new(source));
        }
    }
}
