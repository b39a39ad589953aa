//! Who is one person, what is one game, and what a merged game keeps.

use qiku::rules::Rules;
use qiku::{Field, Filters};

use crate::copies::{groups, line};
use crate::support::{Shelf, chess_game, filters, game, records};

/// A library with a game for each spelling, which may have a FIDE id after `#`.
fn library_of(spellings: &[&str]) -> Shelf {
    let one = |(year, spelling): (u32, &&str)| {
        let (name, id) = spelling.split_once('#').unwrap_or((spelling, "0"));
        format!("[WhiteFideId \"{id}\"]\n") + &chess_game(name, "?", &year.to_string(), "1-0", "e4")
    };
    Shelf::of((1900..).zip(spellings).map(one).collect::<String>())
}

fn games_of(shelf: &Shelf, name: &str) -> usize {
    shelf.count(&filters(&[(Field::Player, name), (Field::Unique, "")]))
}

#[test]
fn spellings_are_so_many_people() {
    let cases: [(&[&str], usize); 24] = [
        (
            &["快乐在路上(北斗)", "梦想在路上(天罡)", "无敌小马哥", "江南小马哥", "小吕乙", "吕乙"],
            6,
        ),
        (&["廣東 呂乙", "广东吕乙", "成都二隊呂乙", "Lv Yi", "呂  乙(8段)"], 1),
        (&["blue_fox", "Blue_Fox", "blu_fox", "blue-fox", "fox-blue"], 4),
        (&["Marlin 1.2", "Marlin 2.1", "Marlin 12", "marlin  1.2"], 3),
        (&["Orlik, Daniel", "Orlik, Daniela", "Orlik,Dan"], 3),
        (&["Orlik, Daniel", "Orlik, Dan.", "Orlik,Da", "D. Orlik"], 1),
        (&["Novak, Michael", "Novak, Michal"], 2),
        (&["Nguyễn Văn Hùng", "Nguyễn Văn Hưng"], 2),
        (&["Nguyễn Văn Hùng", "Nguyen Van Hung", "Nguyen, Van Hung"], 1),
        (&["Huebner, Rolf", "Hubner, Rolf"], 2),
        (&["Huebner, Rolf", "Hubner, Rolf", "Hübner,R"], 1),
        (&["Réti, Richard", "Reti,R", "RETI, RICHARD"], 1),
        (&["Tran Quang Khiem", "Tran, Quang Khiem", "Tran Quang, Khiem"], 1),
        (&["Jorge Prieto Salas", "Prieto Salas, Jorge", "Prieto Salas,J"], 1),
        (&["Thomas, Martin", "Martin, Thomas"], 2),
        (&["GM Holm, Erik", "Holm, Erik", "Dr. Erik Holm", "Holm, Erik IM"], 1),
        (&["Dalen, Pieter van", "Van Dalen, Pieter", "Pieter van Dalen", "Van Dalen,P"], 1),
        (&["Nisipeanu,LD", "Nisipeanu, Liviu Dieter", "Nisipeanu, Liviu"], 1),
        (&["Karolyi, Tibor", "Karolyi, Tibor Jr", "Tibor Karolyi Jr"], 2),
        (&["BYE", "Player1", "Player 2", "N.N.", "轮空", "上海"], 0),
        (&["Korzov, Viktor#111", "Kortsow, Victor#111", "Kortsow,V"], 1),
        (&["Lind, Eva#222", "Lind,E#333"], 2),
        (&["Lind, Eva#222", "Lind, Eva#333", "Lind, Eva"], 2),
        (&["Lind, Eva#0", "Berg, Ola#0", "Holm, Erik#-1", "Varga, Imre#-1"], 4),
    ];
    for (spellings, count) in cases {
        let shelf = library_of(spellings);
        let people = Vec::from_iter(shelf.database().people().unwrap().list(None).iter());
        assert_eq!(people.len(), count, "{people:#?}");
        for player in people {
            assert_eq!(games_of(&shelf, &player.filter) as u64, player.games, "{player:?}");
        }
    }
}

#[test]
fn a_whole_name_finds_its_person_and_a_part_all_who_have_it() {
    let mut spellings = vec!["Anders, Viktor"; 24];
    spellings.extend([
        "Anders,V",
        "Anders,Vi",
        "Anders, Vilma",
        "Caruso,F",
        "Huebler,R",
        "Hubler,R",
    ]);
    spellings.extend(["Lind, Eva#222", "Lind, Eva#222", "Lind, Eva#333", "Lind, Eva"]);
    let shelf = library_of(&spellings);
    let found = [
        ("Anders, Viktor", 26),
        ("Anders,V", 26),
        ("Vilma Anders", 1),
        ("Anders, Vincent", 0),
        ("Anders", 27),
        ("Viktor", 26),
        ("Caruso Fabio", 1),
        ("Hübler, Rolf", 2),
        ("Hubler, Rolf", 1),
        ("Lind, Eva", 4),
        ("Lind, Eva #222", 3),
    ];
    assert_eq!(found.map(|(name, _)| (name, games_of(&shelf, name))), found);
    shelf.assert_says(
        &["search", "--player", "Andres, Viktor"],
        0,
        "The nearest names are: Anders, Viktor",
    );
}

#[test]
fn names_are_shown_in_the_readers_script_and_stored_in_their_own() {
    let shelf = library_of(&["廣東 許甲川", "于乙华"]);
    for command in ["players", "search"] {
        let table = |language| shelf.stdout(&[command, "--lang", language]);
        assert!(
            table("zh-CN").contains("许甲川") && table("zh-TW").contains("于乙華"),
            "{command}"
        );
    }
    assert_eq!(shelf.json(&["search", "--lang", "zh-CN"])[0]["red"], "許甲川");
}

#[test]
fn a_name_that_is_likely_cut_or_behind_a_team_is_suggested_and_the_most_games_come_first() {
    let shelf = library_of(&[
        "Volo,And",
        "Volo,And",
        "Volo, Andrei",
        "Volo, Andrei",
        "胡甲华",
        "蚌铁胡甲华",
    ]);
    let suggestions = shelf.database().suggest_joins().unwrap();
    let names = Vec::from_iter(suggestions.iter().map(|one| [&*one.person.name, &*one.other.name]));
    assert_eq!(names, [["Volo, Andrei", "Volo,And"], ["胡甲华", "蚌铁胡甲华"]]);
}

#[test]
fn a_spelling_file_neither_joins_namesakes_nor_parts_a_short_form() {
    let shelf = library_of(&[
        "Evans, Larry David",
        "Evans, Larry",
        "Evans, Larry M",
        "Holmm, Erik",
        "Holmm,E",
    ]);
    let file = "@PLAYER \"\"\nEvans, Larry Melvyn\n = Evans, Larry\n = Evans, Larry M\nEvans, Larry David\nHolm, Erik\n = Holmm, Erik\n";
    assert_eq!(shelf.database().import_spellings(file, &()).unwrap(), 2);
    let games = ["Evans, Larry Melvyn", "Evans, Larry David", "Holm, Erik"]
        .map(|name| games_of(&shelf, name));
    assert_eq!(games, [1, 1, 2]);
    assert_eq!(shelf.stdout(&["export", "--unique"]).matches("\"Holm, Erik\"").count(), 2);
}

#[test]
fn links_rounds_and_days_tell_games_apart() {
    let told = |tags: &str, date, plies| {
        format!("{tags}\n") + &game("张甲", "李乙", date, "1-0", &line(plies, false))
    };
    let [round, link] = ["Round \"", "Site \"https://lichess.org/"]
        .map(|tag| move |text| format!("[{tag}{text}\"]"));
    let cases = [
        (told(&link("aaaaaaaa"), "2001", 90) + &told(&link("bbbbbbbb"), "2001", 90), 2),
        (told(&round("3.1"), "2001", 60) + &told(&round("3.2"), "2001", 60), 2),
        (told(&round("3.1"), "2001", 60) + &told(&round("3"), "2001", 60), 1),
        (told(&round("1"), "2001", 80) + &told(&round("2"), "2001", 80), 1),
        (told("", "2001.03.14", 20) + &told("", "2001.10.02", 20), 2),
        (told("", "2001.03.14", 40) + &told("", "2001.10.02", 40), 1),
        (
            told("", "2001", 95)
                + &told(&link("aaaaaaaa"), "", 90)
                + &told(&link("bbbbbbbb"), "", 90),
            2,
        ),
    ];
    for (text, games) in cases {
        assert_eq!(Shelf::of(&text).count(&filters(&[(Field::Unique, "")])), games, "{text}");
    }
}

#[test]
fn an_excerpt_brings_its_notes_to_its_ply_unless_it_names_no_players() {
    let whole = game("张甲", "李乙", "2007", "0-1", &line(50, false));
    let start = records(&whole)[0].positions().nth(20).unwrap().position.setup();
    let rest = Vec::from_iter(line(50, true).split(' ').skip(20).map(str::to_owned)).join(" ");
    let mirrored = records(game("?", "?", "", "*", &line(50, true)))[0]
        .positions()
        .nth(20)
        .unwrap()
        .position
        .setup();
    let excerpt = |red, black| {
        format!("[FEN \"{mirrored}\"]\n") + &game(red, black, "", "*", &format!("{{好棋}} {rest}"))
    };
    let shelf = Shelf::of(excerpt("张甲", "李乙") + &whole + &excerpt("?", "?"));
    assert_eq!(groups(&shelf), [1, 1, 3]);
    let merged = &records(shelf.stdout(&["export", "--unique", "--player", "张甲"]))[0];
    let text = shelf.stdout(&["export", "--unique", "--player", "张甲", "--notation", "uci"]);
    assert_eq!((merged.tree.main_line().len(), merged.tree.variation_plies()), (50, 0));
    assert!(
        text.contains(&format!("{} {{好棋}}", line(20, true).split(' ').nth(19).unwrap())),
        "{text}"
    );
    assert_eq!(shelf.count(&filters(&[(Field::Fen, &start.to_string()), (Field::Unique, "")])), 1);
    shelf.stdout(&["copies", "--join", "2", "3"]);
    assert_eq!(groups(&shelf), [1, 1, 1]);
}

/// One long game twice: from a playing site, and from a bulletin.
fn told_twice() -> Shelf {
    let shelf = Shelf::new();
    shelf.put(
        "online",
        "[Event \"Arena\"]\n".to_owned()
            + &game("DrOtter", "heron1", "2021", "1-0", &line(90, false)),
    );
    shelf.put(
        "bulletin",
        "[Event \"Cup\"]\n[Note \"x\"]\n".to_owned()
            + &game("Holm, Erik", "Varga,I", "2021", "1-0", &(line(88, false) + "{Best.}")),
    );
    shelf.index();
    shelf
}

#[test]
fn a_game_matches_if_any_of_its_records_does_unless_an_edit_overrules_that() {
    let shelf = told_twice();
    let count = |typed: &[(Field, &str)]| shelf.count(&Filters { unique: true, ..filters(typed) });
    let across = [
        (Field::Player, "DrOtter"),
        (Field::Opponent, "Varga"),
        (Field::Event, "Arena"),
        (Field::Comment, "best"),
    ];
    assert_eq!((count(&across), count(&[(Field::NotPlayer, "DrOtter")])), (1, 0));
    let merged = shelf.stdout(&["export", "--unique"]);
    assert!(
        ["Holm, Erik", "Varga,I", "Arena", "Cup"].iter().all(|text| merged.contains(text)),
        "{merged}"
    );
    shelf.stdout(&[
        "edit",
        "--source",
        "games/online",
        "--set",
        "Red=Berg, Ola",
        "--set",
        "Note=y",
        "--yes",
    ]);
    assert_eq!(
        [(Field::Red, "Holm"), (Field::Red, "Berg"), (Field::Tag, "Note=x")]
            .map(|one| count(&[one])),
        [0, 1, 0]
    );
    shelf.stdout(&["edit", "--source", "games/bulletin", "--set", "Red=Lind, Eva", "--yes"]);
    assert_eq!([(Field::Red, "Berg"), (Field::Red, "Lind")].map(|one| count(&[one])), [0, 1]);
    assert_eq!(shelf.json(&["sql", "SELECT red FROM unique_games"])[0]["red"], "Lind, Eva");
    shelf.assert_sound();
}

#[test]
fn a_change_to_a_game_reaches_all_its_records_or_those_of_one_source() {
    let shelf = told_twice();
    shelf.stdout(&["edit", "--unique", "--event", "Cup", "--set", "Site=Oslo", "--yes"]);
    assert_eq!(shelf.count(&filters(&[(Field::Site, "Oslo")])), 2);
    shelf.stdout(&["remove", "--unique", "--event", "Cup", "--source", "games/online", "--yes"]);
    assert_eq!(shelf.ids(&Filters::default()), [1]);
    shelf.stdout(&["undo"]);
    shelf.assert_says(&["remove", "--unique", "--event", "Cup", "--yes"], 0, "2 records of 1 game");
    assert_eq!(shelf.count(&Filters::default()), 0);
}

#[test]
fn an_edit_keeps_the_facts_that_a_title_gave() {
    let shelf = Shelf::new();
    shelf.put("第十五局 窦甲柱(先胜) 罗乙阳.txt", "1. h2e2 h9g7 *");
    shelf.index();
    shelf.stdout(&["edit", "--id", "1", "--set", "Black=罗乙扬", "--set", "Event=表演赛", "--yes"]);
    let typed = [
        (Field::Red, "窦甲柱"),
        (Field::Black, "罗乙扬"),
        (Field::Result, "1-0"),
        (Field::Event, "第十五局"),
    ];
    assert_eq!(shelf.count(&filters(&typed)), 1);
    assert_eq!(Shelf::of(shelf.stdout(&["export"])).count(&filters(&typed)), 1);
}

#[test]
fn a_merge_says_each_note_once_and_marks_one_that_was_written_for_the_other_wing() {
    let notes = [
        "e4 {[%clk 1:30:00]} e5 {Best.}",
        "e4 {[%eval 0.3] [%clk 1:29:59]} e5 {[%cal Ge7e5] Best. Or c5.}",
    ];
    let shelf = Shelf::of(
        notes.map(|moves| chess_game("Holm, Erik", "Varga,I", "2024", "*", moves)).concat(),
    );
    let merged = shelf.stdout(&["export", "--unique"]);
    assert_eq!(
        ["%clk", "%eval", "%cal", "Best", "Or c5"].map(|text| merged.matches(text).count()),
        [1; 5]
    );

    let lines = ["炮八平五 {左炮} 马２进３ 马八进七", "炮二平五 马８进７ {如改走炮８平５则成顺炮}"];
    let shelf = Shelf::of(lines.map(|moves| game("柳甲华", "于乙华", "2006", "*", moves)).concat());
    let merged = shelf.stdout(&["export", "--unique"]);
    assert!(
        merged.contains("炮二平五 {（原谱左右相反）左炮}") && merged.contains("{如改走"),
        "{merged}"
    );
}

#[test]
fn a_study_of_two_books_is_written_to_both_under_its_title_in_each() {
    let shelf = Shelf::new();
    for (book, title) in [("A", "白脸将"), ("B", "习题七")] {
        std::fs::create_dir(shelf.path("games").join(book)).unwrap();
        shelf.put(
            format!("{book}/1.pgn"),
            format!("[Title \"{title}\"]\n[FEN \"3k5/9/9/9/9/9/9/9/9/R3K4 w\"]\n1. 车九平六 1-0"),
        );
    }
    shelf.index();
    shelf.stdout(&["export", "--unique", "--keep-folders", "-o", "out/"]);
    for file in ["out/A/白脸将.pgn", "out/B/习题七.pgn"] {
        let text = std::fs::read_to_string(shelf.path(file)).unwrap();
        assert!(text.contains("白脸将") && text.contains("习题七"), "{text}");
    }
}

#[test]
fn a_title_names_its_players_and_no_opening() {
    let titles = [
        "徐天红先胜王甲华",
        "吕乙红先胜王甲华",
        "萬甲林 紅先負 王乙 對兵轉兵底炮對左中炮",
        "过河车对飞象右马盘河",
    ];
    let shelf =
        Shelf::of(titles.map(|title| format!("[Title \"{title}\"]\n1. h2e2 *\n\n")).concat());
    let mut names =
        Vec::from_iter(shelf.database().people().unwrap().list(None).iter().map(|one| one.name));
    names.sort();
    assert_eq!(names, ["吕乙", "徐天红", "王乙", "王甲华", "萬甲林"]);
}

#[test]
fn an_undated_copy_lets_no_game_of_another_day_in() {
    let played = |date, result, plies| game("胡甲", "赵乙", date, result, &line(plies, false));
    let games =
        [played("", "*", 90), played("2006.05.22", "0-1", 90), played("2006.11.18", "1/2-1/2", 14)];
    assert_eq!(groups(&Shelf::of(games.concat())), [1, 1, 3]);
}

#[test]
fn a_copy_with_the_colours_swapped_counts_on_one_side_and_is_shown_as_a_conflict() {
    let played = |red, black, event: &str| {
        format!("[Event \"{event}\"]\n") + &game(red, black, "1999", "1-0", &line(90, false))
    };
    let shelf = Shelf::of(
        [played("胡甲", "赵乙", "A"), played("胡甲", "赵乙", "B"), played("赵乙", "胡甲", "C")]
            .concat(),
    );
    let count = |side| shelf.count(&filters(&[(side, "胡甲"), (Field::Unique, "")]));
    assert_eq!([count(Field::Red), count(Field::Black), count(Field::Player)], [1, 0, 1]);
    assert_eq!(shelf.json(&["copies"])[0]["conflicts"], serde_json::json!(["red", "black"]));
}
