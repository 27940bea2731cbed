//! Parses numbers as spreadsheets write them.

use super::plain::to_plain;

/// Parses a number in any form that a spreadsheet may save: `0.5`, `0,5` or `5E-01`.
pub(crate) fn decimal_number(cell: &str) -> Option<f64> {
    let plain: String = cell.chars().filter_map(to_plain).collect();
    plain.trim().replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
}

/// Parses a whole number, such as `12` or `12.0`. A cell with a comma is rejected, because `1,000`
/// could mean one or a thousand.
pub(crate) fn whole_number(cell: &str) -> Option<u32> {
    let value = decimal_number(cell).filter(|_| !cell.contains(','))?;
    (value.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(&value)).then_some(value as u32)
}

/// Removes the thousands separators from a number such as `181,469` or `1.234.567`.
pub(crate) fn ungrouped(cell: &str) -> Option<String> {
    let mut groups = cell.trim().split(|mark: char| mark.is_whitespace() || ",.'".contains(mark));
    let is_grouped = groups.next()?.len() <= 3 && groups.all(|group| group.len() == 3);
    is_grouped
        .then(|| cell.matches(|digit: char| digit.is_ascii_digit()).collect())
        .filter(|_| !cell.contains(|mark: char| mark.is_alphabetic() || mark == '-'))
}

/// Parses a number whose digits are plainly in groups of three: `1,297.25`, `1.297,25`, `1 297` or `1,000,000`.
pub(crate) fn grouped_number(cell: &str) -> Option<f64> {
    let is_mark = |mark: char| !mark.is_ascii_digit();
    let digits = cell.strip_prefix('-').unwrap_or(cell);
    let first = digits.chars().find(|&mark| is_mark(mark))?;
    let (whole, fraction) =
        digits.split_once(|mark| ".,".contains(mark) && mark != first).unwrap_or((digits, "0"));
    let value = decimal_number(&format!("{}.{fraction}", ungrouped(whole)?))?;
    Some(if cell.starts_with('-') { -value } else { value })
}

/// What the user is told when [`with_leading_zero`] was needed.
pub(crate) const LOST_ZERO: &str =
    "a leading zero, which a spreadsheet drops, was put back on the board";

/// Puts a 0 before `text`, if it is a run of digits that has none.
pub(crate) fn with_leading_zero(text: &str) -> Option<String> {
    (text.len() > 2 && text.bytes().all(|byte| (b'1'..=b'9').contains(&byte)))
        .then(|| format!("0{text}"))
}
