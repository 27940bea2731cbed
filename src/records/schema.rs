//! Helpers for writing results as JSON. They add a `schema` field with the version of the format, and write a
//! field as the text that it prints as.

use std::fmt::Display;

use serde::{Serialize, Serializer};

/// The version of every JSON object and results file.
pub(crate) const SCHEMA: u32 = 1;

/// The version of this program, with the commit that it was built from if that is known.
pub(crate) const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), env!("HOPSEARCH_COMMIT"));

/// Wraps `object` so that it is serialised with a `schema` field, which holds the version.
pub(crate) fn versioned<T: Serialize>(object: &T) -> impl Serialize {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        schema: u32,
        #[serde(flatten)]
        object: &'a T,
    }
    Versioned { schema: SCHEMA, object }
}

/// Serialises a field as the text that its `Display` gives.
pub(super) fn as_text<S: Serializer>(value: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(value)
}

pub(super) fn as_text_or_null<S: Serializer>(
    value: &Option<impl Display>,
    out: S,
) -> Result<S::Ok, S::Error> {
    match value {
        Some(value) => out.collect_str(value),
        None => out.serialize_none(),
    }
}
