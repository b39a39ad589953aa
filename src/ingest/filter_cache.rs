//! The filters that keep only part of a file. They are remembered with it, as they were typed.

use std::sync::Arc;

use foldhash::HashMap;

use super::IndexOptions;
use crate::error::{Fault, Result};
use crate::filters::{Field, FilterErrorKind, Filters};
use crate::query::Plan;
use crate::source::GameFilter;
use crate::store::Source;

/// The filters that apply to a source in this run, in the form in which they are stored.
pub(super) fn filters_for(source: Option<&Source>, options: &IndexOptions) -> Option<String> {
    let Some(given) = &options.filters else { return source?.filters.clone() };
    let pairs: Vec<(&str, &str)> =
        given.iter().map(|(field, text)| (field.into(), text.as_str())).collect();
    serde_json::to_string(&pairs).ok().filter(|_| !pairs.is_empty())
}

/// Compiles each set of filters once, however many files have it.
#[derive(Default)]
pub(super) struct FilterCache(HashMap<String, Arc<dyn GameFilter>>);

fn compile(stored: &str) -> Result<Plan> {
    let unreadable = || Fault::Filters(stored.to_owned());
    let mut filters = Filters::default();
    for (name, text) in
        serde_json::from_str::<Vec<(String, String)>>(stored).map_err(|_| unreadable())?
    {
        match name.parse().map_err(|_| unreadable())? {
            Field::Id => return Err(FilterErrorKind::NeedsDatabase.of(Field::Id, "").into()),
            field => filters.set(field, &text)?,
        }
    }
    Plan::without_database(&filters)
}

impl FilterCache {
    pub fn get(
        &mut self,
        source: Option<&Source>,
        options: &IndexOptions,
    ) -> Result<Option<Arc<dyn GameFilter>>> {
        let Some(stored) = filters_for(source, options) else { return Ok(None) };
        if !self.0.contains_key(&stored) {
            self.0.insert(stored.clone(), Arc::new(compile(&stored)?));
        }
        Ok(self.0.get(&stored).cloned())
    }
}
