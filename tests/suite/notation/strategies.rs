//! What the property tests share.

use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};
use qiku::rules::{Game, Move, Position, Replay, Rules};

/// This many cases, the same in every run. A failure prints its smallest case and writes no file.
pub fn config(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config {
        cases,
        rng_seed,
        max_global_rejects: cases,
        failure_persistence: None,
        ..Config::default()
    }
}

/// The line from the usual start in which each choice picks one of the legal moves.
pub fn line_of(game: Game, choices: &[Index]) -> Vec<Move> {
    let mut position = Position::usual(game);
    let mut line = Vec::new();
    for choice in choices {
        let moves = position.legal_moves();
        if moves.is_empty() {
            break;
        }
        let played = *choice.get(&moves);
        position.play(played);
        line.push(played);
    }
    line
}
