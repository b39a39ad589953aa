//! One game from a file, as the filters on facts see it.

use super::facts::{FOUND, NumberTest, Records, TextMatches, TextTest};
use super::names::NameTests;
use crate::error::Result;
use crate::filters::{SourceFilter, TagFilter, TextFilter};
use crate::index::{Column, Flags, fact_number};
use crate::opening::Opening;
use crate::record::{Facts, GameId, Record, Tags};
use crate::rules::Side;

pub(super) struct OneGame<'a> {
    pub facts: Facts<'a>,
    pub tags: &'a Tags,
    /// The record and its source, unless only its tags have been read so far.
    pub whole: Option<(&'a Record, &'a str)>,
}

impl OneGame<'_> {
    pub fn passes_number_test(&self, test: &NumberTest) -> bool {
        let mut mask = [true];
        test.narrow(self, &mut mask).is_ok() && mask[0]
    }

    /// The side of the one player whom the filters name.
    pub fn subject(&self, names: &NameTests) -> Option<Side> {
        names.subject()?;
        names.judge(self.roles(names))?
    }

    fn roles(&self, names: &NameTests) -> TextMatches {
        TextMatches::from_le_bytes(self.facts.spellings().map(|spelling| names.roles_of(spelling)))
    }

    pub fn passes_text_test(&self, test: &TextTest) -> bool {
        let mut marks = [0];
        test.mark(self, &[true], &mut marks).is_ok() && test.holds(marks[0])
    }
}

fn mark_if(is_found: bool, marks: &mut [TextMatches]) -> Result<()> {
    marks[0] |= if is_found { FOUND } else { 0 };
    Ok(())
}

impl Records for OneGame<'_> {
    fn numbers(&self, column: Column) -> Result<impl Fn(usize) -> u32> {
        let number = match (column, self.whole) {
            (Column::Flags, None) => Flags(0).with_result(self.facts.result).0,
            (Column::Flags, Some((record, _))) => {
                Flags::new(self.facts.result, record.game())
                    .with(Flags::DAMAGED, record.damage.is_some())
                    .0
            }
            (Column::Plies, Some((record, _))) => record.tree.main_line().len() as u32,
            (Column::Opening, Some((record, _))) => {
                Opening::of_record(record).map_or(0, |opening| opening.number().into())
            }
            _ => fact_number(column, &self.facts, self.tags).unwrap_or(0),
        };
        Ok(move |_| number)
    }

    /// A game from a file gets its number later.
    fn ids(&self) -> Result<impl Fn(usize) -> GameId> {
        Ok(|_| GameId(0))
    }

    fn mark_players(&self, names: &NameTests, _: &[bool], marks: &mut [TextMatches]) -> Result<()> {
        marks[0] = self.roles(names);
        Ok(())
    }

    fn mark_texts(
        &self,
        columns: &[Column],
        parts: &[TextFilter],
        _: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        let is_found = |column: &Column| match column.fact() {
            Some(fact) => TextFilter::any_finds(parts, &self.facts.text(fact).unwrap_or_default()),
            None => self.tags.other_events().any(|text| TextFilter::any_finds(parts, text)),
        };
        mark_if(columns.iter().any(is_found), marks)
    }

    fn mark_tags(&self, filter: &TagFilter, _: &[bool], marks: &mut [TextMatches]) -> Result<()> {
        mark_if(filter.finds_in(self.tags), marks)
    }

    fn mark_sources(
        &self,
        sources: &[SourceFilter],
        _: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        mark_if(
            self.whole.is_some_and(|(_, source)| sources.iter().any(|filter| filter.holds(source))),
            marks,
        )
    }

    fn mark_comments(
        &self,
        part: &TextFilter,
        _: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        mark_if(
            self.whole.is_some_and(|(record, _)| part.find_comment(&record.tree).is_some()),
            marks,
        )
    }
}
