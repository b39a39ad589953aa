//! A game as xiangqi programs store it: a tree in which each move links to its reply and to its
//! next alternative.

use crate::format::finding::Finding;
use crate::format::limits;
pub(super) use crate::format::scoresheet::ROOT;
use crate::format::scoresheet::{Composer, Links};
use crate::notation::{Dialect, Written};
use crate::record::{Limit, Outcome, Problem, ProblemKind, Tags};
use crate::rules::{Board, Game, Move, Piece, Setup, Side, Square};

/// Receives each game with the name of its text's encoding.
pub(super) type GameSink<'a> = &'a mut dyn FnMut(Finding, &'static str);

/// The pieces of the 32-slot list in which XQF, the old CBL and DhtmlXQ store a set-up.
pub(super) const SLOTS: &str = "RNBAKABNRCCPPPPPrnbakabnrccppppp";

#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// `None` at the root, and where a file's square is off the board.
    pub played: Option<Move>,
    pub comment: String,
    pub child: usize,
    /// The next move that can be played instead of this one.
    pub sibling: usize,
    last_child: usize,
}

/// A game being read from such a format, or about to be written in one.
#[derive(Clone, Debug)]
pub(super) struct Nodes {
    pub nodes: Vec<Node>,
    pub tags: Tags,
    pub start: Setup,
    pub result: Outcome,
    pub faults: Vec<Problem>,
}

/// One record of the stream that XQF, CBR and CBF share.
pub(super) struct Flagged {
    pub played: Option<Move>,
    pub comment: String,
    pub has_child: bool,
    pub has_sibling: bool,
}

/// The square at a file and at a row counted from Black's back rank.
pub(super) fn square_at_row(file: u8, row: u8) -> Option<Square> {
    Game::Xiangqi.square(file, 9u8.checked_sub(row)?)
}

pub(super) fn move_between(from: Option<Square>, to: Option<Square>) -> Option<Move> {
    Some(Move::new(from?, to?))
}

/// The result as XQStudio and CCBridge number it.
pub(super) fn numbered_result(number: usize) -> Outcome {
    *[Outcome::Unknown, Outcome::RedWon, Outcome::BlackWon, Outcome::Draw]
        .get(number)
        .unwrap_or(&Outcome::Unknown)
}

impl Nodes {
    pub fn new() -> Nodes {
        let (tags, start) = (Tags::default(), Setup::usual(Game::Xiangqi).clone());
        Nodes {
            nodes: vec![Node::default()],
            tags,
            start,
            result: Outcome::Unknown,
            faults: Vec::new(),
        }
    }

    /// Notes damage that no move shows.
    pub fn fault(&mut self, kind: ProblemKind) {
        self.faults.push(Problem::new(kind));
    }

    /// Places the pieces of a 32-slot list.
    pub fn set_slots(&mut self, squares: impl IntoIterator<Item = Option<Square>>) {
        self.start.board = Board::EMPTY;
        for (piece, square) in SLOTS.chars().filter_map(Piece::from_letter).zip(squares) {
            let Some(square) = square else { continue };
            if std::mem::replace(&mut self.start.board[square], piece) != Piece::NONE {
                self.fault(ProblemKind::SharedSquare(String::from_iter(
                    square.name(Game::Xiangqi),
                )));
            }
        }
    }

    /// Adds a move as the last child of a node. Past the limit the count alone goes on.
    pub(super) fn add(&mut self, parent: usize, played: Option<Move>, comment: String) -> usize {
        let added = self.nodes.len();
        if added > limits::GAME_MOVES + 1 {
            return parent;
        }
        self.nodes.push(Node { played, comment, ..Node::default() });
        match std::mem::replace(&mut self.nodes[parent].last_child, added) {
            ROOT => self.nodes[parent].child = added,
            elder => self.nodes[elder].sibling = added,
        }
        added
    }

    /// Reads a stream in pre-order, whose first record stands for the set-up.
    pub(super) fn read_stream(&mut self, mut next: impl FnMut() -> Option<Flagged>) {
        let Some(root) = next() else {
            return self.fault(ProblemKind::StopsAfterMoves(0));
        };
        self.nodes[ROOT].comment = root.comment;
        let mut parents = if root.has_child { vec![ROOT] } else { Vec::new() };
        while let Some(parent) = parents.pop() {
            let Some(record) = next() else {
                return self.fault(ProblemKind::StopsAfterMoves(self.nodes.len() as u64 - 1));
            };
            let added = self.add(parent, record.played, record.comment);
            parents.extend(record.has_sibling.then_some(parent));
            parents.extend(record.has_child.then_some(added));
        }
    }

    /// Checks the moves against the rules and makes the record.
    pub(super) fn finish(mut self) -> Finding {
        if self.nodes.len() > limits::GAME_MOVES + 1 {
            return Finding::Rejected(Problem::new(Limit::Moves(limits::GAME_MOVES)));
        }
        // The stored side to move is often wrong; the first move's piece is not.
        let first =
            self.nodes[self.nodes[ROOT].child].played.map(|played| self.start.board[played.from()]);
        let mover: Option<Side> = first.filter(|&piece| piece != Piece::NONE).map(Piece::side);
        match mover {
            Some(side) => self.start.turn = side,
            None => self.start.give_turn_to_mated_side(),
        }

        let mut composer = Composer::default();
        composer.comment(&self.nodes[ROOT].comment);
        self.compose(&mut composer);
        (composer.sheet.tags, composer.sheet.ending) = (self.tags, Some(self.result));
        for fault in self.faults {
            composer.sheet.fault(0, fault);
        }
        composer.finish(self.start, Dialect::XIANGQI, None)
    }

    fn compose(&self, composer: &mut Composer) {
        let links =
            |at: usize| Links { child: self.nodes[at].child, sibling: self.nodes[at].sibling };
        composer.add_tree(self.nodes[ROOT].child, links, |composer, at| {
            match self.nodes[at].played {
                Some(played) => {
                    composer.play_squares(Game::Xiangqi, played, &Written::iccs(played))
                }
                None => composer.play("(off-board)"),
            }
            composer.comment(&self.nodes[at].comment);
        });
    }
}
