//! The signs that books print for PGN's numbered glyphs.

use std::borrow::Cow;

/// A glyph's sign, and the key of its meaning in the catalogue's `page-glyph`.
pub fn sign(glyph: u8) -> (Cow<'static, str>, &'static str) {
    const VERDICTS: [&str; 6] =
        ["good", "mistake", "brilliant", "blunder", "interesting", "dubious"];
    let (sign, meaning) = match glyph {
        1..=6 => {
            return (crate::format::write::glyph_text(glyph), VERDICTS[usize::from(glyph) - 1]);
        }
        7 | 8 => ("□", "forced"),
        9 => ("??", "blunder"),
        10..=12 | 144 => ("=", "level"),
        13 => ("∞", "unclear"),
        14 => ("+=", "red-slightly"),
        15 => ("=+", "black-slightly"),
        16 => ("±", "red-better"),
        17 => ("∓", "black-better"),
        18 | 20 => ("+−", "red-wins"),
        19 | 21 => ("−+", "black-wins"),
        22 | 23 => ("⊙", "zugzwang"),
        24..=29 => ("○", "space"),
        30..=35 => ("↻", "development"),
        36..=39 => ("↑", "initiative"),
        40 | 41 => ("→", "attack"),
        44..=47 => ("=∞", "compensation"),
        130..=135 => ("⇆", "counterplay"),
        136..=139 => ("⊕", "time"),
        140 => ("Δ", "idea"),
        141 => ("∇", "against"),
        142 => ("≥", "better"),
        143 => ("≤", "worse"),
        145 => ("RR", "editor"),
        146 => ("N", "novelty"),
        // Books have no signs for the rest.
        _ => ("※", "unnamed"),
    };
    (sign.into(), meaning)
}
