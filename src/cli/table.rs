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

impl Table {
    /// Columns as wide as some rows need, or as a terminal allows if `squeeze` is set.
    pub fn fitting(headings: &[String], rows: &[Vec<String>], squeeze: bool) -> Table {
        let widest = |(column, heading): (usize, &String)| {
            let cells = rows.iter().map(|row| measure_text_width(&row[column]));
            cells.fold(measure_text_width(heading.trim_start_matches('>')), usize::max)
        };
        let mut widths: Vec<usize> = headings.iter().enumerate().map(widest).collect();
        let room = console::Term::stdout()
            .size_checked()
            .filter(|_| squeeze)
            .map_or(usize::MAX, |size| size.1.into());
        while widths.iter().map(|width| width + GAP.len()).sum::<usize>() > room
            && let Some(widest) = widths.iter_mut().filter(|width| **width > MIN_WIDTH).max()
        {
            *widest -= 1;
        }
        Table { headings: headings.to_vec(), widths }
    }

    /// Writes a whole table, without the columns that are blank in every row.
    pub fn print(headings: &[String], rows: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
        let filled: Vec<usize> = (0..headings.len())
            .filter(|&column| rows.iter().any(|row| !row[column].is_empty()))
            .collect();
        let headings: Vec<String> = filled.iter().map(|&column| headings[column].clone()).collect();
        let rows: Vec<Vec<String>> = rows
            .iter()
            .map(|row| filled.iter().map(|&column| row[column].clone()).collect())
            .collect();
        let table = Table::fitting(&headings, &rows, false);
        table.write_headings(out)?;
        rows.iter().try_for_each(|row| table.write_row(row, false, out))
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
