//! What printed pages share: an HTML file that needs no other.

use std::borrow::Cow;

use crate::words::Language;

/// Text that stays text in an element or in an attribute.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    html_escape::encode_quoted_attribute(text)
}

/// A page up to the start of its body. The policy lets it load and run nothing.
pub(crate) fn head(language: Language, title: &str, style: &str) -> String {
    let tag = match language {
        Language::English => "en",
        Language::SimplifiedChinese => "zh-Hans",
        Language::TraditionalChinese => "zh-Hant",
    };
    format!(
        "<!DOCTYPE html>\n<html lang=\"{tag}\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{}{style}</style>\n</head>\n<body>\n",
        escape(title),
        include_str!("page.css"),
    )
}

pub(crate) const FOOT: &str = "</body>\n</html>\n";
