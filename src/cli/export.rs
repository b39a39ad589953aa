//! `qiku export` and `qiku convert`.

use crate::{Database, ExportOptions, SummaryLine, message};
use clap::Args;

use super::filters::{FilterOptions, tell_what_is_unknown};
use super::listing::Listing;
use super::output::Out;
use super::reading::InputOptions;
use super::words::note;
use super::writing::OutputOptions;

#[derive(Args)]
pub struct ExportArguments {
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    output: OutputOptions,
    #[arg(long, help_heading = "output")]
    no_own_notes: bool,
    #[command(flatten)]
    listing: Listing,
}

#[derive(Args)]
pub struct ConvertArguments {
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    filters: FilterOptions,
    #[command(flatten)]
    output: OutputOptions,
}

pub fn export(database: &Database, args: &ExportArguments, out: Out<'_>) -> anyhow::Result<()> {
    let options = ExportOptions {
        order: args.listing.order(),
        limit: args.listing.limit,
        ..args.output.options()?
    };
    let filters = args.filters.read()?;
    let database = &if args.no_own_notes { database.without_own_notes() } else { database.clone() };
    let exported = args
        .output
        .write(out, |destination, bar| database.export(&filters, &options, destination, bar))?;
    args.output.tell(&exported);
    Ok(tell_what_is_unknown(database, &filters, exported.games as usize)?)
}

pub fn convert(args: &ConvertArguments, out: Out<'_>) -> anyhow::Result<()> {
    let (input, filters, options) = (&args.input, args.filters.read()?, args.output.options()?);
    let (read, exported) = args.output.write(out, |destination, bar| {
        crate::convert(&input.paths(), input.encoding, &filters, &options, destination, bar)
    })?;
    args.output.tell(&exported);
    if read.skipped > 0 {
        note(SummaryLine::Skipped(read.skipped));
    }
    input.conclude(&read, read.problems, message!("cli-index-for-problems"))
}
