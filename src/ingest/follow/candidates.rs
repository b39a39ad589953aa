//! Gathers the records that have lost their place, and the new ones that may have taken it.

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::plan::Version;
use super::prune::GoneFile;
use crate::error::Result;
use crate::ingest::pairing::clue;
use crate::record::GameId;
use crate::store::{Absence, Location, Missing, Source, SourceId, Writer};

/// How many new records' locations are held at once.
const LOCATIONS_AT_ONCE: u32 = 1 << 16;

/// What some records have, in little memory: a record that shares none of it is no match for any.
#[derive(Default)]
struct RecordHashes {
    /// The hash of each main line, and the low half of each digest, in order.
    hashes: Vec<u32>,
    sources: HashSet<SourceId>,
}

impl RecordHashes {
    fn add(&mut self, record: &Location) {
        self.hashes.extend([record.moves_key, record.digest.0 as u32]);
        self.sources.insert(record.source);
    }

    fn sorted(mut self) -> RecordHashes {
        self.hashes.par_sort_unstable();
        self.hashes.dedup();
        self
    }

    fn has_digest(&self, record: &Location) -> bool {
        self.hashes.binary_search(&(record.digest.0 as u32)).is_ok()
    }

    fn has_line(&self, record: &Location) -> bool {
        self.has_digest(record) || self.hashes.binary_search(&record.moves_key).is_ok()
    }

    fn may_match(&self, record: &Location) -> bool {
        self.sources.contains(&record.source) || self.has_line(record)
    }
}

fn for_each_new(writer: &Writer, settled: GameId, mut each: impl FnMut(Location)) -> Result<()> {
    for before in (settled.0..writer.last_id.0).step_by(LOCATIONS_AT_ONCE as usize) {
        let ids = GameId(before + 1)..=GameId(before.saturating_add(LOCATIONS_AT_ONCE));
        let locations = writer.locations_in(ids)?.into_iter();
        locations.filter(|one| !one.is_missing && one.removal.is_none()).for_each(&mut each);
    }
    Ok(())
}

fn file_name(source: &Source) -> u64 {
    clue(source.file().file_name()).unwrap_or_default()
}

/// The records of a file that may only be out of reach, as on a disk that is not plugged in. They
/// count as moved only if all of them have turned up: unchanged, or in a file of the same name.
fn records_if_all_moved(
    writer: &Writer,
    source: &Source,
    new: &RecordHashes,
    new_names: &HashSet<u64>,
) -> Result<Vec<Location>> {
    // A look at one record spares reading all those of a large file in every run.
    let Some(first) = source.spans.first().map(|span| *span.start()) else { return Ok(Vec::new()) };
    let is_lacking =
        |one: &Location| one.source == source.id && !one.is_missing && !new.has_line(one);
    if writer.locations_in(first..=first)?.iter().any(is_lacking) {
        return Ok(Vec::new());
    }
    let has_namesake = new_names.contains(&file_name(source));
    let is_found =
        |one: &Location| one.is_missing || new.has_digest(one) || has_namesake && new.has_line(one);
    let records = writer.locations(source, 0)?;
    Ok(if records.iter().all(is_found) { records } else { Vec::new() })
}

/// The old versions and the new ones, each in order of id. `gone` are the files that are gone from
/// the paths that were given.
pub(super) fn gather(
    writer: &Writer,
    settled: GameId,
    gone: &[GoneFile],
) -> Result<(Vec<Version>, Vec<Version>)> {
    let missing = writer.missing()?;
    if missing.is_empty() && (settled == GameId(0) || settled == writer.last_id) {
        return Ok(Default::default());
    }
    let sources: HashMap<SourceId, Source> =
        writer.sources()?.into_iter().map(|source| (source.id, source)).collect();
    let has_old_records =
        |source: &Source| source.spans.first().is_some_and(|span| *span.start() <= settled);
    let absent = sources.par_iter().map(|(_, source)| source);
    let absent: Vec<&Source> = absent
        .filter(|source| has_old_records(source) && !source.is_stream() && source.is_gone())
        .collect();
    if missing.is_empty() && absent.is_empty() {
        return Ok(Default::default());
    }
    let mut new_contents = RecordHashes::default();
    for_each_new(writer, settled, |record| new_contents.add(&record))?;
    let new_contents = new_contents.sorted();
    let name_of = |source: &SourceId| sources.get(source).map_or(0, file_name);
    let version = |location: Location, missing| Version {
        location,
        file_name: name_of(&location.source),
        missing,
        is_file_gone: false,
    };

    let mut old = Vec::new();
    for (id, missing) in missing {
        let is_wanted =
            |one: &Location| missing.absence == Absence::ReadAnew || new_contents.may_match(one);
        old.extend(
            writer
                .locations_in(id..=id)?
                .into_iter()
                .filter(is_wanted)
                .map(|one| version(one, missing)),
        );
    }
    let new_names: HashSet<u64> = new_contents.sources.iter().map(name_of).collect();
    let deleted: HashSet<SourceId> =
        gone.iter().filter(|file| file.doubt.is_none()).map(|file| file.source).collect();
    for source in absent {
        let records = match source.is_forgotten || deleted.contains(&source.id) {
            true => writer.locations(source, 0)?,
            false => records_if_all_moved(writer, source, &new_contents, &new_names)?,
        };
        let found = records
            .into_iter()
            .filter(|one| one.id <= settled && !one.is_missing && new_contents.has_line(one));
        let missing = Missing { absence: Absence::FileChanged, ..Missing::default() };
        old.extend(found.map(|one| Version { is_file_gone: true, ..version(one, missing) }));
    }
    old.sort_unstable_by_key(|one| one.location.id);
    if old.is_empty() {
        return Ok(Default::default());
    }

    let mut old_contents = RecordHashes::default();
    old.iter().for_each(|one| old_contents.add(&one.location));
    let (old_contents, mut new) = (old_contents.sorted(), Vec::new());
    for_each_new(writer, settled, |one| {
        new.extend(old_contents.may_match(&one).then(|| version(one, Missing::default())))
    })?;
    for source in
        old_contents.sources.intersection(&new_contents.sources).filter_map(|id| sources.get(id))
    {
        note_neighbours(writer, source, &mut new)?;
    }
    Ok((old, new))
}

/// Gives the new versions from a source the records that come before and after them in it.
fn note_neighbours(writer: &Writer, source: &Source, new: &mut [Version]) -> Result<()> {
    let held = writer.locations(source, 0)?.into_iter().filter(|one| !one.is_missing);
    let held: Vec<GameId> = held.map(|one| one.id).collect();
    for (place, id) in held.iter().enumerate() {
        if let Ok(at) = new.binary_search_by_key(id, |one| one.location.id) {
            let neighbours = [place.wrapping_sub(1), place + 1];
            new[at].missing.neighbours = neighbours.map(|place| held.get(place).copied());
        }
    }
    Ok(())
}
