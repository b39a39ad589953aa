//! Knows a file again at a new path. The old path must be gone, and the new file must hold all
//! of its games: the same bytes of a chunk prove that for the games in it. A file that has kept its
//! name may have had the tags or notes of a few games corrected as well.

use std::cmp::Reverse;
use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::Path;

use encoding_rs::Encoding;
use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::reindex::Stale;
use super::worklist::remembered_encoding;
use crate::error::{Error, Result};
use crate::paths::in_one_case;
use crate::progress::Observer;
use crate::record::{GameId, Record};
use crate::source::{self, Event, FileId, Input, ReadSummary, Whence};
use crate::store::{Derived, Digest, Location, Row, Source, SourceId, Writer};

/// Files up to this size are read whole. A larger one is left if its start shows no known game.
const SMALL_BYTES: u64 = 4 << 20;
const GAMES_TO_LOOK_AT: usize = 5_000;
/// One game in so many, and at least one, may have been corrected.
const GAMES_TO_A_CORRECTION: usize = 50;
/// A name that more absent files share than this says nothing.
const MAX_NAMESAKES: usize = 64;

/// Something that a file holds: a chunk's bytes, a game, or only a game's start and moves.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Content {
    Chunk(u64),
    Game(Digest),
    Moves(u32),
}

/// What shows that a file holds one record.
#[derive(Clone, Copy)]
struct Need {
    either: [Content; 2],
    /// What is left of it after a correction.
    corrected: Content,
}

impl Need {
    fn exactly(content: Content) -> Need {
        Need { either: [content; 2], corrected: content }
    }
}

/// A source whose file is gone, with what a file must hold to take it over.
struct Absent {
    source: Source,
    needs: Option<Vec<Need>>,
}

struct Search<'a> {
    writer: &'a Writer,
    absent: Vec<Absent>,
    /// The places in `absent` of the sources, by the first thing that they need and by file name.
    by_first: HashMap<Content, Vec<usize>>,
    by_name: HashMap<OsString, Vec<usize>>,
    /// Each file that holds a source's games, and that source.
    proved: Vec<(usize, usize)>,
}

/// Gives each new file the source that it has moved from or is a hard link to. Counts the moves.
pub(super) fn recognise(
    writer: &Writer,
    files: &mut [(Input, Option<Box<Source>>)],
    observer: &dyn Observer,
    stale: &mut Stale,
) -> Result<u64> {
    let is_new = |(input, known): &(Input, Option<Box<Source>>)| input.is_file && known.is_none();
    if !files.iter().any(is_new) {
        return Ok(0);
    }
    let seen: HashSet<SourceId> =
        files.iter().filter_map(|(_, known)| Some(known.as_ref()?.id)).collect();
    let mut others = writer.sources()?;
    others.retain(|source| !seen.contains(&source.id) && !source.is_stream());
    if others.is_empty() {
        return Ok(0);
    }
    let (absent, mut present): (Vec<Source>, Vec<Source>) =
        others.into_par_iter().partition(Source::is_gone);
    let respelt = adopt_respellings(writer, files, &mut present, stale)?;
    adopt_links(files, &present);
    if absent.is_empty() {
        return Ok(respelt);
    }

    let encodings: HashSet<_> = absent.iter().map(remembered_encoding).collect();
    let mut search = Search::new(writer, absent)?;
    let new: Vec<usize> = (0..files.len()).filter(|&at| is_new(&files[at])).collect();
    for encoding in encodings {
        search.read(files, &new, encoding, observer)?;
    }

    // Where several files hold the same games, the one with the old name is the one that moved.
    let Search { absent, mut proved, .. } = search;
    proved.sort_by_cached_key(|&(file, source)| {
        let (input, Absent { source: old, needs }) = (&files[file].0, &absent[source]);
        let same_names = input
            .path
            .iter()
            .rev()
            .zip(old.file().iter().rev())
            .take_while(|(new, old)| new == old)
            .count();
        (
            Reverse(needs.as_ref().map(Vec::len)),
            Reverse(same_names),
            old.size != input.size,
            file,
            source,
        )
    });
    let mut taken = HashSet::default();
    for (file, source) in proved {
        let (input, known) = &mut files[file];
        if known.is_none() && taken.insert(source) {
            let mut source = absent[source].source.clone();
            move_source(writer, &mut source, &input.path, stale)?;
            *known = Some(Box::new(source));
        }
    }
    Ok(respelt + taken.len() as u64)
}

pub(super) fn move_source(
    writer: &Writer,
    source: &mut Source,
    path: &Path,
    stale: &mut Stale,
) -> Result<()> {
    // A game with no title takes its file's name.
    if source.file().file_name() != path.file_name() {
        stale.facts.extend(
            writer.locations(source.id, &source.spans, 0)?.iter().map(|location| location.id),
        );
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
    files: &mut [(Input, Option<Box<Source>>)],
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
fn adopt_links(files: &mut [(Input, Option<Box<Source>>)], present: &[Source]) {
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

impl<'a> Search<'a> {
    fn new(writer: &'a Writer, sources: Vec<Source>) -> Result<Search<'a>> {
        let absent = sources.into_iter().map(|source| Absent { source, needs: None }).collect();
        let (by_first, by_name, proved) = Default::default();
        let mut search = Search { writer, absent, by_first, by_name, proved };
        for at in 0..search.absent.len() {
            let source = &search.absent[at].source;
            search
                .by_name
                .entry(source.file().file_name().unwrap_or_default().to_owned())
                .or_default()
                .push(at);
            // Only the first few records, or a large file on an absent disk would slow every run.
            let start = source
                .spans
                .first()
                .map(|span| *span.start()..=*span.end().min(&GameId(span.start().0 + 64)));
            let mut first = needs(writer, source, start.as_slice())?.first().copied();
            if first.is_none() {
                first = search.needs(at)?.first().copied();
            }
            for content in first.into_iter().flat_map(|need| need.either).collect::<HashSet<_>>() {
                search.by_first.entry(content).or_default().push(at);
            }
        }
        Ok(search)
    }

    fn needs(&mut self, at: usize) -> Result<&[Need]> {
        let Absent { source, needs: cached } = &mut self.absent[at];
        if cached.is_none() {
            let mut all = needs(self.writer, source, &source.spans)?;
            // With no records, it is known by the games that were removed, or else by its bytes.
            if all.is_empty() {
                all.extend(
                    self.writer
                        .removed_from(source.id)?
                        .into_iter()
                        .map(|digest| Need::exactly(Content::Game(digest))),
                );
            }
            if all.is_empty() {
                all.extend(
                    source
                        .chunks
                        .iter()
                        .rev()
                        .map(|chunk| Need::exactly(Content::Chunk(chunk.digest))),
                );
            }
            *cached = Some(all);
        }
        Ok(cached.as_deref().unwrap_or_default())
    }

    /// Reads the new files in one encoding, and notes whose games each holds.
    fn read(
        &mut self,
        files: &[(Input, Option<Box<Source>>)],
        new: &[usize],
        encoding: Option<&'static Encoding>,
        observer: &dyn Observer,
    ) -> Result<()> {
        let (small, large): (Vec<usize>, Vec<usize>) =
            new.iter().partition(|&&at| files[at].0.size <= SMALL_BYTES);
        for places in [&small[..]].into_iter().chain(large.chunks(1)) {
            let inputs: Vec<Input> =
                places.iter().map(|&at| Input { encoding, ..files[at].0.clone() }).collect();
            let mut places = places.iter();
            let (mut held, mut is_promising) = (HashSet::default(), false);
            let mut is_given_up = false;
            let digest = |record: Record, _: Whence<'_>| {
                let row = Row::of(&record, Derived::default());
                [Content::Game(row.digest), Content::Moves(row.moves_key())]
            };
            let outcome = source::read(
                &inputs,
                digest,
                &mut ReadSummary::default(),
                observer,
                |input: &Input, event, _: &mut ReadSummary| {
                    match event {
                        Event::Chunk(chunk, found) => {
                            let games = found.into_iter().filter_map(|found| found.game).flatten();
                            for content in games.chain([Content::Chunk(chunk.digest)]) {
                                is_promising |= self.by_first.contains_key(&content);
                                held.insert(content);
                            }
                            let has_known_name = input
                                .path
                                .file_name()
                                .is_some_and(|name| self.by_name.contains_key(name));
                            is_given_up = input.size > SMALL_BYTES
                                && held.len() > 2 * GAMES_TO_LOOK_AT
                                && !is_promising
                                && !has_known_name;
                            return if is_given_up { Err(Error::Interrupted) } else { Ok(()) };
                        }
                        Event::Skipped(_) => return Ok(()),
                        Event::End => self.prove(
                            places.next().copied().unwrap_or_default(),
                            &input.path,
                            &held,
                        )?,
                        Event::Unreadable(_) => _ = places.next(),
                    }
                    (held, is_promising) = (HashSet::default(), false);
                    Ok(())
                },
            );
            if !is_given_up {
                outcome?;
            }
        }
        Ok(())
    }

    fn prove(&mut self, file: usize, path: &Path, held: &HashSet<Content>) -> Result<()> {
        let namesakes = path.file_name().and_then(|name| self.by_name.get(name));
        let namesakes =
            namesakes.filter(|sources| sources.len() <= MAX_NAMESAKES).cloned().unwrap_or_default();
        let by_content = held.iter().filter_map(|content| self.by_first.get(content)).flatten();
        let candidates: HashSet<usize> = by_content.chain(&namesakes).copied().collect();
        for source in candidates {
            let needs = self.needs(source)?;
            let may_differ = namesakes.contains(&source) && needs.len() > 1;
            let allowed = if may_differ { needs.len().div_ceil(GAMES_TO_A_CORRECTION) } else { 0 };
            let mut lacking = needs
                .iter()
                .filter(|need| !need.either.iter().any(|content| held.contains(content)))
                .enumerate();
            if !needs.is_empty()
                && lacking.all(|(nth, need)| nth < allowed && held.contains(&need.corrected))
            {
                self.proved.push((file, source));
            }
        }
        Ok(())
    }
}

/// For each record in some spans that the file held when last read, its chunk and itself.
fn needs(writer: &Writer, source: &Source, spans: &[RangeInclusive<GameId>]) -> Result<Vec<Need>> {
    let held =
        writer.locations(source.id, spans, 0)?.into_iter().filter(|location| !location.is_missing);
    let need = |location: Location| {
        let game = Content::Game(location.digest);
        let chunk = source
            .chunks
            .get(location.chunk as usize)
            .map_or(game, |chunk| Content::Chunk(chunk.digest));
        Need { either: [chunk, game], corrected: Content::Moves(location.moves_key) }
    };
    Ok(held.map(need).collect())
}
