//! Keeping users' text (labels, names, file names) as text, wherever it is written.

/// Controls that a terminal would obey, and the marks that reorder the text around them.
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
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

/// A spreadsheet runs a cell that begins like a formula; an apostrophe makes it text.
pub(crate) fn csv(text: &str) -> String {
    let prefix = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{prefix}{}", line(text))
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
