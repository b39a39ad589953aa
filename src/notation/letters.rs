//! The first few characters of a move, reduced to ASCII.

/// The ASCII form of a full-width character or of a dash; other characters are unchanged.
#[inline]
pub fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from((u32::from(character) - 0xFEE0) as u8),
        '‐'..='―' | '−' => '-',
        '　' | '\u{a0}' => ' ',
        _ => character,
    }
}

/// Stands for a combining line below the last digit: the short form's advance.
pub(super) const LINE_BELOW: u8 = b'_';
/// Stands for a combining line above the last digit: the short form's retreat.
pub(super) const LINE_ABOVE: u8 = b'^';

// Cyrillic piece letters get the five codes that follow Z in a table of 32 letters.
pub(super) const RUSSIAN_KING: u8 = 0x80 + 27;
pub(super) const RUSSIAN_QUEEN: u8 = 0x80 + 28;
pub(super) const RUSSIAN_ROOK: u8 = 0x80 + 29;
pub(super) const RUSSIAN_BISHOP: u8 = 0x80 + 30;
pub(super) const RUSSIAN_KNIGHT: u8 = 0x80 + 31;

/// The byte that stands for a character in a move, or 0 for one that no move holds.
pub(super) fn reduce(character: char) -> u8 {
    match narrow(character) {
        '_' | '^' => 0,
        ascii if ascii.is_ascii() => ascii as u8,
        '♔' | '♚' => b'K',
        '♕' | '♛' => b'Q',
        '♖' | '♜' => b'R',
        '♗' | '♝' => b'B',
        '♘' | '♞' => b'N',
        '♙' | '♟' => b'P',
        'Ф' => RUSSIAN_QUEEN,
        'Л' => RUSSIAN_ROOK,
        'С' => RUSSIAN_BISHOP,
        'К' => RUSSIAN_KNIGHT,
        // These Cyrillic letters are typed for the Latin ones that they look like.
        'а' => b'a',
        'с' => b'c',
        'е' => b'e',
        'о' => b'o',
        'О' => b'O',
        'р' => b'p',
        '×' | 'х' => b'x',
        '\u{332}' | '\u{331}' => LINE_BELOW,
        '\u{305}' | '\u{304}' => LINE_ABOVE,
        _ => 0,
    }
}

const WINDOW: usize = 16;

/// A cursor over the start of a text. It sees each character as the one byte that [`reduce`] gives,
/// so `Ｎｆ３` and `Nf3` read alike.
#[derive(Clone, Copy)]
pub(super) struct Window {
    letters: [u8; WINDOW],
    /// Where in the text each count of letters ends.
    ends: [u8; WINDOW + 1],
    at: usize,
}

impl Window {
    pub fn new(text: &str) -> Window {
        let mut window = Window { letters: [0; WINDOW], ends: [0; WINDOW + 1], at: 0 };
        for (place, (start, character)) in text.char_indices().take(WINDOW).enumerate() {
            window.letters[place] = reduce(character);
            window.ends[place + 1] = (start + character.len_utf8()) as u8;
            if window.letters[place] <= b' ' || character == ',' {
                break;
            }
        }
        window
    }

    pub fn rest(&self) -> &[u8] {
        &self.letters[self.at..]
    }

    pub fn peek(&self, ahead: usize) -> u8 {
        self.rest().get(ahead).copied().unwrap_or(0)
    }

    pub fn skip(&mut self, count: usize) {
        self.at += count;
    }

    /// Takes the next letter if `meaning` has one for it.
    pub fn take<T>(&mut self, meaning: impl FnOnce(u8) -> Option<T>) -> Option<T> {
        let taken = meaning(self.peek(0))?;
        self.at += 1;
        Some(taken)
    }

    /// Takes these letters if they come next.
    pub fn eat(&mut self, letters: &[u8]) -> bool {
        let found = self.rest().starts_with(letters);
        self.at += if found { letters.len() } else { 0 };
        found
    }

    /// How many bytes of the text have been taken.
    pub fn length(&self) -> usize {
        usize::from(self.ends[self.at])
    }
}
