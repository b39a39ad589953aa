//! Finds the files that make up a base of ChessBase or Scid, in a folder or in an archive.
//!
//! One of them stands for the whole base: its index, or its file of moves if the index is missing.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use foldhash::HashMap;
use tempfile::SpooledTempFile;

use super::streams::{CopyError, spool, temporary_file};
use crate::format::base::{BaseFormat, Part, PartName, PartRole, Parts};
use crate::format::{self, sniff_name};

/// Some files, each with what its name says.
type NamedParts<T> = Vec<(PartName, T)>;

/// Sorts the files that are named like parts into bases. In each, the first is the one that stands
/// for the base. The others have no such file beside them, and are given back.
fn group<T>(
    files: impl IntoIterator<Item = T>,
    path: impl Fn(&T) -> &Path,
) -> (Vec<NamedParts<T>>, Vec<T>) {
    let (mut places, mut groups, mut others) =
        (HashMap::default(), Vec::<NamedParts<T>>::new(), Vec::new());
    for file in files {
        let Some(name) = PartName::of(path(&file)) else {
            others.push(file);
            continue;
        };
        let place = *places.entry(name.base_key(path(&file))).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push((name, file));
    }
    let mut bases = Vec::new();
    for mut group in groups {
        group.sort_by_key(|(name, _)| name.role);
        if group[0].0.role > PartRole::Moves {
            others.extend(group.into_iter().map(|(_, file)| file));
            continue;
        }
        // A disk that tells `A.cbh` from `a.cbh` may have both bases.
        let is_second_index = |group: &NamedParts<T>| {
            group.get(1).is_some_and(|(name, _)| name.role == PartRole::Index)
        };
        while is_second_index(&group) {
            let stem = path(&group[1].1).file_stem().map(ToOwned::to_owned);
            bases.push(
                group
                    .extract_if(1.., |(_, file)| path(file).file_stem() == stem.as_deref())
                    .collect(),
            );
        }
        bases.push(group);
    }
    (bases, others)
}

/// Sorts files into the sets that must stay together in one folder: the parts of each base, with
/// the one that stands for it first, and every other file by itself.
pub(crate) fn sets<T>(
    files: impl IntoIterator<Item = T>,
    path: impl Fn(&T) -> &Path,
) -> Vec<Vec<T>> {
    let (bases, others) = group(files, path);
    let bases = bases.into_iter().map(|base| base.into_iter().map(|(_, file)| file).collect());
    others.into_iter().map(|file| vec![file]).chain(bases).collect()
}

/// The files of the base to which a file belongs or belonged, as they are in its folder now.
pub(crate) fn files_of_base(part: &Path) -> Vec<PathBuf> {
    let key = |path: &Path| Some(PartName::of(path)?.base_key(path));
    let Some((own, folder)) = key(part).zip(part.parent()) else { return Vec::new() };
    let listed = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let sets = sets(listed.filter(|path| key(path).as_ref() == Some(&own)), PathBuf::as_path);
    let mut bases = sets
        .into_iter()
        .filter(|set| PartName::of(&set[0]).is_some_and(|name| name.role <= PartRole::Moves));
    bases.find(|set| set.iter().any(|file| file == part) || !part.exists()).unwrap_or_default()
}

/// Whether a file that is named like a part is one, going by its first bytes. A PGN file that was
/// saved as `games.cbh` is not, and nor is CCBridge's `.cbl`.
pub(super) fn is_part(name: PartName, head: &[u8]) -> bool {
    match name.role {
        PartRole::Index => head.is_empty() || head.contains(&0) || format::is_binary(head),
        PartRole::Moves | PartRole::Details => true,
        PartRole::Unused => !format::is_whole_file(head),
    }
}

/// The bases in the folders that have been looked into.
#[derive(Default)]
pub(super) struct LooseBases {
    folders: foldhash::HashSet<PathBuf>,
    /// For each part, the file that stands for its base.
    heads: HashMap<PathBuf, PathBuf>,
    /// For each of those, the parts that are read.
    parts: HashMap<PathBuf, Vec<PathBuf>>,
}

impl LooseBases {
    /// The file that stands for the base of which a file is a part, if it is one.
    pub fn head_of(&mut self, file: &Path) -> Option<&PathBuf> {
        let name = PartName::of(file)?;
        if self.folders.insert(file.parent()?.to_owned()) {
            let listed = file.parent()?.read_dir().ok()?.flatten().map(|entry| entry.path());
            let mut listed: Vec<_> =
                listed.filter(|path| PartName::of(path).is_some() && path.is_file()).collect();
            listed.sort();
            for base in group(listed, PathBuf::as_path).0 {
                let head = base[0].1.clone();
                let read = base.iter().filter(|(name, _)| name.role != PartRole::Unused);
                self.parts.insert(head.clone(), read.map(|(_, path)| path.clone()).collect());
                self.heads.extend(base.into_iter().map(|(_, path)| (path, head.clone())));
            }
        }
        let is_other_library = || {
            let mut head = Vec::new();
            File::open(file).and_then(|file| file.take(16).read_to_end(&mut head)).is_ok()
                && !is_part(name, &head)
        };
        self.heads.get(file).filter(|_| name.extension != "cbl" || !is_other_library())
    }

    /// The parts that are read of the base for which a file stands. Any other file has none.
    pub fn parts(&self, head: &Path) -> Vec<PathBuf> {
        self.parts.get(head).cloned().unwrap_or_default()
    }
}

/// The parts of one base on the disk.
pub(super) struct LooseParts<'a> {
    name: String,
    paths: &'a [PathBuf],
}

impl LooseParts<'_> {
    pub fn new<'a>(head: &Path, paths: &'a [PathBuf]) -> LooseParts<'a> {
        let name = sniff_name(head.file_stem().unwrap_or_default().as_encoded_bytes()).into_owned();
        LooseParts { name, paths }
    }
}

impl Parts for LooseParts<'_> {
    fn name(&self) -> &str {
        &self.name
    }

    fn open(&mut self, extension: &str) -> io::Result<Option<Part>> {
        let is_it =
            |path: &&PathBuf| PartName::of(path).is_some_and(|name| name.extension == extension);
        let Some(path) = self.paths.iter().find(is_it) else { return Ok(None) };
        let named = |error: io::Error| {
            io::Error::new(error.kind(), format!("{}.{extension}: {error}", self.name))
        };
        let file = File::open(path).map_err(named)?;
        let length = file.metadata()?.len();
        Ok(Some(Part::new(Rc::new(RefCell::new(file)), 0, length)))
    }
}

/// The members of one archive that may be parts of bases. They can come in any order, and a base is
/// not read from start to end, so they wait in a temporary file until the archive has ended.
pub(super) struct HeldMembers {
    file: Rc<RefCell<SpooledTempFile>>,
    members: Vec<HeldMember>,
}

pub(super) struct HeldMember {
    /// Through every archive around it.
    pub path: String,
    start: u64,
    length: u64,
}

/// The parts of one base from an archive.
pub(super) struct HeldBase {
    file: Rc<RefCell<SpooledTempFile>>,
    parts: NamedParts<HeldMember>,
}

impl HeldMembers {
    pub fn new() -> HeldMembers {
        HeldMembers { file: Rc::new(RefCell::new(temporary_file())), members: Vec::new() }
    }

    /// Keeps a member, or as much of it as can be read.
    pub fn add(&mut self, path: &str, content: &mut dyn Read) -> Result<(), CopyError> {
        let file = &mut *self.file.borrow_mut();
        let start = file.stream_position().map_err(CopyError::Write)?;
        let copied = spool(content, file);
        let length = file.stream_position().map_err(CopyError::Write)? - start;
        self.members.push(HeldMember { path: path.to_owned(), start, length });
        copied
    }

    /// The bases, and the members that turned out to belong to none.
    pub fn sort(&mut self) -> (Vec<HeldBase>, Vec<HeldMember>) {
        let (bases, others) = group(self.members.drain(..), |member| Path::new(&member.path));
        let bases = bases.into_iter().map(|parts| HeldBase { file: Rc::clone(&self.file), parts });
        (bases.collect(), others)
    }

    /// Calls `read` with a member's bytes.
    pub fn read<T>(
        &self,
        member: &HeldMember,
        read: impl FnOnce(&mut dyn Read) -> T,
    ) -> io::Result<T> {
        let file = &mut *self.file.borrow_mut();
        file.seek(SeekFrom::Start(member.start))?;
        Ok(read(&mut file.take(member.length)))
    }
}

impl HeldBase {
    pub fn format(&self) -> BaseFormat {
        self.parts[0].0.format
    }

    /// The path of the member that stands for the base.
    pub fn path(&self) -> &str {
        &self.parts[0].1.path
    }
}

impl Parts for HeldBase {
    fn name(&self) -> &str {
        crate::paths::file_stem(self.path())
    }

    fn open(&mut self, extension: &str) -> io::Result<Option<Part>> {
        let found = self.parts.iter().find(|(name, _)| name.extension == extension);
        Ok(found
            .map(|(_, member)| Part::new(Rc::clone(&self.file) as _, member.start, member.length)))
    }
}
