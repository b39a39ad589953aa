//! Knows a file again at a new path.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::error::Result;
use crate::store::{Source, SourceId, Writer};

/// The sources from before this run, by size and first piece. Loaded when first needed.
pub(super) struct Moves {
    last_old: SourceId,
    candidates: Option<HashMap<(u64, u64), VecDeque<SourceId>>>,
}

impl Moves {
    pub fn new(last_old: SourceId) -> Moves {
        Moves { last_old, candidates: None }
    }

    /// A known source that looks like this file and whose own path is gone.
    pub fn claim(
        &mut self,
        writer: &Writer,
        size: u64,
        first_digest: u64,
    ) -> Result<Option<Source>> {
        if self.candidates.is_none() {
            let mut candidates: HashMap<_, VecDeque<_>> = HashMap::default();
            writer.for_each_fingerprint(|id, size, digest| {
                if id.0 <= self.last_old.0 {
                    candidates.entry((size, digest)).or_default().push_back(id);
                }
            })?;
            self.candidates = Some(candidates);
        }
        let Some(alike) =
            self.candidates.as_mut().and_then(|all| all.get_mut(&(size, first_digest)))
        else {
            return Ok(None);
        };
        while let Some(id) = alike.pop_front() {
            if let Some(moved) = Some(writer.source(id)?).filter(Source::is_gone) {
                return Ok(Some(moved));
            }
        }
        Ok(None)
    }
}
