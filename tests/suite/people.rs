//! Names and dates, as people write them.

use qiku::record::{Date, NameQuery};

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
        ("okelly", "O'Kelly de Galway, A"),
    ];
    for (query, name) in found {
        assert!(NameQuery::new(query).unwrap().finds(name), "{query} should find {name}");
    }
    let not_found = [
        ("anand", "Praggnanandhaa,R"),
        ("tal", "Portal"),
        ("anand", "Smith,A"),
        ("Magnus Carlsen", "Carlsen,H"),
        ("Xu Yin", "徐英"),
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
