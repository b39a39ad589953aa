//! The Fluent files of `locales`, built into the program.
//!
//! An id starts with the name of its file, so a command parses only the files that it speaks from.

use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};
use strum::VariantArray;

use super::{Grouped, Language};

static LOCALES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/locales");

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| {
    let of_language = |&language: &Language| {
        let files = LOCALES.get_dir(language.to_string()).into_iter().flat_map(Dir::files);
        files.filter_map(move |file| {
            let name = file.path().file_stem()?.to_str()?;
            Some(File { language, name, contents: file, bundle: OnceLock::new() })
        })
    };
    Language::VARIANTS.iter().flat_map(of_language).collect()
});

struct File {
    language: Language,
    name: &'static str,
    contents: &'static include_dir::File<'static>,
    bundle: OnceLock<FluentBundle<FluentResource>>,
}

impl File {
    fn find(language: Language, name: &str) -> Option<&'static File> {
        FILES.iter().find(|file| file.language == language && file.name == name)
    }

    fn bundle(&self) -> &FluentBundle<FluentResource> {
        self.bundle.get_or_init(|| {
            let source = self.contents.contents_utf8().unwrap_or_default().to_owned();
            let resource = FluentResource::try_new(source).unwrap_or_else(|(readable, _)| readable);
            let tag = self.language.to_string().parse().unwrap_or_default();
            let mut bundle = FluentBundle::new_concurrent(vec![tag]);
            // Fluent would put marks for right-to-left text around every argument.
            bundle.set_use_isolating(false);
            bundle.set_formatter(Some(group));
            bundle.add_resource_overriding(resource);
            bundle
        })
    }
}

/// Fluent keeps a number's options, but leaves it to the program to mark thousands.
fn group<Memo>(value: &FluentValue, _: &Memo) -> Option<String> {
    let FluentValue::Number(number) = value else { return None };
    number.options.use_grouping.then(|| Grouped(number.value as u64).to_string())
}

/// The Fluent text of one file of the catalogue, such as `page`.
pub fn source(language: Language, name: &str) -> Option<&'static str> {
    File::find(language, name)?.contents.contents_utf8()
}

fn bundle_of(language: Language, id: &str) -> Option<&'static FluentBundle<FluentResource>> {
    File::find(language, id.split_once('-')?.0).map(File::bundle)
}

pub(super) fn has(language: Language, id: &str) -> bool {
    bundle_of(language, id).is_some_and(|bundle| bundle.has_message(id))
}

/// A message with its arguments filled in, if the catalogue has it.
pub(super) fn format(language: Language, id: &str, arguments: &FluentArgs) -> Option<String> {
    let bundle = bundle_of(language, id)?;
    let pattern = bundle.get_message(id)?.value()?;
    let mut faults = Vec::new();
    let text = bundle.format_pattern(pattern, Some(arguments), &mut faults);
    debug_assert!(faults.is_empty(), "{id} in {language}: {faults:?}");
    Some(text.into_owned())
}
