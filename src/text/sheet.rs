//! A class's answers, as spreadsheets save them.

use super::decode::{MAX_INPUT_BYTES, decode};
use super::fields::{Fields, rows};
use crate::base::error::Error;

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
/// Titles and notes may stand above the header.
const MAX_HEADER_LINE: usize = 100;

#[derive(Default)]
pub(crate) struct Answer {
    pub name: String,
    pub moves: String,
    pub start: Option<String>,
    pub goal: Option<String>,
    /// What makes the row unreadable, if anything does.
    pub fault: Option<String>,
}

struct Header {
    line: usize,
    delimiter: char,
    fields: Vec<String>,
    name: usize,
    moves: usize,
    start: Option<usize>,
    goal: Option<usize>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Answer>, Error> {
    let text = decode(bytes, MAX_INPUT_BYTES)?;
    let header =
        (1..=MAX_HEADER_LINE).zip(text.lines()).find_map(|(line, text)| Header::parse(line, text));
    let header = header.ok_or_else(|| {
        Error::input(
            "no header row with the columns `name` and `moves`; add one, such as: name,moves",
        )
    })?;
    if let Some(twice) = ["name", "moves", "start", "goal"]
        .into_iter()
        .find(|name| columns(&header.fields, name).count() > 1)
    {
        return Err(Error::input(format!("two columns are called `{twice}`; rename one"))
            .at_line(header.line));
    }

    let body: String = text.split_inclusive('\n').skip(header.line).collect();
    let mut answers = Vec::new();
    for Fields { line, cells, is_unclosed } in rows(&body, header.line + 1, header.delimiter) {
        let is_remark = cells.len() == 1 && cells[0].starts_with(['#', '`']);
        if is_unclosed {
            return Err(Error::input("a quote is opened and never closed").at_line(line));
        } else if cells.iter().any(|cell| !cell.is_empty()) && cells != header.fields && !is_remark
        {
            answers.push(header.answer(&cells, line));
        }
    }
    if answers.is_empty() {
        return Err(Error::input("there are no answers below the header"));
    }
    Ok(answers)
}

/// A quote after a space is not a CSV quote, and stays in the field.
fn unquoted(field: &str) -> &str {
    field.strip_prefix('"').and_then(|field| field.strip_suffix('"')).unwrap_or(field)
}

fn columns(header: &[String], name: &str) -> impl Iterator<Item = usize> {
    let is_named = move |field: &str| {
        field.trim_matches(|letter: char| !letter.is_alphanumeric()).eq_ignore_ascii_case(name)
    };
    header.iter().enumerate().filter(move |(_, field)| is_named(field)).map(|(index, _)| index)
}

impl Header {
    fn parse(line: usize, text: &str) -> Option<Self> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let fields = rows(text, line, delimiter).next()?.cells;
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

    fn answer(&self, row: &[String], line: usize) -> Answer {
        let field = |index: usize| unquoted(row.get(index).map_or("", String::as_str)).to_owned();
        let named =
            self.fields.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let spilled: Vec<&str> =
            row.iter().map(String::as_str).skip(named).filter(|field| !field.is_empty()).collect();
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
