//! The catalogue is whole: every language has every message that the source asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fluent_syntax::ast::{
    Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey,
};
use qiku::Language;
use regex_lite::Regex;
use strum::VariantArray;
use walkdir::WalkDir;

/// What a message needs and tells apart: `$variables`, and `[keys]` that are no plural forms.
type Gaps = BTreeSet<String>;

fn catalogue(language: Language) -> BTreeMap<String, Gaps> {
    let mut messages = BTreeMap::new();
    for file in fs::read_dir(format!("locales/{language}")).unwrap() {
        let path = file.unwrap().path();
        let source = fs::read_to_string(&path).unwrap();
        let resource = fluent_syntax::parser::parse_runtime(source.as_str())
            .unwrap_or_else(|(_, faults)| panic!("{}: {faults:?}", path.display()));
        let prefix = format!("{}-", path.file_stem().unwrap().display());
        let mut file = BTreeMap::new();
        for entry in resource.body {
            let Entry::Message(message) = entry else { panic!("{entry:?} is no message") };
            let id = message.id.name;
            assert!(id.starts_with(&prefix), "{id} must start with its file's name");
            assert!(message.attributes.is_empty(), "{id} has attributes, which are not read");
            assert!(file.insert(id, message.value.unwrap()).is_none(), "{language} has {id} twice");
        }
        messages.extend(file.iter().map(|(&id, pattern)| (id.to_owned(), gaps(pattern, &file))));
    }
    messages
}

fn gaps(pattern: &Pattern<&str>, file: &BTreeMap<&str, Pattern<&str>>) -> Gaps {
    let inline = |expression: &InlineExpression<&str>| match expression {
        InlineExpression::StringLiteral { .. } => Gaps::new(),
        InlineExpression::VariableReference { id } => Gaps::from([format!("${}", id.name)]),
        InlineExpression::MessageReference { id, .. } if let Some(other) = file.get(id.name) => {
            gaps(other, file)
        }
        _ => panic!("only text, variables and messages of the same file are read: {expression:?}"),
    };
    let mut found = Gaps::new();
    for element in &pattern.elements {
        match element {
            PatternElement::TextElement { .. } => {}
            PatternElement::Placeable { expression: Expression::Inline(gap) } => {
                found.extend(inline(gap));
            }
            PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                found.extend(inline(selector));
                for variant in variants {
                    found.extend(gaps(&variant.value, file));
                    if let VariantKey::Identifier { name } = variant.key
                        && !["one", "other"].contains(&name)
                    {
                        found.insert(format!("[{name}]"));
                    }
                }
            }
        }
    }
    found
}

#[test]
fn every_language_has_every_message_with_the_same_variables() {
    let english = catalogue(Language::English);
    for &language in Language::VARIANTS {
        let other = catalogue(language);
        let differs = |id: &&String| english.get(*id) != other.get(*id);
        let faults: BTreeSet<_> = english.keys().chain(other.keys()).filter(differs).collect();
        assert!(faults.is_empty(), "missing or different in {language}: {faults:?}");
    }
}

/// An id that is made at run time, as in `page-filter-${name}`, counts as far as its gap.
#[test]
fn the_catalogue_has_every_id_that_the_source_uses() {
    let english = catalogue(Language::English);
    let call =
        r#"\b(?:say|message)!?\(\s*(?:[\w.:()]+,\s*)?(?:format!\()?["`]([a-z]+-[a-z0-9-]*)(.)"#;
    let call = Regex::new(call).unwrap();
    // The command line and the reports also hand bare ids to functions.
    let bare = Regex::new(r#"">?((?:cli|column|report)-[a-z-]+)(")"#).unwrap();
    let mut missing = Vec::new();
    let files = WalkDir::new("src").into_iter().map(|entry| entry.unwrap().into_path());
    for path in
        files.filter(|path| path.extension().is_some_and(|kind| kind == "rs" || kind == "js"))
    {
        let source = fs::read_to_string(&path).unwrap();
        let has_bare_ids = path.starts_with("src/cli") || path.starts_with("src/report");
        for used in
            call.captures_iter(&source).chain(bare.captures_iter(&source).filter(|_| has_bare_ids))
        {
            let (_, [id, next]) = used.extract();
            let is_family = matches!(next, "$" | "{");
            if !english.keys().any(|known| known == id || is_family && known.starts_with(id)) {
                missing.push(format!("{id} in {}", path.display()));
            }
        }
    }
    assert!(missing.is_empty(), "the catalogue lacks {missing:#?}");
}

#[test]
fn a_language_is_known_by_the_names_that_people_and_systems_give_it() {
    for (language, tags) in [
        (Language::English, "en EN en-GB en_US.UTF-8 English C C.UTF-8 POSIX"),
        (Language::SimplifiedChinese, "zh zh-CN zh_cn.GBK zh-SG zh-Hans zh-Hans-HK 中文 简体"),
        (Language::TraditionalChinese, "zh-TW zh_TW.UTF-8 zh-Hant zh-Hant-CN zh-HK zh_MO 繁體"),
    ] {
        for tag in tags.split(' ') {
            assert_eq!(tag.parse(), Ok(language), "{tag}");
        }
    }
    assert!("fr".parse::<Language>().is_err());
    assert_eq!(Language::preferred(["fr", "zh-HK", "en"]), Language::TraditionalChinese);
    assert_eq!(Language::preferred(["fr"]), Language::English);
}
