//! `qiku problems`.

use clap::Args;
use qiku::record::{ProblemKind, Unsupported};
use qiku::{Database, Error, FindingKind, Report};

use super::output::{Out, write_json};
use super::words::{counted, one_line, say};

#[derive(Args)]
pub struct Arguments {
    /// List instead the files that were skipped for holding no games
    #[arg(long)]
    skipped: bool,
    /// A line of JSON for each
    #[arg(long)]
    json: bool,
}

fn advice(kind: &ProblemKind) -> &'static str {
    use Unsupported::{Archive, Encryption, Packing, UnmarkedUtf16};
    match kind {
        ProblemKind::BadBytes(_) => "; try --encoding",
        ProblemKind::Unsupported(UnmarkedUtf16) => "; pass --encoding utf-16le",
        ProblemKind::Unsupported(Archive(_) | Packing(_) | Encryption) => "; unpack it first",
        ProblemKind::TwoReadings => {
            "; add a Format tag (ICCS or WXF for ranks from 0, SAN from 1, or Vietnamese), or for chess a White tag"
        }
        ProblemKind::CopiesDisagree(_) => "; `qiku edit --id ID --set Result=…` settles it",
        _ => "",
    }
}

/// `file:line: game 7: message`, the form that editors can jump to.
pub fn describe(report: &Report) -> String {
    let line = report.problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    let subject = match (report.id, report.kind) {
        (Some(id), _) => format!("game {id}: "),
        (None, FindingKind::Rejected) => "rejected: ".to_owned(),
        (None, _) => String::new(),
    };
    one_line(&format!(
        "{}{line}: {subject}{}{}",
        report.source,
        report.problem,
        advice(&report.problem.kind)
    ))
}

pub fn run(database: &Database, args: &Arguments, out: Out<'_>) -> anyhow::Result<()> {
    let mut count = 0u64;
    let print = |report: Report| {
        count += 1;
        if args.json { write_json(&report, out) } else { writeln!(out, "{}", describe(&report)) }
            .map_err(Error::Output)
    };
    if args.skipped {
        database.skipped(print)?
    } else {
        database.problems(print)?
    }
    out.flush()?;
    say(counted(count, if args.skipped { "skipped file" } else { "problem" }));
    Ok(())
}
