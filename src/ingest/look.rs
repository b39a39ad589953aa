//! Looks at source files without storing anything.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use xxhash_rust::xxh3::Xxh3Default;

use super::worklist::remembered_encoding;
use crate::error::Result;
use crate::source::{self, Input, Inputs, Passage};
use crate::store::Database;

impl Database {
    /// The files under some paths, without the database's own and any hard links to those.
    pub(super) fn find_inputs(&self, paths: &[PathBuf]) -> Inputs {
        let (mut found, own) = (Inputs::find(paths, |path| !self.has_name(path)), self.files());
        found.inputs.retain(|input| input.identity.is_none_or(|file| !own.contains(&file)));
        found
    }
    /// A number that differs once a file under these paths has come, gone or changed, so that
    /// [`Database::index`] may have something to do. No file is opened.
    pub(crate) fn fingerprint(&self, paths: &[PathBuf]) -> u64 {
        let mut hasher = Xxh3Default::new();
        for input in self.find_inputs(paths).inputs {
            (input.path, input.size, input.modified).hash(&mut hasher);
        }
        hasher.finish()
    }

    /// The text around a line of a file that has been indexed, named as a [`ProblemReport`](crate::ProblemReport)
    /// names it. `None` if the file no longer has that line.
    pub(crate) fn passage(&self, name: &str, line: u32) -> Result<Option<Passage>> {
        let sources = self.read(|snapshot| snapshot.sources())?;
        Ok(sources.iter().filter(|source| !source.is_stream()).find_map(|source| {
            let member = match name.strip_prefix(&source.name())? {
                "" => None,
                rest => Some(rest.strip_prefix('/')?),
            };
            let file = source.file().metadata().ok();
            let size = file.filter(|file| file.is_file() && !self.owns(&source.file()))?.len();
            let (path, encoding) = (source.file(), remembered_encoding(source));
            let input = Input { path, is_file: true, size, encoding, ..Input::default() };
            source::passage(&input, member, line)
        }))
    }
}
