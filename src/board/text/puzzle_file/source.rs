//! Parses the TOML of a puzzle file into its keys. It keeps the text, so that an error about a
//! value can give that value's line number.

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::base::error::Error;
use crate::base::words::quote;
use crate::text::lines::{Lines, check_length};
use crate::text::plain::to_plain;

const MAX_FILE_BYTES: usize = 1 << 20;

pub(super) type Numbers = Spanned<Vec<i64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PuzzleKeys {
    pub start: Option<Spanned<Value>>,
    pub goal: Option<Spanned<Value>>,
    pub blank: Option<Spanned<Value>>,
    pub slide: Option<Spanned<SlideKeys>>,
    pub moves: Option<Spanned<BTreeMap<String, Numbers>>>,
    pub costs: Option<Spanned<BTreeMap<String, Spanned<Value>>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table with `steps`, `offsets` or `edges`")]
pub(super) struct SlideKeys {
    pub steps: Option<Numbers>,
    pub wrap: Option<Spanned<bool>>,
    pub offsets: Option<Spanned<Vec<Numbers>>>,
    pub edges: Option<Spanned<Vec<Numbers>>>,
    pub costs: Option<Spanned<Vec<Spanned<Value>>>>,
}

/// The text of a puzzle file.
pub(super) struct PuzzleSource(String);

impl PuzzleSource {
    /// Cleans up text that may have been pasted from a chat or a web page. Unusual spaces become
    /// plain ones. If there is a Markdown code fence, the lines outside it are emptied and not
    /// removed, so that line numbers stay correct.
    pub fn new(lines: Lines) -> Result<Self, Error> {
        let mut bytes = 0;
        let within_limit = |line: Result<String, Error>| {
            bytes += line.as_ref().map_or(0, |line| line.len() + 1);
            check_length(bytes, MAX_FILE_BYTES).and(line)
        };
        let lines: Vec<String> = lines.map(within_limit).collect::<Result<_, _>>()?;
        let mut fences = (0..lines.len()).filter(|&at| {
            lines[at].trim_start().starts_with("```") && !lines[at].trim()[3..].contains([' ', '='])
        });
        let inside = match (fences.next(), fences.next()) {
            (Some(open), Some(close)) => open + 1..close,
            (Some(0), None) => 1..lines.len(),
            (Some(close), None) => 0..close,
            (None, _) => 0..lines.len(),
        };
        let plain = |c: char| if to_plain(c) == Some(' ') { ' ' } else { c };
        let kept = |(at, line): (usize, &String)| {
            line.chars()
                .filter(|_| inside.contains(&at))
                .map(plain)
                .chain(['\n'])
                .collect::<String>()
        };
        Ok(Self(lines.iter().enumerate().map(kept).collect()))
    }

    pub fn keys(&self) -> Result<PuzzleKeys, Error> {
        toml::from_str(&self.0).map_err(|error| self.explain(&error))
    }

    /// Converts an error from the TOML parser, and adds the likely cause if the line shows one: a
    /// key below the wrong table, or a character that only looks like ASCII.
    fn explain(&self, error: &toml::de::Error) -> Error {
        const MAX_CHARACTERS: usize = 200;
        let message = error.message().replace("unknown field", "unknown key");
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let message: String = message.chars().take(MAX_CHARACTERS).map(visible).collect();
        let Some(span) = error.span() else { return Error::input(message) };

        let number = self.line_at(span.start);
        let line = self.0.lines().nth(number - 1).unwrap_or_default().trim_matches([' ', '\t']);
        let key = line.split('=').next().unwrap_or_default().trim();
        let is_unknown_key = message.starts_with("unknown key");
        Error::input(match line.chars().find(|&c| to_plain(c) != Some(c)) {
            _ if is_unknown_key && ["start", "goal", "blank"].contains(&key) => {
                format!("`{key}` belongs at the top of the file, above every `[table]`")
            }
            _ if is_unknown_key => message,
            Some(lookalike) => format!(
                "{message}; type the character U+{:04X} in {} again as plain text",
                u32::from(lookalike),
                quote(line)
            ),
            None => format!("{message}, in {}", quote(line)),
        })
        .at_line(number)
    }

    /// Creates an error at the line of `value`.
    pub fn error<T>(&self, value: &Spanned<T>, message: impl Into<String>) -> Error {
        self.locate(value, Error::input(message))
    }

    pub fn locate<T>(&self, value: &Spanned<T>, error: Error) -> Error {
        error.at_line(self.line_at(value.span().start))
    }

    fn line_at(&self, offset: usize) -> usize {
        1 + self.0.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }
}
