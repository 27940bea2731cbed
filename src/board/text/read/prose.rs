//! Rules of thumb that tell the cells of a board from the other text in a file: comments, titles,
//! drawn borders and list markers.

use std::cmp::Ordering;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::plain::{characters, to_plain};

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
pub(super) const CLOSERS: [char; 3] = [']', '}', ')'];

/// Replaces look-alike characters in `line` with ASCII. In a spreadsheet error such as `#N/A`, it
/// does the opposite to `#` and `/`, so that the error stays one cell and does not start a comment
/// or a new row.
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

/// Splits `line` into the text before its comment and the comment, which includes its opening `#`,
/// `%`, `//` or `;;`. A comment cannot start inside double quotes.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let mut is_quoted = false;
    let starts_comment = |&(at, character): &(usize, char)| {
        let (before, rest) = line.split_at(at);
        is_quoted ^= character == '"' && (is_quoted || rest[1..].contains('"'));
        let is_between_digits =
            || before.ends_with(char::is_numeric) && rest[1..].starts_with(char::is_numeric);
        !is_quoted
            && match character {
                '#' | '%' if is_between_digits() => false,
                // `#(` and `#2A(` open a vector and an array in Lisp.
                '#' => !rest.starts_with("#(") && !rest.starts_with("#2A("),
                // In `1 2//3 0` the second slash is a typing error, not the start of a comment.
                '/' => rest.starts_with("//") && !before.ends_with(char::is_alphanumeric),
                '%' => !before.ends_with(char::is_alphanumeric),
                ';' => rest.starts_with(";; ") && before.trim().is_empty(),
                _ => false,
            }
    };
    line.split_at(line.char_indices().find(starts_comment).map_or(line.len(), |(at, _)| at))
}

/// Whether the `#` or `%` that begins `comment` could be a blank that follows the cells in `code`.
pub(super) fn may_be_blank(code: &str, comment: &str) -> bool {
    let is_number =
        |piece: &str| piece.bytes().all(|byte| byte.is_ascii_digit() || b"/-".contains(&byte));
    // A single tab after cells that are separated in another way introduces a real comment.
    let is_set_off = code.ends_with('\t')
        && !code.trim().contains('\t')
        && code.trim().contains([' ', ',', ';', '|']);
    comment.starts_with(['#', '%']) && !is_set_off && pieces(&comment[1..]).all(is_number)
}

/// Whether `line` has nothing but spaces, tabs, commas, semicolons and double quotes.
pub(super) fn is_empty(line: &str) -> bool {
    line.chars().all(|character| " \t,;\"".contains(character))
}

/// Whether `line` is only decoration: `+---+---+`, `=====`, or a Markdown code fence.
pub(super) fn is_border(line: &str) -> bool {
    let is_stroke = |c: char| matches!(c, '-' | '=' | '`' | '~' | '\u{2500}'..='\u{257f}');
    let strokes = line.chars().filter(|&c| is_stroke(c)).count();
    strokes > 1 && line.chars().all(|c| is_stroke(c) || "+|: \t".contains(c))
        || line.trim_start().starts_with("```")
}

/// Splits `text` at spaces, cell separators, quotes and brackets. It stops after several times as
/// many pieces as the largest board has cells, so that a huge line stays cheap to classify.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let is_separator =
        |c: char| " \t,;|\"'".contains(c) || OPENERS.contains(&c) || CLOSERS.contains(&c);
    text.split(is_separator).filter(|piece| !piece.is_empty()).take(4 * MAX_CELLS)
}

/// Whether `piece` is a word such as `Puzzle`, `c1` or `8-puzzle`, and not a mistyped number.
pub(super) fn is_word(piece: &str) -> bool {
    piece.chars().nth(1).is_some()
        && (piece.starts_with(char::is_alphabetic) || letters_over_digits(piece).is_gt())
}

pub(super) fn is_mostly_digits(text: &str) -> bool {
    letters_over_digits(text).is_lt()
}

/// Compares the number of letters in `text` with the number of digits.
fn letters_over_digits(text: &str) -> Ordering {
    text.matches(char::is_alphabetic).count().cmp(&text.matches(char::is_numeric).count())
}

/// Counts the words and the cells in `text`. A board without spaces, such as `123405`, counts as
/// all of its cells.
fn words_and_cells(text: &str, alphabet: &Alphabet) -> (usize, usize) {
    let (mut words, mut cells) = (0, 0);
    // A puzzle file's label may hold punctuation, at which it must not be split.
    let is_label = |word: &str| matches!(alphabet, Alphabet::Labels(_)) && alphabet.is_symbol(word);
    let parts = |word| if is_label(word) { vec![word] } else { pieces(word).collect() };
    for piece in text.split_whitespace().flat_map(parts) {
        if alphabet.is_symbol(piece) {
            cells += usize::from(!matches!(piece, "-" | "–" | "—" | "=" | ":" | "."));
        } else if let Some(run) = cells_in_word(piece, alphabet) {
            cells += run;
        } else {
            words += usize::from(is_word(piece));
        }
    }
    (words, cells)
}

/// The number of cells in `piece`, if it is cells without spaces: `1/2/3`, `1-2-3` or `123405`.
fn cells_in_word(piece: &str, alphabet: &Alphabet) -> Option<usize> {
    let parts: Vec<&str> = piece.split(['/', '-']).take(MAX_CELLS + 1).collect();
    let run: Vec<&str> = characters(piece).filter(|&c| c != "/").take(MAX_CELLS + 1).collect();
    let known = |parts: &[&str]| parts.iter().filter(|part| alphabet.is_symbol(part)).count();
    match alphabet {
        _ if known(&parts) == parts.len() => Some(parts.len()),
        Alphabet::Labels(_) => {
            [parts, run].iter().find(|parts| 2 * known(parts) > parts.len()).map(Vec::len)
        }
        // Four digits in a line of text, as in `Spring 2013`, are more often a year or a count than
        // a 2x2 board.
        Alphabet::Numbers | Alphabet::Stack => {
            (run.len() > SMALLEST_GRID && alphabet.is_whole_board(&run)).then_some(run.len())
        }
    }
}

/// Whether `text` has at least one word, and no more cells than words.
pub(super) fn is_prose(text: &str, alphabet: &Alphabet) -> bool {
    let (words, cells) = words_and_cells(text, alphabet);
    words > 0 && cells <= words
}

/// Whether `text` has enough cells for the smallest board, and more cells than words.
pub(super) fn has_enough_cells(text: &str, alphabet: &Alphabet) -> bool {
    let (words, cells) = words_and_cells(text, alphabet);
    cells >= SMALLEST_GRID && cells > words
}

/// Whether `text` is shaped like the line `neighbour`, as the mistyped `l234o5786` is like
/// `123405786`.
///
/// The neighbour's most common class of character is found first: upper case, lower case or digit.
/// Each character of `text` in another class is one difference, and so is each character too many
/// or too few. The lines resemble each other if the differences are fewer than half of the
/// neighbour's characters, and both have the same number of [`pieces`].
pub(super) fn resembles(text: &str, neighbour: &str) -> bool {
    let marks = |text| {
        pieces(text).flat_map(str::chars).filter(|c| c.is_alphanumeric() || "_.*".contains(*c))
    };
    let classes: [fn(char) -> bool; 3] = [char::is_uppercase, char::is_lowercase, char::is_numeric];
    let count_in_class = |text, class: fn(char) -> bool| marks(text).filter(|&c| class(c)).count();
    let class = classes.into_iter().max_by_key(|&class| count_in_class(neighbour, class));
    let class = class.unwrap_or(char::is_numeric);
    let (length, wanted) = (marks(text).count(), marks(neighbour).count());
    let differences = length - count_in_class(text, class) + length.abs_diff(wanted);
    2 * differences < wanted && pieces(text).count() == pieces(neighbour).count()
}

/// Removes the `1.`, `1)` or `-` that marks `line` as an item of a list.
pub(super) fn without_list_marker(line: &str) -> &str {
    let item = line.trim_start_matches(' ');
    let (digits, after) = item.split_at(item.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let is_decimal = |piece: &str| piece.ends_with('.') && number(piece).is_some();
    match after.split_at_checked(1) {
        // A number this long is a board, not the number of an item.
        _ if digits.len() > SMALLEST_GRID + 1 => line,
        Some((")", rest)) if !digits.is_empty() => rest,
        // The dot is not always a marker. `45.` alone is a row that ends in the blank, and
        // `1. 2. 3.` is a row as NumPy prints it.
        Some((".", rest)) if !digits.is_empty() && rest.starts_with([' ', '\t']) => {
            if pieces(rest).all(is_decimal) { line } else { rest }
        }
        Some(("-", rest)) if digits.is_empty() && rest.starts_with(" [") => rest,
        _ => line,
    }
}

/// Whether `text` is a size such as `3x4`.
pub(super) fn is_size(text: &str) -> bool {
    let sides = text.trim().split_once(['x', 'X']);
    sides.is_some_and(|(rows, columns)| number(rows).and(number(columns)).is_some())
}
