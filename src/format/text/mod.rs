//! Reads every kind of text: PGN of both games, `.wxf` files, exports with headers and prose, bare
//! moves, and lists with a game to a line.
//!
//! It has four layers, and each uses only those before it.
//!
//! 1. The [`lexer`] says what the next token is, from its spelling alone. Its dialects are the
//!    tables in [`marks`], [`move_number`] and [`tag_pair`].
//! 2. A [`draft`] is the game so far: its scoresheet, its phase and its [`numbering`].
//! 3. [`prose`] and [`lines`] judge what PGN has no rule for. They look, and change nothing.
//! 4. The [`parser`] adds each token to the draft, and decides where a game ends.

mod boundaries;
mod branches;
mod cuts;
mod draft;
mod fen_line;
mod glance;
mod lexer;
mod lines;
mod lists;
mod marks;
mod memo;
mod move_number;
mod numbering;
mod parser;
mod passing;
mod prose;
mod read;
mod tag_pair;
mod typed;

pub(crate) use boundaries::{count_lines, ends_game, first_cut};
pub(super) use cuts::cut;
pub(crate) use passing::TagTest;
pub(super) use read::read;
pub(crate) use tag_pair::starts_with_tag;
pub(crate) use typed::{first_number, moves_in};
