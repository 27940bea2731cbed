//! Keeping users' text (labels, names, file names) as text, wherever it is written.

use std::borrow::Cow;

/// Controls that a terminal would obey, the marks that reorder the text around them, and the two
/// characters that XML forbids.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
}

fn replace(
    text: &str,
    is_replaced: impl Fn(char) -> bool,
    replacement: impl Fn(char) -> String,
) -> String {
    let mut result = String::with_capacity(text.len());
    for character in text.chars() {
        if is_replaced(character) {
            result += &replacement(character)
        } else {
            result.push(character)
        }
    }
    result
}

/// Spells out every control but the newline.
pub(crate) fn terminal(text: &str) -> String {
    replace(
        text,
        |character| character != '\n' && needs_escape(character),
        |character| character.escape_default().collect(),
    )
}

/// Spells out every control, for text that must keep to its line.
pub(crate) fn line(text: &str) -> String {
    terminal(text).replace('\n', "\\n")
}

/// Escapes the controls that serde_json leaves in its output. The JSON means the same.
pub(crate) fn json(json: &str) -> String {
    replace(json, needs_escape, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Turns the `\u{…}` that [`terminal`] wrote for a character back into that character.
pub(crate) fn from_terminal(text: &str) -> Cow<'_, str> {
    let Some((first, rest)) = text.split_once("\\u{") else { return text.into() };
    let restored = rest.split("\\u{").map(|part| {
        let spelled = part.split_once('}').and_then(|(digits, after)| {
            let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
            (needs_escape(character) && !character.is_whitespace())
                .then(|| format!("{character}{after}"))
        });
        spelled.unwrap_or_else(|| format!("\\u{{{part}"))
    });
    std::iter::once(first.into()).chain(restored).collect::<String>().into()
}

/// Whether a spreadsheet would run `text` as a formula, once any quotes before it were gone.
fn is_formula(text: &str) -> bool {
    let is_skipped = |c: char| c.is_whitespace() || c == '\'' || c == '"';
    text.trim_start_matches(is_skipped).starts_with(['=', '+', '-', '@'])
}

/// Puts an apostrophe before each piece that a spreadsheet would run as a formula, if it cut `text`
/// at `delimiters`. The apostrophe makes the piece plain text.
fn guard_formulas(text: &str, delimiters: &[char]) -> String {
    let text = line(text);
    let pieces = text.split_inclusive(delimiters);
    pieces.flat_map(|piece| [if is_formula(piece) { "'" } else { "" }, piece]).collect()
}

/// For a cell of a CSV file. Where the decimal mark is a comma, Excel cuts at every semicolon, even
/// one inside the quotes of a later cell.
pub(crate) fn csv(text: &str) -> String {
    guard_formulas(text, &[';'])
}

/// For a cell of a list that has no quotes, which a spreadsheet may cut at commas too.
pub(crate) fn unquoted_cell(text: &str) -> String {
    guard_formulas(text, &[';', ','])
}

/// Undoes [`csv`] and [`unquoted_cell`].
pub(crate) fn from_csv(cell: &str) -> Cow<'_, str> {
    if !cell.contains('\'') {
        return from_terminal(cell);
    }
    let pieces = cell.split_inclusive([';', ',']);
    let unguarded: String = pieces
        .map(|piece| piece.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(piece))
        .collect();
    from_terminal(&unguarded).into_owned().into()
}

pub(crate) fn markdown(text: &str) -> String {
    replace(
        &line(text),
        |character| "\\`*_[]<>|&~$!#".contains(character),
        |character| match character {
            '<' => "&lt;".into(),
            '>' => "&gt;".into(),
            '&' => "&amp;".into(),
            _ => format!("\\{character}"),
        },
    )
}
