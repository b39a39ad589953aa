//! Reads any stretch of one of a base's files, through a cache of bounded size.

use std::cell::RefCell;
use std::io::{self, Read, Seek, SeekFrom};
use std::rc::Rc;

const PAGE_BYTES: u64 = 16 << 10;
/// Names are looked up in any order, so up to 16 MiB of their files are kept.
const PAGES_OF_NAMES: usize = 1024;
/// The other parts are read from start to end, but for games that were edited.
const USUAL_PAGES: usize = 8;

/// A file, or something that is read like one.
pub(crate) trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// One file of a base. The parts that came out of an archive lie one after another in one file.
pub(crate) struct Part {
    file: Rc<RefCell<dyn ReadSeek>>,
    start: u64,
    length: u64,
    /// Page `n` is kept at `n % pages.len()`, with its number.
    pages: Vec<(Option<u64>, Vec<u8>)>,
}

impl Part {
    pub fn new(file: Rc<RefCell<dyn ReadSeek>>, start: u64, length: u64) -> Part {
        Part { file, start, length, pages: vec![(None, Vec::new()); USUAL_PAGES] }
    }

    /// The same part, with a cache for reads all over it.
    pub(super) fn for_names(self) -> Part {
        Part { pages: vec![(None, Vec::new()); PAGES_OF_NAMES], ..self }
    }

    pub(super) fn len(&self) -> u64 {
        self.length
    }

    fn page(&mut self, number: u64) -> io::Result<&[u8]> {
        let place = (number % self.pages.len() as u64) as usize;
        let (held, bytes) = &mut self.pages[place];
        if *held != Some(number) {
            let offset = number * PAGE_BYTES;
            *held = None;
            bytes.resize(PAGE_BYTES.min(self.length - offset) as usize, 0);
            let mut file = self.file.borrow_mut();
            file.seek(SeekFrom::Start(self.start + offset))?;
            file.read_exact(bytes)?;
            *held = Some(number);
        }
        Ok(bytes)
    }

    /// Replaces `out` with the bytes at an offset. If they do not all lie inside the part, it
    /// leaves `out` empty and gives `false`.
    pub(super) fn read(
        &mut self,
        offset: u64,
        length: usize,
        out: &mut Vec<u8>,
    ) -> io::Result<bool> {
        out.clear();
        if offset.saturating_add(length as u64) > self.length {
            return Ok(false);
        }
        while out.len() < length {
            let at = offset + out.len() as u64;
            let rest = &self.page(at / PAGE_BYTES)?[(at % PAGE_BYTES) as usize..];
            out.extend_from_slice(&rest[..rest.len().min(length - out.len())]);
        }
        Ok(true)
    }
}
