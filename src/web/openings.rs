//! Openings by the names that the reader knows.

use qiku::Language;
use qiku::opening::Opening;

pub fn in_language(name: &str, english_name: &str, language: Language) -> String {
    match language {
        Language::English => english_name.to_owned(),
        Language::SimplifiedChinese => name.to_owned(),
        Language::TraditionalChinese => hanconv::s2tw(name),
    }
}

pub fn name_of(opening: Option<Opening>, language: Language) -> Option<String> {
    opening.map(|opening| in_language(opening.name(), opening.english_name(), language))
}
