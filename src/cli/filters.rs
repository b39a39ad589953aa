//! The library's filters as options.

use crate::{Database, Field, Filters, TagFilter, message};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use strum::VariantArray;

use super::reading::read_text;
use super::words::say;

/// The filters that were given, as they were typed.
pub struct FilterOptions(pub Vec<(Field, String)>);

/// The heading under which a filter is listed, and the name of its value unless it is a switch.
fn place(field: Field) -> (&'static str, Option<&'static str>) {
    match field {
        Field::Fen => ("position", Some("FEN")),
        Field::Moves | Field::Line | Field::Sequence | Field::Then => ("position", Some("MOVES")),
        Field::Pattern | Field::Material => ("position", Some("PIECES")),
        Field::Lasting | Field::Near | Field::Within | Field::MateIn => ("position", Some("N")),
        Field::Theme => ("position", Some("NAME")),
        Field::Eval => ("position", Some("TEST")),
        Field::List => ("record", Some("NAME")),
        Field::Not => ("record", Some("FILTER=TEXT")),
        Field::Mate | Field::Mirror | Field::EitherColour | Field::Variations => ("position", None),
        Field::Player | Field::Opponent | Field::Red | Field::Black | Field::NotPlayer => {
            ("players", Some("NAME"))
        }
        Field::MinElo | Field::MaxElo => ("players", Some("N")),
        Field::Game => ("game", Some("GAME")),
        Field::Event | Field::Site => ("game", Some("TEXT")),
        Field::From | Field::To => ("game", Some("DATE")),
        Field::Result => ("game", Some("RESULT")),
        Field::Opening => ("game", Some("NAME")),
        Field::Speed => ("game", Some("SPEED")),
        Field::MinPlies | Field::MaxPlies => ("game", Some("N")),
        Field::Id => ("record", Some("IDS")),
        Field::Source => ("record", Some("PATH")),
        Field::Tag => ("record", Some("TEST")),
        Field::Comment => ("record", Some("TEXT")),
        Field::Intact | Field::Unique | Field::Superseded | Field::Missing => ("record", None),
    }
}

fn option(field: Field) -> Arg {
    let (name, (heading, value)) = (<&str>::from(field), place(field));
    let option = Arg::new(name).long(name).help_heading(heading);
    let option = match value {
        Some(value) => option.value_name(value).action(ArgAction::Append),
        None => option.num_args(0).default_missing_value("true").action(ArgAction::Append),
    };
    match field {
        Field::Red => option.alias("white"),
        Field::EitherColour => option.alias("either-color"),
        _ => option,
    }
}

impl Args for FilterOptions {
    fn augment_args(command: Command) -> Command {
        command.args(Field::VARIANTS.iter().map(|&field| option(field)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        FilterOptions::augment_args(command)
    }
}

impl FromArgMatches for FilterOptions {
    fn from_arg_matches(matches: &ArgMatches) -> Result<FilterOptions, clap::Error> {
        let texts = |field: Field| matches.get_many::<String>(field.into()).into_iter().flatten();
        Ok(FilterOptions(
            Field::VARIANTS
                .iter()
                .flat_map(|&field| texts(field).map(move |text| (field, text.clone())))
                .collect(),
        ))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        FilterOptions::from_arg_matches(matches).map(|given| self.0.extend(given.0))
    }
}

/// The ids that an option holds itself, or that are in the file which it names.
fn ids(text: &str) -> crate::Result<String> {
    let Some(path) = text.strip_prefix('@').or((text == "-").then_some(text)) else {
        return Ok(text.to_owned());
    };
    // What `qiku sql` prints has the column's name above the ids.
    Ok(read_text(path.as_ref())?.trim_start().trim_start_matches("id").to_owned())
}

impl FilterOptions {
    pub fn is_given(&self) -> bool {
        !self.0.is_empty()
    }

    /// The filters of a command that only chooses games by them.
    pub fn read(&self) -> crate::Result<Filters> {
        let filters = self.read_with_position()?;
        Ok(filters.check_switches().map(|()| filters)?)
    }

    /// The filters of a command that brings positions of its own, to which the switches then apply.
    pub fn read_with_position(&self) -> crate::Result<Filters> {
        let mut filters = Filters::default();
        // The game comes first, so that a fault in a pattern is told in its terms.
        let (game, others): (Vec<_>, Vec<_>) =
            self.0.iter().partition(|(field, _)| *field == Field::Game);
        for (field, text) in game.into_iter().chain(others) {
            match field {
                Field::Id => filters.set(Field::Id, &ids(text)?)?,
                _ => filters.set(*field, text)?,
            }
        }
        Ok(filters)
    }
}

/// If nothing was found, names the tags that no record has, as a misspelt one would go unnoticed.
pub fn tell_what_is_unknown(
    database: &Database,
    filters: &Filters,
    found: usize,
) -> crate::Result<()> {
    if found > 0 {
        return Ok(());
    }
    for (name, nearest) in database.unknown_names(filters)? {
        let names =
            Vec::from_iter(nearest.iter().map(|name| super::words::person(name))).join("; ");
        say(if nearest.is_empty() {
            message!("common-nobody", name)
        } else {
            message!("common-nobody-but", name, names)
        });
    }
    for name in filters.tag.iter().map(TagFilter::name) {
        if database.count(&Filters::default().with(Field::Tag, &format!("{name}="))?)? == 0 {
            say(message!("cli-no-such-tag", name));
        }
    }
    Ok(())
}
