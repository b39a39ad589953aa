//! The commands in the manual answer on `sample_data`, and print what the READMEs show.

use std::fs;

use regex_lite::Regex;

use crate::support::Shelf;

/// Splits a command line at spaces outside double quotes.
fn words(line: &str) -> Vec<&str> {
    let part =
        |(at, part)| if at % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    line.split('"').enumerate().flat_map(part).collect()
}

fn indexed_samples() -> Shelf {
    let shelf = Shelf::new();
    for file in walkdir::WalkDir::new("sample_data").into_iter().map(Result::unwrap) {
        let copy = shelf.path(file.path());
        if file.file_type().is_dir() {
            fs::create_dir(copy).unwrap()
        } else {
            fs::copy(file.path(), copy).map(drop).unwrap()
        }
    }
    shelf.assert_says(&["index", "sample_data", "--strict"], 0, "Stored");
    shelf
}

fn page(path: &str) -> String {
    fs::read_to_string(path).unwrap().replace('\r', "")
}

#[test]
fn the_readmes_show_what_their_commands_print() {
    let shelf = indexed_samples();
    for (language, readme) in [("en", page("README.md")), ("zh-CN", page("README.zh.md"))] {
        let blocks =
            readme.split("```console").skip(1).map(|block| block.split("```").next().unwrap());
        let examples: Vec<&str> =
            blocks.flat_map(|block| block.split("\n$ qiku ").skip(1)).collect();
        assert!(examples.len() >= 2);
        for example in examples {
            let (command, shown) = example.split_once('\n').unwrap_or((example, ""));
            let output =
                shelf.command(&words(command)).env("QIKU_LANG", language).output().unwrap();
            assert!(output.status.success(), "{command}");
            let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(printed.trim_end(), shown.trim_end(), "{command}");
        }
    }
}

/// A command that is the last cell of a table's row.
fn command_in(row: &str) -> Option<&str> {
    row.strip_suffix("` |")?.split("| `qiku ").nth(1)
}

#[test]
fn the_tables_of_things_to_do_find_games() {
    let shelf = indexed_samples();
    let games = Regex::new(r"(\d+) games?\b").unwrap();
    for name in [
        "README",
        "README.zh",
        "docs/searching",
        "docs/openings",
        "docs/sheets",
        "docs/export",
        "docs/guide.zh",
    ] {
        let page = page(&format!("{name}.md"));
        let commands: Vec<&str> = page.lines().filter_map(command_in).collect();
        assert!(commands.len() >= 3, "{name}");
        for command in commands {
            let mut words = words(command);
            words.extend(words.contains(&"-o").then_some("--force"));
            let output = shelf.run(&words);
            let said = String::from_utf8(output.stderr).unwrap();
            let least = if name.starts_with("README") { 2 } else { 1 };
            let is_poor = said.contains("No game")
                || games
                    .captures(&said)
                    .is_some_and(|count| count[1].parse::<u32>().unwrap() < least);
            assert!(output.status.success() && !is_poor, "{command}: {said}");
        }
    }
}
