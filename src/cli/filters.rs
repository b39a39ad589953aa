//! The library's filters as options, with their help.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use qiku::{Database, Field, Filters, TagFilter};
use strum::VariantArray;

use super::reading::read_text;
use super::words::{one_line, say};

/// The filters that were given, as they were typed.
pub struct FilterOptions(pub Vec<(Field, String)>);

/// The heading, the name of the value (none for a switch), and the help.
fn help(field: Field) -> (&'static str, Option<&'static str>, &'static str) {
    let position = |value, help| ("Position", value, help);
    let players = |value, help| ("Players", value, help);
    let game = |value, help| ("Game", value, help);
    let record = |value, help| ("Record", value, help);
    match field {
        Field::Fen => position(Some("FEN"), "This position, by any move order"),
        Field::Moves => {
            position(Some("MOVES"), "The position these moves reach, from --fen or the usual start")
        }
        Field::Line => position(Some("MOVES"), "Games that begin with exactly these moves"),
        Field::Sequence => {
            position(Some("MOVES"), "These moves one after another, anywhere in a game")
        }
        Field::Pattern => position(
            Some("PIECES"),
            "Pieces on squares: \"Ce2 nc7\"; ? is any file or rank, ! none, . an empty square",
        ),
        Field::Material => position(
            Some("PIECES"),
            "Exactly these pieces: \"KRP v KAABB\" or \"单车 v 士象全\"; P* is any number",
        ),
        Field::Lasting => {
            position(Some("N"), "The position holds for this many more plies, or to the end")
        }
        Field::Mate => position(None, "The main line ends in mate"),
        Field::Mirror => position(None, "Xiangqi: the left-right mirror image as well"),
        Field::EitherColour => position(None, "With the sides swapped as well"),
        Field::Variations => position(None, "Look inside variations as well"),
        Field::Player => players(
            Some("NAME"),
            "Either player, in any script or in pinyin; =NAME is that spelling alone",
        ),
        Field::Opponent => players(Some("NAME"), "The other player"),
        Field::Red => players(Some("NAME"), "The player of Red or White"),
        Field::Black => players(Some("NAME"), "The player of Black"),
        Field::NotPlayer => players(Some("NAME"), "Leave out this name"),
        Field::MinElo => players(Some("N"), "Both players are rated at least this"),
        Field::MaxElo => players(Some("N"), "Both players are rated at most this"),
        Field::Game => game(Some("GAME"), "Xiangqi or chess"),
        Field::Event => game(Some("TEXT"), "Part of the event or the title"),
        Field::Site => game(Some("TEXT"), "Part of the place's name"),
        Field::From => game(Some("DATE"), "Played on or after 1999, 1999-05 or 1999-05-22"),
        Field::To => game(Some("DATE"), "Played on or before"),
        Field::Result => game(Some("RESULT"), "1-0, 0-1, 1/2-1/2 or *"),
        Field::Opening => game(
            Some("NAME"),
            "Part of an opening's name, or a code, prefix or range such as B20-B99",
        ),
        Field::Speed => {
            game(Some("SPEED"), "Ultrabullet, bullet, blitz, rapid, classical or correspondence")
        }
        Field::MinPlies => game(Some("N"), "At least this many plies in the main line"),
        Field::MaxPlies => game(Some("N"), "At most this many"),
        Field::Id => record(Some("IDS"), "These records: 7,12, or @FILE, or - for standard input"),
        Field::Source => record(
            Some("PATH"),
            "The file or folder it was read from; in a search, also part of its name",
        ),
        Field::Tag => record(
            Some("TEST"),
            "NAME=PART, NAME==WHOLE, NAME!=WHOLE, or NAME and <, <=, > or >= a number or date",
        ),
        Field::Comment => record(Some("TEXT"), "Part of a comment"),
        Field::Intact => record(None, "Leave out damaged games"),
        Field::Unique => record(None, "Each game once, with its copies merged"),
        Field::Superseded => {
            record(None, "Only the old versions of games that were corrected in their files")
        }
        Field::Missing => record(None, "Only the records that their files no longer hold"),
    }
}

fn option(field: Field) -> Arg {
    let (name, (heading, value, help)) = (<&str>::from(field), help(field));
    let option = Arg::new(name).long(name).help(help).help_heading(heading);
    let option = match value {
        Some(value) => option.value_name(value).action(ArgAction::Append),
        None => option.num_args(0).default_missing_value("true").action(ArgAction::Append),
    };
    match field {
        Field::Red => option.visible_alias("white"),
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
fn ids(text: &str) -> qiku::Result<String> {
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

    pub fn read(&self) -> qiku::Result<Filters> {
        let mut filters = Filters::default();
        for (field, text) in &self.0 {
            match field {
                Field::Id => filters.set(Field::Id, &ids(text)?)?,
                _ => filters.set(*field, text)?,
            }
        }
        Ok(filters)
    }
}

/// If nothing was found, names the tags that no record has, as a misspelt one would go unnoticed.
pub fn tell_unknown_tags(database: &Database, filters: &Filters, found: usize) -> qiku::Result<()> {
    for name in filters.tag.iter().filter(|_| found == 0).map(TagFilter::name) {
        if database.count(&Filters::default().with(Field::Tag, &format!("{name}="))?)? == 0 {
            say(format_args!("No record has a tag called {}", one_line(name)));
        }
    }
    Ok(())
}
