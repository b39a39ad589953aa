//! Each segment's share of the answers that a user sees first, worked out when it is written.
//!
//! They have no filter, and so would look at every game. An overview is a pure function of its
//! segment: it is dropped when that changes, and worked out on the spot while it is lacking.

use rayon::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::Result;
use crate::index::{OverviewKind, Part, Segment};
use crate::store::Snapshot;

pub(super) trait Overview: Serialize + DeserializeOwned + Send {
    const KIND: OverviewKind;

    fn of(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<Self>;

    fn to_store(snapshot: &Snapshot, segment: &Segment<'_>) -> Result<(Part, Vec<u8>)> {
        let json = serde_json::to_vec(&Self::of(snapshot, segment)?);
        Ok((Part::Overview(Self::KIND), json.expect("an overview has no odd keys")))
    }

    /// That of every segment.
    fn all(snapshot: &Snapshot) -> Result<Vec<Self>> {
        let load =
            |segment: Segment<'_>| match segment.part_if_stored(Part::Overview(Self::KIND))? {
                Some(json) => serde_json::from_slice(&json).map_err(|_| segment.damaged()),
                None => Self::of(snapshot, &segment),
            };
        snapshot.segments()?.into_par_iter().with_min_len(16).map(load).collect()
    }
}
