//! Reads moves as a search describes them: in any notation, with wildcards, and with every mark meant.

use super::move_pattern::{CheckMark, MoveMarks, MovePattern};
use super::{Field, FilterError, FilterErrorKind};
use crate::format;
use crate::notation::{Family, Written, narrow};
use crate::record::Outcome;
use crate::rules::{Game, Role, Side, Symmetry};

/// The most plies in a sequence: one bit follows each.
const MAX_PLIES: usize = u128::BITS as usize;
/// A word with so many `?` stands for up to a thousand moves. `*` stands for any.
const MAX_WILDCARDS: usize = 3;

const FILES: &str = "abcdefghi";
const DIGITS: &str = "0123456789";
const RED_NUMERALS: &str = "一二三四五六七八九";

/// One typed move, before the game is known.
struct TypedPly<'a> {
    word: &'a str,
    /// One for each way to fill in its wildcards. `*` has none.
    spellings: Vec<Written>,
    marks: MoveMarks,
}

/// The moves of `sequence` or `then`, before the game is known.
pub(crate) struct TypedSequence<'a> {
    field: Field,
    text: &'a str,
    plies: Vec<TypedPly<'a>>,
}

/// The move that is all of a word, but for glyphs after it.
fn whole_move(word: &str) -> Option<Written> {
    let (written, length) = Written::read(word)?;
    word[length..].chars().all(|mark| "?!+#？！＋＃".contains(mark)).then_some(written)
}

/// Whether a word is coordinates with a wildcard for the last rank. `e8d?` is such a word, although
/// a file could hold it as a doubtful promotion to a queen, in German.
fn is_open_coordinates(word: &str) -> bool {
    let unmarked = word.trim_end_matches(['+', '#', '＋', '＃']);
    let known = unmarked.strip_suffix(['?', '？']).map(str::as_bytes);
    matches!(known, Some([b'a'..=b'i', b'0'..=b'9', b'a'..=b'i']))
}

/// Each move that a word with wildcards can stand for.
fn fill_wildcards(word: &str) -> Vec<Written> {
    let is_open = is_open_coordinates(word) || whole_move(word).is_none();
    let Some((before, after)) = word.split_once(['?', '？']).filter(|_| is_open) else {
        return Vec::from_iter(whole_move(word));
    };
    let with_any = |letters: &str| {
        let filled = letters.chars().map(|letter| format!("{before}{letter}{after}"));
        Vec::from_iter(filled.flat_map(|filled| fill_wildcards(&filled)))
    };
    // The numerals of a Chinese move name its side, so a wildcard takes the kind that is written.
    let has = |numerals: &str| word.contains(|one| numerals.contains(narrow(one)));
    if before.ends_with('=') {
        with_any("QRBN")
    } else if word.contains(|one| Role::from_character(one).is_some()) {
        [(RED_NUMERALS, DIGITS), (DIGITS, RED_NUMERALS)]
            .into_iter()
            .filter(|&(own, other)| has(own) || !has(other))
            .flat_map(|(own, _)| with_any(own))
            .collect()
    } else if after.starts_with('0') {
        // In `?0a2` a file is missing, and not the first digit of the rank 10.
        with_any(FILES)
    } else {
        // At the end a rank is meant if one fits: `b?` is a push, and not the short capture `bc`.
        let ranks = with_any(DIGITS);
        let before_promotion = after.split('=').next().unwrap_or(after);
        let is_last =
            !before_promotion.contains(|one: char| one.is_alphanumeric() || "?？".contains(one));
        if is_last && !ranks.is_empty() { ranks } else { [ranks, with_any(FILES)].concat() }
    }
}

/// Takes the letter of the captured piece out of a word such as `RxNc3`, or `RxN` for any square.
fn without_taken(word: &str) -> (String, Option<Role>) {
    let split = word.split_once(['x', '×']).and_then(|(before, after)| {
        let rest =
            after.get(1..).filter(|rest| !rest.starts_with(|next: char| next.is_ascii_digit()))?;
        let square = if rest.starts_with(|next| FILES.contains(next) || "?？".contains(next)) {
            ""
        } else {
            "??"
        };
        Some((format!("{before}x{square}{rest}"), Some(Role::from_letter(after.as_bytes()[0])?)))
    });
    split.unwrap_or_else(|| (word.to_owned(), None))
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || ",，、".contains(character)
}

fn is_any_ply(word: &str) -> bool {
    word == "*" || word == "＊"
}

/// The words of a text. A star is one of its own, wherever it stands.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let pieces = text.split(is_gap).flat_map(|word| word.split_inclusive(['*', '＊']));
    let parts = pieces.flat_map(|piece| {
        let (before, star) = piece.split_at(piece.trim_end_matches(['*', '＊']).len());
        [before, star]
    });
    parts.filter(|word| !word.is_empty())
}

fn is_result(word: &str) -> bool {
    Outcome::parse(word).is_some_and(|result| result != Outcome::Unknown)
        && format::moves_in(word).is_ok_and(|moves| moves.is_empty())
        && format::first_number(word).is_none()
}

/// A word without the move number before it.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|one: char| one.is_ascii_digit());
    if rest.starts_with(['.', '…']) { rest.trim_start_matches(['.', '…']) } else { word }
}

/// Whether a word needs more than the reader of files knows. A `?` after a whole move is a glyph.
fn has_wildcard(word: &str) -> bool {
    let stem = word.trim_end_matches(['?', '？', '!', '！', '+', '#', '＋', '＃']);
    let is_whole = || format::moves_in(stem).is_ok_and(|moves| !moves.is_empty());
    is_any_ply(word)
        || without_taken(word).1.is_some()
        || is_open_coordinates(word)
        || stem.contains(['?', '？'])
        || word.contains(['?', '？']) && !is_whole()
}

/// The side that the text before a move names: Red or White after `1.`, and Black after `1...`.
fn side_named(before: &str) -> Option<Side> {
    let after_notes = before.rsplit(['}', ')']).next().unwrap_or(before);
    let by_number = format::first_number(&format!("{after_notes} e4"));
    let is_blacks = after_notes.contains("..") || after_notes.contains('…');
    (is_blacks || by_number.is_some()).then(|| {
        if is_blacks || by_number.is_some_and(|(_, is_blacks)| is_blacks) {
            Side::Black
        } else {
            Side::Red
        }
    })
}

fn narrowed(text: &str) -> String {
    text.chars().map(narrow).collect()
}

/// The marks at the end of a word. In `C2+?`, the `+` is WXF's direction and the `?` its last number.
fn trailing_marks(word: &str, family: Option<Family>) -> String {
    let word = narrowed(word);
    let marks = &word[word.trim_end_matches(['!', '?', '+', '#']).len()..];
    match marks.rsplit_once('?') {
        Some((_, after)) if family == Some(Family::Latin) => after.to_owned(),
        _ => marks.to_owned(),
    }
}

/// The check or mate that some marks name, as in `+`, `!#` or `mate`. `+-` and `+=` assess a position.
fn check_mark(marks: &str) -> Option<CheckMark> {
    let marks = marks.trim_start_matches(['!', '?']);
    match marks.as_bytes() {
        [b'#', ..] | b"mate" => Some(CheckMark::Mate),
        [b'+', b'-' | b'=' | b'/', ..] => None,
        [b'+', b'+', ..] => Some(CheckMark::DoubleOrMate),
        [b'+', ..] | b"ch" => Some(CheckMark::Check),
        _ => None,
    }
}

fn is_en_passant_mark(word: &str) -> bool {
    word.contains("e.p") || word.contains("ep")
}

/// Whether a word only says more of the move before it.
fn is_mark(word: &str) -> bool {
    let word = narrowed(word);
    let letters = word.trim_matches(['!', '?', '+', '#', '(', ')', '.']);
    // `??` is any pawn's move.
    ["mate", "ch", "ep", "e.p"].contains(&letters)
        || letters.is_empty() && word.contains(['+', '#', '!']) && !word.starts_with("??")
}

impl<'a> TypedSequence<'a> {
    pub(super) fn read(field: Field, text: &'a str) -> Result<TypedSequence<'a>, FilterError> {
        let mut sequence = TypedSequence { field, text, plies: Vec::new() };
        let (mut unread, mut depth) = (0, 0);
        for word in words(text).map(without_number) {
            let is_in_note = depth > 0 || word.contains('{');
            depth += word.matches('{').count();
            depth = depth.saturating_sub(word.matches('}').count());
            if is_in_note || is_mark(word) {
                continue;
            } else if word.contains(['(', '（']) && !is_en_passant_mark(word) || is_result(word) {
                // A variation or a result has a meaning, but none that a sequence could hold a game to.
                return Err(sequence.fault(FilterErrorKind::NotAMove, word));
            } else if has_wildcard(word) {
                sequence.add_plain(&text[unread..sequence.offset_of(word)])?;
                sequence.add_wildcard(word)?;
                unread = sequence.offset_of(word) + word.len();
            }
        }
        sequence.add_plain(&text[unread..])?;
        if !(1..=MAX_PLIES).contains(&sequence.plies.len()) {
            return Err(FilterErrorKind::SequenceLength(MAX_PLIES).at(field, text, text));
        }
        sequence.check_sides().map(|()| sequence)
    }

    fn offset_of(&self, part: &str) -> usize {
        part.as_ptr() as usize - self.text.as_ptr() as usize
    }

    fn fault(&self, kind: fn(String) -> FilterErrorKind, word: &str) -> FilterError {
        kind(word.to_owned()).at(self.field, self.text, word)
    }

    fn add(&mut self, word: &'a str, spellings: Vec<Written>, taken: Option<Role>) {
        let previous_end =
            self.plies.last().map_or(0, |ply| self.offset_of(ply.word) + ply.word.len());
        let (start, end) = (self.offset_of(word), self.offset_of(word) + word.len());
        let own = trailing_marks(word, spellings.first().map(|one| one.family()));
        let touching = own + &narrowed(self.text[end..].split(is_gap).next().unwrap_or_default());
        let apart =
            Vec::from_iter(words(&self.text[end..]).take_while(|word| is_mark(word)).map(narrowed));
        let marks = MoveMarks {
            side: side_named(&self.text[previous_end..start]),
            taken,
            mark: [&touching].into_iter().chain(&apart).find_map(|marks| check_mark(marks)),
            is_en_passant: is_en_passant_mark(word)
                || apart.iter().any(|mark| is_en_passant_mark(mark)),
        };
        self.plies.push(TypedPly { word, spellings, marks });
    }

    fn add_plain(&mut self, text: &'a str) -> Result<(), FilterError> {
        let moves =
            format::moves_in(text).map_err(|word| self.fault(FilterErrorKind::NotAMove, word))?;
        moves.into_iter().for_each(|(written, word)| self.add(word, vec![written], None));
        Ok(())
    }

    fn add_wildcard(&mut self, word: &'a str) -> Result<(), FilterError> {
        let (plain, taken) = without_taken(word);
        if plain.matches(['?', '？']).count() > MAX_WILDCARDS {
            return Err(
                FilterErrorKind::TooManyWildcards(MAX_WILDCARDS).at(self.field, self.text, word)
            );
        }
        let mut spellings = fill_wildcards(&plain);
        // `R?7` is a rook's move to the seventh rank, and not WXF's short form `R27`.
        if spellings.iter().any(|one| one.family() == Family::Algebraic) {
            spellings.retain(|one| one.family() != Family::Latin);
        }
        if spellings.is_empty() && !is_any_ply(word) {
            return Err(self.fault(FilterErrorKind::NotAMove, word));
        }
        self.add(word, spellings, taken);
        Ok(())
    }

    /// The sides that numbers and numerals name must take turns.
    fn check_sides(&self) -> Result<(), FilterError> {
        let mut begins = None;
        for (at, ply) in self.plies.iter().enumerate() {
            let numerals = ply.spellings.first().and_then(Written::numerals);
            let numerals =
                numerals.filter(|_| ply.spellings.iter().all(|one| one.numerals() == numerals));
            for side in ply.marks.side.into_iter().chain(numerals) {
                let first = if at % 2 == 0 { side } else { !side };
                if *begins.get_or_insert(first) != first {
                    return Err(self.fault(FilterErrorKind::OutOfTurn, ply.word));
                }
            }
        }
        Ok(())
    }

    pub fn family(&self) -> Family {
        let mut spellings = self.plies.iter().flat_map(|ply| &ply.spellings);
        spellings.find(|written| !written.is_pass()).map_or(Family::Coordinates, |one| one.family())
    }

    /// What the moves describe in one game, turned by a symmetry.
    pub fn patterns(
        &self,
        game: Game,
        symmetry: Symmetry,
    ) -> Result<Vec<MovePattern>, FilterError> {
        super::moves::in_some_dialect(game, self.family(), (self.field, self.text), |dialect| {
            let pattern = |ply: &TypedPly<'_>| {
                MovePattern::of(&ply.spellings, ply.marks, dialect, symmetry).ok_or_else(|| {
                    let fault = FilterErrorKind::NoSuchMove { word: ply.word.to_owned(), game };
                    fault.at(self.field, self.text, ply.word)
                })
            };
            self.plies.iter().map(pattern).collect()
        })
    }
}
