//! `qiku players`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::record::NameQuery;
use crate::{Database, Filters, Message, Player, Suggestion, message};
use clap::{ArgGroup, Args};

use super::failure::{Usage, advised};
use super::filters::tell_what_is_unknown;
use super::listing::{shown, total};
use super::output::{Out, write_json};
use super::progress::Bar;
use super::reading::read_text;
use super::table::Table;
use super::words::{self, counted, grouped, headings, line, one_line, say};

/// The options that change who is who, and print no list.
const CHANGES: [&str; 5] = ["join", "split", "accept", "reject", "import"];

#[derive(Args)]
#[command(group = ArgGroup::new("action").args(["name", "join", "split", "suggest", "accept", "import"]))]
pub struct PlayersArguments {
    #[arg(value_parser = |text: &str| NameQuery::new(text).ok_or_else(|| message!("usage-name")))]
    name: Option<NameQuery>,
    #[arg(long, num_args = 2, value_name = "NAME")]
    join: Vec<String>,
    #[arg(long, value_name = "NAME")]
    split: Option<String>,
    #[arg(long)]
    suggest: bool,
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    accept: Vec<RangeInclusive<usize>>,
    #[arg(long, value_name = "NUMBERS", value_delimiter = ',', value_parser = numbers)]
    #[arg(conflicts_with_all = ["name", "join", "split", "suggest", "import"])]
    reject: Vec<RangeInclusive<usize>>,
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    #[arg(long, value_name = "N", conflicts_with_all = CHANGES)]
    limit: Option<usize>,
    #[arg(long, conflicts_with_all = CHANGES)]
    json: bool,
}

fn numbers(text: &str) -> Result<RangeInclusive<usize>, Message> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first
        .trim()
        .parse()
        .ok()
        .zip(last.trim().parse().ok())
        .filter(|&(first, last)| 0 < first && first <= last);
    range.map(|(first, last)| first..=last).ok_or_else(|| message!("usage-suggestions"))
}

fn years(player: &Player) -> String {
    match player.first_year.zip(player.last_year) {
        Some((first, last)) if first < last => format!("{first}-{last}"),
        Some((year, _)) => year.to_string(),
        None => String::new(),
    }
}

fn list(database: &Database, args: &PlayersArguments, out: Out<'_>) -> anyhow::Result<()> {
    let most = shown(args.limit, args.json);
    let people =
        args.name.as_ref().map_or_else(|| database.people(), |name| database.people_named(name))?;
    let found = people.list(args.name.as_ref());
    let listed = || found.page(0..most);
    if args.json {
        for player in listed() {
            write_json(&player, out)?;
        }
    } else if listed().next().is_some() {
        let row = |player: Player| {
            vec![
                words::person(&player.name),
                grouped(player.games),
                years(&player),
                one_line(&player.spellings.join("; ")),
            ]
        };
        Table::print(
            &headings(&["column-name", ">column-games", "column-years", "column-spellings"]),
            Vec::from_iter(listed().map(row)),
            out,
        )?;
    }
    out.flush()?;
    say(total(most.min(found.len()), found.len(), "cli-players"));
    let filters = Filters { player: Vec::from_iter(args.name.clone()), ..Filters::default() };
    Ok(tell_what_is_unknown(database, &filters, found.len())?)
}

fn suggest(database: &Database, args: &PlayersArguments, out: Out<'_>) -> anyhow::Result<()> {
    let suggestions = database.suggest_joins()?;
    let listed = &suggestions[..shown(args.limit, args.json).min(suggestions.len())];
    if args.json {
        for suggestion in listed {
            write_json(suggestion, out)?;
        }
    } else if !listed.is_empty() {
        let row = |(number, suggestion): (usize, &Suggestion)| {
            let Suggestion { person, other, shared_games, example, are_alike } = suggestion;
            let alike = || message!("cli-names-alike");
            let evidence = line(example.map_or_else(alike, |example| {
                advised(
                    message!("cli-evidence", count = counted(*shared_games), example),
                    are_alike.then(alike),
                )
            }));
            vec![
                number.to_string(),
                words::person(&person.name),
                grouped(person.games),
                words::person(&other.name),
                grouped(other.games),
                evidence,
            ]
        };
        let rows: Vec<_> = (1..).zip(listed).map(row).collect();
        Table::print(
            &headings(&[
                ">column-number",
                "column-name",
                ">column-games",
                "column-also-spelt",
                ">column-games",
                "column-evidence",
            ]),
            &rows,
            out,
        )?;
    }
    out.flush()?;
    say(total(listed.len(), suggestions.len(), "cli-suggestions"));
    if !listed.is_empty() {
        say(message!("cli-how-to-accept"));
    }
    Ok(())
}

fn join(database: &Database, pairs: &[[&str; 2]]) -> anyhow::Result<()> {
    database.join_players(pairs, &Bar::new())?;
    for [person, other] in pairs {
        say(message!("cli-joined", other, person));
    }
    say(message!("cli-how-to-split"));
    Ok(())
}

/// Looks all the numbers up in one list of suggestions first, since every join renumbers the rest.
fn decide(database: &Database, args: &PlayersArguments) -> anyhow::Result<()> {
    let suggestions = database.suggest_joins()?;
    let count = suggestions.len();
    if let Some(range) = args.accept.iter().chain(&args.reject).find(|range| *range.end() > count) {
        return Err(Usage(message!("usage-no-suggestion", number = range.end(), count)).into());
    }
    let (mut accepted, mut rejected) = (Vec::new(), Vec::new());
    for (number, Suggestion { person, other, .. }) in (1..).zip(&suggestions) {
        let pair = [person.name.as_str(), other.name.as_str()];
        let is_among =
            |ranges: &[RangeInclusive<_>]| ranges.iter().any(|one| one.contains(&number));
        match (is_among(&args.accept), is_among(&args.reject)) {
            (true, true) => return Err(Usage(message!("usage-accepted-rejected", number)).into()),
            (true, false) => accepted.push(pair),
            (false, true) => rejected.push(pair),
            (false, false) => (),
        }
    }
    if !rejected.is_empty() {
        database.reject_joins(&rejected, &Bar::new())?;
    }
    for [person, other] in rejected {
        say(message!("cli-rejected-join", other, person));
    }
    if accepted.is_empty() { Ok(()) } else { join(database, &accepted) }
}

pub fn run(database: &Database, args: &PlayersArguments, out: Out<'_>) -> anyhow::Result<()> {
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
        say(message!("cli-person-apart", name));
        Ok(())
    } else if let Some(path) = &args.import {
        let joined = database.import_spellings(&read_text(path)?, &Bar::new())?;
        say(message!("cli-joined-spellings", count = counted(joined)));
        Ok(())
    } else if !args.accept.is_empty() || !args.reject.is_empty() {
        decide(database, args)
    } else if args.suggest {
        suggest(database, args, out)
    } else {
        list(database, args, out)
    }
}
