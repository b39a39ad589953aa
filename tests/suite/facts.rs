//! Players, dates and results that only a title, a heading or a file's name gives.

use qiku::record::Facts;

use crate::support::records;

fn facts(text: &str, source: &str) -> String {
    let record = &records(text)[0];
    let facts = Facts::of(record, source);
    let [red, black] = facts.players.map(|name| name.unwrap_or("?"));
    format!(
        "{red} {black} {} {}",
        facts.date.map_or("?".to_owned(), |date| date.to_string()),
        facts.result
    )
}

#[test]
fn only_what_is_plain_is_inferred() {
    let titles = [
        ("河南 張甲（先勝）河北 李乙", "張甲 李乙 ? 1-0"),
        ("20050301王甲胜许乙", "王甲 许乙 2005-03-01 1-0"),
        ("2003年甲级联赛 浙江 金甲英（红先负）河北 胡乙", "金甲英 胡乙 2003 0-1"),
        ("马兵胜单象", "? ? ? *"),
        ("第2003局 单车和士象全", "? ? ? *"),
    ];
    for (title, expected) in titles {
        assert_eq!(facts(&format!("[Title \"{title}\"]\n1. h2e2 *"), "a.pgn"), expected);
        assert_eq!(facts("1. h2e2 *", &format!("games/{title}.xqf")), expected);
    }
}

#[test]
fn tags_come_first_and_a_title_about_others_adds_nothing() {
    let text = "[Event \"王甲胜许乙\"]\n[Red \"赵丙\"]\n[Date \"1990\"]\n1. h2e2 *";
    assert_eq!(facts(text, "a.pgn"), "赵丙 ? 1990 *");
}

#[test]
fn a_magazine_has_the_players_and_the_day_above_the_moves() {
    let text = "河南 张甲（先和）河北 李乙\n（2010年3月4日弈于南京）\n1. 炮二平五 马８进７\n";
    assert_eq!(facts(text, "a.txt"), "张甲 李乙 2010-03-04 1/2-1/2");
}
