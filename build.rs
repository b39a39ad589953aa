//! Plays the lines of the ECO table once, here, so that naming a chess opening costs no start-up.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use shakmaty::san::SanPlus;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, Color, EnPassantMode, Position};

const TABLE: &str = "src/opening/eco.tsv";

/// The pawns that have not moved: a bit for each of White's files, then for each of Black's.
fn home_pawns(position: &Chess) -> usize {
    let pawns = |color: Color| position.board().by_piece(color.pawn()).0;
    (pawns(Color::White) >> 8 & 0xFF | pawns(Color::Black) >> 40 & 0xFF00) as usize
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={TABLE}");
    let (mut keys, mut fewest_men) = (Vec::new(), vec![u8::MAX; 1 << 16]);
    for line in fs::read_to_string(TABLE)?.lines().skip(1) {
        let moves = line.rsplit('\t').next().unwrap_or_default().split_whitespace();
        let mut position = Chess::default();
        for word in moves.filter(|word| !word.ends_with('.')) {
            let played = word.parse::<SanPlus>()?.san.to_move(&position);
            position.play_unchecked(played.map_err(|error| format!("{word}: {error} in {line}"))?);
        }
        keys.extend(position.zobrist_hash::<Zobrist64>(EnPassantMode::PseudoLegal).0.to_le_bytes());
        let fewest = &mut fewest_men[home_pawns(&position)];
        *fewest = (position.board().occupied().count() as u8).min(*fewest);
    }
    // A pawn at home can still leave, so each set inherits from the set without that pawn.
    for set in 0..fewest_men.len() {
        for pawn in 0..16 {
            fewest_men[set] = fewest_men[set].min(fewest_men[set & !(1 << pawn)]);
        }
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("eco-keys"), keys)?;
    Ok(fs::write(out.join("eco-fewest-men"), fewest_men)?)
}
