//! `qiku themes`.

use clap::Args;
use serde::Serialize;

use super::choice::choice;
use super::language::language;
use super::output::{Out, write_json};
use super::words::text;
use crate::record::Theme;
use crate::rules::Game;
use crate::{Language, ToMessage};

#[derive(Args)]
pub struct ThemesArguments {
    #[arg(long, value_name = "GAME", ignore_case = true, value_parser = choice::<Game>())]
    game: Option<Game>,
    #[arg(long, help_heading = "output")]
    json: bool,
}

#[derive(Serialize)]
struct ThemeJson {
    name: &'static str,
    english_name: String,
    chinese_name: String,
    games: Vec<Game>,
    meaning: String,
}

pub fn run(args: &ThemesArguments, out: Out<'_>) -> anyhow::Result<()> {
    let chinese =
        if language() == Language::English { Language::SimplifiedChinese } else { language() };
    for theme in Theme::all().filter(|theme| args.game.is_none_or(|game| theme.is_of(game))) {
        let (english_name, chinese_name) =
            (theme.name_in(Language::English), theme.name_in(chinese));
        let games = Vec::from_iter(Game::ALL.into_iter().filter(|&game| theme.is_of(game)));
        let meaning = text(theme.meaning());
        if args.json {
            write_json(
                &ThemeJson { name: theme.name(), english_name, chinese_name, games, meaning },
                out,
            )?;
        } else {
            let games = Vec::from_iter(games.iter().map(|game| text(game.message()))).join(", ");
            writeln!(out, "{chinese_name}  {english_name}  ({games})\n    {meaning}")?;
        }
    }
    Ok(())
}
