//! Joins move trees into one that has every variation and every note once.

use foldhash::{HashMap, HashSet};

use super::{Cursor, Step, Tree};
use crate::rules::{Game, Move, Symmetry};

const START: usize = 0;

/// A move, with the moves that follow it. The first of those goes on with its line.
#[derive(Default)]
struct Node<'a> {
    played: Option<Move>,
    children: Vec<usize>,
    /// The notes before the move, where it opens a variation, and those after it.
    preface: Vec<Step<'a>>,
    notes: Vec<Step<'a>>,
}

/// Trees from one start. The first gives the main line.
pub(crate) struct MergedTree<'a> {
    nodes: Vec<Node<'a>>,
    child: HashMap<(usize, Move), usize>,
    /// The notes that earlier trees have, by node. White space is left out of comments.
    known_notes: HashSet<(usize, String)>,
}

enum Task {
    /// The children of a node: the first, then the others as variations, then what follows it.
    Children(usize),
    Variation(usize),
    Close,
}

impl<'a> MergedTree<'a> {
    pub fn new() -> MergedTree<'a> {
        MergedTree {
            nodes: vec![Node::default()],
            child: HashMap::default(),
            known_notes: HashSet::default(),
        }
    }

    /// Adds a tree, turned by a symmetry.
    pub fn add(&mut self, tree: &'a Tree, game: Game, symmetry: Symmetry) {
        let mut cursor = Cursor::new(START, true);
        let mut preface: Option<Vec<Step<'a>>> = None;
        // The main line is laid first, or a variation that repeats it would take its place.
        tree.main_line()
            .iter()
            .fold(START, |node, &played| self.follow(node, symmetry.moved(game, played)));
        for step in tree.steps() {
            cursor.follow_with(step, |node, played| {
                *node = self.follow(*node, symmetry.moved(game, played))
            });
            let node = *cursor.now();
            match (step, &mut preface) {
                (Step::Open, _) => preface = Some(Vec::new()),
                (Step::Move(_) | Step::Close, _) => {
                    for note in preface.take().unwrap_or_default() {
                        if self.is_new(node, note) {
                            self.nodes[node].preface.push(note);
                        }
                    }
                }
                (note, Some(preface)) => preface.push(note),
                (note, None) if self.is_new(node, note) => self.nodes[node].notes.push(note),
                _ => (),
            }
        }
    }

    fn follow(&mut self, parent: usize, played: Move) -> usize {
        *self.child.entry((parent, played)).or_insert_with(|| {
            let added = self.nodes.len();
            self.nodes.push(Node { played: Some(played), ..Node::default() });
            self.nodes[parent].children.push(added);
            added
        })
    }

    fn is_new(&mut self, node: usize, note: Step<'_>) -> bool {
        let words = match note {
            Step::Comment(text) => text.split_whitespace().collect(),
            glyph => format!(" {glyph:?}"),
        };
        self.known_notes.insert((node, words))
    }

    /// The one tree. Its main line has `plies` moves; what goes on from there is a variation.
    pub fn finish(&self, plies: usize) -> Tree {
        let mut tree = Tree::default();
        let write = |tree: &mut Tree, node: &Node<'a>, opens_variation: bool| {
            let (before, after) =
                node.preface.split_at(if opens_variation { node.preface.len() } else { 0 });
            let played = node.played.map(Step::Move);
            for &step in before.iter().chain(&played).chain(after).chain(&node.notes) {
                tree.push(step);
            }
        };
        write(&mut tree, &self.nodes[START], false);
        let mut depth = 0;
        let mut tasks = vec![Task::Children(START)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Children(parent) if depth == 0 && tree.main_line().len() == plies => {
                    // A variation replaces a move, so this one starts by repeating the last.
                    if let Some(last) = self.nodes[parent]
                        .played
                        .filter(|_| !self.nodes[parent].children.is_empty())
                    {
                        tree.push(Step::Open);
                        tree.push(Step::Move(last));
                        depth += 1;
                        tasks.extend([Task::Close, Task::Children(parent)]);
                    }
                }
                Task::Children(parent) => {
                    let Some((&first, others)) = self.nodes[parent].children.split_first() else {
                        continue;
                    };
                    write(&mut tree, &self.nodes[first], false);
                    tasks.push(Task::Children(first));
                    tasks.extend(others.iter().rev().map(|&other| Task::Variation(other)));
                }
                Task::Variation(node) => {
                    tree.push(Step::Open);
                    depth += 1;
                    write(&mut tree, &self.nodes[node], true);
                    tasks.extend([Task::Close, Task::Children(node)]);
                }
                Task::Close => {
                    tree.push(Step::Close);
                    depth -= 1;
                }
            }
        }
        tree
    }
}
