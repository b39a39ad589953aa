//! Each segment's share of the answers that a user sees first, worked out when it is written.
//!
//! They have no filter, and so would look at every game. An overview follows from the parts of its
//! own segment alone: it is dropped when those change, and worked out on the spot while it is lacking.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::index::{OverviewKind, Part, Segment};
use crate::store::Snapshot;

pub(super) trait Overview: Serialize + DeserializeOwned + Send {
    const KIND: OverviewKind;

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Self>;

    fn pack(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("an overview has no odd keys")
    }

    fn unpack(bytes: &[u8]) -> Option<Self> {
        serde_json::from_slice(bytes).ok()
    }

    fn to_store(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<(Part, Vec<u8>)> {
        Ok((Part::Overview(Self::KIND), Self::of(snapshot, segment)?.pack()))
    }

    fn stored_in(segment: &Segment<'_>) -> Result<Option<Self>> {
        let bytes = segment.part_if_stored(Part::Overview(Self::KIND))?;
        bytes.map(|bytes| Self::unpack(&bytes).ok_or_else(|| segment.damaged())).transpose()
    }

    /// That of every segment.
    fn all(snapshot: &Snapshot) -> Result<Vec<Self>> {
        let load = |segment: Segment<'_>| {
            Self::stored_in(&segment)?.map_or_else(|| Self::of(snapshot, &segment), Ok)
        };
        snapshot.segments()?.into_par_iter().with_min_len(16).map(load).collect()
    }
}
