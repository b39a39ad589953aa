//! The languages that qiku speaks, and the tags that name them.

use std::str::FromStr;

use strum::{Display, IntoStaticStr, VariantArray};

use super::{Message, message};

/// A language of the catalogue. `Display` gives its tag, which is also its folder in `locales`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, IntoStaticStr, VariantArray)]
pub enum Language {
    /// English.
    #[default]
    #[strum(serialize = "en")]
    English,
    /// Chinese in the mainland's characters and words.
    #[strum(serialize = "zh-CN")]
    SimplifiedChinese,
    /// Chinese in Taiwan's characters and words.
    #[strum(serialize = "zh-TW")]
    TraditionalChinese,
}

impl Language {
    /// The first of a reader's languages that qiku speaks, or else English.
    pub fn preferred(tags: impl IntoIterator<Item = impl AsRef<str>>) -> Language {
        tags.into_iter().find_map(|tag| tag.as_ref().parse().ok()).unwrap_or_default()
    }
}

/// Reads a tag such as `zh-Hant-HK`, a locale such as `zh_TW.UTF-8`, or a name such as `繁體`.
impl FromStr for Language {
    type Err = Message;

    fn from_str(tag: &str) -> Result<Language, Message> {
        let lower = tag.trim().to_lowercase();
        let parts: Vec<&str> = lower.split(['-', '_', '.', '@']).collect();
        let has = |names: &[&str]| parts.iter().any(|part| names.contains(part));
        // A script outranks a region: `zh-Hans-HK` is simplified.
        let is_traditional = has(&["hant", "cht", "tw", "hk", "mo"]) && !has(&["hans"]);
        Ok(match parts[0] {
            "en" | "english" | "英文" | "c" | "posix" => Language::English,
            "zh" if is_traditional => Language::TraditionalChinese,
            "zh" | "cn" | "chinese" | "中文" | "简体" | "简体中文" => {
                Language::SimplifiedChinese
            }
            "tw" | "hk" | "繁體" | "繁体" | "繁體中文" | "繁体中文" => {
                Language::TraditionalChinese
            }
            _ => return Err(message!("common-unknown-language", tag)),
        })
    }
}
