//! The language in which this run speaks.

use std::env;
use std::sync::OnceLock;

use crate::Language;
use crate::rules::Game;

static CHOSEN: OnceLock<Option<Language>> = OnceLock::new();

/// Takes the value of `--lang`, which outranks the environment.
pub fn choose(language: Option<Language>) {
    CHOSEN.get_or_init(|| language.or_else(of_environment));
}

/// The locale `C` asks for no language in particular, and so ends the search.
fn of_environment() -> Option<Language> {
    let tags = env::var("QIKU_LANG").into_iter().chain(sys_locale::get_locales());
    tags.take_while(|tag| !["C", "POSIX"].contains(&tag.as_str())).find_map(|tag| tag.parse().ok())
}

/// The language that the user or the system has named, if qiku speaks it.
pub fn chosen() -> Option<Language> {
    *CHOSEN.get_or_init(of_environment)
}

/// The language of help, messages and tables.
pub fn language() -> Language {
    chosen().unwrap_or_default()
}

/// The language of what is written about one game's openings and players.
pub fn language_for(game: Game) -> Language {
    chosen().unwrap_or(Language::usual(game))
}
