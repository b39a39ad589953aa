//! Reads the lines around one line of a file, so that the page can show a problem in its context.

use serde::Serialize;

use super::Input;
use super::chunks::Chunk;
use super::unpack::unpack;
use crate::format::sniff_name;
use crate::parallel::Stopped;

/// Enough for the tags above a game's moves, and for the moves below its tags.
const LINES_AROUND: u32 = 30;
const MAX_LINE_CHARS: usize = 4_000;

/// Some lines of a file, as it is now.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Passage {
    /// The number of the first, from 1.
    pub first_line: u32,
    /// Their text.
    pub lines: Vec<String>,
}

/// Lines end as they do for the readers: in LF, CRLF or CR.
fn lines(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let (line, rest) =
            bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).unwrap_or(bytes.len()));
        let is_over = bytes.is_empty();
        bytes = rest.strip_prefix(b"\r\n").or(rest.get(1..)).unwrap_or_default();
        (!is_over).then_some(line)
    })
}

/// `None` if the file, its member or the line is not there.
pub(crate) fn passage(input: &Input, member: Option<&str>, line: u32) -> Option<Passage> {
    let mut found = None;
    let _ = unpack(input, None, &mut |its_member, _, _, chunk| {
        let Chunk::Bytes { bytes, reading, .. } = chunk else { return Ok(()) };
        let numbered = || (reading.lines_before + 1..).zip(lines(&bytes));
        if its_member != member || !numbered().any(|(number, _)| number == line) {
            return Ok(());
        }
        let (numbers, near): (Vec<u32>, Vec<&[u8]>) =
            numbered().filter(|(number, _)| number.abs_diff(line) <= LINES_AROUND).unzip();
        let near = near.join(&b'\n');
        let text =
            reading.encoding.map_or_else(|| sniff_name(&near), |chosen| chosen.decode(&near).0);
        let lines = text.split('\n').map(|line| line.chars().take(MAX_LINE_CHARS).collect());
        found = Some(Passage { first_line: numbers[0], lines: lines.collect() });
        Err(Stopped)
    });
    found
}
