//! Reads a query string as command-line options, so that the two share one list of names.

use clap::{Arg, Args, Command};

use super::failure::Failure;

/// Parses `moves=h2e2&copies=true` as clap would `--moves=h2e2 --copies`.
pub fn parse<Q: Args>(query: Option<&str>) -> Result<Q, Failure> {
    let command = Q::augment_args(Command::new("api").no_binary_name(true).disable_help_flag(true));
    let mut arguments = Vec::new();
    for (name, value) in form_urlencoded::parse(query.unwrap_or_default().as_bytes()) {
        let Some(option) = command.get_arguments().find(|option| is_named(option, &name)) else {
            return Err(unknown(&command, &name));
        };
        match (option.get_action().takes_values(), &*value) {
            (true, _) => arguments.push(format!("--{name}={value}")),
            (false, "true" | "1" | "") => arguments.push(format!("--{name}")),
            (false, "false" | "0") => (),
            (false, _) => {
                return Err(Failure::usage(format!("--{name} is true or false, not `{value}`")));
            }
        }
    }
    let matches = command.try_get_matches_from(arguments);
    matches.and_then(|matches| Q::from_arg_matches(&matches)).map_err(|error| {
        // The paragraphs after the first are about using a shell.
        let text = error.to_string();
        Failure::usage(
            text.split("\n\n").next().unwrap_or(&text).trim_start_matches("error: ").trim(),
        )
    })
}

fn is_named(option: &Arg, name: &str) -> bool {
    option.get_long() == Some(name)
        || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
}

fn unknown(command: &Command, name: &str) -> Failure {
    let known: Vec<&str> = command.get_arguments().filter_map(Arg::get_long).collect();
    let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
    Failure::usage(format!("there is no parameter `{name}`; this address takes {known}"))
}
