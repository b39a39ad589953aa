//! The program in Chinese: what follows the language, and what never does.

use qiku::Language;
use qiku::opening::Opening;
use qiku::rules::Game;
use regex_lite::Regex;
use unicode_width::UnicodeWidthStr;

use crate::support::{Shelf, game};

fn shelf() -> Shelf {
    let games = [
        game("甲", "乙", "2001", "1-0", "炮二平五 马8进7 马二进三 车9平8"),
        game("甲", "丙丁", "2002", "0-1", "炮二平五 炮8平5 车一进五"),
    ];
    Shelf::of(games.concat())
}

/// The exit status, and all that was printed.
fn said(shelf: &Shelf, line: &str) -> (i32, String) {
    let output = shelf.run(&line.split(' ').collect::<Vec<_>>());
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    (output.status.code().unwrap(), printed)
}

#[test]
#[cfg(unix)]
fn the_language_is_the_options_or_else_the_environments() {
    let shelf = shelf();
    for (environment, option, verdict) in [
        ("LANG=zh_CN.UTF-8", "", "数据库完好"),
        ("LANG=zh_CN.UTF-8 LC_MESSAGES=zh_HK", "", "資料庫完好"),
        ("LANG=zh_CN.UTF-8 LC_ALL=C.UTF-8", "", "The database is sound"),
        ("LANG=en_US.UTF-8 LANGUAGE=fr:zh_TW", "", "資料庫完好"),
        ("LANG=fr_FR.UTF-8", "", "The database is sound"),
        ("LANG=zh_CN.UTF-8 QIKU_LANG=en", "", "The database is sound"),
        ("LANG=zh_CN.UTF-8 QIKU_LANG=en", "--lang=zh-Hant", "資料庫完好"),
    ] {
        let mut command = shelf.command(&["check"]);
        command.args(option.split_whitespace()).env_clear();
        command.envs(environment.split(' ').filter_map(|pair| pair.split_once('=')));
        let printed = String::from_utf8(command.output().unwrap().stdout).unwrap();
        assert_eq!(printed.trim_end(), verdict, "{environment} {option}");
    }
}

/// The man page holds every command's help, so an option that has none fails here.
#[test]
fn all_help_is_in_each_language() {
    let shelf = Shelf::new();
    assert!(said(&shelf, "man").1.contains("How many threads to use"));
    for (tag, database) in [("zh-CN", "数据库"), ("zh-TW", "資料庫")] {
        let (status, manual) = said(&shelf, &format!("man --lang {tag}"));
        assert!(status == 0 && manual.contains(database));
        for english in ["Usage", "Options:", "default", "possible", "Print", "the ", "\u{2068}"] {
            assert!(!manual.contains(english), "{english} in {tag}");
        }
    }
    assert!(!said(&shelf, "--lang zh help help").1.contains("Print"));
    for line in ["--lang zh help show", "show --help --lang zh", "--lang=zh show -h"] {
        let (status, help) = said(&shelf, line);
        assert!(status == 0 && help.contains("用法: qiku show [选项] <编号>"), "{help}");
    }
}

#[test]
fn errors_and_stored_problems_are_in_chinese_with_the_same_status() {
    let shelf = shelf();
    for (line, status, words) in [
        ("serch", 2, "是否要用「search」"),
        ("search --playr 甲", 2, "是否要用「--player」"),
        ("search --sort year", 2, "可選：id, date"),
        ("search --limit many", 2, "20 這樣的整數"),
        ("explore --depth 41", 2, "1 至 40"),
        ("show", 2, "缺少下列必需的參數"),
        ("search --from 昨天", 2, "--from：「昨天」不是日期"),
        ("show 9", 1, "沒有編號為 9 的棋譜；可用 `qiku search`"),
        ("index absent", 1, "檔案或資料夾不存在"),
        ("remove --id 1", 1, "這會刪除 1 份紀錄"),
        ("problems", 0, "棋譜 2：著法不合規則：「车一进五」（第 3 著）"),
        ("show 2", 0, "殘缺：著法不合規則"),
        ("report --player 甲", 0, "順炮"),
    ] {
        let chinese = said(&shelf, &format!("{line} --lang zh-TW"));
        assert!(chinese.1.contains(words), "{line}: {}", chinese.1);
        assert_eq!([chinese.0, said(&shelf, line).0], [status; 2], "{line}");
    }
}

#[test]
fn what_programs_read_is_the_same_in_every_language() {
    let shelf = shelf();
    for line in [
        "search --json",
        "explore --json",
        "openings --json",
        "problems --json",
        "stats --json",
        "novelty --id 1 --json",
        "report --player 甲 --json",
        "players --json",
        "export",
        "export --format text",
        "export --format csv",
        "export --format jsonl",
        "sql SELECT*FROM(games)",
    ] {
        let [english, chinese] = ["en", "zh-TW"]
            .map(|tag| shelf.stdout(&line.split(' ').chain(["--lang", tag]).collect::<Vec<_>>()));
        assert!(!english.is_empty() && english == chinese, "{line}");
    }
}

#[test]
fn chinese_tables_line_up() {
    let table = shelf().stdout(&["search", "--lang", "zh"]);
    let date = Regex::new("日期|200[12]").unwrap();
    let columns: Vec<_> =
        table.lines().map(|line| line[..date.find(line).unwrap().start()].width()).collect();
    assert_eq!(columns, [columns[0]; 3], "{table}");
}

#[test]
fn a_books_comments_are_in_the_language() {
    let shelf = shelf();
    for (tag, first_move) in [
        ("en", "炮二平五 {2 games, +1 =0 -1, 50%}"),
        ("zh-TW", "炮二平五 {2 局，1勝 0和 1負，50%}"),
    ] {
        shelf.stdout(&["book", "-o", "book.pgn", "--force", "--lang", tag]);
        let book = std::fs::read_to_string(shelf.path("book.pgn")).unwrap();
        assert!(book.contains(first_move), "{book}");
    }
}

#[test]
fn boards_are_in_the_readers_script() {
    let shelf = shelf();
    for line in ["explore", "show 1 --svg", "export --id 1 --format html"] {
        let drawn = said(&shelf, &format!("{line} --lang zh-TW")).1;
        assert!("車馬帥將漢".chars().all(|word| drawn.contains(word)), "{line}");
        assert!(!drawn.contains(['车', '马', '帅', '将', '汉']), "{line}");
    }
}

#[test]
fn openings_have_their_names_in_traditional_characters() {
    for opening in Opening::all(Game::Xiangqi) {
        assert_eq!(opening.name_in(Language::TraditionalChinese), hanconv::s2tw(opening.name()));
    }
}
