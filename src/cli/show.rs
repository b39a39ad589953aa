//! `qiku show`.

use std::path::PathBuf;

use crate::diagram::Diagram;
use crate::format::decode_entities;
use crate::notation::Notation;
use crate::opening::Opening;
use crate::record::{Entry, FactOrigin, GameId, Outcome, Parts, Record, Theme, ThemeSighting};
use crate::rules::{Replay, Rules, Side};
use crate::{BadRequest, Database, Error, Format, Message, Style, message};
use clap::Args;

use super::board;
use super::choice::choice;
use super::language::{language, language_for};
use super::output::{Out, write_new};
use super::words::{line, notation, opening, printable, side_heading, text};

#[derive(Args)]
pub struct ShowArguments {
    id: u32,
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    #[arg(long, ignore_case = true, value_parser = choice::<Notation>())]
    notation: Option<Notation>,
    #[arg(long)]
    flip: bool,
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    svg: Option<PathBuf>,
}

/// The facts that the tags do not give, each with where it was found.
fn inferred(entry: &Entry) -> Vec<Message> {
    let (facts, game) = (entry.facts(), entry.record.game());
    let (owned, origins) = (|text: Option<&str>| text.map(str::to_owned), facts.origins);
    let all = [
        (side_heading(game, Side::Red), owned(facts.players[0]), origins.players[0]),
        (side_heading(game, Side::Black), owned(facts.players[1]), origins.players[1]),
        (text(message!("column-date")), facts.date.map(|date| date.to_string()), origins.date),
        (
            text(message!("column-result")),
            (facts.result != Outcome::Unknown).then(|| facts.result.to_string()),
            origins.result,
        ),
        (text(message!("column-title")), owned(facts.title), origins.title),
        (text(message!("column-site")), owned(facts.site), origins.site),
    ];
    let told = |(fact, value, origin): (String, Option<String>, FactOrigin)| {
        let origin = match origin {
            FactOrigin::Tag => return None,
            FactOrigin::Title => message!("cli-from-title"),
            FactOrigin::Event => message!("cli-from-event"),
            FactOrigin::Heading => message!("cli-from-heading"),
            FactOrigin::FileName => message!("cli-from-file-name"),
        };
        Some(message!("cli-inferred", fact, value = value?, origin))
    };
    all.into_iter().filter_map(told).collect()
}

fn describe(database: &Database, entry: &Entry, out: Out<'_>) -> anyhow::Result<()> {
    let mut facts = vec![message!("cli-game-from", id = entry.id, source = entry.source)];
    let opening = Opening::of_record(&entry.record).map(opening);
    facts.extend(opening.map(|opening| message!("cli-opening", opening)));
    // Some themes are both sides' at once, as opposite bishops are.
    let mut sightings = Theme::sightings(&entry.record);
    sightings.dedup_by_key(|seen| (seen.theme, seen.ply));
    let theme_at = |seen: &ThemeSighting| {
        message!(
            "cli-theme-at",
            theme = seen.theme.name_in(language_for(entry.record.game())),
            ply = seen.ply
        )
    };
    let themes = Vec::from_iter(sightings.iter().map(theme_at));
    facts.extend((!themes.is_empty()).then(|| message!("cli-themes", themes)));
    facts.extend(inferred(entry));
    let edits = database.edits_of(entry.id)?;
    facts.extend(edits.iter().map(|(name, value)| message!("cli-edited-tag", name, value)));
    facts.extend(entry.record.damage.iter().map(|problem| message!("cli-damage", problem)));
    for fact in facts {
        writeln!(out, "{}", line(fact))?;
    }
    Ok(writeln!(out)?)
}

/// The game as text. Its damage is left to [`describe`], since the format gives that in English.
fn score(entry: &Entry, asked: Option<Notation>) -> anyhow::Result<String> {
    let record = Record::new(Parts { damage: None, ..entry.record.clone().into_parts() })?;
    let notation = Some(notation(asked, record.game()));
    let style = Style { format: Format::Text, notation, ..Style::default() };
    let (score, _) = crate::format::write::to_bytes([&Entry { record, ..entry.clone() }], &style)?;
    Ok(decode_entities(&String::from_utf8_lossy(&score)).into_owned())
}

pub fn run(database: &Database, args: &ShowArguments, out: Out<'_>) -> anyhow::Result<()> {
    let entry = database.entry(GameId(args.id))?;
    let (record, moves) = (&entry.record, entry.record.tree.main_line());
    let too_far = || Error::from(BadRequest::NoSuchPly { id: entry.id, plies: moves.len() });
    let played = moves.get(..args.ply.unwrap_or(moves.len())).ok_or_else(too_far)?;
    let setup = record.start.position().map_or(record.start.clone(), |mut position| {
        played.iter().for_each(|&played| position.play(played));
        position.setup()
    });
    let last = played.last().copied();
    if let Some(path) = &args.svg {
        let svg = Diagram { setup: &setup, last, flip: args.flip }.file(language());
        return write_new(svg.as_bytes(), path, out);
    }

    describe(database, &entry, out)?;
    write!(out, "{}", printable(&score(&entry, args.notation)?))?;
    writeln!(
        out,
        "{}\n",
        text(message!("cli-after-ply", ply = played.len(), plies = moves.len()))
    )?;
    Ok(board::draw(&setup, last, args.flip, out)?)
}
