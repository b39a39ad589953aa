//! Makes an opening book of the games that match.

use std::path::Path;

use super::files::{IfExists, replace_file};
use crate::book::{BookBuilder, BookError, BookOptions, BookSummary};
use crate::error::Result;
use crate::filters::Filters;
use crate::store::Database;

impl Database {
    /// Merges the games that match into a book, copies once, leaving out set-up starts. The file
    /// appears only once it is complete.
    pub fn book(
        &self,
        filters: &Filters,
        options: BookOptions,
        path: &Path,
        if_exists: IfExists,
    ) -> Result<BookSummary> {
        let BookOptions { format, game, depth, .. } = options;
        if let Some(game) = filters.game.filter(|&asked| asked != game) {
            return Err(BookError::WrongGame { format, game }.into());
        }
        let builder = BookBuilder::new(options)?;
        let filters = Filters { game: Some(game), unique: true, ..filters.clone() };
        replace_file(path, if_exists == IfExists::Replace, &|path| self.owns(path), |staged| {
            self.main_lines(&filters, depth, |lines| Ok(builder.add(lines)?))?;
            Ok(builder.finish(staged)?)
        })
    }
}
