//! DhtmlXQ's numbered lines of play. The field `move_P_K_V` holds line V, which leaves line P at
//! ply K; `movelist` is line 0. A line may come before its parent.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::fields::{Fields, plain_text, squares};
use crate::format::native::nodes::{Nodes, ROOT, move_between};
use crate::record::{Problem, ProblemKind};

/// A line as its field gives it.
#[derive(Clone, Copy)]
struct WrittenBranch<'a> {
    number: u32,
    parent: u32,
    first_ply: usize,
    digits: &'a str,
}

/// A line that is part of the game's tree.
struct TreeBranch {
    parent: u32,
    first_ply: usize,
    nodes: Vec<usize>,
}

/// The lines of one game, by number.
#[derive(Default)]
pub(super) struct BranchTable(HashMap<u32, TreeBranch>);

/// The lines in order of number. Of two fields for one line, the first by name stands.
fn written<'a>(fields: &Fields<'a>) -> Vec<WrittenBranch<'a>> {
    let mut named = Vec::new();
    for (&name, &digits) in fields.iter().filter(|(_, digits)| !digits.is_empty()) {
        let numbers = if name == "movelist" { Some("0_1_0") } else { name.strip_prefix("move_") };
        let numbers: Option<Vec<u32>> =
            numbers.and_then(|text| text.split('_').map(|part| part.parse().ok()).collect());
        if let Some(&[parent, ply, number]) = numbers.as_deref() {
            let first_ply = if number == 0 { 1 } else { ply.max(1) as usize };
            named.push((name, WrittenBranch { number, parent, first_ply, digits }));
        }
    }
    named.sort_unstable_by_key(|&(name, line)| (line.number, name));
    named.dedup_by_key(|(_, line)| line.number);
    named.into_iter().map(|(_, line)| line).collect()
}

fn loose(line: WrittenBranch<'_>) -> Problem {
    Problem::new(ProblemKind::LooseVariation).quoting(line.digits)
}

impl BranchTable {
    /// Adds the moves of every line to a game.
    pub fn read(game: &mut Nodes, fields: &Fields<'_>, is_html: bool) -> BranchTable {
        let mut lines = BranchTable::default();
        let mut waiting_for: BTreeMap<u32, Vec<WrittenBranch<'_>>> = BTreeMap::new();
        for line in written(fields) {
            let mut ready = vec![line];
            while let Some(line) = ready.pop() {
                if line.number != 0 && !lines.0.contains_key(&line.parent) {
                    waiting_for.entry(line.parent).or_default().push(line);
                } else if lines.attach(game, line, is_html) {
                    let children = waiting_for.remove(&line.number).unwrap_or_default();
                    ready.extend(children.into_iter().rev());
                } else {
                    game.faults.push(loose(line));
                }
            }
        }
        game.faults.extend(waiting_for.into_values().flatten().map(loose));
        lines
    }

    /// Adds one line, unless its parent is too short to have the move before it.
    fn attach(&mut self, game: &mut Nodes, line: WrittenBranch<'_>, is_html: bool) -> bool {
        let WrittenBranch { number, mut parent, first_ply, digits } = line;
        // Skipping the ancestors that start later keeps the walk in `node_at` short.
        while parent != 0
            && let Some(later) = self.0.get(&parent).filter(|line| line.first_ply >= first_ply)
        {
            parent = later.parent;
        }
        let Some(mut last) = self.node_at(parent, first_ply - 1) else { return false };
        let digits = plain_text(digits, is_html);
        if !digits.bytes().filter(u8::is_ascii_digit).count().is_multiple_of(4) {
            game.fault(ProblemKind::PartOfMove);
        }
        let mut nodes = Vec::new();
        for &[from, to] in squares(&digits).as_chunks().0 {
            last = game.add(last, move_between(from, to), String::new());
            nodes.push(last);
        }
        self.0.insert(number, TreeBranch { parent, first_ply, nodes });
        true
    }

    /// The node at a ply on the way to a line's end.
    pub fn node_at(&self, mut number: u32, ply: usize) -> Option<usize> {
        if ply == 0 {
            return Some(ROOT);
        }
        loop {
            let line = self.0.get(&number)?;
            match ply.checked_sub(line.first_ply) {
                Some(at) => return line.nodes.get(at).copied(),
                None => number = line.parent,
            }
        }
    }
}
