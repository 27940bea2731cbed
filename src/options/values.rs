//! Parses the values of options from text. Each error says what to give instead.

use bytesize::ByteSize;
use std::str::FromStr;
use std::time::Duration;

use crate::base::error::Error;
use crate::base::named::{Name, unknown_name};
use crate::domains::find_heuristic;
use crate::solver::{Algorithm, HeuristicChoice, MAX_WEIGHT};
use crate::text::numbers::decimal_number;
use encoding_rs::Encoding;

/// The most threads that can be asked for. It is far more than a machine has cores, but few enough
/// to start quickly.
const MAX_THREADS: usize = 1024;

pub(crate) fn text(text: &str) -> Result<String, String> {
    Ok(text.into())
}

/// A flag has no value to read.
pub(crate) fn flag(_: &str) -> Result<(), String> {
    Ok(())
}

/// Parses a value whose type has its own parser, such as an enum of names.
pub(super) fn parsed<T: FromStr<Err = Error>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: Error| error.to_string())
}

pub(crate) fn whole<T: FromStr>(text: &str) -> Result<T, String> {
    text.trim().parse().map_err(|_| "give a whole number from 0".into())
}

pub(super) fn in_range(text: &str, least: usize, most: usize) -> Result<usize, String> {
    let number = whole(text).ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("give a whole number from {least} to the limit of {most}"))
}

pub(crate) fn thread_count(text: &str) -> Result<usize, String> {
    in_range(text, 1, MAX_THREADS)
}

pub(super) fn weight(text: &str) -> Result<f64, String> {
    let weight = text.trim().parse().ok().filter(|weight| (1.0..=MAX_WEIGHT).contains(weight));
    weight.ok_or_else(|| format!("give a number from 1 to the limit of {MAX_WEIGHT}"))
}

pub(crate) fn size(text: &str) -> Result<u64, String> {
    let size = text.parse::<ByteSize>().ok().filter(|size| size.0 > 0);
    size.map(|size| size.0).ok_or_else(|| "give a size above zero, such as 500M or 2G".into())
}

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or_else(|| humantime::parse_duration(text).ok())
        .ok_or_else(|| "give a time such as 500ms, 30s or 2m".into())
}

pub(super) fn algorithm_names() -> Vec<Name> {
    [vec![Name::new("auto")], Algorithm::names()].concat()
}

/// Parses the name of an algorithm. `None` stands for `auto`.
pub(super) fn algorithm(name: &str) -> Result<Option<Algorithm>, String> {
    let unknown = |_| unknown_name("algorithm", name, &algorithm_names()).to_string();
    (name != "auto").then(|| name.parse().map_err(unknown)).transpose()
}

pub(super) fn heuristic(name: &str) -> Result<HeuristicChoice, String> {
    find_heuristic(name).map(HeuristicChoice::BuiltIn).map_err(|error| error.to_string())
}

pub(super) fn pair(text: &str) -> Result<String, String> {
    text.contains(',')
        .then(|| text.into())
        .ok_or_else(|| "name two methods, with a comma between them".into())
}

pub(super) fn encoding(label: &str) -> Result<&'static Encoding, String> {
    let encoding = Encoding::for_label_no_replacement(label.as_bytes());
    encoding
        .ok_or_else(|| "give a label of the WHATWG Encoding Standard, such as gbk or cp1251".into())
}

pub(super) fn neighbours(text: &str) -> Result<usize, String> {
    whole(text).ok().filter(|count| [4, 8].contains(count)).ok_or_else(|| "give 4 or 8".into())
}

pub(super) fn cost(text: &str) -> Result<f64, String> {
    decimal_number(text).filter(|&cost| cost >= 0.0).ok_or_else(|| "give a number from 0 up".into())
}
