//! Escapes text that came from the user, such as labels, names and file names, for each kind of
//! output. Without this, a terminal could obey the text as a control sequence, a spreadsheet could
//! run it as a formula, and Markdown could treat it as markup.

use std::borrow::Cow;

/// Whether `character` is a control character, a mark that changes the direction of the text around
/// it, or one of the two non-characters that XML forbids.
fn needs_escape(character: char) -> bool {
    character.is_control()
        || matches!(
            character,
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}'
        )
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

/// Replaces each control character except the newline with a visible escape such as `\u{1b}`.
pub(crate) fn terminal(text: &str) -> String {
    replace(
        text,
        |character| character != '\n' && needs_escape(character),
        |character| character.escape_default().collect(),
    )
}

/// Like [`terminal`], but escapes newlines too, for text that must stay on one line.
pub(crate) fn line(text: &str) -> String {
    terminal(text).replace('\n', "\\n")
}

/// Escapes the control characters that serde_json leaves in its output. The JSON's meaning does not
/// change.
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

/// Whether a spreadsheet would run `text` as a formula, ignoring any quotes and spaces in front.
fn is_formula(text: &str) -> bool {
    let is_skipped = |c: char| c.is_whitespace() || c == '\'' || c == '"';
    text.trim_start_matches(is_skipped).starts_with(['=', '+', '-', '@'])
}

/// Splits `text` at `delimiters`, as a spreadsheet might, and puts an apostrophe before each piece
/// that would run as a formula. The apostrophe makes the spreadsheet treat the piece as text.
fn guard_formulas(text: &str, delimiters: &[char]) -> String {
    let text = line(text);
    let pieces = text.split_inclusive(delimiters);
    pieces.flat_map(|piece| [if is_formula(piece) { "'" } else { "" }, piece]).collect()
}

/// Escapes a cell of a CSV file. In regions that write a decimal comma, Excel splits lines at every
/// semicolon, even one inside the quotes of a later cell, so the text after each semicolon is
/// guarded too.
pub(crate) fn csv(text: &str) -> String {
    guard_formulas(text, &[';'])
}

/// Escapes a cell of output that has no quotes, which a spreadsheet may split at commas too.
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

/// Escapes the text of an element of an SVG picture.
pub(crate) fn xml(text: &str) -> String {
    line(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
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

/// Quotes a cell for a row in which tabs separate the cells, if it needs that.
pub(crate) fn between_tabs(cell: &str) -> Cow<'_, str> {
    if cell.contains(['\t', '\r', '\n', '"']) {
        format!("\"{}\"", cell.replace('"', "\"\"")).into()
    } else {
        cell.into()
    }
}

/// Escapes a cell of a LaTeX table. It uses no package. A bracket or a star is put in braces, since at the
/// start of a row it would be read as an argument of the line break above.
pub(crate) fn latex(text: &str) -> String {
    let command = |name: &str| format!("\\text{name}{{}}");
    replace(
        &line(text),
        |character| "\\{}$&#%_^~<>|`[]*µ±".contains(character),
        |character| match character {
            '\\' => command("backslash"),
            '^' => command("asciicircum"),
            '~' => command("asciitilde"),
            '<' => command("less"),
            '>' => command("greater"),
            '|' => command("bar"),
            'µ' => r"$\mu$".into(),
            '±' => r"$\pm$".into(),
            '[' | ']' | '*' | '`' => format!("{{{character}}}"),
            _ => format!("\\{character}"),
        },
    )
    .replace("--", "-{}-{}")
}
