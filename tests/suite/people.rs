//! Names and dates, as people write them.

use qiku::Field;
use qiku::record::{Date, NameQuery};
use serde_json::json;

use crate::support::{Shelf, filters, game};

#[test]
fn names_are_found_across_scripts_and_orders() {
    let found = [
        ("许银川", "廣東 許銀川"),
        ("銀川", "广东许银川"),
        ("Xu Yinchuan", "廣東 許銀川"),
        ("yinchuan xu", "廣東許銀川"),
        ("许银川", "XU YinChuan"),
        ("Xu Yinchuan", "Xu Yin Chuan"),
        ("Lu Qin", "呂欽"),
        ("Lv Qin", "廣東呂  欽"),
        ("Lü Qin", "Lv Qin"),
        ("Zeng Dongping", "曾東平"),
        ("Shan Xiali", "單霞麗"),
        ("Xie Jianshi", "解健石"),
        ("reti", "Réti, Richard"),
        ("Magnus Carlsen", "Carlsen,M"),
        ("m carlsen", "Carlsen, Magnus"),
        ("ＴＡＬ", "Tal, Mihail"),
        ("Hikaru Nakamura", "Nakamura,Hi"),
        ("Hübner", "Huebner,R"),
        ("Huebner", "Hübner, Robert"),
        ("李来群", "\u{f9e1}來群"),
        ("钟涛", "锺涛"),
        ("=Tal, Mihail", "Tal, Mihail"),
        ("okelly", "O'Kelly de Galway, A"),
    ];
    for (query, name) in found {
        assert!(NameQuery::new(query).unwrap().finds(name), "{query} should find {name}");
    }
    let not_found = [
        ("anand", "Praggnanandhaa,R"),
        ("Xu Yinchuan", "許銀川+伍霞"),
        ("tal", "Portal"),
        ("anand", "Smith,A"),
        ("Magnus Carlsen", "Carlsen,H"),
        ("Xu Yin", "徐英"),
        ("Zhang Jiang", "张强"),
        ("Hong Zhi", "楊志鴻"),
        ("=Tal", "Tal, Mihail"),
        ("an", "杨官璘"),
        ("吕钦", "Liu Qin"),
        ("Wang Bin", "哈爾濱王嘉良"),
    ];
    for (query, name) in not_found {
        assert!(!NameQuery::new(query).unwrap().finds(name), "{query} should not find {name}");
    }
}

#[test]
fn only_what_is_certain_of_a_date_is_kept() {
    let dates = [
        ("1991.5.22", "1991-05-22"),
        ("1986年11月16日", "1986-11-16"),
        ("一九八六年十一月十六日", "1986-11-16"),
        ("20081226", "2008-12-26"),
        ("20081226-19：30", "2008-12-26"),
        ("18-5-2009", "2009-05-18"),
        ("7/19/1983", "1983-07-19"),
        ("2001。2。24", "2001-02-24"),
        ("1999年8月20日-25日", "1999-08-20"),
        ("1986年8月", "1986-08"),
        ("1986年元月5日", "1986-01-05"),
        ("1986年s月12", "1986"),
        ("1976.??.??", "1976"),
        ("1976.??.12", "1976"),
        ("2-8-2009", "2009"),
        ("11-1965", "1965-11"),
        ("2001-03-05 19:3", "2001-03-05"),
        ("2001.02.31", "2001-02"),
        ("5 March 2001", "2001-03-05"),
        ("Mar 5, 2001", "2001-03-05"),
        ("01-03-05", ""),
        ("0000-00-00", ""),
        ("????.??.??", ""),
    ];
    for (text, expected) in dates {
        assert_eq!(
            Date::parse(text).map(|date| date.to_string()).unwrap_or_default(),
            expected,
            "{text}"
        );
    }
}

fn played_by(names: &[&str]) -> Shelf {
    let games = names
        .iter()
        .zip(1990..)
        .map(|(name, year)| game(name, "?", &year.to_string(), "*", "h2e2"));
    Shelf::of(games.collect::<String>())
}

fn people(shelf: &Shelf) -> Vec<String> {
    let person =
        |line: &serde_json::Value| format!("{} {}", line["name"].as_str().unwrap(), line["games"]);
    shelf.json(&["players"]).iter().map(person).collect()
}

#[test]
fn spellings_of_one_person_are_one_player_unless_two_people_fit() {
    let shelf = played_by(&[
        "上海胡榮華",
        "胡荣华",
        "胡荣华",
        "HU RongHua",
        "Lindqvist,Ma",
        "Lindqvist, Marta",
        "Lindqvist, Mona",
        "Lindqvist,M",
    ]);
    assert_eq!(
        people(&shelf),
        ["胡荣华 4", "Lindqvist, Marta 2", "Lindqvist, Mona 1", "Lindqvist,M 1"]
    );
    let named = |id| shelf.json(&["search", "--id", id])[0]["red"].clone();
    assert_eq!(["1", "4", "5"].map(named), ["胡荣华", "胡荣华", "Lindqvist, Marta"]);
    assert_eq!(
        shelf.json(&["players", "Hu Ronghua"])[0]["spellings"],
        json!(["胡荣华", "HU RongHua", "上海胡榮華"])
    );
    assert_eq!(
        shelf
            .ids(&filters(&[(Field::Player, "Lindqvist"), (Field::NotPlayer, "=Lindqvist, Mona")])),
        [5, 6, 8]
    );
}

#[test]
fn copies_suggest_who_is_one_person_and_a_join_can_be_taken_back() {
    let line = "h2e2 h9g7 e2h2 g7h9 ".repeat(25);
    let shelf = Shelf::of(
        ["杨甲璘", "杨甲璘", "楊甲磷"].map(|red| game(red, "李四", "1960", "*", &line)).concat(),
    );
    let suggested = shelf.json(&["players", "--suggest"]);
    assert_eq!((suggested.len(), &suggested[0]["shared_games"]), (1, &json!(1)));
    shelf.assert_says(&["players", "--accept", "1-2"], 2, "no suggestion 2");
    shelf.stdout(&["players", "--accept", "1"]);
    assert_eq!(shelf.count(&filters(&[(Field::Player, "杨甲磷")])), 3);
    shelf.stdout(&["players", "--split", "楊甲磷"]);
    assert_eq!(shelf.count(&filters(&[(Field::Player, "杨甲璘")])), 2);
    shelf.assert_says(&["players", "--join", "杨甲璘", "无此人"], 1, "no player is called");
    shelf.assert_sound();
}

#[test]
fn a_rejected_join_concerns_only_its_two_names() {
    let line = "h2e2 h9g7 e2h2 g7h9 ".repeat(25);
    let games = ["张强", "张江", "张疆"].map(|red| game(red, "李四", "1960", "*", &line)).concat();
    let (shelf, other) = (Shelf::of(&games), Shelf::of(&games));
    let suggested = |shelf: &Shelf| shelf.json(&["players", "--suggest"]);
    let before = suggested(&shelf);
    assert_eq!(before.len(), 3);
    shelf.stdout(&["players", "--reject", "1"]);
    assert_eq!(suggested(&shelf), before[1..]);
    assert_eq!(shelf.count(&filters(&[(Field::Player, "Zhang Jiang")])), 2);

    let mut saved = Vec::new();
    shelf.database().save_edits(&mut saved).unwrap();
    other.database().apply_edits(&saved[..], &()).unwrap();
    assert_eq!(suggested(&other), before[1..]);
    shelf.assert_sound();
}

#[test]
fn suggestions_are_accepted_and_rejected_by_the_numbers_of_one_list() {
    let copies = |reds: [&str; 2], first: &str| {
        let line = format!("{first} a6a5 {}", "h2e2 h9g7 e2h2 g7h9 ".repeat(25));
        reds.map(|red| game(red, "李四", "1960", "*", &line)).concat()
    };
    let shelf = Shelf::of(copies(["张江", "张疆"], "c3c4") + &copies(["王林", "王琳"], "g3g4"));
    shelf.assert_says(&["players", "--accept", "1-2", "--reject", "2"], 2, "2 is in both");
    shelf.stdout(&["players", "--accept", "1", "--reject", "2"]);
    assert_eq!(
        ["张江", "王林"].map(|name| shelf.count(&filters(&[(Field::Player, name)]))),
        [2, 1]
    );
    assert_eq!(shelf.json(&["players", "--suggest"]).len(), 0);
}

#[test]
fn a_name_that_was_set_apart_is_still_found_by_its_surname_and_its_team() {
    let shelf = Shelf::of(game("吉林 曹霖", "Lindqvist,M", "1960", "*", "h2e2"));
    for name in ["曹霖", "Lindqvist,M"] {
        shelf.stdout(&["players", "--split", name]);
    }
    for part in ["曹", "吉林", "Lindqvist"] {
        assert_eq!(shelf.count(&filters(&[(Field::Player, part)])), 1, "{part}");
    }
}

#[test]
fn suggestions_that_are_equally_likely_keep_their_numbers() {
    let line = "h2e2 h9g7 e2h2 g7h9 ".repeat(25);
    let reds = ["杨甲璘", "杨甲磷", "杨甲麟", "杨甲林", "杨甲临", "杨甲琳"];
    let shelf = Shelf::of(reds.map(|red| game(red, "李四", "1960", "*", &line)).concat());
    let first = shelf.json(&["players", "--suggest"]);
    assert_eq!(first.len(), 15);
    for _ in 0..3 {
        assert_eq!(shelf.json(&["players", "--suggest"]), first);
    }
}

#[test]
fn the_people_whom_a_name_finds_are_as_among_everybody() {
    let shelf =
        played_by(&["Lindqvist, Mona", "Lindqvist,M", "Mona Berg", "许银川", "Xu Yinchuan"]);
    let database = shelf.database();
    let everybody = database.people().unwrap();
    assert_eq!(everybody.list(None).len(), 3);
    for (name, count) in [("Lindqvist", 1), ("Mona", 2), ("xu yinchuan", 1), ("Nobody Else", 0)] {
        let name = NameQuery::new(name).unwrap();
        let some = database.people_named(&name).unwrap();
        assert!(some.list(Some(&name)).iter().eq(everybody.list(Some(&name)).iter()), "{name:?}");
        assert_eq!(some.list(Some(&name)).len(), count, "{name:?}");
    }
}

#[test]
fn a_spelling_file_of_scids_joins_its_aliases() {
    let shelf = played_by(&["Korchmar, Viktor", "Kortschmar, Victor", "Other, Ann"]);
    let file = "@PLAYER \"., -_*\"\nKorchmar, Viktor #GM SUI [2695] 1931\n   = Kortschmar, Victor\n   %Bio something\n@SITE \"\"\nOther, Ann\n = Korchmar, Viktor\n";
    std::fs::write(shelf.path("spelling.ssp"), file).unwrap();
    shelf.assert_says(&["players", "--import", "spelling.ssp"], 0, "Joined 1 spelling");
    assert_eq!(people(&shelf), ["Korchmar, Viktor 2", "Other, Ann 1"]);
}

#[test]
fn a_rare_namesake_splits_nobody_and_a_team_names_nobody() {
    let rare = ["Berg,L", "Berg, Laura", "Berg,Lena:Holm,Ulf", "Berg,L / Engine7"];
    let shelf = played_by(&[&["Berg, Lena"; 30][..], &rare].concat());
    assert_eq!(
        people(&shelf),
        ["Berg, Lena 31", "Berg, Laura 1", "Berg,L / Engine7 1", "Berg,Lena:Holm,Ulf 1"]
    );
}
