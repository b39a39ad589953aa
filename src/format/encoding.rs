//! Settles the encoding of each game. encoding_rs decodes and chardetng guesses; this adds only
//! what is particular to xiangqi.

use std::borrow::Cow;
use std::sync::LazyLock;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8};

use crate::notation::DIRECTION_WORDS;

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

impl Decoded<'_> {
    pub fn stretch_at(&self, offset: usize) -> Stretch {
        let after = self.stretches.partition_point(|stretch| stretch.start <= offset);
        self.stretches[after.saturating_sub(1)]
    }
}

/// Finds an encoding by any of its labels.
pub fn parse_label(label: &str) -> Result<&'static Encoding, String> {
    let standard = match label.to_ascii_lowercase().as_str() {
        "cp936" => "gbk",
        "cp950" => "big5",
        _ => label,
    };
    Encoding::for_label_no_replacement(standard.as_bytes())
        .ok_or_else(|| "not an encoding; try utf-8, gbk, gb18030, big5 or windows-1252".to_owned())
}

/// The two bytes of each word in GB18030 and in Big5, or zeros where Big5 lacks it.
static WORD_BYTES: LazyLock<[[u16; 4]; 2]> = LazyLock::new(|| {
    let bytes = |encoding: &'static Encoding, word| {
        (*encoding.encode(word).0).try_into().map_or(0, u16::from_be_bytes)
    };
    [GB18030, BIG5].map(|encoding| DIRECTION_WORDS.map(|word| bytes(encoding, word)))
});

/// The encoding in which the notation's own words outnumber the other's, if they clearly do.
fn by_notation(bytes: &[u8]) -> Option<&'static Encoding> {
    let [gbk_words, big5_words] = &*WORD_BYTES;
    let (mut lead, mut at) = (0i32, 0);
    while at + 1 < bytes.len() && lead.abs() < 4 {
        at += Encoding::ascii_valid_up_to(&bytes[at..]);
        while let Some(&[first @ 0x80..=0xFF, second]) = bytes.get(at..at + 2) {
            let count = |words: &[u16; 4]| {
                words.iter().filter(|&&word| word == u16::from_be_bytes([first, second])).count()
                    as i32
            };
            lead += count(gbk_words) - count(big5_words);
            at += 2;
        }
    }
    let encoding = if lead > 0 { GB18030 } else { BIG5 };
    // One or two such pairs can be an accident of Cyrillic or of Western punctuation.
    let has_move = || {
        encoding
            .decode_without_bom_handling(bytes)
            .0
            .contains(['炮', '马', '馬', '车', '車', '兵', '卒', '相', '仕', '士', '象'])
    };
    (lead.abs() >= 4 || lead != 0 && has_move()).then_some(encoding)
}

/// chardetng's guess from the lines that are not ASCII.
fn guess<'a>(texts: impl IntoIterator<Item = &'a [u8]>) -> &'static Encoding {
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

/// A xiangqi record that is not Unicode is Big5 if chardetng says so, and otherwise GB18030.
fn chinese(guess: &'static Encoding) -> &'static Encoding {
    if guess == BIG5 { BIG5 } else { GB18030 }
}

/// UTF-8 that was cut off inside its last character still counts.
fn is_utf8(bytes: &[u8]) -> bool {
    let whole = Encoding::utf8_valid_up_to(bytes);
    whole == bytes.len() || bytes.len() - whole < 3 && !bytes[..whole].is_ascii()
}

/// Some GBK names, such as 郑惟桐, are valid UTF-8 too, but then as a word in several alphabets.
fn is_utf8_by_accident(bytes: &[u8]) -> bool {
    if !(0x80..0xE0).contains(&bytes.iter().fold(0, |highest, &byte| highest.max(byte))) {
        return false;
    }
    let text = String::from_utf8_lossy(bytes);
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    words.any(|word| {
        let mut alphabets = word.chars().map(|letter| u32::from(letter) >> 8);
        let first = alphabets.next();
        !word.contains(|c: char| c.is_ascii()) && alphabets.any(|alphabet| Some(alphabet) != first)
    })
}

/// Decodes the name of a file or of an archive's member.
pub fn sniff_name(bytes: &[u8]) -> Cow<'_, str> {
    let encoding = if is_utf8(bytes) { UTF_8 } else { GB18030 };
    encoding.decode_without_bom_handling(bytes).0
}

/// The one encoding of a xiangqi file.
pub(super) fn of_xiangqi_file(
    bytes: &[u8],
    chosen: Option<&'static Encoding>,
) -> &'static Encoding {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let worked_out = || match is_utf8(bytes) {
        true => UTF_8,
        false => by_notation(bytes).unwrap_or_else(|| chinese(guess([bytes]))),
    };
    marked.or(chosen).unwrap_or_else(worked_out)
}

/// Decodes text game by game, since files joined with `cat` change encoding between games.
pub(super) fn decode<'a>(
    bytes: &'a [u8],
    chosen: Option<&'static Encoding>,
    games: impl FnOnce() -> Vec<&'a [u8]>,
    is_xiangqi: impl Fn(&str) -> bool,
) -> Decoded<'a> {
    let whole = |encoding: &'static Encoding| {
        let (text, encoding, has_bad_bytes) = encoding.decode(bytes);
        Decoded { text, stretches: vec![Stretch { start: 0, encoding, has_bad_bytes }] }
    };
    if let Some(encoding) = chosen {
        return whole(encoding);
    }
    let is_gbk_in_disguise =
        |bytes: &[u8]| is_utf8_by_accident(bytes) && is_xiangqi(&String::from_utf8_lossy(bytes));
    if let Some(text) = UTF_8.decode_without_bom_handling_and_without_replacement(bytes)
        && !is_gbk_in_disguise(bytes)
    {
        return Decoded {
            text,
            stretches: vec![Stretch { start: 0, encoding: UTF_8, has_bad_bytes: false }],
        };
    }
    let games = games();
    let evidence = |game: &&[u8]| match is_utf8(game) {
        true if is_gbk_in_disguise(game) => Some(GB18030),
        true => Some(UTF_8),
        false => by_notation(game),
    };
    let evident: Vec<_> = games.iter().map(evidence).collect();
    let file_guess = std::cell::LazyCell::new(|| {
        let legacy = || games.iter().zip(&evident).filter(|game| *game.1 != Some(UTF_8));
        let unsure = legacy().filter(|game| game.1.is_none()).map(|game| *game.0);
        legacy().find_map(|game| *game.1).unwrap_or_else(|| guess(unsure))
    });
    let settle = |game: &[u8]| {
        let has_enough = game.iter().filter(|byte| !byte.is_ascii()).count() >= ENOUGH_TO_GUESS;
        let stands_alone = has_enough || file_guess.decode_without_bom_handling(game).1;
        let guessed = if stands_alone { guess([game]) } else { *file_guess };
        let is_chinese = guessed == chinese(guessed);
        if !is_chinese && is_xiangqi(&guessed.decode_without_bom_handling(game).0) {
            GB18030
        } else {
            guessed
        }
    };

    let mut text = String::new();
    let mut stretches = Vec::with_capacity(games.len());
    for (game, evident) in games.iter().zip(&evident) {
        let encoding = evident.unwrap_or_else(|| settle(game));
        let (decoded, has_bad_bytes) = encoding.decode_without_bom_handling(game);
        stretches.push(Stretch { start: text.len(), encoding, has_bad_bytes });
        if text.is_empty() { text = decoded.into_owned() } else { text.push_str(&decoded) }
    }
    Decoded { text: Cow::Owned(text), stretches }
}
