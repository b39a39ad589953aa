//! Gives the commands and their options their words, for help, completions and the man page.
//!
//! A command line that parses needs none of this, so it is done only when it is shown.

use crate::{Message, message};
use clap::{Arg, ArgAction, Command, CommandFactory};

use super::commands::Cli;
use super::words::text;

/// Where clap lists its own flags.
const LAST: usize = 999;

/// The program, with all its help in the user's language.
pub fn program() -> Command {
    let version = flag("version", 'V', ArgAction::Version);
    describe(Cli::command().mut_subcommands(with_options), "", Some(version))
}

/// A command gets its options only when it is built, and can then no longer be changed.
fn with_options(deferred: Command) -> Command {
    let mut built = deferred.clone().disable_help_flag(true);
    built.build();
    deferred
        .defer(|command| command)
        .args(built.get_arguments().cloned())
        .groups(built.get_groups().cloned())
}

/// Adds `qiku help`, which clap makes only at the last moment, and in English.
pub fn with_help_command(mut program: Command) -> Command {
    program.build();
    program.mut_subcommand("help", |help| frame(help).mut_subcommand("help", frame))
}

fn flag(name: &'static str, short: char, action: ArgAction) -> Arg {
    Arg::new(name).short(short).long(name).action(action).display_order(LAST).help_heading(None)
}

/// `parents` is what is typed before the command's name.
fn describe(command: Command, parents: &str, version: Option<Arg>) -> Command {
    let name = command.get_name().to_owned();
    let mut command = frame(command)
        .mut_subcommands(|command| describe(command, &format!("{name} "), None))
        .disable_help_flag(true)
        .disable_version_flag(true)
        .arg(flag("help", 'h', ArgAction::Help))
        .args(version);

    // Headings come in the order of their first options, and `mut_arg` moves one to the end.
    let mut options: Vec<Arg> = command.get_arguments().cloned().collect();
    options.sort_by_key(|option| (!option.is_positional(), option.get_help_heading().is_some()));
    for option in options {
        command = command.mut_arg(option.get_id(), |option| describe_option(option, &name));
    }

    // clap adds the global options to a command only later. A dummy option makes the usage line
    // show `[OPTIONS]` now.
    let mut typed =
        command.clone().bin_name(format!("{parents}{name}")).arg(Arg::new("any").long("any"));
    let usage = typed.render_usage().to_string();
    let usage = usage.trim_start_matches("Usage: ");
    let note = Some(message!(format!("help-{name}-note"))).filter(Message::exists);
    let note = note.map(|note| text(note) + "\n\n").unwrap_or_default();
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    command
        .override_usage(usage.replace("[OPTIONS]", &text(message!("help-options"))))
        .after_help(format!("{note}{}{examples}", text(message!("help-examples"))))
}

/// The command's summary, and the headings that clap would give in English.
fn frame(command: Command) -> Command {
    let style = command.get_styles().get_usage();
    let usage = format!("{style}{}{style:#}", text(message!("help-usage")));
    let about = text(message!(format!("help-{}", command.get_name())));
    command
        .about(about)
        .help_template(format!("{{about}}\n\n{usage} {{usage}}\n\n{{all-args}}{{after-help}}"))
        .subcommand_help_heading(text(message!("help-heading-commands")))
        .subcommand_value_name(text(message!("help-value-command")))
}

fn describe_option(mut option: Arg, command: &str) -> Arg {
    let usual_heading = if option.is_positional() { "arguments" } else { "options" };
    let heading = option.get_help_heading().unwrap_or(usual_heading);
    let heading = text(message!(format!("help-heading-{heading}")));

    let id = option.get_id().as_str().replace('_', "-");
    let own = Some(message!(format!("help-{command}-{id}"))).filter(Message::exists);
    let mut help = own.unwrap_or_else(|| message!(format!("help-option-{id}")));
    let is_switch = option.get_num_args().is_some_and(|count| !count.takes_values());
    if is_switch || !option.get_action().takes_values() {
        return option.help_heading(heading).help(text(help));
    }

    // clap would add these three in English.
    if let Some(name) = option.get_env() {
        help = message!("help-env", help, name = name.to_string_lossy());
    }
    if let [value] = option.get_default_values()
        && !option.is_hide_default_value_set()
    {
        help = message!("help-default", help, value = value.to_string_lossy());
    }
    let choices = option.get_possible_values();
    if !choices.is_empty() {
        let values = choices.iter().map(|choice| choice.get_name()).collect::<Vec<_>>().join(", ");
        help = message!("help-choices", help, values);
    }
    if let Some([name]) = option.get_value_names() {
        let name = name.to_lowercase().replace(['.', '='], "-");
        option = option.value_name(text(message!(format!("help-value-{name}"))));
    }
    let option = option.hide_env(true).hide_default_value(true).hide_possible_values(true);
    option.help_heading(heading).help(text(help))
}
