//! Lays out the values of one column as Parquet's pages, before compression.
//!
//! A column that repeats its values has a dictionary page, and then each row's place in it. Any
//! other has its values in the plain encoding. The library's own column writer makes an object of
//! each row's text and looks each up, which takes longer than all the rest of an export.

use std::ops::Range;

use foldhash::HashMap;

use super::column::Column;
use super::table::{Cell, TableColumn, Values};
use crate::record::varint;

/// A page of FENs is then about half a MiB, which fits the processor's cache.
const PAGE_ROWS: usize = 8192;

/// What a page holds.
#[derive(Clone, Copy)]
pub(super) enum PageKind {
    Plain,
    Dictionary,
    /// Places in the dictionary.
    Places,
}

/// Takes a page, with the number of its rows or of its dictionary's values.
type TakePage<'a, E> = &'a mut dyn FnMut(PageKind, usize, &[u8]) -> Result<(), E>;

/// Starts a page with runs of rows that have a value or lack one: the length in bytes, then for
/// each run twice its length, and a 1 or a 0.
fn write_presence(runs: impl Iterator<Item = (bool, usize)>, page: &mut Vec<u8>) {
    page.extend([0; 4]);
    for (is_present, rows) in runs {
        varint::write(rows as u32 * 2, page);
        page.push(is_present.into());
    }
    let length = page.len() as u32 - 4;
    page[..4].copy_from_slice(&length.to_le_bytes());
}

#[inline(always)]
fn write_plain(cell: Cell<'_>, page: &mut Vec<u8>) {
    match cell {
        Cell::Integer(number) => page.extend(number.to_le_bytes()),
        Cell::Real(number) => page.extend(number.to_le_bytes()),
        Cell::Text(text) => {
            page.extend((text.len() as u32).to_le_bytes());
            page.extend_from_slice(text.as_bytes());
        }
        Cell::Null | Cell::Flag(_) => (),
    }
}

fn plain_page(column: &TableColumn, rows: Range<usize>, page: &mut Vec<u8>) {
    page.clear();
    if let Some(present) = &column.present {
        let present = &present[rows.clone()];
        if !present.contains(&true) {
            return write_presence([(false, rows.len())].into_iter(), page);
        }
        write_presence(
            present.chunk_by(|one, next| one == next).map(|run| (run[0], run.len())),
            page,
        );
    }
    if let Values::Flags(flags) = &column.values {
        let pack =
            |eight: &[bool]| eight.iter().rev().fold(0, |byte, &flag| byte << 1 | u8::from(flag));
        page.extend(flags[rows].chunks(8).map(pack));
    } else {
        rows.for_each(|row| write_plain(column.cell(row), page));
    }
}

/// The different values of a column of texts or whole numbers, as the bytes of their page.
#[derive(Default)]
struct Dictionary<'a> {
    page: Vec<u8>,
    numbers: HashMap<i64, u32>,
    texts: HashMap<&'a str, u32>,
}

impl<'a> Dictionary<'a> {
    fn len(&self) -> usize {
        self.numbers.len() + self.texts.len()
    }

    /// The place of a value, which is added if it is new. `None` for a null.
    #[inline(always)]
    fn place(&mut self, cell: Cell<'a>) -> Option<u32> {
        let next = self.len() as u32;
        let place = match cell {
            Cell::Integer(number) => *self.numbers.entry(number).or_insert(next),
            Cell::Text(text) => *self.texts.entry(text).or_insert(next),
            _ => return None,
        };
        if place == next {
            write_plain(cell, &mut self.page);
        }
        Some(place)
    }
}

/// The pages of a column that has one value for each game. Each game is one run of equal places.
fn repeated_pages<E>(
    column: &TableColumn,
    rows_of_games: &[usize],
    take: TakePage<'_, E>,
) -> Result<(), E> {
    let (mut dictionary, mut page) = (Dictionary::default(), Vec::new());
    let games = rows_of_games.iter().copied().enumerate();
    let runs: Vec<_> =
        games.map(|(game, rows)| (dictionary.place(column.cell(game)), rows)).collect();
    if column.present.is_some() {
        write_presence(runs.iter().map(|&(place, rows)| (place.is_some(), rows)), &mut page);
    }
    if dictionary.len() == 0 {
        return take(PageKind::Plain, rows_of_games.iter().sum(), &page);
    }
    page.push(u32::BITS as u8);
    for (place, rows) in runs.into_iter().filter_map(|(place, rows)| Some((place?, rows))) {
        varint::write(rows as u32 * 2, &mut page);
        page.extend(place.to_le_bytes());
    }
    take(PageKind::Dictionary, dictionary.len(), &dictionary.page)?;
    take(PageKind::Places, rows_of_games.iter().sum(), &page)
}

/// The dictionary and the page of a column with no nulls, in which each row's place takes two bytes.
/// `None` if it has too many different values for that.
fn packed_places(column: &TableColumn, rows: usize) -> Option<(Dictionary<'_>, Vec<u8>)> {
    let (mut dictionary, mut page) = (Dictionary::default(), vec![u16::BITS as u8]);
    // Places are packed in groups of eight.
    varint::write(rows.div_ceil(8) as u32 * 2 + 1, &mut page);
    let end = page.len() + rows.next_multiple_of(8) * 2;
    for row in 0..rows {
        page.extend(u16::try_from(dictionary.place(column.cell(row))?).ok()?.to_le_bytes());
    }
    page.resize(end, 0);
    Some((dictionary, page))
}

/// Gives each page of a column. For `rows_of_games`, see [`Table`](super::Table).
pub(super) fn each<E>(
    column: &TableColumn,
    rows: usize,
    rows_of_games: Option<&[usize]>,
    take: TakePage<'_, E>,
) -> Result<(), E> {
    if let Some(rows_of_games) = rows_of_games
        .filter(|_| !column.column.is_of_position() && column.column != Column::Damaged)
    {
        return repeated_pages(column, rows_of_games, take);
    }
    if matches!(column.column, Column::Ply | Column::Move | Column::Turn)
        && let Some((dictionary, page)) = packed_places(column, rows)
    {
        take(PageKind::Dictionary, dictionary.len(), &dictionary.page)?;
        return take(PageKind::Places, rows, &page);
    }
    let mut page = Vec::new();
    (0..rows).step_by(PAGE_ROWS).try_for_each(|start| {
        let end = rows.min(start + PAGE_ROWS);
        plain_page(column, start..end, &mut page);
        take(PageKind::Plain, end - start, &page)
    })
}
