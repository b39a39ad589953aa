//! `qiku problems`.

use crate::record::{ProblemKind, Unsupported};
use crate::{Database, Error, FindingKind, Message, ProblemReport, ToMessage, message};
use clap::Args;

use super::failure::advised;
use super::output::{Out, write_json};
use super::progress::Bar;
use super::words::{counted, line, one_line, say};

#[derive(Args)]
pub struct ProblemsArguments {
    #[arg(long)]
    skipped: bool,
    #[arg(long, conflicts_with = "json")]
    dismiss: bool,
    #[arg(long)]
    json: bool,
}

fn advice(kind: &ProblemKind) -> Option<Message> {
    use Unsupported::{Archive, Encryption, Packing, UnmarkedUtf16};
    Some(match kind {
        ProblemKind::BadBytes(_) => message!("remedy-encoding"),
        ProblemKind::Unsupported(UnmarkedUtf16) => message!("remedy-utf16"),
        ProblemKind::Unsupported(Archive(_) | Packing(_) | Encryption) => message!("remedy-unpack"),
        ProblemKind::TwoReadings => message!("remedy-format-tag"),
        ProblemKind::CopiesDisagree(_) => message!("remedy-result"),
        _ => return None,
    })
}

/// `file:line: game 7: message`, the form that editors can jump to.
pub fn describe(report: &ProblemReport) -> String {
    let place = report.problem.line.map(|line| format!(":{line}")).unwrap_or_default();
    let problem = advised(report.problem.message(), advice(&report.problem.kind));
    let problem = match (report.id, report.kind) {
        (Some(id), _) => message!("cli-problem-in-game", id, problem),
        (None, FindingKind::Rejected) => message!("cli-problem-rejected", problem),
        (None, _) => problem,
    };
    format!("{}{place}: {}", one_line(&report.source), line(problem))
}

pub fn run(database: &Database, args: &ProblemsArguments, out: Out<'_>) -> anyhow::Result<()> {
    if args.dismiss {
        let is_listed =
            |report: &ProblemReport| args.skipped == (report.kind == FindingKind::Skipped);
        let count = database.dismiss_problems(is_listed, &Bar::new())?;
        say(message!("own-dismissed", count));
        return Ok(());
    }
    let mut count = 0u64;
    let print = |report: ProblemReport| {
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
    say(message!(
        if args.skipped { "cli-skipped-files" } else { "cli-problems" },
        count = counted(count)
    ));
    Ok(())
}
