//! Columns that line up, whatever the width of their characters.

use std::io::{self, Write};

use console::{Alignment, measure_text_width, pad_str, style, truncate_str};

/// No column is squeezed to less than this.
const MIN_WIDTH: usize = 8;
const GAP: &str = "  ";

/// Rows under headings. A heading that starts with `>` has its column set to the right.
pub struct Table {
    headings: Vec<String>,
    widths: Vec<usize>,
}

fn widest_cells(columns: usize, rows: impl IntoIterator<Item: AsRef<[String]>>) -> Vec<usize> {
    let mut widths = vec![0; columns];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row.as_ref()) {
            *width = measure_text_width(cell).max(*width);
        }
    }
    widths
}

impl Table {
    fn new(headings: Vec<String>, widest_cells: impl IntoIterator<Item = usize>) -> Table {
        let own = headings.iter().map(|text| measure_text_width(text.trim_start_matches('>')));
        let widths = own.zip(widest_cells).map(|(heading, cell)| heading.max(cell)).collect();
        Table { headings, widths }
    }

    /// Columns as wide as some rows need, or as a terminal allows if `squeeze` is set.
    pub fn fitting(headings: &[String], rows: &[Vec<String>], squeeze: bool) -> Table {
        let mut table = Table::new(headings.to_vec(), widest_cells(headings.len(), rows));
        let widths = &mut table.widths;
        let room = console::Term::stdout()
            .size_checked()
            .filter(|_| squeeze)
            .map_or(usize::MAX, |size| size.1.into());
        while widths.iter().map(|width| width + GAP.len()).sum::<usize>() > room
            && let Some(widest) = widths.iter_mut().filter(|width| **width > MIN_WIDTH).max()
        {
            *widest -= 1;
        }
        table
    }

    /// Writes a whole table, without the columns that are blank in every row. The rows are gone
    /// through twice, so that millions need not be held.
    pub fn print<Row: AsRef<[String]>>(
        headings: &[String],
        rows: impl IntoIterator<Item = Row> + Clone,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let widths = widest_cells(headings.len(), rows.clone());
        let filled: Vec<usize> = (0..widths.len()).filter(|&column| widths[column] > 0).collect();
        let kept = |row: &[String]| Vec::from_iter(filled.iter().map(|&at| row[at].clone()));
        let table = Table::new(kept(headings), filled.iter().map(|&column| widths[column]));
        table.write_headings(out)?;
        rows.into_iter().try_for_each(|row| table.write_row(&kept(row.as_ref()), false, out))
    }

    pub fn write_headings(&self, out: &mut dyn Write) -> io::Result<()> {
        let bold = |heading: &String| style(heading.trim_start_matches('>')).bold().to_string();
        self.write_row(&self.headings.iter().map(bold).collect::<Vec<_>>(), false, out)
    }

    /// With `cut`, a cell that is too wide ends in an ellipsis; without, it pushes the rest along.
    pub fn write_row(&self, cells: &[String], cut: bool, out: &mut dyn Write) -> io::Result<()> {
        let mut line = String::new();
        for ((cell, &width), heading) in cells.iter().zip(&self.widths).zip(&self.headings) {
            let cell = if cut && measure_text_width(cell) > width {
                truncate_str(cell, width, "…")
            } else {
                cell.into()
            };
            let alignment =
                if heading.starts_with('>') { Alignment::Right } else { Alignment::Left };
            line.extend([&*pad_str(&cell, width, alignment, None), GAP]);
        }
        writeln!(out, "{}", line.trim_end())
    }
}
