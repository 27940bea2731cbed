//! Formats numbers, sizes, times, lists and quoted input for messages and tables.

use std::fmt::Display;

/// Puts the user's text in backticks. Long text is cut short, and control characters are replaced.
pub(crate) fn quote(text: &str) -> String {
    const MAX_CHARACTERS: usize = 40;
    let visible = |character: char| match character {
        '\t' | '\n' => ' ',
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    let shown: String = text.chars().take(MAX_CHARACTERS).map(visible).collect();
    let ellipsis = if text.chars().nth(MAX_CHARACTERS).is_some() { "…" } else { "" };
    format!("`{shown}{ellipsis}`")
}

/// Writes a whole number with commas, as in `1,234,567`.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}

/// Writes a number and its noun, as in `1 move` or `2 moves`.
pub(crate) fn counted(number: impl Display, noun: &str) -> String {
    let number = grouped(number);
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// Writes a list such as `a, b and c`. `last_joint` is the word before the last item.
pub(crate) fn listed(items: impl IntoIterator<Item: Display>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {last_joint} {last}", items.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// Writes a size such as `1.5 MB`. The units are powers of 1,000.
pub(crate) fn bytes(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}

/// Writes a time with about three digits and a suitable unit, as in `12.3 ms`.
pub(crate) fn seconds(seconds: f64) -> String {
    let (amount, unit) = match seconds {
        ..1e-3 => (seconds * 1e6, "µs"),
        ..1.0 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{} {unit}", three_digits(amount))
}

pub(crate) fn three_digits(amount: f64) -> String {
    match amount {
        ..10.0 => format!("{amount:.2}"),
        ..100.0 => format!("{amount:.1}"),
        _ => grouped(amount.round() as u128),
    }
}
