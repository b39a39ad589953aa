//! Maps the header words of text scores, such as `红方` or `tournament`, to the names of PGN tags.

use crate::record::simplify;

/// A PGN name, then the other words for it: simplified, in small letters, without spaces.
const WORDS: &[(&str, &[&str])] = &[
    ("Event", &["赛事", "比赛", "赛事名称", "比赛名称", "tournament", "giải"]),
    ("Site", &["地点", "比赛地点", "place"]),
    ("Date", &["日期", "比赛日期", "时间", "比赛时间", "对局日期", "ngày"]),
    ("Round", &["轮次", "比赛轮次"]),
    ("Red", &["红方", "红棋", "红方棋手", "红", "先手", "đỏ", "bênđỏ"]),
    ("White", &["白方"]),
    ("Black", &["黑方", "黑棋", "黑方棋手", "黑", "后手", "đen", "bênđen"]),
    ("Result", &["结果", "比赛结果", "对局结果", "棋局结果", "胜负", "kếtquả"]),
    ("FEN", &["局面", "初始局面", "开始局面"]),
    ("SetUp", &[]),
    ("Game", &[]),
    ("Variant", &[]),
    ("Format", &[]),
    ("Title", &["标题", "棋谱名称", "对局名称", "棋局标题"]),
    ("Category", &["分类", "棋谱分类"]),
    ("EventType", &["赛事类型"]),
    ("Section", &["组别"]),
    ("Board", &["台次"]),
    ("Opening", &["布局", "开局", "开局类型"]),
    ("Variation", &["变例"]),
    ("ECCO", &["开局编号"]),
    ("ECO", &[]),
    ("RedName", &["红方姓名"]),
    ("BlackName", &["黑方姓名"]),
    ("RedTeam", &["红方团体", "红队", "红方单位"]),
    ("BlackTeam", &["黑方团体", "黑队", "黑方单位"]),
    ("RedElo", &["红等级分", "红方等级分"]),
    ("WhiteElo", &[]),
    ("BlackElo", &["黑等级分", "黑方等级分"]),
    ("RedTime", &["红方用时"]),
    ("BlackTime", &["黑方用时"]),
    ("TimeUsed", &["耗时"]),
    ("TimeControl", &["记时规则", "时间规则", "计时规则", "用时规则"]),
    ("Annotator", &["评论", "解说", "评注", "讲评", "评注者"]),
    ("Author", &["作者", "录入", "棋谱作者"]),
    ("Remark", &["备注"]),
    ("Termination", &["结束方式"]),
    ("Kind", &["棋局类型", "棋谱类型"]),
    ("Speed", &["棋局性质", "对局种类"]),
    ("Source", &["来源", "来源网站"]),
    ("Owner", &["棋谱主人"]),
    ("Worth", &["棋谱价值"]),
    ("Views", &["浏览次数"]),
    ("Referee", &["裁判", "裁判员"]),
    ("Created", &["创建日期"]),
    ("Modified", &["修改日期"]),
];

/// One fact of a text score's heading, under its PGN name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Header<'a> {
    pub name: &'static str,
    pub value: &'a str,
}

const MAX_WORD_BYTES: usize = 32;

/// The PGN name for a header word, in any script, case or spacing.
pub(super) fn tag_named(word: &str) -> Option<&'static str> {
    if word.len() > MAX_WORD_BYTES {
        return None;
    }
    let letters = word.chars().filter(|c| !c.is_whitespace());
    let word: String = letters.flat_map(char::to_lowercase).map(simplify).collect();
    let is_it = |(name, others): &&(&str, &[&str])| {
        name.eq_ignore_ascii_case(&word) || others.contains(&word.as_str())
    };
    WORDS.iter().find(is_it).map(|&(name, _)| name)
}

/// A tag's name as PGN spells it: `EVENT` and `赛事` become `Event`. Other names are unchanged.
#[inline]
pub(super) fn standard_name(name: &str) -> &str {
    match name.as_bytes() {
        [b'A'..=b'Z', b'a'..=b'z', .., b'a'..=b'z']
            if name != "Fen" && name != "Eco" && name != "Ecco" =>
        {
            name
        }
        b"FEN" | b"ECO" | b"ECCO" | b"UTCDate" | b"UTCTime" => name,
        _ => tag_named(name).unwrap_or(name),
    }
}

/// The facts on a line such as `红方: 甲`, or `日期：2016年  地点：北京` with several.
pub(super) fn with_colons(line: &str) -> Option<Vec<Header<'_>>> {
    let colon = |text: &str| text.char_indices().take(24).find(|&(_, c)| c == ':' || c == '：');
    let split = |text| {
        let (at, mark) = colon(text)?;
        let (word, value) = str::split_at(text, at);
        Some((tag_named(word)?, &value[mark.len_utf8()..]))
    };
    let (mut name, mut value) = split(line)?;
    let mut facts = Vec::new();
    loop {
        let gaps = value.match_indices([' ', '\t', '　']).take(64).map(|(at, _)| at);
        match gaps.into_iter().find_map(|at| Some((at, split(value[at..].trim_start())?))) {
            Some((end, next)) if facts.len() < 16 => {
                facts.push(Header { name, value: value[..end].trim() });
                (name, value) = next;
            }
            _ => break,
        }
    }
    facts.push(Header { name, value: value.trim() });
    Some(facts)
}

/// The facts on a line such as `红方 甲`, `【红方】甲`, or a `.wxf` file's `RED  name ; 1200 ;;`.
pub(super) fn without_colon(line: &str) -> Option<Vec<Header<'_>>> {
    let parts = line
        .strip_prefix('【')
        .map_or(line.split_once(char::is_whitespace), |rest| rest.split_once('】'));
    let (word, value) = parts.unwrap_or((line, ""));
    let is_chinese = word.chars().count() > 1
        && !word.is_ascii()
        && !value.is_empty()
        && !value.contains(['，', '。']);
    let name = (is_chinese || word.bytes().all(|byte| byte.is_ascii_uppercase()))
        .then(|| tag_named(word))??;
    let rating = match name {
        "Red" => "RedElo",
        "Black" => "BlackElo",
        "Game" => return Some(vec![Header { name: "Title", value: value.trim() }]),
        _ => return Some(vec![Header { name, value: value.trim() }]),
    };
    let fields = [name, rating].into_iter().zip(value.split(';'));
    Some(fields.map(|(name, value)| Header { name, value: value.trim() }).collect())
}
