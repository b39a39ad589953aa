//! The records of one segment: their columns, and where those are not enough, their rows.

use rayon::prelude::*;

use super::facts::{FOUND, Records, TextMatches};
use super::names::NameTests;
use crate::error::Result;
use crate::filters::{SourceFilter, TagFilter, TextFilter};
use crate::index::{Column, Dictionary, Numbers, Segment, TagColumn};
use crate::record::{FactSet, GameId, Tree};
use crate::store::{Detail, Snapshot, StoredGame};

/// How many games one thread reads at a time.
const GAMES_PER_TASK: usize = 2048;

pub(super) struct RecordReader<'a> {
    pub snapshot: &'a Snapshot,
    pub segment: &'a Segment<'a>,
}

/// The ranks that a mask has left.
pub(super) fn ranks_in(mask: &[bool]) -> impl Iterator<Item = usize> {
    (0..mask.len()).filter(|&rank| mask[rank])
}

/// The marks for each text of a dictionary. Those that no record left in the mask has get none.
fn marks_by_place(
    places: usize,
    columns: &[&Numbers],
    mask: &[bool],
    mark: impl Fn(u32) -> u8 + Sync,
) -> Vec<u8> {
    let mut is_used = vec![false; places];
    for rank in ranks_in(mask) {
        for column in columns {
            if let Some(is_used) = is_used.get_mut(column.get(rank) as usize) {
                *is_used = true;
            }
        }
    }
    let judged = is_used.par_iter().with_min_len(2048).enumerate();
    judged.map(|(place, &is_used)| if is_used { mark(place as u32) } else { 0 }).collect()
}

/// Marks each record left in the mask whose place in a column is one that is sought.
fn mark_by_place(
    places: usize,
    column: &Numbers,
    mask: &[bool],
    is_found: impl Fn(u32) -> bool + Sync,
    marks: &mut [TextMatches],
) {
    let by_place = marks_by_place(places, &[column], mask, |place| is_found(place).into());
    for rank in ranks_in(mask) {
        marks[rank] |= by_place.get(column.get(rank) as usize).map_or(0, |&own| own.into());
    }
}

impl RecordReader<'_> {
    /// Reads the games at some ranks on all threads, and gives what `find` finds, in order of rank.
    pub fn read<T: Send>(
        &self,
        ranks: Vec<usize>,
        detail: Detail,
        find: impl Fn(usize, &StoredGame<'_>, &mut Tree) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<(usize, T)>> {
        if ranks.is_empty() {
            return Ok(Vec::new());
        }
        let ids = self.segment.ids()?;
        let mut games: Vec<u64> =
            ranks.into_iter().map(|rank| u64::from(ids(rank).0) << 32 | rank as u64).collect();
        games.sort_unstable();
        // A few hundred mates to prove are worth sharing out too.
        let per_task = (games.len() / 16).clamp(64, GAMES_PER_TASK);
        let read_some = |games: &[u64]| {
            let (mut found, mut tree) = (Vec::new(), Tree::default());
            self.snapshot.for_each_of(
                games,
                |game| GameId((game >> 32) as u32),
                detail,
                |&id_and_rank, game| {
                    let rank = id_and_rank as u32 as usize;
                    find(rank, &game, &mut tree).map(|one| found.extend(one.map(|one| (rank, one))))
                },
            )?;
            Ok(found)
        };
        let found: Vec<Vec<(usize, T)>> =
            games.par_chunks(per_task).map(read_some).collect::<Result<_>>()?;
        let mut found: Vec<(usize, T)> = found.into_iter().flatten().collect();
        found.sort_unstable_by_key(|one| one.0);
        Ok(found)
    }

    fn mark_rows(
        &self,
        mask: &[bool],
        marks: &mut [TextMatches],
        is_found: impl Fn(&StoredGame<'_>, &mut Tree) -> Result<bool> + Sync,
    ) -> Result<()> {
        let found = self.read(ranks_in(mask).collect(), Detail::Everything, |_, game, tree| {
            Ok(is_found(game, tree)?.then_some(()))
        })?;
        found.into_iter().for_each(|(rank, ())| marks[rank] |= FOUND);
        Ok(())
    }

    /// Gives each record the marks of its text in a column, shifted by so many bits, unless an edit
    /// of one of its copies has overruled that text.
    fn mark_column(
        &self,
        column: Column,
        by_place: &[u8],
        shift: u32,
        marks: &mut [TextMatches],
    ) -> Result<()> {
        if by_place.iter().all(|&marks| marks == 0) {
            return Ok(());
        }
        let (places, overruled) =
            (self.segment.column(column)?, self.segment.column(Column::Overruled)?);
        let is_overruled =
            |rank| column.fact().is_some_and(|fact| FactSet(overruled.get(rank) as u8).has(fact));
        for (rank, marks) in marks.iter_mut().enumerate() {
            if let Some(&own @ 1..) = by_place.get(places.get(rank) as usize)
                && !is_overruled(rank)
            {
                *marks |= TextMatches::from(own) << shift;
            }
        }
        Ok(())
    }

    fn columns(&self, columns: &[Column]) -> Result<Vec<&Numbers>> {
        columns.iter().map(|&column| self.segment.column(column)).collect()
    }
}

impl Records for RecordReader<'_> {
    fn numbers(&self, column: Column) -> Result<impl Fn(usize) -> u32> {
        self.segment.column(column).map(|numbers| |rank| numbers.get(rank))
    }

    fn ids(&self) -> Result<impl Fn(usize) -> GameId> {
        self.segment.ids()
    }

    fn mark_players(
        &self,
        names: &NameTests,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        let mut by_place = Vec::new();
        if let Some(known) = names.roles_in(self.segment.id) {
            for (place, roles) in known {
                by_place.resize(by_place.len().max(place as usize + 1), 0);
                by_place[place as usize] = roles;
            }
        } else {
            let texts = self.segment.texts(Dictionary::Players)?;
            by_place =
                marks_by_place(texts.places(), &self.columns(&Column::PLAYERS)?, mask, |place| {
                    names.roles_of(texts.spelling(place))
                });
        }
        self.mark_column(Column::Red, &by_place, 0, marks)?;
        self.mark_column(Column::Black, &by_place, u8::BITS, marks)
    }

    fn mark_texts(
        &self,
        columns: &[Column],
        parts: &[TextFilter],
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        let Some(dictionary) = columns[0].dictionary() else { return Ok(()) };
        let texts = self.segment.texts(dictionary)?;
        let by_place = marks_by_place(texts.places(), &self.columns(columns)?, mask, |place| {
            TextFilter::any_finds(parts, texts.get(place)).into()
        });
        columns.iter().try_for_each(|&column| self.mark_column(column, &by_place, 0, marks))
    }

    fn mark_tags(
        &self,
        filter: &TagFilter,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        let Some(columns) = self.segment.tag_columns(filter.name())? else {
            return self
                .mark_rows(mask, marks, |game, _| Ok(filter.finds_in(&game.entry()?.record.tags)));
        };
        for column in columns {
            let is_found = |place: u32| {
                place
                    .checked_sub(TagColumn::FIRST_VALUE)
                    .is_some_and(|at| filter.finds(column.values.get(at)))
            };
            let places = column.values.places() + TagColumn::FIRST_VALUE as usize;
            mark_by_place(places, &column.places, mask, is_found, marks);
            if let Some((fact, dictionary)) =
                column.fact.and_then(|fact| Some((fact, fact.dictionary()?)))
            {
                let is_as_fact = |rank| mask[rank] && column.places.get(rank) == TagColumn::AS_FACT;
                let (texts, as_fact) = (
                    self.segment.texts(dictionary)?,
                    Vec::from_iter((0..mask.len()).map(is_as_fact)),
                );
                let is_found = |place| filter.finds(texts.get(place));
                mark_by_place(
                    texts.places(),
                    self.segment.column(fact)?,
                    &as_fact,
                    is_found,
                    marks,
                );
            }
        }
        Ok(())
    }

    fn mark_sources(
        &self,
        sources: &[SourceFilter],
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        self.mark_rows(mask, marks, |game, _| {
            game.source().map(|source| sources.iter().any(|filter| filter.holds(&source)))
        })
    }

    fn mark_comments(
        &self,
        part: &TextFilter,
        mask: &[bool],
        marks: &mut [TextMatches],
    ) -> Result<()> {
        let sizes = self.segment.column(Column::NotesSize)?;
        let with_notes =
            Vec::from_iter((0..mask.len()).map(|rank| mask[rank] && sizes.get(rank) > 0));
        self.mark_rows(&with_notes, marks, |game, tree| {
            game.load_moves(tree).map(|_| part.find_comment(tree).is_some())
        })
    }
}
