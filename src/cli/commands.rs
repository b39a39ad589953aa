//! The commands. Help, completions and the man page all come from these definitions.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::{
    book, check, copies, edit, explore, export, index, novelty, openings, players, problems,
    remove, report, search, serve, show, sql, stats,
};

/// Index, search and export large collections of xiangqi and chess games
#[derive(Parser)]
#[command(
    name = "qiku",
    version,
    max_term_width = 100,
    after_help = "Examples:
  qiku index ~/games
  qiku explore --moves \"炮二平五 马８进７\"
  qiku export --player \"Xu Yinchuan\" --unique -o xu.pgn"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// The database
    #[arg(long, global = true, env = "QIKU_DB", hide_env_values = true, default_value = "qiku.db")]
    #[arg(value_name = "FILE", help_heading = "Everywhere")]
    pub db: PathBuf,
    /// How many threads to use [default: all]
    #[arg(long, global = true, value_name = "N", help_heading = "Everywhere")]
    pub threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
pub enum Command {
    /// Read files, folders and archives into the database
    #[command(after_help = "Examples:
  qiku index ~/games downloads.zip
  qiku index ~/games --prune
  qiku index dump.pgn.zst --min-elo 2400
  qiku index old.pgn --encoding big5")]
    Index(index::Arguments),

    /// List the games that match
    #[command(after_help = "Examples:
  qiku search --moves \"C2.5 H8+7\" --player 许银川 --sort date
  qiku search --material \"KRP v KAABB\" --either-colour
  qiku search --pattern \"Ce2 nc7\" --mirror --count")]
    Search(search::Arguments),

    /// Show the moves played from a position, with their results
    #[command(after_help = "Examples:
  qiku explore --moves 炮二平五 --black 许银川 --from 2000
  qiku explore --moves \"e4 c5\" --depth 3")]
    Explore(explore::Arguments),

    /// List games and scores by opening
    #[command(after_help = "Examples:
  qiku openings --player 许银川
  qiku openings --from 2015 --opening Sicilian --by code")]
    Openings(openings::Arguments),

    /// Prepare for an opponent: repertoire, changes, worst lines and recent games
    #[command(
        after_help = "--player names the subject, and --opponent adds the games between the two.

Examples:
  qiku report --player 许银川 --opponent 吕钦 -o xu.html
  qiku report --player Carlsen --from 2018"
    )]
    Report(report::Arguments),

    /// Find where games leave known practice
    #[command(
        after_help = "Files, --moves or --id name the games. The other filters say what counts as known.

Examples:
  qiku novelty pupil.pgn -o annotated.pgn
  qiku novelty --moves \"炮二平五 马８进７ 炮八平七\" --mirror
  qiku novelty --id 7 --to 1999"
    )]
    Novelty(novelty::Arguments),

    /// Merge the games that match into an opening book
    #[command(after_help = "Examples:
  qiku book --min-elo 2500 --depth 24 --min-games 3 -o strong.bin
  qiku book --red 王天一 --side red -o wang.obk
  qiku book --opening 顺炮 --min-games 10 -o tree.pgn")]
    Book(book::Arguments),

    /// Show one game and its board
    #[command(after_help = "Examples:
  qiku show 7 --ply 12
  qiku show 7 --ply 12 --svg > diagram.svg")]
    Show(show::Arguments),

    /// Write the games that match
    #[command(after_help = "Examples:
  qiku export --unique --output-encoding gbk -o clean.pgn
  qiku export --player 胡荣华 --format xqf -o hu/
  qiku export --unique --intact --rows positions -o train.parquet")]
    Export(export::ExportArguments),

    /// Write games straight from files, with no database
    #[command(after_help = "Examples:
  qiku convert study.xqf --notation wxf
  qiku convert games.zip -o games.jsonl
  qiku convert dump.pgn.zst --min-elo 2400 --speed rapid -o strong.pgn")]
    Convert(export::ConvertArguments),

    /// List people with their spellings, or say which names are one person
    #[command(after_help = "Examples:
  qiku players 许银川
  qiku players --join 杨官璘 杨官磷
  qiku players --suggest
  qiku players --accept 1-20,23")]
    Players(players::Arguments),

    /// List the games that have copies, or overrule the rule
    #[command(after_help = "Examples:
  qiku copies --player 胡荣华 --conflicts
  qiku copies --join 7 12")]
    Copies(copies::Arguments),

    /// Correct tags, without touching the files
    #[command(after_help = "Examples:
  qiku edit --id 7 --set Result=1-0 --set Date=1999-05
  qiku edit --undo
  qiku edit --save corrections.jsonl")]
    Edit(edit::Arguments),

    /// List what could not be read, and why
    #[command(after_help = "Examples:
  qiku problems
  qiku problems --skipped")]
    Problems(problems::Arguments),

    /// Count what the database holds
    #[command(after_help = "Examples:
  qiku stats
  qiku stats --json")]
    Stats(stats::Arguments),

    /// Verify the database and its index
    #[command(after_help = "Examples:
  qiku check
  qiku check --repair")]
    Check(check::Arguments),

    /// Delete the records that match, after asking
    #[command(after_help = "Examples:
  qiku remove --id 7,12
  qiku remove --source old/blitz.pgn --yes")]
    Remove(remove::Arguments),

    /// Run read-only SQL
    #[command(after_help = "Views: games, tags, moves. Functions: positions(ID), games_at(FEN).

Examples:
  qiku sql \"SELECT red, count(*) FROM games GROUP BY 1 ORDER BY 2 DESC LIMIT 5\"
  qiku sql \"SELECT ply, fen, move FROM positions(7)\"")]
    Sql(sql::Arguments),

    /// Search by moving pieces, in a browser
    #[command(after_help = "Examples:
  qiku serve
  qiku serve --port 9000")]
    Serve(serve::Arguments),

    /// Print a shell's completion script
    #[command(after_help = "Examples:
  qiku completions bash > ~/.local/share/bash-completion/completions/qiku")]
    Completions { shell: clap_complete::Shell },

    /// Print the man page
    #[command(after_help = "Examples:
  qiku man > ~/.local/share/man/man1/qiku.1")]
    Man,
}
