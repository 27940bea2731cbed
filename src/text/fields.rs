//! Rows of delimited text, as spreadsheets save them.
//!
//! The `csv` crate would add to the bare library's crates, and its line numbers pass over empty lines.

/// One row, and the line that it starts on.
#[derive(Debug)]
pub(crate) struct Fields {
    pub line: usize,
    /// Without their quotes and padding.
    pub cells: Vec<String>,
    /// Whether a quote was still open when the text ended.
    pub is_unclosed: bool,
}

/// The rows of `text`, whose first line is `line`. A quoted cell may hold the delimiter, a line
/// break, or a doubled quote.
pub(crate) fn rows(
    mut text: &str,
    mut line: usize,
    delimiter: char,
) -> impl Iterator<Item = Fields> {
    std::iter::from_fn(move || {
        let mut row =
            (!text.is_empty()).then(|| Fields { line, cells: Vec::new(), is_unclosed: false })?;
        loop {
            let mut cell = String::new();
            while let Some(quoted) = text.strip_prefix('"') {
                let (inside, after) = quoted.split_once('"').unwrap_or((quoted, ""));
                row.is_unclosed = inside.len() == quoted.len();
                line += inside.matches('\n').count();
                cell.extend([inside, if after.starts_with('"') { "\"" } else { "" }]);
                text = after;
            }
            let (plain, rest) = text.split_at(text.find([delimiter, '\n']).unwrap_or(text.len()));
            row.cells.push((cell + plain).trim().to_owned());
            text = rest.get(1..).unwrap_or_default();
            if !rest.starts_with(delimiter) {
                line += 1;
                return Some(row);
            }
        }
    })
}
