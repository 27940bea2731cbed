//! The parts of a line that are not cells: comments, titles, borders and names.

use super::alphabet::{Alphabet, letter};
use crate::puzzle::rules::MAX_CELLS;
use crate::text::decode::{characters, to_plain};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// The line in plain characters. A spreadsheet's error stays one cell, for it would otherwise start
/// a comment or a row.
pub(super) fn plain(line: &str) -> String {
    const ERRORS: [&str; 9] =
        ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "N/A", "n/a"];
    let mut line: String = line.chars().filter_map(to_plain).collect();
    for error in ERRORS {
        if line.contains(error) {
            line = line.replace(error, &error.replace('#', "＃").replace('/', "∕"));
        }
    }
    line
}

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
    // Several cells before the mark may be a board, and must not vanish.
    let is_name = |name: &str| {
        let is_number = name.trim_matches([' ', '"']).bytes().all(|byte| byte.is_ascii_digit());
        let digits = name.chars().filter(char::is_ascii_digit).count();
        digits <= 6 && (is_number || name.contains(char::is_alphabetic))
    };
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

/// The field that holds a table row's board, as in `easy,1 2 3/4 0 5,1`, if exactly one does.
pub(super) fn board_field<'a>(line: &'a str, alphabet: &Alphabet) -> Option<&'a str> {
    const MIN_CELLS: usize = 4;
    // A board's number and its answer. With more, the fields may be cells.
    const MAX_NUMBER_FIELDS: usize = 2;
    let symbols = |field: &'a str| -> Vec<&'a str> {
        let words = field.split([' ', '/', '"']).filter(|word| alphabet.is_symbol(word));
        words.take(MAX_CELLS + 1).collect()
    };
    let delimiter = ['\t', ',', ';'].into_iter().find(|&mark| line.contains(mark))?;
    let mut wide = line.split(delimiter).filter(|field| symbols(field).len() >= MIN_CELLS);
    let board = wide.next().filter(|board| !board.contains([',', ';']))?;
    let mut numbers = line.split(delimiter).filter(|field| alphabet.is_symbol(field.trim()));
    let has_every_slash =
        board.contains('/') && board.matches('/').count() == line.matches('/').count();
    let is_board = has_every_slash || alphabet.is_whole_board(&symbols(board));
    let stands_alone = wide.next().is_none() && numbers.nth(MAX_NUMBER_FIELDS).is_none();
    (is_board && stands_alone).then_some(board)
}

/// Whether the line only draws: `+---+---+`, `=====`, or a Markdown fence.
pub(super) fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '`' | '~' | '\u{2500}'..='\u{257f}');
    line.contains(is_stroke) && line.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
}

/// Whether the line is a title or a header: it has words, and no more cells than words.
pub(super) fn is_title(line: &str, alphabet: &Alphabet) -> bool {
    const MAX_WORDS: usize = 1000;
    // `NAME` could be a row of the 15 puzzle.
    const LONGEST_ROW_LIKE_A_WORD: usize = 4;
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
            if piece.len() > LONGEST_ROW_LIKE_A_WORD {
                return false;
            }
            cells += 1;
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
    if piece.starts_with(|c: char| c.is_ascii_digit()) {
        return letters > digits + 1;
    }
    piece.chars().nth(1).is_some() && letters > 0 && digits <= letters + 2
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
