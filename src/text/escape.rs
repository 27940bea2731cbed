//! Keeping users' text (labels, names, file names) as text, wherever it is written.

/// Controls that a terminal would obey, the marks that reorder the text around them, and the two
/// characters that XML forbids.
fn is_active(character: char) -> bool {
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
        |character| character != '\n' && is_active(character),
        |character| character.escape_default().collect(),
    )
}

/// Spells out every control, for text that must keep to its line.
pub(crate) fn line(text: &str) -> String {
    terminal(text).replace('\n', "\\n")
}

/// Escapes the controls that serde_json leaves in its output. The JSON means the same.
pub(crate) fn json(json: &str) -> String {
    replace(json, is_active, |character| format!("\\u{:04x}", u32::from(character)))
}

/// Whether a spreadsheet would run `text` as a formula, once any apostrophes before it were gone.
fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').trim_start().starts_with(['=', '+', '-', '@'])
}

/// An apostrophe makes a cell that begins like a formula text.
pub(crate) fn csv(text: &str) -> String {
    format!("{}{}", if is_formula(text) { "'" } else { "" }, line(text))
}

/// Takes that apostrophe off again.
pub(crate) fn from_csv(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(cell)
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
