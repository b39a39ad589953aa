//! Reads the variations that dpxq.com prints after the game, under headings such as `变①接主变第7回合`
//! ("branch 1 leaves the main line at move 7"), and moves each into its place among the game's
//! items.

use crate::format::scoresheet::{Item, Kind, Scoresheet};
use crate::record::{Problem, ProblemKind};

/// Putting a branch in its place shifts every item after it, so the number of branches is limited.
const MAX_BRANCHES: usize = 1_000;

/// The lines of one game, the main line first, with where their move numbers stand.
#[derive(Default)]
pub(super) struct Branches {
    headings: Vec<Heading>,
    numbers: Vec<Numbered>,
}

/// A branch's heading as written: its own name, and that of the line it leaves.
#[derive(Clone, Copy)]
pub(super) struct Title<'a> {
    name: &'a str,
    parent: &'a str,
}

struct Heading {
    name: String,
    /// The line it leaves: 0 for the main line, else 1 more than that line's heading.
    parent: usize,
    first_item: usize,
}

#[derive(Clone, Copy)]
struct Numbered {
    line: usize,
    item: usize,
    /// Twice the move number, and one more for Black's move.
    ply: u32,
}

impl Branches {
    pub fn is_open(&self) -> bool {
        !self.headings.is_empty()
    }

    pub fn note_number(&mut self, number: u32, item: usize) {
        self.numbers.push(Numbered { line: self.headings.len(), item, ply: number * 2 });
    }

    pub fn note_ellipsis(&mut self) {
        if let Some(numbered) = self.numbers.last_mut() {
            numbered.ply |= 1;
        }
    }

    /// Reads a line as a branch's heading, if this game can take a branch here.
    pub fn title<'a>(&self, line: &'a str, sheet: &Scoresheet) -> Option<Title<'a>> {
        let (name, rest) = line.strip_prefix(['变', '變'])?.split_once('接')?;
        let (parent, _) = rest.strip_suffix("回合")?.split_once('第')?;
        let has_room = sheet.moves > 0 && sheet.depth() == 0 && self.headings.len() < MAX_BRANCHES;
        has_room.then_some(Title { name, parent: parent.trim_start_matches(['变', '變']) })
    }

    /// Starts a branch with the scoresheet's next item.
    pub fn start(&mut self, title: Title<'_>, sheet: &Scoresheet) {
        let parent = self.headings.iter().rposition(|heading| heading.name == title.parent);
        self.headings.push(Heading {
            name: title.name.to_owned(),
            parent: parent.map_or(0, |at| at + 1),
            first_item: sheet.items.len(),
        });
    }

    fn numbers_of(&self, line: usize) -> &[Numbered] {
        let before = |line: usize| self.numbers.partition_point(|numbered| numbered.line < line);
        &self.numbers[before(line)..before(line + 1)]
    }

    /// The item of the move at a ply of a line, or of the lines that it continues.
    fn move_at(&self, items: &[Item], mut line: usize, ply: u32) -> Option<usize> {
        loop {
            let end = self.headings.get(line).map_or(items.len(), |next| next.first_item);
            let near =
                self.numbers_of(line).iter().rfind(|at| at.ply <= ply && at.ply / 2 == ply / 2);
            if let Some(near) = near {
                let mut moves =
                    (near.item..end).filter(|&at| matches!(items[at].kind, Kind::Move(_)));
                return moves.nth((ply - near.ply) as usize);
            }
            line = self.headings.get(line.checked_sub(1)?)?.parent;
        }
    }

    /// Moves each branch to just after the move that it replaces.
    pub fn move_into_place(self, sheet: &mut Scoresheet) {
        if !self.is_open() || sheet.refusal.is_some() {
            return;
        }
        let items = std::mem::take(&mut sheet.items);
        let start = |line: usize| {
            line.checked_sub(1)
                .map_or(0, |at| self.headings.get(at).map_or(items.len(), |h| h.first_item))
        };
        // The item of each move that a branch replaces, and that branch's line.
        let mut insertions: Vec<(usize, usize)> = Vec::new();
        let mut loose = Vec::new();
        for (line, heading) in (1..).zip(&self.headings) {
            let first = self.numbers_of(line).first();
            match first.and_then(|first| self.move_at(&items, heading.parent, first.ply)) {
                Some(item) => insertions.push((item, line)),
                None => loose.extend(items.get(start(line)..start(line + 1)).unwrap_or_default()),
            }
        }
        insertions.sort_unstable();

        sheet.moves = 0;
        // The lines being copied, innermost last: the items left, and whether a `(` is still due.
        let mut pending = vec![(start(0)..start(1), false)];
        while let Some((line, is_opened)) = pending.last_mut() {
            let place =
                items.get(line.start.min(items.len() - 1)).map_or(0, |item| item.span().start);
            if std::mem::take(is_opened) {
                sheet.open(place..place);
            }
            let Some(at) = line.next() else {
                pending.pop();
                let end = sheet.items.last().map_or(0, |item| item.span().end);
                sheet.close(end..end);
                continue;
            };
            match items[at].kind {
                Kind::Open(_) => sheet.open(items[at].span()),
                Kind::Close => sheet.close(items[at].span()),
                kind => sheet.push(kind, items[at].span()),
            }
            let here = &insertions[insertions.partition_point(|&(item, _)| item < at)
                ..insertions.partition_point(|&(item, _)| item <= at)];
            pending
                .extend(here.iter().rev().map(|&(_, line)| (start(line)..start(line + 1), true)));
        }
        if let Some((first, last)) = loose.first().zip(loose.last()) {
            let (first, last): (&Item, &Item) = (first, last);
            sheet.fault(first.span().start, Problem::new(ProblemKind::LooseVariation));
            sheet.push(Kind::Comment, first.span().start..last.span().end);
        }
    }
}
