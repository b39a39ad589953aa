//! Where things lie in an XQF file's header.

use std::ops::Range;

pub(super) const HEADER: usize = 1024;
pub(super) const SLOTS_AT: usize = 16;
pub(super) const TURN_AT: usize = 50;
pub(super) const RESULT_AT: usize = 51;
pub(super) const KIND_AT: usize = 64;
/// What is added to the square that a move leaves.
pub(super) const ORIGIN_BIAS: u8 = 24;
/// What is added to the square that it reaches.
pub(super) const DESTINATION_BIAS: u8 = 32;

/// A text of the header: a length byte, then room for the text.
#[derive(Clone, Copy)]
pub(super) struct HeaderField {
    pub tag: &'static str,
    pub length_at: usize,
    pub room: usize,
}

impl HeaderField {
    const fn new(tag: &'static str, length_at: usize, room: usize) -> HeaderField {
        HeaderField { tag, length_at, room }
    }

    /// Where a text of this length lies, as far as it fits.
    pub fn span(self, length: usize) -> Range<usize> {
        self.length_at + 1..self.length_at + 1 + length.min(self.room)
    }
}

pub(super) const FIELDS: [HeaderField; 11] = [
    HeaderField::new("Title", 80, 63),
    HeaderField::new("Event", 208, 63),
    HeaderField::new("Date", 272, 15),
    HeaderField::new("Site", 288, 15),
    HeaderField::new("Red", 304, 15),
    HeaderField::new("Black", 320, 15),
    HeaderField::new("TimeControl", 336, 63),
    HeaderField::new("RedTime", 400, 15),
    HeaderField::new("BlackTime", 416, 15),
    HeaderField::new("Annotator", 464, 15),
    HeaderField::new("Author", 480, 15),
];

/// XQStudio does not use the second title, so qiku writes a game's damage there.
pub(super) const DAMAGE: HeaderField = HeaderField::new("Damaged", 144, 63);
pub(super) const DAMAGE_MARK: &str = "Damaged: ";
