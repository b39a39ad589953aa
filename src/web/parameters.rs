//! Reads a query string. Its names are those of the command line's options.

use std::str::FromStr;

use crate::notation::{Notation, narrow};
use crate::{Field, Filters, Order, message};
use strum::VariantArray;

use super::failure::Failure;

const PAGE: usize = 20;
const MAX_PAGE: usize = 200;

/// The parameters of a request that have not been taken yet.
pub struct Parameters {
    given: Vec<(String, String)>,
    /// The names that have been asked for, which are the ones that this address takes.
    known: Vec<&'static str>,
}

/// What one address takes.
pub trait Query: Sized {
    fn take(parameters: &mut Parameters) -> Result<Self, Failure>;
}

impl Query for () {
    fn take(_: &mut Parameters) -> Result<(), Failure> {
        Ok(())
    }
}

impl<A: Query, B: Query> Query for (A, B) {
    fn take(parameters: &mut Parameters) -> Result<(A, B), Failure> {
        Ok((A::take(parameters)?, B::take(parameters)?))
    }
}

pub fn parse<Q: Query>(query: Option<&str>) -> Result<Q, Failure> {
    let given = form_urlencoded::parse(query.unwrap_or_default().as_bytes()).into_owned().collect();
    let mut parameters = Parameters { given, known: Vec::new() };
    let query = Q::take(&mut parameters)?;
    let Some((name, _)) = parameters.given.first() else { return Ok(query) };
    let (count, known) = (parameters.known.len(), parameters.known.join(", "));
    Err(Failure::of_field(name, message!("serve-no-parameter", count, known)))
}

impl Parameters {
    pub fn text(&mut self, name: &'static str) -> Result<Option<String>, Failure> {
        self.known.push(name);
        let mut texts: Vec<_> = self.given.extract_if(.., |(given, _)| given == name).collect();
        match texts.pop() {
            Some(_) if !texts.is_empty() => {
                Err(Failure::of_field(name, message!("filter-repeated")))
            }
            text => Ok(text.map(|(_, text)| text)),
        }
    }

    /// A value, where `expected` lists what `read` takes.
    pub fn value<T>(
        &mut self,
        name: &'static str,
        expected: &str,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>, Failure> {
        let read = |text: String| {
            read(&text).ok_or_else(|| {
                Failure::of_field(name, message!("serve-unexpected", text, expected))
            })
        };
        self.text(name)?.map(read).transpose()
    }

    pub fn number<T: FromStr>(&mut self, name: &'static str) -> Result<Option<T>, Failure> {
        let read = |text: String| {
            let plain: String = text.trim().chars().map(narrow).collect();
            let is_whole =
                plain.strip_prefix('-').unwrap_or(&plain).bytes().all(|byte| byte.is_ascii_digit());
            plain.parse().map_err(|_| match is_whole && plain.ends_with(char::is_numeric) {
                true => Failure::of_field(name, message!("serve-out-of-range", text)),
                false => Failure::of_field(name, message!("filter-not-a-number", text)),
            })
        };
        self.text(name)?.map(read).transpose()
    }

    pub fn choice<T: FromStr + VariantArray + ToString>(
        &mut self,
        name: &'static str,
    ) -> Result<Option<T>, Failure> {
        let names: Vec<String> = T::VARIANTS.iter().map(T::to_string).collect();
        self.value(name, &names.join(", "), |text| text.parse().ok())
    }

    pub fn switch(&mut self, name: &'static str) -> Result<bool, Failure> {
        Ok(self.value(name, "true, false", crate::read_switch)?.unwrap_or(false))
    }

    pub fn notation(&mut self) -> Result<Notation, Failure> {
        Ok(self.choice("notation")?.unwrap_or(Notation::Iccs))
    }

    pub fn order(&mut self) -> Result<Order, Failure> {
        Ok(Order { by: self.choice("sort")?.unwrap_or_default(), reverse: self.switch("reverse")? })
    }

    /// How many items of a list to pass over, and how many to give.
    pub fn paging(&mut self) -> Result<(usize, usize), Failure> {
        let page_size = |text: &str| text.parse().ok().filter(|&limit| limit <= MAX_PAGE);
        let limit = self.value("limit", &format!("0–{MAX_PAGE}"), page_size)?;
        Ok((self.number("offset")?.unwrap_or(0), limit.unwrap_or(PAGE)))
    }

    /// The parameters that have not been taken yet, as they were typed.
    pub fn remaining(&self) -> &[(String, String)] {
        &self.given
    }

    pub fn filters(&mut self) -> Result<Filters, Failure> {
        self.known.extend(Field::VARIANTS.iter().map(<&str>::from));
        let mut filters =
            Filters { material_apart: self.switch("material-apart")?, ..Filters::default() };
        // The game comes first, since it decides what the letters of pieces mean.
        self.given.sort_by_key(|(name, _)| name != "game");
        for (name, text) in std::mem::take(&mut self.given) {
            match name.parse() {
                Ok(field) => filters.set(field, &text)?,
                Err(_) => self.given.push((name, text)),
            }
        }
        Ok(filters)
    }
}

pub fn required<T>(name: &str, value: Option<T>) -> Result<T, Failure> {
    value.ok_or_else(|| Failure::of_field(name, message!("serve-required")))
}
