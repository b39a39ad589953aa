//! Boards, legality, FEN and position keys.
//!
//! Both games share one [`Board`] and one [`Move`], so a stored game is replayed by the same few
//! instructions whichever game it is. Only legality differs, behind the [`Rules`] trait.

mod board;
mod chess;
mod chess_setup;
mod chess_tables;
mod fen;
mod fen_ranks;
mod game;
mod key;
mod mate;
mod moves;
mod piece;
mod position;
mod setup;
mod square;
mod symmetry;
mod xiangqi;
mod xiangqi_tables;

pub use board::{Board, Replay};
pub use chess::Chess;
pub use fen::{Fen, FenError};
pub(crate) use fen_ranks::FenRanks;
pub use game::Game;
pub use key::{CountedBoard, Key, KeyedBoard, Material};
pub(crate) use mate::{forces_mate, longest_mate};
pub use moves::{Move, MoveKind, Moves, Wing};
pub use piece::{Piece, Role, Side};
pub use position::{Position, Rules};
pub use setup::{Rights, Setup, SetupError};
pub use square::{Area, Square};
pub use symmetry::Symmetry;
pub use xiangqi::Xiangqi;
