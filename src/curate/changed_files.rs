//! What has happened to the files since they were read: files that are gone, and games that were
//! rewritten in theirs.

use std::cmp::Reverse;

use crate::error::Result;
use crate::record::GameId;
use crate::store::Database;

impl Database {
    /// The files that are gone and whose records are kept, each with how many those are.
    pub(crate) fn gone_files(&self) -> Result<Vec<(String, usize)>> {
        self.read(|snapshot| {
            let mut files = Vec::new();
            for source in snapshot.sources()? {
                if !source.is_forgotten && !source.is_stream() && source.is_gone() {
                    let records = snapshot.locations(&source, 0)?.into_iter();
                    let kept = records.filter(|record| record.removal.is_none()).count();
                    files.extend((kept > 0).then(|| (source.name(), kept)));
                }
            }
            Ok(files)
        })
    }

    /// The id of each old version with that of its game's present version, the latest change first.
    pub(crate) fn old_and_new_versions(&self) -> Result<Vec<[GameId; 2]>> {
        let mut versions = self.read(|snapshot| snapshot.old_versions())?;
        versions.sort_unstable_by_key(|&(old, ..)| Reverse(old));
        Ok(versions.into_iter().map(|(old, _, new)| [old, new]).collect())
    }
}
