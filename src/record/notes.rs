//! The comments and glyphs that several copies have for one move, each said once.

use super::Step;

/// Commands of which a move has only one. If two copies both give a clock, the first is kept.
const SINGLE_COMMANDS: [&str; 3] = ["[%clk", "[%eval", "[%emt"];

const SENTENCE_ENDS: [char; 10] = ['.', '!', '?', ';', ']', '。', '！', '？', '；', '】'];

/// Put before a comment that was written for the mirror image of the game as it now stands.
const MIRRORED_MARK: &str = "（原谱左右相反）";

#[derive(Default)]
pub(super) struct Notes(Vec<Note>);

struct Note {
    /// It stands before the move, where that opens a variation.
    is_preface: bool,
    content: NoteContent,
}

enum NoteContent {
    Glyph(u8),
    Comment(String),
}

/// A comment's commands, such as `[%clk 1:30:00]`, and its words.
fn split(comment: &str) -> (Vec<&str>, String) {
    let (mut commands, mut words, mut rest) = (Vec::new(), String::new(), comment);
    while let Some(start) = rest.find("[%")
        && let Some(length) = rest[start..].find(']')
    {
        words.push_str(&rest[..start]);
        commands.push(&rest[start..=start + length]);
        rest = &rest[start + length + 1..];
    }
    words.push_str(rest);
    (commands, words.trim().to_owned())
}

fn join(commands: &[&str], words: &str) -> String {
    Vec::from_iter(commands.iter().copied().chain([words])).join(" ").trim().to_owned()
}

fn is_same_command(one: &str, other: &str) -> bool {
    one == other
        || SINGLE_COMMANDS.iter().any(|name| one.starts_with(name) && other.starts_with(name))
}

/// Whether a text contains another as whole sentences. `不好` contains the characters of `好`, but not
/// the sentence. White space and round or curly brackets do not count, since an export changes them.
pub(super) fn says(whole: &str, part: &str) -> bool {
    let is_changeable =
        |character: char| character.is_whitespace() || "(){}（）".contains(character);
    let [whole, part] =
        [whole, part].map(|text| text.trim_start_matches(MIRRORED_MARK).replace(is_changeable, ""));
    whole.match_indices(&part).any(|(start, _)| {
        let (before, after) = (&whole[..start], &whole[start + part.len()..]);
        (before.is_empty() || before.ends_with(SENTENCE_ENDS))
            && (after.is_empty()
                || part.ends_with(SENTENCE_ENDS)
                || after.starts_with(SENTENCE_ENDS))
    })
}

/// Whether some words name a move or a wing, and so are wrong for the mirror image.
fn names_a_wing(words: &str) -> bool {
    let numbers =
        |character: char| character.is_numeric() || "一二三四五六七八九".contains(character);
    let after_actions = words.split(['进', '進', '退', '平']).skip(1);
    words.contains(['左', '右']) || after_actions.into_iter().any(|rest| rest.starts_with(numbers))
}

impl Notes {
    /// Adds what is new in a comment or a glyph. `is_mirrored` says that its moves have been turned.
    pub fn add(&mut self, step: Step<'_>, is_preface: bool, is_mirrored: bool) {
        let content = match step {
            Step::Comment(text) => {
                self.new_part(text).map(|text| match is_mirrored && names_a_wing(&text) {
                    true => NoteContent::Comment(format!("{MIRRORED_MARK}{text}")),
                    false => NoteContent::Comment(text),
                })
            }
            Step::Glyph(glyph) => {
                let is_known =
                    |note: &Note| matches!(note.content, NoteContent::Glyph(own) if own == glyph);
                (!self.0.iter().any(is_known)).then_some(NoteContent::Glyph(glyph))
            }
            Step::Move(_) | Step::Open | Step::Close => None,
        };
        self.0.extend(content.map(|content| Note { is_preface, content }));
    }

    /// What a comment adds to the earlier ones. Earlier words that it repeats and goes beyond are dropped.
    fn new_part(&mut self, comment: &str) -> Option<String> {
        let (mut commands, mut words) = split(comment);
        let given = (commands.len(), words.len());
        self.0.retain_mut(|note| {
            let NoteContent::Comment(earlier) = &mut note.content else { return true };
            let (earlier_commands, earlier_words) = split(earlier);
            commands.retain(|command| {
                !earlier_commands.iter().any(|own| is_same_command(own, command))
            });
            if says(&earlier_words, &words) {
                words.clear();
            } else if !earlier_words.is_empty() && says(&words, &earlier_words) {
                *earlier = join(&earlier_commands, "");
            }
            !earlier.is_empty()
        });
        let is_whole = given == (commands.len(), words.len());
        Some(if is_whole { comment.to_owned() } else { join(&commands, &words) })
            .filter(|text| !text.is_empty())
    }

    /// Those that stand before the move, or those after it.
    pub fn steps(&self, is_preface: bool) -> impl Iterator<Item = Step<'_>> {
        self.0.iter().filter(move |note| note.is_preface == is_preface).map(|note| {
            match &note.content {
                NoteContent::Glyph(glyph) => Step::Glyph(*glyph),
                NoteContent::Comment(text) => Step::Comment(text),
            }
        })
    }
}
