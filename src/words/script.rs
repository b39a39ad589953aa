//! The traditional forms of the Chinese that qiku writes from its own tables: moves, boards and the
//! names of openings. A full converter takes longer to load than a search takes to run.

use super::Language;

/// Each character's traditional form stands under it, and so at the same byte.
const SIMPLIFIED: &str = "马车进后帅将汉见开边过钩飞顺对横转风宫红鸳鸯龟单骑两头补缓弃双盘兑压连";
const TRADITIONAL: &str = "馬車進後帥將漢見開邊過鉤飛順對橫轉風宮紅鴛鴦龜單騎兩頭補緩棄雙盤兌壓連";

pub(crate) fn traditional_form(character: char) -> char {
    SIMPLIFIED.find(character).and_then(|at| TRADITIONAL[at..].chars().next()).unwrap_or(character)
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
