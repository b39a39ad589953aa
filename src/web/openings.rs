//! Openings by the names that the reader knows.

use qiku::Language;
use qiku::opening::Opening;

pub fn name_of(opening: Option<Opening>, language: Language) -> Option<String> {
    opening.map(|opening| opening.name_in(language))
}
