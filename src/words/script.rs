//! The traditional forms of the Chinese that qiku writes from its own tables: moves, boards and the
//! names of openings. A full converter takes longer to load than a search takes to run.

use super::Language;

/// A `match` and no search, since an export asks this of every character of every move.
pub(crate) fn traditional_form(character: char) -> char {
    match character {
        '马' => '馬',
        '车' => '車',
        '进' => '進',
        '后' => '後',
        '帅' => '帥',
        '将' => '將',
        '汉' => '漢',
        '见' => '見',
        '开' => '開',
        '边' => '邊',
        '过' => '過',
        '钩' => '鉤',
        '飞' => '飛',
        '顺' => '順',
        '对' => '對',
        '横' => '橫',
        '转' => '轉',
        '风' => '風',
        '宫' => '宮',
        '红' => '紅',
        '鸳' => '鴛',
        '鸯' => '鴦',
        '龟' => '龜',
        '单' => '單',
        '骑' => '騎',
        '两' => '兩',
        '头' => '頭',
        '补' => '補',
        '缓' => '緩',
        '弃' => '棄',
        '双' => '雙',
        '盘' => '盤',
        '兑' => '兌',
        '压' => '壓',
        '连' => '連',
        _ => character,
    }
}

impl Language {
    /// The name of a xiangqi piece or opening, or the words on a board, in this language's script.
    pub fn in_script(self, simplified: &str) -> String {
        match self {
            Language::TraditionalChinese => simplified.chars().map(traditional_form).collect(),
            _ => simplified.to_owned(),
        }
    }
}
