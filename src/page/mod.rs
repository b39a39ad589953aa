//! What printed pages share: their two languages, and an HTML file that needs no other.

use std::borrow::Cow;

use crate::rules::{Game, Side};
pub(crate) use crate::words::Language;

impl Language {
    /// Chinese for xiangqi, and English for chess.
    pub fn usual(game: Game) -> Language {
        match game {
            Game::Xiangqi => Language::SimplifiedChinese,
            Game::Chess => Language::English,
        }
    }

    pub(crate) fn pick<T>(self, english: T, chinese: T) -> T {
        match self {
            Language::English => english,
            _ => chinese,
        }
    }

    /// `Red` or `红`.
    pub(crate) fn side(self, game: Game, side: Side) -> &'static str {
        let first = if game == Game::Xiangqi { "红" } else { "白" };
        self.pick(game.side_name(side), side.pick(first, "黑"))
    }

    /// `1 game`, `2 games` or `2 局`.
    pub(crate) fn games(self, games: u64) -> String {
        format!("{games} {}", self.pick(if games == 1 { "game" } else { "games" }, "局"))
    }
}

/// Text that stays text in an element or in an attribute.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_quoted_attribute(text)
}

/// A page up to the start of its body. The policy lets it load and run nothing.
pub(crate) fn head(language: Language, title: &str, style: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"{}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}{style}</style>\n</head>\n<body>\n",
        language.pick("en", "zh-Hans"),
        escape(title),
        include_str!("page.css"),
    )
}

pub(crate) const FOOT: &str = "</body>\n</html>\n";
