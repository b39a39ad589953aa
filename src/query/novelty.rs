//! Where a game leaves known practice.

use foldhash::HashSet;

use super::hit::Hit;
use super::members::members_of;
use super::order::{Order, Sort};
use super::plan::Plan;
use super::select;
use super::stages::whole_fen;
use super::tree::Exploration;
use crate::error::Result;
use crate::filters::Filters;
use crate::record::copies::{Identity, Profile};
use crate::record::{Cursor, Entry, GameId, Step};
use crate::rules::{Move, Position, Rules};
use crate::store::Database;

/// How many earlier games are named.
const NEAREST: usize = 3;
/// How many of the games in one position are read to see whether they are copies. Where there are
/// more, the position is known whatever they are.
const COPY_CANDIDATES: usize = 200;

/// The first move of a line after which no other game has its position.
#[derive(Clone, Debug)]
pub struct Novelty {
    /// The move's ply, from 1.
    pub ply: u32,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The moves from the start of the game up to it, itself included.
    pub line: Vec<Move>,
    /// What the other games played in that position.
    pub known: Exploration,
    /// The latest of them that are not later than the game, or else the first that are.
    pub nearest: Vec<(Hit, Entry)>,
}

/// A line of a game that is being held against known practice.
struct NoveltySearch<'a> {
    database: &'a Database,
    /// The games that count.
    practice: Filters,
    moves: Vec<Move>,
    /// From the start on. An impossible set-up has none.
    positions: Vec<Position>,
    entry: &'a Entry,
}

impl<'a> NoveltySearch<'a> {
    fn new(database: &'a Database, entry: &'a Entry, practice: &Filters) -> NoveltySearch<'a> {
        let practice = Filters { game: Some(entry.record.game()), ..practice.clone() };
        NoveltySearch { database, practice, moves: Vec::new(), positions: Vec::new(), entry }
    }

    fn set_line(&mut self, moves: &[Move]) {
        let mut later = moves.iter();
        let after = |position: &Position| later.next().map(|&played| position.after(played));
        self.positions =
            std::iter::successors(self.entry.record.start.position().ok(), after).collect();
        self.moves = moves.to_vec();
    }

    /// The novelty of the main line. The game's own records are left out on the way.
    fn in_main_line(&mut self, provenance: Provenance) -> Result<Option<Novelty>> {
        self.set_line(self.entry.record.tree.main_line());
        let Some(last) = self.positions.len().checked_sub(1) else { return Ok(None) };
        match provenance {
            Provenance::Stored => {
                let own = Filters { id: Some(vec![self.entry.id]), ..Filters::default() };
                self.leave_out(self.database.search(&own, Order::default())?.hits(0..1)?)?;
            }
            Provenance::File => _ = self.leave_out_copies_at(last)?,
            Provenance::Line => (),
        }
        while let Some(ply) = self.first_unknown()? {
            // A copy that was cut short shows itself where it ends.
            if provenance != Provenance::File || !self.leave_out_copies_at(ply - 1)? {
                return self.novelty_at(ply).map(Some);
            }
        }
        Ok(None)
    }

    fn reaching(&self, ply: usize) -> Filters {
        let fen = Some(whole_fen(&self.positions[ply].setup()));
        Filters { fen, moves: None, ..self.practice.clone() }
    }

    /// The first ply whose position no game that counts reaches.
    fn first_unknown(&self) -> Result<Option<usize>> {
        self.database.read(|snapshot| {
            let mut segment = 0;
            for ply in 1..self.positions.len() {
                let plan = Plan::new(&self.reaching(ply), &snapshot)?;
                if !select::any(&snapshot, &plan, &mut segment)? {
                    return Ok(Some(ply));
                }
            }
            Ok(None)
        })
    }

    /// Stops counting the games of some records, and says whether there were any.
    fn leave_out(&mut self, hits: &[Hit]) -> Result<bool> {
        let groups: HashSet<GameId> =
            hits.iter().filter(|hit| hit.has_copies).map(|hit| hit.group).collect();
        let members = self.database.read(|snapshot| members_of(&snapshot, &groups))?;
        let ids = hits.iter().map(|hit| hit.id).chain(members.iter().map(|member| member.id));
        self.practice.not_id.extend(ids);
        Ok(!hits.is_empty())
    }

    /// Stops counting the stored copies that reach a ply, and says whether there were any.
    fn leave_out_copies_at(&mut self, ply: usize) -> Result<bool> {
        let filters = Filters { mirror: true, unique: false, ..self.reaching(ply) };
        let mut matches = self.database.search(&filters, Order::default())?;
        let aliases = matches.snapshot.aliases()?;
        let candidates = matches.page(0..COPY_CANDIDATES)?.into_iter();
        let profile =
            |entry: &Entry| Profile::new(&Identity::of(&entry.record, &entry.source), &aliases);
        let Some(own) = profile(self.entry) else { return Ok(false) };
        let copies = candidates
            .filter(|(_, stored)| profile(stored).is_some_and(|stored| stored.is_same_game(&own)));
        self.leave_out(&copies.map(|(hit, _)| hit).collect::<Vec<_>>())
    }

    fn nearest(&self, ply: usize) -> Result<Vec<(Hit, Entry)>> {
        let filters = Filters { unique: true, ..self.reaching(ply) };
        let list = |filters: &Filters, reverse| {
            self.database.search(filters, Order { by: Sort::Date, reverse })?.page(0..NEAREST)
        };
        match self.entry.facts().date {
            Some(date) if filters.from.is_none() && filters.to.is_none() => {
                let earlier = list(&Filters { to: Some(date), ..filters.clone() }, false)?;
                if earlier.is_empty() { list(&filters, true) } else { Ok(earlier) }
            }
            _ => list(&filters, false),
        }
    }

    fn novelty_at(&self, ply: usize) -> Result<Novelty> {
        Ok(Novelty {
            ply: ply as u32,
            position: self.positions[ply - 1].clone(),
            played: self.moves[ply - 1],
            line: self.moves[..ply].to_vec(),
            known: self.database.explore(&self.reaching(ply - 1))?,
            nearest: self.nearest(ply - 1)?,
        })
    }
}

/// Which stored records are a game's own, and so no evidence that it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Provenance {
    /// It is stored under its id: that record and its copies.
    Stored,
    /// It comes from a file: those that would be its copies if the file were indexed.
    File,
    /// It is only a line of moves: none.
    Line,
}

impl Database {
    /// Where a game's main line leaves the games that `practice` matches, or `None` if it never
    /// does. The position in those filters is replaced by each of the game's own.
    pub fn novelty(
        &self,
        entry: &Entry,
        provenance: Provenance,
        practice: &Filters,
    ) -> Result<Option<Novelty>> {
        NoveltySearch::new(self, entry, practice).in_main_line(provenance)
    }

    /// As [`Database::novelty`] for the main line and then for each variation, with the moves from
    /// the start of the game to the end of each. Lines that branch off after a new move are left out.
    pub fn novelties(
        &self,
        entry: &Entry,
        provenance: Provenance,
        practice: &Filters,
    ) -> Result<Vec<(Vec<Move>, Option<Novelty>)>> {
        let (mut search, tree) = (NoveltySearch::new(self, entry, practice), &entry.record.tree);
        let mut answers = vec![(tree.main_line().to_vec(), search.in_main_line(provenance)?)];
        let mut cursor = Cursor::new(Vec::new(), true);
        for step in tree.steps() {
            let line = cursor.now();
            let is_after = |novelty: &Novelty| line.starts_with(&novelty.line);
            if step == Step::Close && !answers.iter().flat_map(|answer| &answer.1).any(is_after) {
                search.set_line(line);
                let novelty =
                    search.first_unknown()?.map(|ply| search.novelty_at(ply)).transpose()?;
                answers.push((line.clone(), novelty));
            }
            cursor.follow_with(step, Vec::push);
        }
        Ok(answers)
    }
}

impl Novelty {
    /// The earlier games that it names.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.nearest.iter().map(|(_, entry)| entry)
    }
}
