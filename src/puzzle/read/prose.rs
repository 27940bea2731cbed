//! The parts of a line that are not cells: comments, titles, borders and names.

use super::alphabet::{Alphabet, letter};
use super::text::characters;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// The line up to its `#` or `//` comment.
pub(super) fn without_comment(line: &str) -> &str {
    let line = line.split_once('#').map_or(line, |(before, _)| before);
    match line.split_once("//") {
        // In `1 2//3 0` a key was pressed twice.
        Some((before, _)) if !before.ends_with(char::is_alphanumeric) => before,
        _ => line,
    }
}

/// The line after what names its board: `int a[3][3] =`, `start:`, `1:`, `1.`, `1)`, `np.array`.
pub(super) fn without_name(line: &str) -> &str {
    let line = line.trim_start_matches(' ');
    // A name is short on digits. Anything longer may be a board, and must not vanish.
    let is_name = |name: &str| name.chars().filter(char::is_ascii_digit).count() <= 6;
    let line = match line.split_once(['=', ':']) {
        Some((name, rest)) if is_name(name) => rest,
        _ => without_list_marker(line),
    };
    match line.find(OPENERS).map(|bracket| line.split_at(bracket)) {
        Some((call, rest)) if is_word(call.trim()) && !call.contains(char::is_numeric) => rest,
        _ => line,
    }
}

fn without_list_marker(line: &str) -> &str {
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let digits = line.len() - after_digits.len();
    match after_digits.split_at_checked(1) {
        Some((")", rest)) if digits > 0 => rest,
        // With nothing after it, `45.` is a row that ends in the blank.
        Some((".", rest)) if digits > 0 && rest.starts_with([' ', '\t']) => {
            if rest.trim().is_empty() { line } else { rest }
        }
        Some(("-", rest)) if digits == 0 && rest.starts_with(" [") => rest,
        _ => line,
    }
}

/// Whether the line only draws: `+---+---+`, `=====`, or a Markdown fence.
pub(super) fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '`' | '~' | '\u{2500}'..='\u{257f}');
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
}

/// Whether the line is a title or a header: it has words, and no more cells than words.
pub(super) fn is_title(line: &str, alphabet: &Alphabet) -> bool {
    const MAX_WORDS: usize = 1000;
    if line.trim_end().ends_with(OPENERS) {
        return false;
    }
    let is_separator =
        |c: char| " \t,;|\"'".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
    let (mut words, mut cells) = (0, 0);
    for piece in line.split(is_separator).filter(|piece| !piece.is_empty()).take(MAX_WORDS) {
        if alphabet.is_symbol(piece) {
            cells += usize::from(!matches!(piece, "-" | "–" | "—" | "=" | ":"));
        } else if is_run_of_cells(piece, alphabet) {
            return false;
        } else if is_word(piece) {
            words += 1;
        }
    }
    words > 0 && cells <= words
}

/// Whether `piece` is a word such as `Puzzle` or `c1`, and not a mistyped number.
pub(super) fn is_word(piece: &str) -> bool {
    let letters = piece.chars().filter(|c| c.is_alphabetic()).count();
    let digits = piece.chars().filter(char::is_ascii_digit).count();
    piece.chars().nth(1).is_some()
        && piece.starts_with(|c: char| !c.is_ascii_digit())
        && letters > 0
        && digits <= letters + 2
        || letters > digits + 1
}

/// Whether `piece` looks like cells written without separators, right or wrong.
pub(super) fn is_run_of_cells(piece: &str, alphabet: &Alphabet) -> bool {
    const MAX_CHARACTERS: usize = 1000;
    const LETTERS_OF_THE_15_PUZZLE: usize = 15;
    const LONGER_THAN_A_YEAR: usize = 5;
    let piece = piece.rsplit([':', '=']).next().unwrap_or(piece);
    let symbols: Vec<&str> = characters(piece).filter(|&c| c != "/").take(MAX_CHARACTERS).collect();
    if let Alphabet::Labels(_) = alphabet {
        let known = |parts: &[&str]| parts.iter().filter(|part| alphabet.is_symbol(part)).count();
        let rows: Vec<&str> = piece.split('/').take(MAX_CHARACTERS).collect();
        return 2 * known(&symbols) > symbols.len() || 2 * known(&rows) > rows.len();
    }
    if piece.len() >= LONGER_THAN_A_YEAR && piece.bytes().all(|byte| byte.is_ascii_digit()) {
        return true;
    }
    let last_letter = symbols.len().max(LETTERS_OF_THE_15_PUZZLE);
    let is_tile = |symbol: &&str| {
        alphabet.is_blank(symbol)
            || symbol.starts_with(|c: char| c.is_ascii_digit() || c == '?')
            || letter(symbol).is_some_and(|index| index < last_letter)
    };
    // Lower-case words are common, so they count only with a blank among them.
    let is_lettered = piece.contains(char::is_uppercase) && !piece.contains(char::is_lowercase)
        || piece.contains(char::is_lowercase) && symbols.iter().any(|s| alphabet.is_blank(s));
    symbols.len() > 2 && is_lettered && symbols.iter().all(is_tile)
        || alphabet.is_whole_board(&symbols)
}
