//! Writes `assets/answers.d.ts` from the Rust types of the answers, so that the page's type checker
//! sees what the server sends. After changing an answer, run `QIKU_UPDATE=1 cargo test --lib declarations`.

use std::collections::BTreeMap;

pub use ts_rs::TS as Declared;
use ts_rs::{Config, TypeVisitor};

use super::failure::FailureAnswer;
use super::import::upload::UploadAnswer;
use super::routes;
use crate::json::{OpeningJson, TallyJson};

#[derive(Default)]
pub struct Declarations {
    /// The type of the answer at each address.
    answers: BTreeMap<&'static str, String>,
    /// The declaration of each named type.
    types: BTreeMap<String, String>,
}

/// JSON has one kind of number, where ts-rs would make a `bigint` of a `u64`.
fn config() -> Config {
    Config::new().with_large_int("number")
}

impl Declarations {
    pub fn add_answer<A: Declared + 'static>(&mut self, address: &'static str) {
        self.answers.insert(address, A::name(&config()));
        self.visit::<A>();
    }
}

impl TypeVisitor for Declarations {
    fn visit<T: Declared + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        // Only types that derive `TS` have a path. The others are built into TypeScript.
        if T::output_path().is_none() {
            return;
        }
        let declaration =
            format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config()));
        if self.types.insert(T::ident(&config()), declaration).is_none() {
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_declarations_are_those_of_the_answers() {
    let (mut all, changes) = (routes::questions().declarations, routes::changes().declarations);
    all.answers.extend(changes.answers);
    all.types.extend(changes.types);
    all.add_answer::<UploadAnswer>("upload");
    // These are no address's answer, but parts of several.
    all.visit::<FailureAnswer>();
    all.visit::<OpeningJson>();
    all.visit::<TallyJson>();

    let mut text = "// The API's answers. `src/web/declarations.rs` writes this file from their Rust types.\n\n".to_owned();
    text.push_str("export interface Answers {\n");
    text.extend(all.answers.iter().map(|(address, name)| format!("  \"{address}\": {name};\n")));
    text.push_str("}\n");
    text.extend(all.types.values().flat_map(|declaration| ["\n", declaration]));
    let text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/assets/answers.d.ts");
    if std::env::var_os("QIKU_UPDATE").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let stored = std::fs::read_to_string(path).unwrap().replace('\r', "");
    assert!(stored == text, "answers.d.ts is out of date; see the top of declarations.rs");
}
