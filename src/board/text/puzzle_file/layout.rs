//! Parses `start`, the starting board in a TOML file that defines a puzzle, into rows of labels, and checks
//! them. The start defines the puzzle's labels and its shape.
//!
//! A label may contain almost any punctuation, and the labels are not known until the start has
//! been read. So this parser accepts far fewer layouts than the one for other boards.

use toml::Value;

use crate::base::error::Error;
use crate::base::words::{counted, quote};
use crate::board::puzzle::rules::MAX_CELLS;
use crate::board::text::read::alphabet::WILDCARD;
use crate::text::plain::characters;

const MAX_NAME_CHARACTERS: usize = 64;

/// Converts a board to text, whether the file gives a string, a list of labels or a list of rows.
/// `[[1, 2], [3, 0]]` becomes `1 2/3 0`.
pub(super) fn text_of(board: &Value) -> Result<String, Error> {
    let row_text = |cells: &[Value]| -> Result<String, Error> {
        Ok(cells.iter().map(label_of).collect::<Result<Vec<_>, _>>()?.join(" "))
    };
    match board {
        Value::String(text) => Ok(text.clone()),
        Value::Array(items) => {
            match items.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
                Some(rows) => {
                    Ok(rows.iter().map(|r| row_text(r)).collect::<Result<Vec<_>, _>>()?.join("/"))
                }
                None => row_text(items),
            }
        }
        _ => Err(Error::input("a board goes in quotes, as in \"1 2 3/4 0 5\"")),
    }
}

/// Reads one label, which the file may give as a string or as a whole number.
pub(super) fn label_of(value: &Value) -> Result<String, Error> {
    let label = match value {
        Value::String(label) => label.trim().to_owned(),
        Value::Integer(number) => number.to_string(),
        _ => return Err(Error::input("a label is a string or a whole number")),
    };
    check_name(&label, "label")?;
    Ok(label)
}

/// Checks that a label or a move's name can be printed and read back.
pub(super) fn check_name(name: &str, noun: &str) -> Result<(), Error> {
    let fault = if name.is_empty() {
        "is empty".to_owned()
    } else if name.contains(|c: char| c.is_control() || c == '\u{feff}') {
        "has a control character".to_owned()
    } else if name.contains(|c: char| c.is_whitespace() || c == '/') {
        "has a space or `/`, which would split it in two".to_owned()
    } else if name.chars().count() > MAX_NAME_CHARACTERS {
        format!("is longer than {MAX_NAME_CHARACTERS} characters")
    } else {
        return Ok(());
    };
    Err(Error::input(format!("the {noun} {} {fault}", quote(name))))
}

/// Splits a start that was given as a string into rows of labels.
///
/// If no row contains a space, as in `WW_BB`, each row could be one label or a run of one-character
/// labels. `is_run` receives the rows, and returns true for the second reading.
pub(super) fn rows_of_string(
    start: &str,
    is_run: impl Fn(&[&str]) -> bool,
) -> Result<Vec<Vec<&str>>, Error> {
    let lines: Vec<&str> =
        start.split(['/', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
    let is_comma = |c: char| matches!(c, ',' | ';' | '，');
    // Commas separate the cells only if every space follows one, as in `a, b, c`. Otherwise they
    // are part of the labels.
    let is_listed = |line: &&str| {
        let mut all_but_last = line.split_whitespace().rev().skip(1);
        line.trim_matches(is_comma).contains(is_comma)
            && all_but_last.all(|w| w.ends_with(is_comma))
    };
    let has_commas = lines.iter().all(is_listed);
    if has_commas && start.trim_start().starts_with('[') {
        return Err(Error::input("a list of labels goes without quotes around it"));
    }
    let is_run = !lines.iter().any(|line| line.contains(char::is_whitespace)) && is_run(&lines);

    let cells_of = |line| -> Vec<&str> {
        if is_run && !has_commas {
            return characters(line).take(MAX_CELLS + 1).collect();
        }
        let words = line.split(|c: char| c.is_whitespace() || has_commas && is_comma(c));
        words.filter(|word| !word.is_empty()).take(MAX_CELLS + 1).collect()
    };
    let rows: Vec<Vec<&str>> = lines.into_iter().take(MAX_CELLS + 1).map(cells_of).collect();
    check_rows(&rows)?;
    Ok(rows)
}

/// Splits a start that was given as a list into rows of labels. `text` comes from [`text_of`].
pub(super) fn rows_of_list(text: &str) -> Result<Vec<Vec<&str>>, Error> {
    let rows: Vec<Vec<&str>> = text.split('/').map(|r| r.split_whitespace().collect()).collect();
    check_rows(&rows)?;
    Ok(rows)
}

fn check_rows(rows: &[Vec<&str>]) -> Result<(), Error> {
    if !(1..=MAX_CELLS).contains(&rows.iter().map(Vec::len).sum()) {
        return Err(Error::input(format!("a board has 1 to {MAX_CELLS} cells")));
    }
    let columns = rows[0].len();
    if let Some(odd) = rows.iter().position(|row| row.len() != columns) {
        return Err(Error::input(format!(
            "row {} has {} but row 1 has {columns}; every row needs the same number",
            odd + 1,
            counted(rows[odd].len(), "cell")
        )));
    }
    if rows.iter().flatten().any(|&label| label == WILDCARD) {
        return Err(Error::input("only a goal may have `?`; give every cell its label"));
    }
    rows.iter().flatten().try_for_each(|label| check_name(label, "label"))
}
