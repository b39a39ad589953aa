//! The commands, each with its examples. `help.rs` adds the words.

use std::path::PathBuf;

use crate::Language;
use clap::{Parser, Subcommand};

use super::choice::within;
use super::{
    book, check, copies, edit, explore, export, history, index, novelty, openings, own, players,
    problems, remove, report, search, serve, show, sql, stats, themes,
};

#[derive(Parser)]
#[command(
    name = "qiku",
    version,
    max_term_width = 100,
    after_help = "
  qiku index games
  qiku explore --moves \"炮二平五 马８进７\"
  qiku export --player \"Xu Yinchuan\" --unique -o xu.pgn"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true, env = "QIKU_DB", default_value = "qiku.db")]
    #[arg(value_name = "FILE", help_heading = "everywhere")]
    pub db: PathBuf,
    #[arg(long, global = true, value_name = "N", help_heading = "everywhere")]
    #[arg(value_parser = within(1..=4096))]
    pub threads: Option<u16>,
    #[arg(long, global = true, help_heading = "everywhere")]
    pub lang: Option<Language>,
}

// Making every command's options would add a tenth to a quick search.
#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    #[command(after_help = "
  qiku index games downloads.zip
  qiku index games --prune
  qiku index dump.pgn.zst --min-elo 2400
  qiku index old.pgn --encoding big5")]
    Index(index::IndexArguments),

    #[command(after_help = "
  qiku search --moves \"C2.5 H8+7\" --player 许银川 --sort date
  qiku search --material \"KRP v KAABB\" --either-colour
  qiku search --pattern \"Ce2 nc7\" --mirror --count
  qiku search --theme isolated-queen-pawn --then d4d5 --not speed=blitz")]
    Search(search::SearchArguments),

    #[command(after_help = "
  qiku themes --game xiangqi
  qiku search --theme 马后炮")]
    Themes(themes::ThemesArguments),

    #[command(after_help = "
  qiku explore --moves 炮二平五 --black 许银川 --from 2000
  qiku explore --moves \"e4 c5\" --depth 3")]
    Explore(explore::ExploreArguments),

    #[command(after_help = "
  qiku openings --player 许银川
  qiku openings --from 2015 --opening Sicilian --by code")]
    Openings(openings::OpeningsArguments),

    #[command(after_help = "
  qiku report --player 许银川 --opponent 吕钦 -o xu.html
  qiku report --player Carlsen --from 2018")]
    Report(report::ReportArguments),

    #[command(after_help = "
  qiku novelty pupil.pgn -o annotated.pgn
  qiku novelty --moves \"炮二平五 马８进７ 炮八平七\" --mirror
  qiku novelty --id 7 --to 1999")]
    Novelty(novelty::NoveltyArguments),

    #[command(after_help = "
  qiku book --min-elo 2500 --depth 24 --min-games 3 -o strong.bin
  qiku book --red 王天一 --side red -o wang.obk
  qiku book --opening 顺炮 --min-games 10 -o tree.pgn")]
    Book(book::BookArguments),

    #[command(after_help = "
  qiku show 7 --ply 12
  qiku show 7 --ply 12 --svg diagram.svg")]
    Show(show::ShowArguments),

    #[command(after_help = "
  qiku export --unique --output-encoding gbk -o clean.pgn
  qiku export --player 胡荣华 --format xqf -o hu/
  qiku export --unique --intact --rows positions -o train.parquet")]
    Export(export::ExportArguments),

    #[command(after_help = "
  qiku convert study.xqf --notation wxf
  qiku convert games.zip -o games.jsonl
  qiku convert dump.pgn.zst --min-elo 2400 --speed rapid -o strong.pgn")]
    Convert(export::ConvertArguments),

    #[command(after_help = "
  qiku players 许银川
  qiku players --join 杨官璘 杨官磷
  qiku players --suggest
  qiku players --accept 1-20,23")]
    Players(players::PlayersArguments),

    #[command(after_help = "
  qiku copies --player 胡荣华 --conflicts
  qiku copies --join 7 12")]
    Copies(copies::CopiesArguments),

    #[command(after_help = "
  qiku edit --id 7 --set Result=1-0 --set Date=1999-05
  qiku edit --undo
  qiku edit --save corrections.jsonl")]
    Edit(edit::EditArguments),

    #[command(after_help = "
  qiku note 7 --ply 12 --comment \"先稳住中路\" --glyph !
  qiku note 7 --ply 11 --variation \"炮８平５ 马二进三\"
  qiku note 7 --merge annotated.pgn")]
    Note(own::NoteArguments),

    #[command(after_help = "
  qiku list 第一课 --add --theme 马后炮 --unique --before 1 --limit 5
  qiku list 第一课 --add --id 7 --ply 12
  qiku export --list 第一课 -o lesson.html")]
    List(own::ListArguments),

    #[command(after_help = "
  qiku add --moves \"炮二平五 马８进７\" --set Red=李华 --set Date=2024-05-01
  qiku add pupil.txt --set Result=1-0")]
    Add(own::AddArguments),
    #[command(after_help = "
  qiku history
  qiku history --clear")]
    History(history::HistoryArguments),
    #[command(after_help = "
  qiku undo
  qiku undo 12")]
    Undo(history::UndoArguments),

    #[command(after_help = "
  qiku problems
  qiku problems --skipped")]
    Problems(problems::ProblemsArguments),

    #[command(after_help = "
  qiku stats
  qiku stats --json")]
    Stats(stats::StatsArguments),

    #[command(after_help = "
  qiku check
  qiku check --repair")]
    Check(check::CheckArguments),

    #[command(after_help = "
  qiku remove --id 7,12
  qiku remove --source old/blitz.pgn --yes")]
    Remove(remove::RemoveArguments),

    #[command(after_help = "
  qiku sql \"SELECT red, count(*) FROM games GROUP BY 1 ORDER BY 2 DESC LIMIT 5\"
  qiku sql \"SELECT ply, fen, move FROM positions(7)\"")]
    Sql(sql::SqlArguments),

    #[command(after_help = "
  qiku serve --open
  qiku serve games --port 9000")]
    Serve(serve::ServeArguments),

    #[command(after_help = "
  qiku completions bash > ~/.local/share/bash-completion/completions/qiku")]
    Completions { shell: clap_complete::Shell },

    #[command(after_help = "
  qiku man > ~/.local/share/man/man1/qiku.1")]
    Man,
}
