//! Comments that are only an evaluation and a clock, stored as numbers.
//!
//! They are two thirds of an online game. Only the spelling that Lichess and Chess.com use is
//! taken, so that the numbers give back the very same text.

use super::varint;

/// A stored code has this bit, and below it the kinds of its numbers. Its lowest bit is left free.
pub(super) const FIGURES: u8 = 32;
const CENTIPAWNS: u8 = 2;
const MATE: u8 = 4;
const SECONDS: u8 = 8;
const TENTHS: u8 = 16;

/// A comment such as `[%eval -0.3] [%clk 0:01:00]`.
#[derive(Clone, Copy, Default)]
pub(super) struct Figures {
    kinds: u8,
    /// Twice the size, and one more for a minus sign.
    eval: u32,
    clock: u32,
}

#[inline(always)]
fn digit(byte: u8) -> Option<u32> {
    byte.is_ascii_digit().then(|| u32::from(byte - b'0'))
}

/// Takes a number of one to three digits with no zero in front.
#[inline(always)]
fn whole(text: &mut &[u8]) -> Option<u32> {
    let mut number = digit(*text.split_off_first()?)?;
    while let Some(next) =
        text.first().copied().and_then(digit).filter(|_| (1..100).contains(&number))
    {
        (number, *text) = (number * 10 + next, &text[1..]);
    }
    Some(number)
}

/// Takes an evaluation's sign and size, and gives its kind and its stored form.
#[inline(always)]
fn evaluation(text: &mut &[u8]) -> Option<(u8, u32)> {
    let is_mate = text.strip_prefix(b"#").inspect(|rest| *text = rest).is_some();
    // The sign and the second decimal come and go at random, so neither has a branch.
    let is_negative = *text.first()? == b'-';
    *text = &text[usize::from(is_negative)..];
    let units = whole(text)?;
    if is_mate {
        return Some((MATE, units * 2 + u32::from(is_negative)));
    }
    let &[b'.', tenths, last, ..] = *text else { return None };
    let has_hundredths = matches!(last, b'1'..=b'9');
    let hundredths = u32::from(last.wrapping_sub(b'0')) * u32::from(has_hundredths);
    *text = &text[2 + usize::from(has_hundredths)..];
    Some((
        CENTIPAWNS,
        (units * 100 + digit(tenths)? * 10 + hundredths) * 2 + u32::from(is_negative),
    ))
}

impl Figures {
    #[inline(always)]
    pub fn parse(mut text: &[u8]) -> Option<Figures> {
        let mut figures = Figures::default();
        if let Some(rest) = text.strip_prefix(b"[%eval ") {
            text = rest;
            (figures.kinds, figures.eval) = evaluation(&mut text)?;
            if text == b"]" {
                return Some(figures);
            }
            text = text.strip_prefix(b"] ")?;
        }
        text = text.strip_prefix(b"[%clk ")?;
        let hours = whole(&mut text)?;
        let &[b':', m1 @ b'0'..=b'5', m2, b':', s1 @ b'0'..=b'5', s2, ref end @ ..] = text else {
            return None;
        };
        let seconds =
            hours * 3600 + digit(m1)? * 600 + digit(m2)? * 60 + digit(s1)? * 10 + digit(s2)?;
        let (kind, clock) = match *end {
            [b']'] => (SECONDS, seconds),
            [b'.', tenths, b']'] => (TENTHS, seconds * 10 + digit(tenths)?),
            _ => return None,
        };
        Some(Figures { kinds: figures.kinds | kind, clock, ..figures })
    }

    fn has(self, kinds: u8) -> bool {
        self.kinds & kinds != 0
    }

    /// Appends the code, with `flag` in its lowest bit, and the numbers.
    #[inline(always)]
    pub fn pack(self, flag: bool, out: &mut Vec<u8>) {
        let (code, has_eval, has_clock) = (
            FIGURES | self.kinds | u8::from(flag),
            self.has(CENTIPAWNS | MATE),
            self.has(SECONDS | TENTHS),
        );
        if has_clock && self.eval | self.clock < 1 << 14 {
            // Nearly all fit in a word, which is written at once. A lacking evaluation is 0.
            let ((eval, length), (clock, rest)) =
                (varint::short(self.eval), varint::short(self.clock));
            let clock_at = 1 + length * usize::from(has_eval);
            let (word, end) = (u64::from(code) | eval << 8 | clock << (8 * clock_at), out.len());
            out.extend_from_slice(&word.to_le_bytes());
            return out.truncate(end + clock_at + rest);
        }
        out.push(code);
        let numbers = [has_eval.then_some(self.eval), has_clock.then_some(self.clock)];
        numbers.into_iter().flatten().for_each(|number| varint::write(number, out));
    }

    /// Takes the numbers that follow a code.
    #[inline]
    pub fn unpack(code: u8, stored: &mut &[u8]) -> Option<Figures> {
        let mut number = |kinds: u8| if code & kinds != 0 { varint::read(stored) } else { Some(0) };
        Some(Figures {
            kinds: code,
            eval: number(CENTIPAWNS | MATE)?,
            clock: number(SECONDS | TENTHS)?,
        })
    }

    /// Appends the text, which is shorter than 128 bytes.
    #[inline]
    pub fn spell(self, out: &mut Vec<u8>) {
        let last_digit = |number: u32| b'0' + (number % 10) as u8;
        let mut numbers = itoa::Buffer::new();
        if self.has(CENTIPAWNS | MATE) {
            let size = self.eval / 2;
            out.extend_from_slice(b"[%eval ");
            out.extend(self.has(MATE).then_some(b'#'));
            out.extend((self.eval % 2 == 1).then_some(b'-'));
            out.extend_from_slice(
                numbers.format(if self.has(MATE) { size } else { size / 100 }).as_bytes(),
            );
            if !self.has(MATE) {
                out.extend([b'.', last_digit(size / 10)]);
                out.extend((!size.is_multiple_of(10)).then(|| last_digit(size)));
            }
            out.push(b']');
            out.extend(self.has(SECONDS | TENTHS).then_some(b' '));
        }
        if self.has(SECONDS | TENTHS) {
            let seconds = if self.has(TENTHS) { self.clock / 10 } else { self.clock };
            out.extend_from_slice(b"[%clk ");
            out.extend_from_slice(numbers.format(seconds / 3600).as_bytes());
            for part in [seconds / 60 % 60, seconds % 60] {
                out.extend([b':', last_digit(part / 10), last_digit(part)]);
            }
            if self.has(TENTHS) {
                out.extend([b'.', last_digit(self.clock)]);
            }
            out.push(b']');
        }
    }
}
