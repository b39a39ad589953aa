//! Knows a file again at a new path.

use foldhash::HashMap;

use crate::error::Result;
use crate::source::Input;
use crate::store::{Source, SourceId, Writer};

/// The sources from before this run, by the digest of their first piece. Loaded when first needed.
pub(super) struct Renames {
    last_old: SourceId,
    candidates: Option<HashMap<u64, Vec<SourceId>>>,
}

/// Different archives often begin with the same notes, and tar files come in few sizes.
fn is_same_archive(source: &Source, input: &Input) -> bool {
    let has_same_name = source.file().file_name() == input.path.file_name();
    source.size == input.size
        && (source.pieces.len() == 1 || source.modified == Some(input.modified) || has_same_name)
}

impl Renames {
    pub fn new(last_old: SourceId) -> Renames {
        Renames { last_old, candidates: None }
    }

    /// A known source that begins as this file does, and that is gone or is a hard link to it.
    pub fn claim(
        &mut self,
        writer: &Writer,
        input: &Input,
        first_digest: u64,
        is_archive: bool,
    ) -> Result<Option<Source>> {
        let candidates = match &mut self.candidates {
            Some(candidates) => candidates,
            None => {
                let mut candidates: HashMap<_, Vec<_>> = HashMap::default();
                writer.for_each_first_piece(self.last_old, |id, digest| {
                    candidates.entry(digest).or_default().push(id)
                })?;
                self.candidates.insert(candidates)
            }
        };
        let Some(alike) = candidates.get_mut(&first_digest) else { return Ok(None) };
        let (mut claimed, mut other_archives) = (None, Vec::new());
        while claimed.is_none()
            && let Some(id) = alike.pop()
        {
            let source = writer.source(id)?;
            if source.is_gone()
                || same_file::is_same_file(source.file(), &input.path).unwrap_or(false)
            {
                if !is_archive || is_same_archive(&source, input) {
                    claimed = Some(source)
                } else {
                    other_archives.push(id)
                }
            }
        }
        alike.extend(other_archives.into_iter().rev());
        Ok(claimed)
    }
}
