//! Everything that is printed or written.

pub mod chart;
pub mod file;
pub mod lesson_page;
pub mod table;

use std::fmt::Display;
use std::io::{Write, stderr, stdout};

use anyhow::{Context, Result};
use serde::Serialize;

use crate::cli::progress;
use crate::records::schema::SCHEMA;
use crate::text::escape;

/// Prints a result, and a newline.
pub fn print(text: impl Display) -> Result<()> {
    write_out(&(escape::terminal(&text.to_string()) + "\n"))
}

/// Prints one JSON object on a line, with its `schema`.
pub fn print_json(object: &impl Serialize) -> Result<()> {
    write_out(&(versioned_json(object)? + "\n"))
}

/// The same, with a last field `name` that lists `items` without ever holding them all.
pub fn print_json_with_list(
    object: &impl Serialize,
    name: &str,
    items: impl Iterator<Item = Result<impl Serialize>>,
) -> Result<()> {
    let mut opening = versioned_json(object)?;
    opening.pop();
    write_out(&format!(r#"{opening},"{name}":["#))?;
    for (index, item) in items.enumerate() {
        write_out(&format!(
            "{}{}",
            if index == 0 { "" } else { "," },
            escape::json(&serde_json::to_string(&item?)?)
        ))?;
    }
    write_out("]}\n")
}

fn versioned_json(object: &impl Serialize) -> Result<String> {
    #[derive(Serialize)]
    struct Versioned<'a, T> {
        schema: u32,
        #[serde(flatten)]
        object: &'a T,
    }
    Ok(escape::json(&serde_json::to_string(&Versioned { schema: SCHEMA, object })?))
}

/// Prints text that holds nothing of the user's, or is escaped already.
pub fn write_out(text: &str) -> Result<()> {
    let mut out = stdout().lock();
    progress::suspend(|| out.write_all(text.as_bytes()).and_then(|()| out.flush()))
        .context("cannot write the output")
}

/// Prints a line on standard error, such as `note: …`. There is nowhere to report it if that fails.
pub fn warn(kind: &str, message: impl Display) {
    drop(progress::suspend(|| {
        writeln!(stderr(), "{kind}: {}", escape::terminal(&message.to_string()))
    }));
}
