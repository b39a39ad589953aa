//! Reads the moves that a user types in a query. Unlike in a file, a word that is not a move is an
//! error and never a comment.

use super::glance::holds_moves;
use super::lexer::{Lexer, Token};
use crate::notation::Written;

/// The moves of the main line, each with its words. The error is the first word that is no move.
pub(crate) fn moves_in(text: &str) -> Result<Vec<(Written, &str)>, &str> {
    let mut lexer = Lexer::new(text);
    let mut moves = Vec::new();
    let mut depth = 0usize;
    let mut follows_number = false;
    while let Some((token, mut length)) = lexer.token() {
        let words = &lexer.rest()[..length];
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Semicolon if !holds_moves(lexer.rest(), 0) => length = lexer.line_length(),
            _ if depth > 0 => (),
            Token::Move(written) => moves.push((written, words)),
            Token::Word | Token::Layout(_) => return Err(words),
            Token::Glyph(_) if follows_number => return Err(words),
            _ => (),
        }
        follows_number = matches!(token, Token::Number(_));
        lexer.take(length);
        lexer.skip_separators();
    }
    Ok(moves)
}

/// The number before the first move, and whether an ellipsis marks that move as Black's.
pub(crate) fn first_number(text: &str) -> Option<(u32, bool)> {
    let mut lexer = Lexer::new(text);
    let mut found = None;
    while let Some((token, length)) = lexer.token() {
        match token {
            Token::Number(number) => found = Some((number.value, number.is_blacks)),
            Token::Ellipsis => found = found.map(|(number, _)| (number, true)),
            Token::Move(_) => break,
            _ => (),
        }
        lexer.take(length);
        lexer.skip_separators();
    }
    found
}
