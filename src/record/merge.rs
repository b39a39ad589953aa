//! Joins move trees into one that has every variation and every note once.

use foldhash::HashMap;

use super::copies::overlap::{meeting_point, turned};
use super::notes::Notes;
use super::{Cursor, Record, Step, Tree};
use crate::rules::{Game, Move, Symmetry};

const START: usize = 0;

/// An excerpt is looked for in at most this many different lines of its game.
const MAX_LINES: usize = 16;

/// A record's tree, and where it belongs in a merged game.
struct AttachedTree<'a> {
    tree: &'a Tree,
    /// The moves that lead to its start. They are none unless it is an excerpt.
    before: Vec<Move>,
    /// How it must be turned to agree with the first record.
    symmetry: Symmetry,
}

/// The trees to merge: that of the first record, and that of each copy which has a new line or some
/// notes, with the place at which it joins the game.
fn attached_trees<'a>(first: &'a Record, copies: &[&'a Record]) -> Vec<AttachedTree<'a>> {
    let mut attached_trees =
        vec![AttachedTree { tree: &first.tree, before: Vec::new(), symmetry: Symmetry::default() }];
    let mut lines = vec![first.tree.main_line().to_vec()];
    for copy in
        copies.iter().filter(|copy| (&copy.tree, &copy.start) != (&first.tree, &first.start))
    {
        let own = (&copy.start, copy.tree.main_line());
        let meets = |line: &Vec<Move>| {
            meeting_point((&first.start, line), own)
                .map(|(ply, symmetry)| (line[..ply].to_vec(), symmetry))
        };
        let Some((before, symmetry)) = lines.iter().find_map(meets) else { continue };
        let line = [before.clone(), turned(own, symmetry).1].concat();
        let is_new_line = !lines.iter().any(|known| known.starts_with(&line));
        if is_new_line || !copy.tree.notes().is_empty() {
            attached_trees.push(AttachedTree { tree: &copy.tree, before, symmetry });
        }
        lines.extend(Some(line).filter(|_| is_new_line && lines.len() < MAX_LINES));
    }
    attached_trees
}

/// Gives a record the variations and notes of its copies. It keeps its main line, but is mirrored if
/// the copy with the most notes is, since notes name moves and wings. `step` is a place in its tree,
/// and is made to stand for the same move afterwards.
pub(crate) fn merge_moves(record: &mut Record, copies: &[&Record], step: &mut Option<u32>) {
    let (attached_trees, game) = (attached_trees(record, copies), record.game());
    if attached_trees.len() == 1 {
        return;
    }
    let words =
        |attached: &&AttachedTree<'_>| attached.tree.comments().map(str::len).sum::<usize>();
    let turn = attached_trees
        .iter()
        .rev()
        .max_by_key(words)
        .map_or(Symmetry::default(), |attached| attached.symmetry);
    let mut merged = MergedTree::new();
    for AttachedTree { tree, before, symmetry } in &attached_trees {
        let symmetry = Symmetry { mirrored: symmetry.mirrored != turn.mirrored, ..*symmetry };
        merged.add(&turned((&record.start, before), turn).1, tree, game, symmetry);
    }
    let tree = merged.finish(record.tree.main_line().len());
    *step = step.and_then(|step| {
        let wanted = paths(&record.tree, game, turn).nth(step as usize)?;
        paths(&tree, game, Symmetry::default())
            .position(|path| path == wanted)
            .map(|step| step as u32)
    });
    record.0.tree = tree;
    let start = turned((&record.start, &[]), turn).0;
    if start != record.start {
        record.set_tag("FEN", &start.to_string());
        record.0.start = start;
    }
}

/// For each step of a tree that is a move, a hash of the moves that lead to it.
fn paths(tree: &Tree, game: Game, symmetry: Symmetry) -> impl Iterator<Item = Option<u64>> {
    let mut cursor = Cursor::new(0, true);
    let extend = move |path: &mut u64, played: Move| {
        *path = xxhash_rust::xxh3::xxh3_64_with_seed(
            &symmetry.moved(game, played).bits().to_le_bytes(),
            *path,
        );
    };
    tree.steps().map(move |step| {
        cursor.follow_with(step, extend);
        matches!(step, Step::Move(_)).then_some(*cursor.now())
    })
}

/// A move, with the moves that follow it. The first of those goes on with its line.
#[derive(Default)]
struct MergeNode {
    played: Option<Move>,
    children: Vec<usize>,
    notes: Notes,
}

/// Trees from one start. The first gives the main line.
pub(crate) struct MergedTree {
    nodes: Vec<MergeNode>,
    child: HashMap<(usize, Move), usize>,
}

enum MergeTask {
    /// The children of a node: the first, then the others as variations, then what follows it.
    Children(usize),
    Variation(usize),
    Close,
}

impl MergedTree {
    pub fn new() -> MergedTree {
        MergedTree { nodes: vec![MergeNode::default()], child: HashMap::default() }
    }

    /// Adds a tree, turned by a symmetry. It starts where some moves lead, which are not turned.
    pub fn add(&mut self, before: &[Move], tree: &Tree, game: Game, symmetry: Symmetry) {
        let start = before.iter().fold(START, |node, &played| self.follow(node, played));
        let mut cursor = Cursor::new(start, true);
        let mut preface: Option<Vec<Step<'_>>> = None;
        // The main line is added first. Otherwise a variation that repeats one of its moves would
        // become the first child, and so the main line.
        tree.main_line()
            .iter()
            .fold(start, |node, &played| self.follow(node, symmetry.moved(game, played)));
        for step in tree.steps() {
            cursor.follow_with(step, |node, played| {
                *node = self.follow(*node, symmetry.moved(game, played))
            });
            let notes = &mut self.nodes[*cursor.now()].notes;
            match (step, &mut preface) {
                (Step::Open, _) => preface = Some(Vec::new()),
                (Step::Move(_) | Step::Close, _) => {
                    for note in preface.take().unwrap_or_default() {
                        notes.add(note, true, symmetry.mirrored);
                    }
                }
                (note, Some(preface)) => preface.push(note),
                (note, None) => notes.add(note, false, symmetry.mirrored),
            }
        }
    }

    /// How many moves it has.
    pub fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    fn follow(&mut self, parent: usize, played: Move) -> usize {
        *self.child.entry((parent, played)).or_insert_with(|| {
            let added = self.nodes.len();
            self.nodes.push(MergeNode { played: Some(played), ..MergeNode::default() });
            self.nodes[parent].children.push(added);
            added
        })
    }

    /// The one tree. Its main line has `plies` moves; what goes on from there is a variation.
    pub fn finish(&self, plies: usize) -> Tree {
        let mut tree = Tree::default();
        let write = |tree: &mut Tree, node: &MergeNode, opens_variation: bool| {
            let preface = |is_here: bool| node.notes.steps(true).filter(move |_| is_here);
            let played = preface(opens_variation).chain(node.played.map(Step::Move));
            for step in played.chain(preface(!opens_variation)).chain(node.notes.steps(false)) {
                tree.push(step);
            }
        };
        write(&mut tree, &self.nodes[START], false);
        let mut depth = 0;
        let mut tasks = vec![MergeTask::Children(START)];
        while let Some(task) = tasks.pop() {
            match task {
                MergeTask::Children(parent) if depth == 0 && tree.main_line().len() == plies => {
                    // A variation replaces a move, so this one starts by repeating the last.
                    if let Some(last) = self.nodes[parent]
                        .played
                        .filter(|_| !self.nodes[parent].children.is_empty())
                    {
                        tree.push(Step::Open);
                        tree.push(Step::Move(last));
                        depth += 1;
                        tasks.extend([MergeTask::Close, MergeTask::Children(parent)]);
                    }
                }
                MergeTask::Children(parent) => {
                    let Some((&first, others)) = self.nodes[parent].children.split_first() else {
                        continue;
                    };
                    write(&mut tree, &self.nodes[first], false);
                    tasks.push(MergeTask::Children(first));
                    tasks.extend(others.iter().rev().map(|&other| MergeTask::Variation(other)));
                }
                MergeTask::Variation(node) => {
                    tree.push(Step::Open);
                    depth += 1;
                    write(&mut tree, &self.nodes[node], true);
                    tasks.extend([MergeTask::Close, MergeTask::Children(node)]);
                }
                MergeTask::Close => {
                    tree.push(Step::Close);
                    depth -= 1;
                }
            }
        }
        tree
    }
}
