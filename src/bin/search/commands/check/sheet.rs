//! A class's answers, as spreadsheets save them.

use anyhow::{Context, Result, bail};
use csv::{ReaderBuilder, StringRecord, Trim};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles and notes may stand above the header.
const MAX_HEADER_LINE: usize = 100;
/// Appended as a last row. If it does not come back as one, an open quote has swallowed it.
const END_MARK: &str = "\0end";

#[derive(Default)]
pub struct Answer {
    pub name: String,
    pub moves: String,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// What makes the row unreadable, if anything does.
    pub fault: Option<String>,
}

struct Header {
    /// Counted from 0.
    line: usize,
    delimiter: u8,
    fields: StringRecord,
    name: usize,
    moves: usize,
    start: Option<usize>,
    goal: Option<usize>,
}

pub fn read(bytes: &[u8]) -> Result<Vec<Answer>> {
    let text = decode(bytes);
    let header = text
        .lines()
        .take(MAX_HEADER_LINE)
        .enumerate()
        .find_map(|(line, text)| Header::parse(line, text));
    let header = header.context(
        "no header row with the columns `name` and `moves`; add one, such as: name,moves",
    )?;
    if let Some(twice) = ["name", "moves", "start", "goal"]
        .into_iter()
        .find(|name| columns(&header.fields, name).count() > 1)
    {
        bail!("line {}: two columns are called `{twice}`; rename one", header.line + 1);
    }

    let body: String =
        text.split_inclusive('\n').skip(header.line + 1).chain(["\n", END_MARK]).collect();
    let line_of = |row: &StringRecord| {
        header.line + 1 + row.position().map_or(0, |position| position.line() as usize)
    };
    let (mut answers, mut last_line) = (Vec::new(), 0);
    for row in rows(&body, header.delimiter) {
        last_line = line_of(&row);
        if row.iter().eq([END_MARK]) {
            return if answers.is_empty() {
                bail!("there are no answers below the header")
            } else {
                Ok(answers)
            };
        }
        let is_remark = row.len() == 1 && row[0].starts_with(['#', '`']);
        if row.iter().any(|field| !field.is_empty()) && row != header.fields && !is_remark {
            answers.push(header.answer(&row, last_line));
        }
    }
    bail!("line {last_line}: a quote is opened and never closed")
}

fn decode(bytes: &[u8]) -> String {
    // A byte-order mark, if there is one, overrides the guess.
    let guess = match bytes {
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    guess.decode(bytes).0.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n")
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    // Text in memory, in rows of any length, cannot fail to read.
    builder.from_reader(text.as_bytes()).into_records().flatten()
}

/// A quote after a space is not a CSV quote, and stays in the field.
fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field)
}

fn columns(header: &StringRecord, name: &str) -> impl Iterator<Item = usize> {
    let is_named = move |field: &str| {
        field.trim_matches(|letter: char| !letter.is_alphanumeric()).eq_ignore_ascii_case(name)
    };
    header.iter().enumerate().filter(move |(_, field)| is_named(field)).map(|(index, _)| index)
}

impl Header {
    fn parse(line: usize, text: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let fields = rows(text, delimiter).next()?;
            let column = |name: &str| columns(&fields, name).next();
            Some(Self {
                line,
                delimiter,
                name: column("name")?,
                moves: column("moves")?,
                start: column("start"),
                goal: column("goal"),
                fields,
            })
        })
    }

    fn answer(&self, row: &StringRecord, line: usize) -> Answer {
        let field = |index: usize| unquoted(row.get(index).unwrap_or_default()).to_owned();
        let named = self
            .fields
            .iter()
            .collect::<Vec<_>>()
            .iter()
            .rposition(|name| !name.is_empty())
            .map_or(0, |last| last + 1);
        let spilled: Vec<&str> = row.iter().skip(named).filter(|field| !field.is_empty()).collect();
        // Moves typed with commas and no quotes spill into further cells. In the last column that
        // has one reading; anywhere else it shifts the cells after it.
        let is_last = self.moves + 1 == named;
        let fault = || {
            format!(
                "line {line} has more cells than the header; put quotes around a cell that holds the delimiter"
            )
        };
        Answer {
            name: field(self.name),
            moves: [field(self.moves), spilled.join(" ")].join(" "),
            start: self.start.map(field).filter(|start| !start.is_empty()),
            goal: self.goal.map(field).filter(|goal| !goal.is_empty()),
            fault: (!spilled.is_empty() && !is_last).then(fault),
        }
    }
}
