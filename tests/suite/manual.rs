//! The commands in the READMEs run, and print what the READMEs show.

use std::fs;

use crate::support::Shelf;

/// Splits a command line at spaces outside double quotes.
fn words(line: &str) -> Vec<&str> {
    let part =
        |(at, part)| if at % 2 == 1 { vec![part] } else { str::split_whitespace(part).collect() };
    line.split('"').enumerate().flat_map(part).collect()
}

#[test]
fn the_readmes_commands_run() {
    let readmes =
        [("en", include_str!("../../README.md")), ("zh-CN", include_str!("../../README.zh.md"))];
    for (language, readme) in readmes {
        let shelf = Shelf::new();
        for file in walkdir::WalkDir::new("sample_data").into_iter().map(Result::unwrap) {
            let copy = shelf.path(file.path());
            if file.file_type().is_dir() {
                fs::create_dir(copy).unwrap()
            } else {
                fs::copy(file.path(), copy).map(drop).unwrap()
            }
        }
        let readme = readme.replace('\r', "");
        let first =
            readme.lines().find_map(|line| line.strip_prefix("cargo run --release -- ")).unwrap();
        shelf.stdout(&words(first));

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

        // The table's commands show no output, but each must find several games.
        let listed: Vec<&str> = readme
            .lines()
            .filter_map(|row| row.strip_suffix("` |")?.split("| `qiku ").nth(1))
            .collect();
        assert!(listed.len() >= 6);
        for command in listed {
            let output = shelf.run(&words(command));
            let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let is_poor = [" 0 games", " 1 game ", "No game"].iter().any(|few| said.contains(few));
            assert!(output.status.success() && !is_poor, "{command}: {said}");
        }
    }
}
