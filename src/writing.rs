//! The options that say how games are written, which the command line and the page's API share.

use clap::Args;
use encoding_rs::Encoding;
use qiku::notation::Notation;
use qiku::{ExportOptions, Format, Rows, Style};

use crate::cli::choice::choice;

#[derive(Args)]
pub struct Choices {
    /// How to write the moves
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    /// What a row of jsonl, csv or parquet is
    #[arg(long, default_value = "games", ignore_case = true, value_parser = choice::<Rows>())]
    rows: Rows,
    /// utf-8, gbk, gb18030, big5, ...
    #[arg(long, value_name = "ENCODING", value_parser = qiku::format::parse_label)]
    output_encoding: Option<&'static Encoding>,
    /// Write ? for a character that the encoding lacks, and list them
    #[arg(long)]
    lossy: bool,
    /// Leave out comments and glyphs
    #[arg(long)]
    no_comments: bool,
    /// Leave out variations
    #[arg(long)]
    no_variations: bool,
}

impl Choices {
    pub fn options(&self, format: Format) -> ExportOptions {
        let Choices { rows, notation, lossy, no_comments, no_variations, .. } = *self;
        let style = Style { format, rows, notation, encoding: self.output_encoding, lossy };
        ExportOptions { style, no_comments, no_variations, ..ExportOptions::default() }
    }
}
