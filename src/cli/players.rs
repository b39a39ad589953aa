//! `qiku players`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use qiku::record::NameQuery;
use qiku::{Database, Player, Suggestion};

use super::failure::Usage;
use super::listing::{shown, total};
use super::output::{Out, write_json};
use super::progress::Bar;
use super::reading::read_text;
use super::table::Table;
use super::words::{counted, grouped, one_line, say};

#[derive(Args)]
#[command(group = ArgGroup::new("action").args(["name", "join", "split", "suggest", "accept", "import"]))]
pub struct Arguments {
    /// Only the people whom this name finds
    #[arg(value_parser = |text: &str| NameQuery::new(text).ok_or("it has no letters"))]
    name: Option<NameQuery>,
    /// Say that two names are one person, who then goes by the first
    #[arg(long, num_args = 2, value_name = "NAME")]
    join: Vec<String>,
    /// Take back a join, or part a name from the person whose short form or pinyin it would be
    #[arg(long, value_name = "NAME")]
    split: Option<String>,
    /// List pairs of names that are likely to be one person, the likeliest first
    #[arg(long)]
    suggest: bool,
    /// Join the suggested pairs with these numbers, as in 1-20,23
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    accept: Vec<RangeInclusive<usize>>,
    /// Join the aliases in a spelling file of Scid's
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    /// At most this many
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
    /// A line of JSON for each
    #[arg(long)]
    json: bool,
}

fn numbers(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first
        .trim()
        .parse()
        .ok()
        .zip(last.trim().parse().ok())
        .filter(|&(first, last)| 0 < first && first <= last);
    range.map(|(first, last)| first..=last).ok_or("give numbers of suggestions, as in 1-20,23")
}

fn years(player: &Player) -> String {
    match player.first_year.zip(player.last_year) {
        Some((first, last)) if first < last => format!("{first}-{last}"),
        Some((year, _)) => year.to_string(),
        None => String::new(),
    }
}

fn list(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let people = database.people()?;
    let players = people.list(args.name.as_ref());
    let listed = &players[..shown(args.limit, args.json).min(players.len())];
    if args.json {
        for player in listed {
            write_json(player, out)?;
        }
    } else if !listed.is_empty() {
        let row = |player: &&Player| {
            vec![
                one_line(&player.name),
                grouped(player.games),
                years(player),
                one_line(&player.spellings.join("; ")),
            ]
        };
        Table::print(
            &["Name", ">Games", "Years", "Spellings"],
            &listed.iter().map(row).collect::<Vec<_>>(),
            out,
        )?;
    }
    out.flush()?;
    say(total(listed.len(), players.len(), "player"));
    Ok(())
}

fn suggest(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let suggestions = database.suggest_joins()?;
    let listed = &suggestions[..shown(args.limit, args.json).min(suggestions.len())];
    if args.json {
        for suggestion in listed {
            write_json(suggestion, out)?;
        }
    } else if !listed.is_empty() {
        let row = |(number, suggestion): (usize, &Suggestion)| {
            let Suggestion { person, other, shared_games, example, are_alike } = suggestion;
            let likeness = if *are_alike { "; the names are alike" } else { "" };
            let evidence = format!(
                "copies of {}, such as {example}{likeness}",
                counted(*shared_games, "game")
            );
            vec![
                number.to_string(),
                one_line(&person.name),
                grouped(person.games),
                one_line(&other.name),
                grouped(other.games),
                evidence,
            ]
        };
        let rows: Vec<_> = (1..).zip(listed).map(row).collect();
        Table::print(
            &[">No.", "Name", ">Games", "Also spelt", ">Games", "Both names are in"],
            &rows,
            out,
        )?;
    }
    out.flush()?;
    say(total(listed.len(), suggestions.len(), "suggestion"));
    if !listed.is_empty() {
        say("`qiku players --accept 1-5,8` joins those pairs");
    }
    Ok(())
}

fn join(database: &Database, pairs: &[[&str; 2]]) -> anyhow::Result<()> {
    database.join_players(pairs, &Bar::new())?;
    for [person, other] in pairs {
        say(one_line(&format!("{other} is now {person}")));
    }
    say("`qiku players --split NAME` takes a join back");
    Ok(())
}

fn accept(database: &Database, numbers: &[RangeInclusive<usize>]) -> anyhow::Result<()> {
    let suggestions = database.suggest_joins()?;
    if let Some(range) = numbers.iter().find(|range| *range.end() > suggestions.len()) {
        return Err(Usage(format!(
            "--accept: there is no suggestion {}; `qiku players --suggest` lists {}",
            range.end(),
            suggestions.len()
        ))
        .into());
    }
    let accepted = (1..)
        .zip(&suggestions)
        .filter(|(number, _)| numbers.iter().any(|range| range.contains(number)));
    let pairs: Vec<_> =
        accepted.map(|(_, pair)| [pair.person.name.as_str(), pair.other.name.as_str()]).collect();
    join(database, &pairs)
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    if !args.join.is_empty() {
        let pairs: Vec<_> = args
            .join
            .as_chunks()
            .0
            .iter()
            .map(|[person, other]| [person.as_str(), other.as_str()])
            .collect();
        join(database, &pairs)
    } else if let Some(name) = &args.split {
        database.split_player(name, &Bar::new())?;
        say(format_args!("{} is now a person apart", one_line(name)));
        Ok(())
    } else if let Some(path) = &args.import {
        let joined = database.import_spellings(&read_text(path)?, &Bar::new())?;
        say(format_args!("Joined {}", counted(joined, "spelling")));
        Ok(())
    } else if !args.accept.is_empty() {
        accept(database, &args.accept)
    } else if args.suggest {
        suggest(database, args, out)
    } else {
        list(database, args, out)
    }
}
