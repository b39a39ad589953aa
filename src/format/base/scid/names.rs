//! Reads the names of a Scid base: its lists of players, events, sites and rounds.

use std::ops::Range;

use super::index::IndexRecord;
use crate::format::base::big_endian;
use crate::format::limits;
use crate::record::varint;

const SN4_SIGNATURE: &[u8] = b"Scid.sn\0";

#[derive(Default)]
pub(super) struct Names {
    text: Vec<u8>,
    /// For each list, where the name with each number lies in `text`.
    lists: [Vec<Range<u32>>; 4],
}

impl Names {
    /// White, Black, the event, the site and the round. A name that the file lacks is empty.
    pub fn of(&self, record: &IndexRecord) -> [&[u8]; 5] {
        std::array::from_fn(|field| {
            let range = self.lists[field.saturating_sub(1)].get(record.names[field] as usize);
            range.map_or(&[][..], |range| &self.text[range.start as usize..range.end as usize])
        })
    }

    pub fn has_all_of(&self, record: &IndexRecord) -> bool {
        (0..5usize)
            .all(|field| (record.names[field] as usize) < self.lists[field.saturating_sub(1)].len())
    }

    /// Reads as much of an `.sn4` as there is, and says whether it was whole.
    pub fn read_sn4(&mut self, mut bytes: &[u8]) -> bool {
        let Some(header) = bytes.split_off(..36).filter(|header| header.starts_with(SN4_SIGNATURE))
        else {
            return false;
        };
        (0..4).all(|list| {
            let [count, commonest] = [12, 24].map(|at| big_endian(&header[at + list * 3..][..3]));
            self.read_sn4_list(list, count as usize, commonest, &mut bytes).is_some()
        })
    }

    /// The names are sorted, and each says how many bytes it shares with the one before it.
    fn read_sn4_list(
        &mut self,
        list: usize,
        count: usize,
        commonest: u32,
        bytes: &mut &[u8],
    ) -> Option<()> {
        let number_bytes = if count > 0xFFFF { 3 } else { 2 };
        let frequency_bytes = 1 + usize::from(commonest > 0xFF) + usize::from(commonest > 0xFFFF);
        self.lists[list] = vec![0..0; count.min(bytes.len())];
        let mut last = 0..0;
        for nth in 0..count {
            let number = big_endian(bytes.split_off(..number_bytes)?) as usize;
            bytes.split_off(..frequency_bytes)?;
            let length = usize::from(*bytes.split_off_first()?);
            let shared = if nth == 0 { 0 } else { usize::from(*bytes.split_off_first()?) };
            let rest = bytes.split_off(..length.checked_sub(shared)?)?;
            if shared > last.len() || self.text.len() > limits::WHOLE_FILE_BYTES {
                return None;
            }
            let start = self.text.len();
            self.text.extend_from_within(last.start..last.start + shared);
            self.text.extend_from_slice(rest);
            last = start..self.text.len();
            *self.lists[list].get_mut(number)? = last.start as u32..last.end as u32;
        }
        Some(())
    }

    /// Reads as much of an `.sn5` as there is, and says whether it was whole. Each name follows a
    /// number that has its list in the lowest three bits, and its length in the rest.
    pub fn read_sn5(&mut self, mut bytes: &[u8]) -> bool {
        while !bytes.is_empty() {
            let Some(code) = varint::read(&mut bytes) else { return false };
            let Some(name) = bytes.split_off(..code as usize >> 3) else { return false };
            // A fifth list holds facts about the base itself.
            if let Some(list) = self.lists.get_mut(code as usize & 7) {
                list.push(self.text.len() as u32..(self.text.len() + name.len()) as u32);
                self.text.extend_from_slice(name);
            }
        }
        true
    }
}
