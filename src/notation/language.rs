//! The letters that each language gives the pieces.

use super::letters::{RUSSIAN_BISHOP, RUSSIAN_KING, RUSSIAN_KNIGHT, RUSSIAN_QUEEN, RUSSIAN_ROOK};
use crate::rules::Role;

/// The language of the piece letters. Those of chess are listed as king, queen, rook, bishop
/// and knight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Letters {
    /// K Q R B N, and in xiangqi the letters of WXF.
    English,
    /// Xiangqi's Tg S T X P M B.
    Vietnamese,
    /// K D T L S, as in the Scandinavian languages, Croatian and Serbian too.
    German,
    /// R D T F C.
    French,
    /// R D T A C, as in Italian and Catalan too.
    Spanish,
    /// R D T B C.
    Portuguese,
    /// K D T L P.
    Dutch,
    /// K H W G S.
    Polish,
    /// K D V S J, as in Slovak too.
    Czech,
    /// K V B F H.
    Hungarian,
    /// R D T N C.
    Romanian,
    /// K D T L R.
    Finnish,
    /// Кр Ф Л С К.
    Russian,
}

/// The role that each capital names, by its place in the alphabet. Entry 0 is for no letter.
pub(super) type Roles = [Option<Role>; 32];

/// The languages of chess besides English, each with its letters for K, Q, R, B and N.
pub(super) const NATIONAL: [(Letters, &[u8]); 11] = [
    (Letters::German, b"KDTLS"),
    (Letters::French, b"RDTFC"),
    (Letters::Spanish, b"RDTAC"),
    (Letters::Portuguese, b"RDTBC"),
    (Letters::Dutch, b"KDTLP"),
    (Letters::Polish, b"KHWGS"),
    (Letters::Czech, b"KDVSJ"),
    (Letters::Hungarian, b"KVBFH"),
    (Letters::Romanian, b"RDTNC"),
    (Letters::Finnish, b"KDTLR"),
    // Typists also use the Latin letters that look like those of the bishop and the knight.
    (
        Letters::Russian,
        &[RUSSIAN_KING, RUSSIAN_QUEEN, RUSSIAN_ROOK, RUSSIAN_BISHOP, RUSSIAN_KNIGHT, b'C', b'K'],
    ),
];

/// The table in which each of `letters` means what the English letter in its place does.
const fn roles(letters: &[u8], english: &[u8]) -> Roles {
    let (mut roles, mut at) = ([None; 32], 0);
    roles[0] = Some(Role::Pawn);
    while at < letters.len() {
        roles[letters[at] as usize % 32] = Role::from_letter(english[at]);
        at += 1;
    }
    roles
}

/// The letters of xiangqi's SAN.
pub(super) static XIANGQI_ROLES: Roles = roles(b"KAEBHNRCP", b"KAEBHNRCP");

/// The letters of chess, by language.
pub(super) static CHESS_ROLES: [Roles; NATIONAL.len() + 2] = {
    let (mut tables, mut at) = ([roles(b"KQRBNP", b"KQRBNP"); NATIONAL.len() + 2], 0);
    while at < NATIONAL.len() {
        let (language, letters) = NATIONAL[at];
        tables[language as usize] = roles(letters, b"KQRBNBN");
        at += 1;
    }
    tables
};

/// Whether a capital names a piece in some language of either game.
pub(super) fn is_piece(letter: u8) -> bool {
    let is_foreign = || NATIONAL.iter().any(|(_, letters)| letters.contains(&letter));
    !letter.is_ascii_lowercase() && (b"KQRBNPAEHC".contains(&letter) || is_foreign())
}
