//! Works out the encoding of games and of file names. encoding_rs decodes and chardetng guesses.
//! This adds rules for xiangqi, whose texts are often too short for chardetng.

use std::borrow::Cow;
use std::cell::LazyCell;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8};
use oem_cp::code_table::DECODING_TABLE_CP437;
use thiserror::Error;

use crate::notation::DIRECTION_WORDS;
use crate::rules::Role;
use crate::words::{Message, ToMessage, message};

/// With fewer bytes than this outside ASCII, a game takes the encoding of its file.
const ENOUGH_TO_GUESS: usize = 64;
/// chardetng is slow, and gains nothing from more than this.
const SAMPLE_BYTES: usize = 4096;

/// Text, and where in it each encoding takes over.
pub(super) struct Decoded<'a> {
    pub text: Cow<'a, str>,
    stretches: Vec<Stretch>,
}

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    start: usize,
    pub encoding: &'static Encoding,
    pub has_bad_bytes: bool,
}

impl<'a> Decoded<'a> {
    fn whole(text: Cow<'a, str>, encoding: &'static Encoding, has_bad_bytes: bool) -> Decoded<'a> {
        Decoded { text, stretches: vec![Stretch { start: 0, encoding, has_bad_bytes }] }
    }

    pub fn stretch_at(&self, offset: usize) -> Stretch {
        let after = self.stretches.partition_point(|stretch| stretch.start <= offset);
        self.stretches[after.saturating_sub(1)]
    }
}

/// A label names no encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{}", self.message())]
pub struct UnknownEncoding;

impl ToMessage for UnknownEncoding {
    fn message(&self) -> Message {
        message!("error-unknown-encoding")
    }
}

/// Finds an encoding by any of its labels.
pub fn parse_label(label: &str) -> Result<&'static Encoding, UnknownEncoding> {
    let standard = match label.to_ascii_lowercase().as_str() {
        "cp936" => "gbk",
        "cp950" => "big5",
        _ => label,
    };
    Encoding::for_label_no_replacement(standard.as_bytes()).ok_or(UnknownEncoding)
}

/// The characters of GBK or Big5 text that are not ASCII, each as its two bytes.
fn byte_pairs(mut bytes: &[u8]) -> impl Iterator<Item = [u8; 2]> {
    std::iter::from_fn(move || {
        if bytes.first()?.is_ascii() {
            bytes = &bytes[Encoding::ascii_valid_up_to(bytes)..];
        }
        bytes.split_off(..2)?.first_chunk().copied()
    })
}

/// GB18030 or Big5, if the bytes clearly have more of 平, 进 and 退 in one than in the other.
fn by_notation(bytes: &[u8]) -> Option<&'static Encoding> {
    // The bytes of each word in GB18030 and in Big5, or zeros where Big5 lacks it.
    static WORDS: LazyLock<[[[u8; 2]; 4]; 2]> = LazyLock::new(|| {
        [GB18030, BIG5].map(|encoding| {
            DIRECTION_WORDS.map(|word| (*encoding.encode(word).0).try_into().unwrap_or([0; 2]))
        })
    });
    let [gbk_words, big5_words] = &*WORDS;
    let mut lead = 0i32;
    for pair in byte_pairs(bytes) {
        lead += i32::from(gbk_words.contains(&pair)) - i32::from(big5_words.contains(&pair));
        if lead.abs() == 4 {
            break;
        }
    }
    let encoding = if lead > 0 { GB18030 } else { BIG5 };
    // One or two such pairs can be an accident of Cyrillic or of Western punctuation.
    let names_piece = || {
        let text = encoding.decode_without_bom_handling(bytes).0;
        text.contains(|character| Role::from_character(character).is_some())
    };
    (lead.abs() == 4 || lead != 0 && names_piece()).then_some(encoding)
}

/// chardetng's guess from the lines that are not ASCII.
pub(super) fn guess<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let mut room = SAMPLE_BYTES;
    let lines = texts.into_iter().flat_map(|text| text.split_inclusive(|&byte| byte == b'\n'));
    for line in lines.filter(|line| !line.is_ascii()) {
        detector.feed(&line[..line.len().min(SAMPLE_BYTES * 16)], false);
        room = room.saturating_sub(line.len());
        if room == 0 {
            break;
        }
    }
    let guess = detector.guess(None, Utf8Detection::Deny);
    if guess == GBK { GB18030 } else { guess }
}

/// The encoding of those lines of a text that are not UTF-8, for text of either game.
pub(super) fn code_page_of(text: &[u8]) -> &'static Encoding {
    let lines = text.split_inclusive(|&byte| byte == b'\n').filter(|line| !is_utf8(line));
    let sample = lines.collect::<Vec<_>>().concat();
    by_notation(&sample).unwrap_or_else(|| guess([sample.as_slice()]))
}

/// GB18030 or Big5. Each keeps its everyday characters in a block of their own, so text is Big5
/// only if more of it lies in Big5's block, and chardetng does not know better.
fn by_common_characters(bytes: &[u8]) -> &'static Encoding {
    let mut big5_lead = 0;
    for pair in byte_pairs(bytes).take(SAMPLE_BYTES) {
        big5_lead += i32::from(matches!(pair, [0xA1..=0xC6, 0x40..=0x7E | 0xA1..=0xFE]));
        big5_lead -= i32::from(matches!(pair, [0xA1..=0xA3 | 0xB0..=0xD7, 0xA1..=0xFE]));
    }
    if big5_lead > 0 && guess([bytes]) != GB18030 { BIG5 } else { GB18030 }
}

/// UTF-8 that was cut off inside its last character still counts.
pub(super) fn is_utf8(bytes: &[u8]) -> bool {
    let whole = Encoding::utf8_valid_up_to(bytes);
    whole == bytes.len() || bytes.len() - whole < 3 && !bytes[..whole].is_ascii()
}

/// Whether valid UTF-8 is really GBK. Short texts such as 图 or 郑惟桐 are valid as both, but as
/// UTF-8 they spell a word that no alphabet has.
fn is_utf8_by_accident(bytes: &[u8]) -> bool {
    // Latin, Greek, Cyrillic, Armenian, Hebrew and Arabic, without their historic letters.
    const ALPHABETS: [RangeInclusive<u32>; 6] =
        [0xA0..=0x21B, 0x386..=0x3CE, 0x400..=0x45F, 0x531..=0x587, 0x5D0..=0x5EA, 0x60C..=0x6D3];
    let mut has_strange_word = false;
    let mut at = Encoding::ascii_valid_up_to(bytes);
    while at < bytes.len() {
        // In GB2312 no byte is below 0xA1, and as UTF-8 each of its characters is one of two bytes.
        let length = bytes[at..].iter().take_while(|byte| matches!(byte, 0xA1..=0xDF)).count();
        let Ok(word) = str::from_utf8(&bytes[at..at + length]) else { return false };
        if word.is_empty() {
            return false;
        }
        let neighbours = [bytes[..at].last(), bytes.get(at + length)];
        has_strange_word |= !neighbours.into_iter().flatten().any(u8::is_ascii_alphabetic)
            && !ALPHABETS.iter().any(|letters| word.chars().all(|c| letters.contains(&c.into())));
        at += length + Encoding::ascii_valid_up_to(&bytes[at + length..]);
    }
    has_strange_word
}

/// The encoding of text that is Unicode or else Chinese, as all xiangqi text is taken to be.
pub(super) fn of_chinese(bytes: &[u8]) -> &'static Encoding {
    match is_utf8(bytes) {
        true if is_utf8_by_accident(bytes) => GB18030,
        true => UTF_8,
        false => by_notation(bytes).unwrap_or_else(|| by_common_characters(bytes)),
    }
}

/// Decodes a xiangqi file that has one encoding throughout.
pub(super) fn decode_xiangqi<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
) -> (Cow<'a, str>, &'static Encoding) {
    let (text, encoding, _) = chosen.unwrap_or_else(|| of_chinese(bytes)).decode(bytes);
    (text, encoding)
}

/// Decodes the name of a file or of an archive's member: UTF-8, GB18030, Big5, or the CP437 of
/// Western zip files.
pub fn sniff_name(bytes: &[u8]) -> Cow<'_, str> {
    // In CP437 a few accented letters stand among plain ones. In Chinese, at least half of each
    // character's bytes are outside ASCII.
    let stem = &bytes[..memchr::memrchr(b'.', bytes).unwrap_or(bytes.len())];
    let accents = || bytes.iter().filter(|byte| !byte.is_ascii());
    let is_western = !is_utf8(bytes)
        && accents().all(|byte| matches!(byte, 0x80..=0x9A | 0xA0..=0xA5 | 0xE1))
        && stem.iter().filter(|byte| byte.is_ascii_alphabetic()).count() > accents().count();
    if is_western {
        return oem_cp::decode_string_complete_table(bytes, &DECODING_TABLE_CP437).into();
    }
    of_chinese(bytes).decode_without_bom_handling(bytes).0
}

/// Decodes text game by game, since files joined with `cat` change encoding between games.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
    games: impl FnOnce() -> Vec<&'a [u8]>,
    is_xiangqi: impl Fn(&str) -> bool,
) -> Decoded<'a> {
    if let Some(encoding) = chosen {
        let (text, encoding, has_bad_bytes) = encoding.decode(bytes);
        return Decoded::whole(text, encoding, has_bad_bytes);
    }
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
        && !is_utf8_by_accident(bytes)
    {
        return Decoded::whole(text, UTF_8, false);
    }
    let games = games();
    let evident_encoding = |game: &&[u8]| match is_utf8(game) {
        true if is_utf8_by_accident(game) && is_xiangqi(&String::from_utf8_lossy(game)) => {
            Some(GB18030)
        }
        true => Some(UTF_8),
        false => by_notation(game),
    };
    let evident: Vec<_> = games.iter().map(evident_encoding).collect();
    let file_guess = LazyCell::new(|| {
        let unsure = games.iter().zip(&evident).filter(|(_, evident)| evident.is_none());
        let shown = evident.iter().flatten().find(|&&encoding| encoding != UTF_8);
        shown.copied().unwrap_or_else(|| guess(unsure.map(|(game, _)| *game)))
    });
    let guessed_encoding = |game: &[u8]| {
        let has_enough = game.iter().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_TO_GUESS;
        let stands_alone = has_enough || file_guess.decode_without_bom_handling(game).1;
        let guessed = if stands_alone { guess([game]) } else { *file_guess };
        let is_chinese = guessed == GB18030 || guessed == BIG5;
        if !is_chinese && is_xiangqi(&guessed.decode_without_bom_handling(game).0) {
            of_chinese(game)
        } else {
            guessed
        }
    };

    let mut text = String::new();
    let mut stretches = Vec::with_capacity(games.len());
    for (game, evident) in games.iter().zip(&evident) {
        let encoding = evident.unwrap_or_else(|| guessed_encoding(game));
        let (decoded, has_bad_bytes) = encoding.decode_without_bom_handling(game);
        stretches.push(Stretch { start: text.len(), encoding, has_bad_bytes });
        if text.is_empty() { text = decoded.into_owned() } else { text.push_str(&decoded) }
    }
    Decoded { text: Cow::Owned(text), stretches }
}
