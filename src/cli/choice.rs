//! Options whose values are limited: to the variants of an enum, or to a range.

use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::{Message, message};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantArray;

/// A parser that lists the variants in help and completions, and suggests the nearest.
pub fn choice<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Copy + Into<&'static str> + Send + Sync,
    T: FromStr<Err = strum::ParseError>,
{
    let names = T::VARIANTS.iter().map(|&variant| variant.into());
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}

/// A parser of the whole numbers in a range.
pub fn within(range: RangeInclusive<u16>) -> impl Fn(&str) -> Result<u16, Message> + Clone {
    move |text| {
        let fault = || message!("usage-number-between", least = range.start(), most = range.end());
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(fault)
    }
}
