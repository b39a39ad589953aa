//! Reads the rows of a CSV file of games, whatever its delimiter and encoding.

use std::io::{self, Chain, ErrorKind, Read};

use csv::{ByteRecord, ReaderBuilder};
use encoding_rs::{Encoding, UTF_8};

use super::Header;
use crate::format::bundle::{Bundle, BundleKind, Bundler};
use crate::format::finding::Reading;
use crate::format::text::starts_with_tag;
use crate::format::{encoding, limits};
use crate::record::{Limit, Problem, ProblemKind};

/// A spreadsheet may have a title above its header, within so many lines.
const MAX_TITLE_LINES: usize = 10;
const MAX_HEADER_BYTES: usize = 16 << 10;
/// A line that is read after the file's last. The CSV library closes an open quote in silence, but
/// that cell then ends in this mark.
const END_MARK: &[u8] = b"\n\x04";

/// Where the header of a CSV file of games is, and how it is written.
pub(crate) struct CsvLayout {
    header_offset: usize,
    lines_before: u32,
    delimiter: u8,
    /// That of the rows which are not UTF-8. If the head has none of those, each is judged by itself.
    code_page: Option<&'static Encoding>,
}

fn reader<R: Read>(delimiter: u8, text: R) -> csv::Reader<R> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text)
}

fn header_of(record: &ByteRecord, code_page: &'static Encoding) -> Option<Header> {
    let decode = |name| if encoding::is_utf8(name) { UTF_8 } else { code_page }.decode(name).0;
    Header::of(record.iter().map(decode))
}

impl CsvLayout {
    /// `None` unless one of the first lines of a text is a header with a `movetext` column.
    pub fn find(head: &[u8], reading: Reading) -> Option<CsvLayout> {
        let start = &head[..head.len().min(MAX_HEADER_BYTES)];
        let lines = start.split_inclusive(|&byte| byte == b'\n').take(MAX_TITLE_LINES);
        let mut header_offset = 0;
        for (line, lines_before) in lines.take_while(|line| !starts_with_tag(line)).zip(0..) {
            let has_word = line.windows(4).any(|word| word.eq_ignore_ascii_case(b"text"));
            let is_header = |&delimiter: &u8| {
                let first = reader(delimiter, line).into_byte_records().next();
                first.and_then(|record| header_of(&record.ok()?, UTF_8)).is_some()
            };
            if has_word
                && !line.contains(&b'{')
                && let Some(delimiter) = b",;\t|".iter().copied().find(is_header)
            {
                let chosen = reading.encoding.filter(|encoding| encoding.is_ascii_compatible());
                let guess = || (!encoding::is_utf8(head)).then(|| encoding::code_page_of(head));
                let code_page = chosen.or_else(guess);
                return Some(CsvLayout { header_offset, lines_before, delimiter, code_page });
            }
            header_offset += line.len();
        }
        None
    }
}

/// A stream that fails once one row has taken too many bytes, as it does after a quote that is
/// never closed.
struct RowLimit<R> {
    text: R,
    row_bytes: usize,
}

impl<R: Read> Read for RowLimit<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.row_bytes > limits::GAME_BYTES {
            return Err(ErrorKind::FileTooLarge.into());
        }
        self.text.read(buffer).inspect(|length| self.row_bytes += length)
    }
}

/// The rows of a CSV file.
pub(crate) struct CsvRows<R> {
    rows: csv::Reader<RowLimit<Chain<R, &'static [u8]>>>,
    layout: CsvLayout,
    /// The latest header. `None` until the first has been read.
    header: Option<Header>,
    row: ByteRecord,
}

impl<R: Read> CsvRows<R> {
    /// `text` is the whole of the file, from the start of the head in which `layout` was found.
    pub fn new(layout: CsvLayout, mut text: R) -> io::Result<CsvRows<R>> {
        io::copy(&mut text.by_ref().take(layout.header_offset as u64), &mut io::sink())?;
        let rows = reader(layout.delimiter, RowLimit { text: text.chain(END_MARK), row_bytes: 0 });
        Ok(CsvRows { rows, layout, header: None, row: ByteRecord::new() })
    }

    /// Whether a quote that is never closed has drawn the rest of the file, or further rows, into a
    /// cell. Comments may have line breaks and commas of their own.
    fn has_open_quote(&self, columns: usize) -> bool {
        let holds_rows = |cell: &[u8]| {
            cell.contains(&b'\n')
                && !cell.contains(&b'{')
                && cell.iter().filter(|&&byte| byte == self.layout.delimiter).count()
                    >= columns.max(2) - 1
        };
        self.row.as_slice().ends_with(END_MARK) || self.row.iter().any(holds_rows)
    }

    fn add_row(&mut self, line: u32, bundle: &mut Bundle) {
        let row = &self.row;
        if row.as_slice().trim_ascii().is_empty() || row.as_slice() == END_MARK.trim_ascii() {
            return;
        }
        let encoding = match row.iter().all(|cell| str::from_utf8(cell).is_ok()) {
            true => UTF_8,
            false => self
                .layout
                .code_page
                .unwrap_or_else(|| encoding::code_page_of(&Vec::from_iter(row).join(&b' '))),
        };
        // Files that were joined have a header each, and perhaps their columns in another order.
        let may_be_header = row.iter().any(|cell| {
            cell.trim_ascii().last_chunk::<4>().is_some_and(|end| end.eq_ignore_ascii_case(b"text"))
        });
        if let Some(header) =
            (may_be_header || self.header.is_none()).then(|| header_of(row, encoding)).flatten()
        {
            self.header = Some(header);
            return;
        }
        let Some(header) = &self.header else { return };
        let columns = header.tags.len();
        if self.has_open_quote(columns) {
            let text = row.as_slice().strip_suffix(END_MARK).unwrap_or(row.as_slice());
            let lines = 1 + memchr::memchr_iter(b'\n', text.trim_ascii()).count() as u64;
            return bundle.reject(Problem::new(ProblemKind::OpenQuote { lines }).on_line(line));
        }
        let has_extra = row.iter().skip(columns).any(|cell| !cell.trim_ascii().is_empty());
        if has_extra || row.len() <= header.movetext {
            let kind = ProblemKind::RowWidth { cells: row.len() as u64, columns: columns as u64 };
            return bundle.reject(Problem::new(kind).on_line(line));
        }
        let pgn =
            header.row_as_pgn(row.iter().map(|cell| encoding.decode_without_bom_handling(cell).0));
        bundle.add_game(Some(line), [pgn.as_bytes(), encoding.name().as_bytes()]);
    }
}

impl<R: Read> Bundler for CsvRows<R> {
    fn kind(&self) -> BundleKind {
        BundleKind::Table("csv")
    }

    fn add_next(&mut self, bundle: &mut Bundle) -> io::Result<bool> {
        self.rows.get_mut().row_bytes = 0;
        let read = self.rows.read_byte_record(&mut self.row);
        let line = self.row.position().map_or(0, |position| position.line() as u32);
        let line = line.saturating_add(self.layout.lines_before);
        match read.map_err(csv::Error::into_kind) {
            Ok(false) => return Ok(false),
            Ok(true) => self.add_row(line, bundle),
            Err(csv::ErrorKind::Io(error)) if error.kind() == ErrorKind::FileTooLarge => {
                bundle.reject(Problem::new(Limit::GameBytes(limits::GAME_BYTES)).on_line(line));
                return Ok(false);
            }
            Err(csv::ErrorKind::Io(error)) => return Err(error),
            Err(other) => return Err(io::Error::other(format!("{other:?}"))),
        }
        Ok(true)
    }
}
