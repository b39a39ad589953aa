//! Stores each text once for the tags of some neighbouring records.
//!
//! The games of a file mostly have the same names of tags, and share events, players and dates. A
//! *block* lists their different texts as a JSON array, one to a line. A record's `tags` then has
//! a character whose code is the line with its names, and one for the line of each value:
//!
//! ```text
//! ["Open",              line 1      {"Event":"Open","Round":"1"} is stored as the codes 3, 1, 2
//! "1",                  line 2      {"Event":"Open","Round":"2"} as 3, 1, 4
//! ["Event","Round"],    line 3
//! "2"]                  line 4
//! ```
//!
//! Plain SQL can read that, as the view `written_tags` does. A record that is in no block, such as
//! a correction, has the JSON object itself.

use std::ops::Range;

use foldhash::HashSet;
use rusqlite::{Connection, OptionalExtension};

use super::{Origin, Row, Writer};
use crate::error::Result;
use crate::index::Interner;
use crate::record::GameId;

/// A block is full at so many records or bytes. Reading one record reads all of its block, and
/// twice as many records would save only another twentieth.
const MAX_RECORDS: usize = 64;
const MAX_BYTES: usize = 8 << 10;
/// Each record may add a thousand lines, whose numbers must stay below the surrogates.
const _: () = assert!(MAX_BYTES + 2 * crate::record::Tags::LIMIT < 0xD800);

/// Each string of some JSON, with its quotation marks and escapes.
fn strings_in(mut json: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let start = json.iter().position(|&byte| byte == b'"')?;
        let mut end = start + 1;
        loop {
            end += memchr::memchr2(b'"', b'\\', json.get(end..)?)? + 1;
            if json[end - 1] == b'"' {
                return Some(&json.split_off(..end)?[start..]);
            }
            end += 1;
        }
    })
}

/// New records, with their tags in blocks.
#[derive(Default)]
pub(crate) struct SharedRows {
    pub(super) records: Vec<(GameId, Row, Origin)>,
    /// For each record, the id of its block and where its characters are.
    tags: Vec<(GameId, Range<usize>)>,
    characters: String,
    /// Each block's first record, which gives it its id, its last one, and its JSON.
    pub(super) blocks: Vec<(GameId, GameId, Vec<u8>)>,
}

/// The block that is being filled.
struct OpenBlock<'a> {
    /// A value is entered as its JSON string. A list of names is entered as the whole JSON object
    /// of the first record that had it.
    texts: Interner<'a>,
    /// The names of the latest record, and their line.
    names: Vec<&'a [u8]>,
    names_line: u32,
}

impl<'a> OpenBlock<'a> {
    fn add(&mut self, json: &'a [u8], characters: &mut String) {
        let (mut strings, start, mut count) = (strings_in(json), characters.len(), 0);
        let mut has_same_names = self.names_line != 0;
        let character = |line| char::from_u32(line).expect("a block has few lines");
        while let Some((name, value)) = strings.next().zip(strings.next()) {
            if self.names.get(count) != Some(&name) {
                has_same_names = false;
                self.names.truncate(count);
                self.names.push(name);
            }
            characters.push(character(self.texts.place(value)));
            count += 1;
        }
        if !has_same_names || count < self.names.len() {
            self.names.truncate(count);
            self.names_line = self.texts.place(json);
        }
        characters.insert(start, character(self.names_line));
    }

    /// Gives its JSON, and is then empty.
    fn close(&mut self) -> Vec<u8> {
        let mut json = Vec::with_capacity(self.texts.bytes.len() + self.texts.len());
        for text in self.texts.bytes.split(|&byte| byte == 0xFF).filter(|text| !text.is_empty()) {
            json.extend_from_slice(if json.is_empty() { b"[" } else { b",\n" });
            if text.starts_with(b"{") {
                let names = Vec::from_iter(strings_in(text).step_by(2)).join(&b',');
                json.extend([b"[", &names[..], b"]"].concat());
            } else {
                json.extend_from_slice(text);
            }
        }
        json.push(b']');
        self.texts.clear();
        self.names_line = 0;
        json
    }
}

impl SharedRows {
    pub fn of(records: Vec<(GameId, Row, Origin)>) -> SharedRows {
        let mut shared = SharedRows::default();
        let mut open = OpenBlock { texts: Interner::new(), names: Vec::new(), names_line: 0 };
        let mut first = 0;
        for (at, (id, row, _)) in records.iter().enumerate() {
            let (block, start) = (records[first].0, shared.characters.len());
            open.add(row.content().tags, &mut shared.characters);
            shared.tags.push((block, start..shared.characters.len()));
            let is_full = at + 1 - first == MAX_RECORDS || open.texts.bytes.len() >= MAX_BYTES;
            if is_full || at + 1 == records.len() {
                shared.blocks.push((block, *id, open.close()));
                first = at + 1;
            }
        }
        SharedRows { records, ..shared }
    }

    /// The block of the record at a place, and what its column `tags` holds.
    pub(super) fn tags(&self, at: usize) -> (GameId, &[u8]) {
        let (block, characters) = &self.tags[at];
        (*block, &self.characters.as_bytes()[characters.clone()])
    }
}

/// The block that was read last. The next record is likely to need it too.
#[derive(Default)]
pub(super) struct TagReader {
    id: Option<i64>,
    block: Vec<u8>,
    /// Where each line ends, before its comma or the closing bracket.
    ends: Vec<usize>,
    json: Vec<u8>,
}

impl TagReader {
    fn load(&mut self, connection: &Connection, id: i64) -> Result<()> {
        self.block.clear();
        let copy = |row: &rusqlite::Row<'_>| {
            self.block.extend_from_slice(row.get_ref(0)?.as_bytes().unwrap_or_default());
            Ok(())
        };
        let mut statement =
            connection.prepare_cached("SELECT texts FROM tag_blocks WHERE id = ?")?;
        statement.query_row([id], copy).optional()?;
        let breaks = memchr::memchr_iter(b'\n', &self.block).chain([self.block.len()]);
        self.ends.clear();
        self.ends.extend(breaks.map(|end| end.saturating_sub(1)));
        self.id = Some(id);
        Ok(())
    }

    /// The JSON object for a record's `tags` in a block, unless the two do not fit together.
    /// Any other damage shows in the record's checksum.
    pub fn json(
        &mut self,
        connection: &Connection,
        id: i64,
        characters: &[u8],
    ) -> Result<Option<&[u8]>> {
        if self.id != Some(id) {
            self.load(connection, id)?;
        }
        let TagReader { block, ends, json, .. } = self;
        let line = |character: char| {
            let at = (character as usize).checked_sub(1)?;
            let start = if at == 0 { 1 } else { ends.get(at - 1)? + ",\n".len() };
            block.get(start..*ends.get(at)?)
        };
        let mut lines = str::from_utf8(characters).unwrap_or_default().chars().map(line);
        let Some(Some(names)) = lines.next() else { return Ok(None) };
        json.clear();
        json.push(b'{');
        for name in strings_in(names) {
            json.extend((json.len() > 1).then_some(b','));
            json.extend_from_slice(name);
            json.push(b':');
            json.extend_from_slice(lines.next().flatten().unwrap_or_default());
        }
        json.push(b'}');
        Ok(lines.next().is_none().then_some(json))
    }
}

impl Writer {
    /// Takes out of the blocks each text that only deleted records had.
    pub fn delete_unused_tags(&self) -> Result<()> {
        let connection = self.connection();
        connection.execute_batch(
            "DELETE FROM tag_blocks WHERE id NOT IN (SELECT tag_block FROM records WHERE tag_block NOTNULL)",
        )?;
        let mut blocks = connection.prepare(
            "SELECT id, texts, (SELECT group_concat(tags, '') FROM records
                                WHERE id BETWEEN block.id AND block.last AND tag_block = block.id)
             FROM tag_blocks AS block",
        )?;
        let (mut rows, mut changed) = (blocks.query([])?, Vec::new());
        while let Some(row) = rows.next()? {
            let text = |column| row.get_ref(column).ok()?.as_str().ok();
            let (Some(old), Some(characters)) = (text(1), text(2)) else { continue };
            let used = HashSet::from_iter(characters.chars().map(u32::from));
            let lines = old.get(1..old.len().saturating_sub(1)).unwrap_or_default().split(",\n");
            let kept =
                (1..).zip(lines).map(|(at, line)| if used.contains(&at) { line } else { "0" });
            let new = format!("[{}]", Vec::from_iter(kept).join(",\n"));
            if new != old {
                changed.push((row.get::<_, i64>(0)?, new));
            }
        }
        let mut update = connection.prepare("UPDATE tag_blocks SET texts = ?2 WHERE id = ?1")?;
        Ok(changed.into_iter().try_for_each(|block| update.execute(block).map(drop))?)
    }
}
