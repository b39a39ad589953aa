//! Writes a book as one game in PGN or XQF, whose variations are the less common moves.
//!
//! A position that several move orders reach is continued under one of them: the shortest, and of
//! those the one whose last move is commonest. The others end with a comment that points to it.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::ops::Range;
use std::path::Path;

use foldhash::HashMap;
use rayon::prelude::*;

use super::board::{BookBoard, ObkBoard};
use super::moves::{BookMove, BookPositions};
use super::{BookError, BookOptions, BookSummary};
use crate::format::limits::GAME_MOVES;
use crate::format::write::{Format, GameWriter, Style};
use crate::notation::Notation;
use crate::opening::PolyglotBoard;
use crate::record::{Entry, GameId, Outcome, Parts, Record, Step, Tree};
use crate::rules::{Game, Position, Setup, Side};
use crate::words::{Message, message, say};

/// The book's moves, held in memory as the tree will be.
#[derive(Default)]
struct BookMoves {
    moves: Vec<BookMove>,
    /// Where each position's moves lie, by its key.
    positions: HashMap<u64, Range<u32>>,
}

/// A move of the tree. The root is a node too, whose move means nothing.
struct BookNode {
    /// In the orientation of the line that leads to it.
    book_move: BookMove,
    parent: u32,
    /// The replies, which lie together, the commonest first.
    children: Range<u32>,
    /// The node under which the same position is continued.
    transposes_to: Option<u32>,
    /// Whether it is written.
    is_kept: bool,
}

pub(super) fn write(
    positions: BookPositions,
    options: BookOptions,
    games: u64,
    format: Format,
    path: &Path,
) -> Result<BookSummary, BookError> {
    let nodes = match options.game {
        Game::Xiangqi => grow::<ObkBoard>(load(positions)?, options),
        Game::Chess => grow::<PolyglotBoard>(load(positions)?, options),
    };
    let mut summary = BookSummary::default();
    for node in &nodes {
        let moves = kept_children(&nodes, node).count() as u64;
        summary.moves += moves;
        summary.positions += u64::from(moves > 0);
    }
    if summary.moves == 0 {
        return Err(BookError::Empty);
    }
    let title = say!(options.language, "book-title");
    let parts = Parts {
        tags: [("Event", title.as_str())].into_iter().collect(),
        start: Setup::usual(options.game).clone(),
        tree: flatten(&nodes, options, games),
        result: Outcome::Unknown,
        damage: None,
    };
    drop(nodes);
    let record = Record::new(parts).map_err(|_| BookError::IllegalMove)?;
    std::fs::write(path, encode(record, format, notation(options))?)?;
    Ok(summary)
}

fn notation(options: BookOptions) -> Notation {
    Notation::usual_in(options.game, options.language)
}

fn encode(record: Record, format: Format, notation: Notation) -> Result<Vec<u8>, BookError> {
    let style = Style { format, notation: Some(notation), ..Style::default() };
    let mut writer = GameWriter::new(&style);
    writer.write(&Entry { id: GameId(1), source: String::new(), index: 0, record })?;
    Ok(writer.bytes)
}

/// Stops at the most moves that qiku would read back, which also bounds the memory.
fn load(positions: BookPositions) -> Result<BookMoves, BookError> {
    let mut loaded = BookMoves::default();
    positions.visit(|key, moves| {
        let first = loaded.moves.len() as u32;
        loaded.moves.extend_from_slice(moves);
        loaded.positions.insert(key, first..loaded.moves.len() as u32);
        if loaded.moves.len() > GAME_MOVES {
            return Err(BookError::TreeTooLarge { limit: GAME_MOVES });
        }
        Ok(())
    })?;
    Ok(loaded)
}

/// Builds the tree a ply at a time. A node comes after its parent.
fn grow<B: BookBoard>(mut loaded: BookMoves, options: BookOptions) -> Vec<BookNode> {
    let node = |book_move, parent, is_kept| BookNode {
        book_move,
        parent,
        children: 0..0,
        transposes_to: None,
        is_kept,
    };
    let mut nodes = vec![node(loaded.moves[0], 0, true)];
    let mut continued_at = HashMap::default();
    let mut frontier = vec![(0, B::start())];
    for ply in 0..options.depth {
        let is_wanted = options.side.is_none_or(|side| side == Side::ALL[ply % 2]);
        let mut next_frontier = Vec::new();
        for (index, board) in frontier {
            let Some(moves) = loaded.positions.remove(&board.key()) else {
                nodes[index as usize].transposes_to = continued_at.get(&board.key()).copied();
                continue;
            };
            continued_at.insert(board.key(), index);
            let first_child = nodes.len() as u32;
            for mut book_move in moves.map(|at| loaded.moves[at as usize]) {
                book_move.played = if book_move.is_usually_mirrored() {
                    book_move.played.mirrored()
                } else {
                    board.orient(book_move.played)
                };
                let mut after = board.clone();
                after.play(book_move.played);
                next_frontier.push((nodes.len() as u32, after));
                nodes.push(node(book_move, index, is_wanted));
            }
            nodes[index as usize].children = first_child..nodes.len() as u32;
        }
        if next_frontier.is_empty() {
            break;
        }
        next_frontier.sort_by_key(|&(index, _)| Reverse(nodes[index as usize].book_move.games()));
        frontier = next_frontier;
    }
    // The other side's move stays if it has an answer, here or by transposition.
    for node in &mut nodes {
        node.is_kept |= !node.children.is_empty() || node.transposes_to.is_some();
    }
    nodes
}

fn kept_children(nodes: &[BookNode], node: &BookNode) -> impl DoubleEndedIterator<Item = u32> {
    node.children.clone().filter(|&child| nodes[child as usize].is_kept)
}

/// What is still to be written.
enum BookTask {
    /// A node's move and its figures.
    Move(u32),
    /// Everything that follows a node's move.
    Replies(u32),
    Bracket(Step<'static>),
}

/// Puts the nodes in the order of PGN: a move, its alternatives in brackets, then what follows it.
fn flatten(nodes: &[BookNode], options: BookOptions, games: u64) -> Tree {
    let mut tree = Tree::default();
    tree.push(Step::Comment(&say!(options.language, "book-legend", games)));
    // Nearly all moves have a game or two, and so the same few figures.
    let mut worded = HashMap::default();
    for BookNode { book_move, .. } in nodes {
        let say = || figures(book_move).say(options.language);
        worded.entry((book_move.games(), book_move.results())).or_insert_with(say);
    }
    let figures = |node: &BookNode| &worded[&(node.book_move.games(), node.book_move.results())];
    let comments: Vec<_> =
        nodes.par_iter().map(|node| comment(nodes, node, figures(node), options)).collect();
    let mut tasks = vec![BookTask::Replies(0)];
    while let Some(task) = tasks.pop() {
        match task {
            BookTask::Bracket(step) => tree.push(step),
            BookTask::Move(index) => {
                tree.push(Step::Move(nodes[index as usize].book_move.played));
                tree.push(Step::Comment(&comments[index as usize]));
            }
            BookTask::Replies(index) => {
                let mut children = kept_children(nodes, &nodes[index as usize]);
                let Some(commonest) = children.next() else { continue };
                // The stack gives these back last first.
                tasks.push(BookTask::Replies(commonest));
                for other in children.rev() {
                    tasks.extend([BookTask::Bracket(Step::Close), BookTask::Replies(other)]);
                    tasks.extend([BookTask::Move(other), BookTask::Bracket(Step::Open)]);
                }
                tasks.push(BookTask::Move(commonest));
            }
        }
    }
    tree
}

fn comment<'a>(
    nodes: &[BookNode],
    node: &BookNode,
    figures: &'a str,
    options: BookOptions,
) -> Cow<'a, str> {
    let comment = match node.transposes_to {
        None => return figures.into(),
        Some(0) => message!("book-see-start", figures),
        Some(other) => message!("book-see", figures, line = line(nodes, other, options)),
    };
    comment.say(options.language).into()
}

/// `12 games, +5 =4 -3, 58%`.
fn figures(book_move: &BookMove) -> Message {
    let games = message!("common-games", count = book_move.games());
    let [won, drawn, lost] = book_move.results();
    match won + drawn + lost {
        0 => games,
        finished => {
            let score = format!("{:.0}", (100 * won + 50 * drawn) as f64 / finished as f64);
            message!("book-figures", games, won, drawn, lost, score)
        }
    }
}

/// The moves that lead to a node.
fn line(nodes: &[BookNode], mut index: u32, options: BookOptions) -> String {
    let mut moves = Vec::new();
    while index != 0 {
        moves.push(nodes[index as usize].book_move.played);
        index = nodes[index as usize].parent;
    }
    moves.reverse();
    notation(options).write_line(&Position::usual(options.game), &moves)
}
