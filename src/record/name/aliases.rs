//! What a user has said about names, where the spellings alone cannot tell.

use std::collections::BTreeMap;

use super::Name;

/// Names that were joined or set apart, by [`Name::key`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Aliases(BTreeMap<String, Alias>);

#[derive(Clone, Debug)]
struct Alias {
    spelling: String,
    /// The spelling of the person to whom it was joined, or `None` if it was set apart.
    person: Option<String>,
}

impl Aliases {
    /// Each spelling with the person to whom it was joined, or with none if it was set apart.
    pub fn list(&self) -> Vec<(String, Option<String>)> {
        self.0.values().map(|alias| (alias.spelling.clone(), alias.person.clone())).collect()
    }

    fn insert(&mut self, spelling: &str, person: Option<String>) {
        self.0.insert(
            Name::new(spelling).key().to_owned(),
            Alias { spelling: spelling.to_owned(), person },
        );
    }

    fn joined_to(&mut self, person: &str) -> impl Iterator<Item = &mut Alias> {
        self.0.values_mut().filter(move |alias| alias.person.as_deref() == Some(person))
    }

    /// Makes one person of two, who goes by the first's name.
    pub fn join(&mut self, one: &str, other: &str) {
        let kept = self.person(&Name::new(one)).unwrap_or(one).to_owned();
        if let Some(absorbed) = self.person(&Name::new(other)).map(str::to_owned) {
            for alias in self.joined_to(&absorbed) {
                alias.person = Some(kept.clone());
            }
        }
        for spelling in [other, one] {
            self.insert(spelling, Some(kept.clone()));
        }
    }

    /// Takes a name out of the person to whom it was joined, if it was.
    pub fn part(&mut self, spelling: &str) {
        let name = Name::new(spelling);
        let Some(person) = self.person(&name).map(str::to_owned) else { return };
        self.0.remove(name.key());
        let mut others: Vec<&mut Alias> = self.joined_to(&person).collect();
        let first = others.first().map(|alias| alias.spelling.clone());
        if others.len() == 1 {
            self.0.retain(|_, alias| alias.person.as_ref() != Some(&person));
        } else if Name::new(spelling).key() == Name::new(&person).key() {
            for alias in &mut others {
                alias.person = first.clone();
            }
        }
    }

    /// Keeps a name from being taken for the short form or the pinyin of another.
    pub fn set_apart(&mut self, spelling: &str) {
        self.insert(spelling, None);
    }

    /// The spelling of the person to whom a name was joined.
    pub fn person(&self, name: &Name) -> Option<&str> {
        self.0.get(name.key())?.person.as_deref()
    }

    pub fn is_apart(&self, key: &str) -> bool {
        self.0.get(key).is_some_and(|alias| alias.person.is_none())
    }

    /// The person that a spelling stands for.
    pub fn resolve(&self, spelling: &str) -> Name {
        let name = Name::new(spelling);
        self.person(&name).map_or(name, Name::new)
    }

    /// Each spelling that was joined to a person, with that person's.
    pub fn joined(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0
            .values()
            .filter_map(|alias| Some((alias.spelling.as_str(), alias.person.as_deref()?)))
    }
}
