//! Finds labels such as `Goal:` and `int a[3][3] =` in a board file, and tracks how they affect the
//! text after them. For example, the text after `Start:` should be a board, while the text after
//! `Output:` is skipped.

use std::borrow::Cow;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::Candidate;
use super::cells::split_rows;
use super::prose::{self, CLOSERS, OPENERS};
use super::row::{Gap, Row, RowKind};
use crate::board::puzzle::goals::StandardGoal;
use crate::text::vocabulary::Role;

/// The characters that end a label.
pub(super) const TERMINATORS: [char; 2] = [':', '='];
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];

/// The kind of value that the current label announces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ValueKind {
    /// No label applies, so the text is classified by its content alone.
    #[default]
    Plain,
    /// A board, as after `Start:` or `Goal:`.
    Board,
    /// Either a board or something else, as after `easy:`.
    Unknown,
    /// A size such as `3x4`, as after `Size:`. Any other text is treated as `Plain`.
    Size,
    /// The number of rows or of columns, as after `Height:` or `Width:`.
    Dimension { is_rows: bool },
    /// Text to skip, as after `Moves:` or `Output:`.
    Skipped,
}

/// What the lexer should make of a piece of a line.
pub(super) enum PieceKind {
    /// Text to skip.
    Text,
    /// A word that is a label's entire value: a size such as `3x4`, or a goal such as `snail`.
    Word(String),
    /// Rows of the given kind.
    Rows(RowKind),
}

/// The lexer's memory of the labels that it has read.
#[derive(Default)]
pub(super) struct Labels {
    pub value: ValueKind,
    /// Whether a label has been read on the current line.
    is_on_this_line: bool,
    /// The role of the next board. The label's line is kept if the label ended in `:` or `=`,
    /// because only then is it certain that a board should follow.
    role: Option<(Role, Option<usize>)>,
    /// Set after a label such as `Output:`. The values of unknown labels are then skipped too,
    /// until an empty line or a label that names a board.
    is_commentary: bool,
    /// Set if that label was alone on its line, in which case the lines below it are skipped.
    skips_block: bool,
    /// The numbers of rows and columns, kept until labels have given both.
    dimensions: [Option<usize>; 2],
}

impl Labels {
    pub fn start_line(&mut self, is_in_brackets: bool) {
        self.is_on_this_line = false;
        if !(is_in_brackets && self.value == ValueKind::Skipped) {
            self.value = if self.skips_block { ValueKind::Skipped } else { ValueKind::Plain };
        }
    }

    /// Stops skipping the text that follows a label such as `Output:`.
    pub fn end_block(&mut self) {
        (self.is_commentary, self.skips_block) = (false, false);
    }

    pub fn skips_block(&self) -> bool {
        self.skips_block
    }

    pub fn is_on_this_line(&self) -> bool {
        self.is_on_this_line
    }

    pub fn set_role(&mut self, role: Role) {
        self.end_block();
        self.role = Some((role, None));
        if self.value == ValueKind::Skipped {
            self.value = ValueKind::Plain;
        }
    }

    pub fn take_role(&mut self) -> Option<Role> {
        self.role.take().map(|(role, _)| role)
    }

    /// The line of a goal label that is still waiting for its board. Call this at the end of input.
    pub fn dangling_goal_line(&mut self) -> Option<usize> {
        self.role.take().filter(|&(role, _)| role == Role::Goal)?.1
    }

    /// Records the label `name` and returns its role. `stands_alone` means that nothing follows the
    /// label on its line.
    pub fn read(&mut self, name: &str, line: usize, stands_alone: bool) -> Option<Role> {
        // `Depth 20:` is a title for boards, whereas `Depth:` introduces a number to skip.
        let is_numbered = name.contains(char::is_numeric);
        let role = Role::of(name)
            .filter(|role| !(is_numbered && matches!(role, Role::Metadata | Role::Commentary)));
        if matches!(role, Some(Role::Start | Role::Goal | Role::Both | Role::Board)) {
            self.end_block();
        }
        self.value = match role {
            Some(role @ (Role::Start | Role::Goal | Role::Both)) => {
                self.role = Some((role, Some(line)));
                ValueKind::Board
            }
            Some(Role::Commentary) => {
                (self.is_commentary, self.skips_block) = (true, stands_alone);
                ValueKind::Skipped
            }
            Some(Role::Metadata) => ValueKind::Skipped,
            Some(Role::Size) => ValueKind::Size,
            Some(role @ (Role::Rows | Role::Columns)) => {
                ValueKind::Dimension { is_rows: role == Role::Rows }
            }
            _ if !self.is_on_this_line && number(name.trim()).is_some() && !self.skips_block => {
                ValueKind::Plain
            }
            _ if self.is_commentary => ValueKind::Skipped,
            _ => ValueKind::Unknown,
        };
        self.is_on_this_line = true;
        role
    }

    /// Decides what `piece` is, from its content and the labels before it.
    pub fn classify(&mut self, piece: &str, alphabet: &Alphabet) -> PieceKind {
        let is_prose = prose::is_prose(piece, alphabet)
            && !(piece.contains(['/', ';']) && holds_board(piece, alphabet));
        let is_lone = prose::pieces(piece).nth(1).is_none();
        let is_for_goal = matches!(self.role, Some((Role::Goal, _)));
        let cells_if = |is_cells: bool| {
            PieceKind::Rows(if is_cells { RowKind::Cells } else { RowKind::MaybeText })
        };
        match self.value {
            _ if is_for_goal && piece.trim().parse::<StandardGoal>().is_ok() => {
                PieceKind::Word(piece.trim().into())
            }
            ValueKind::Size if is_size(piece) => PieceKind::Word(piece.trim().into()),
            ValueKind::Skipped => {
                // A single short word, such as a move count, is the entire value of an `Output:`,
                // so skipping stops after it.
                self.skips_block &= !(is_lone && piece.trim().len() < SMALLEST_GRID);
                PieceKind::Text
            }
            ValueKind::Board if !is_prose || prose::is_mostly_digits(piece) => cells_if(true),
            ValueKind::Board if is_for_goal => {
                self.role = None;
                PieceKind::Text
            }
            ValueKind::Dimension { is_rows } if is_lone => {
                self.dimensions[usize::from(!is_rows)] =
                    prose::pieces(piece).next().and_then(number);
                let [Some(rows), Some(columns)] = self.dimensions else { return PieceKind::Text };
                self.dimensions = [None; 2];
                PieceKind::Word(format!("{rows}x{columns}"))
            }
            ValueKind::Unknown if is_lone => cells_if(
                is_size(piece)
                    || prose::has_enough_cells(piece, alphabet)
                    || piece.contains('/') && holds_board(piece, alphabet),
            ),
            ValueKind::Unknown => cells_if(
                prose::pieces(piece).all(|cell| alphabet.is_symbol(cell))
                    || prose::has_enough_cells(piece, alphabet)
                    || !is_prose && piece.contains('/'),
            ),
            _ => cells_if(!is_prose),
        }
    }
}

/// Whether `text` is exactly one whole board, if its brackets are ignored.
pub(super) fn holds_board(text: &str, alphabet: &Alphabet) -> bool {
    let text = text.replace(OPENERS, " ").replace(CLOSERS, " ");
    let rows =
        split_rows(&text, true).into_iter().map(|cells| Row::new(0, Gap::Slash, cells, "".into()));
    let rows: Vec<Row> = rows.collect();
    let is_board = |candidate: Candidate| candidate.is_whole && candidate.cells() >= SMALLEST_GRID;
    !rows.is_empty() && is_board(Candidate::new(&rows, alphabet))
}

/// Whether `text` is a size such as `3x4`.
pub(super) fn is_size(text: &str) -> bool {
    text.trim()
        .split_once(['x', 'X'])
        .is_some_and(|(rows, columns)| number(rows).and(number(columns)).is_some())
}

/// Splits a line into its leading label, if it has one, and the rest. `Goal: 1 2/3 0` gives `Goal`
/// and ` 1 2/3 0`. A line without a label loses its list marker, such as `1.`.
pub(super) fn split_leading<'a>(line: &'a str, alphabet: &Alphabet) -> (Option<&'a str>, &'a str) {
    const MAX_DIGITS: usize = 5;
    // Cells before the `:` or `=` may be a board, which would be lost if it were taken for a label.
    let is_name = |name: &str| {
        let name = name.trim().trim_matches(['"', '\'']);
        let is_balanced = name.matches(OPENERS).count() == name.matches(CLOSERS).count();
        (number(name).is_some() && name.len() <= MAX_DIGITS
            || name.contains(char::is_alphabetic) && is_balanced)
            && !prose::has_enough_cells(name, alphabet)
    };
    match line.split_once(TERMINATORS) {
        Some((name, rest)) if is_name(name) => (Some(name), rest),
        _ => (None, prose::without_list_marker(line)),
    }
}

/// Splits the text before a `:` or `=` into the previous label's value and the next label's name.
/// In `start = 1 2 3 0, goal state = …`, the middle piece gives `1 2 3 0` and `goal state`.
pub(super) fn split_trailing(piece: &str) -> (&str, &str) {
    let piece = piece.trim_end();
    let quoted = piece.strip_suffix(['"', '\'']).and_then(|inside| inside.rfind(['"', '\'']));
    let last_word = |text: &str| text.rfind([' ', '\t', ',', ';']).map_or(0, |at| at + 1);
    let mut start = quoted.unwrap_or_else(|| last_word(piece));
    if quoted.is_none() && !piece[start..].starts_with(char::is_alphabetic) {
        return (piece, "");
    }
    while quoted.is_none()
        && let Some(before) = piece[..start].strip_suffix(' ')
        && prose::is_word(&before[last_word(before)..])
    {
        start = last_word(before);
    }
    (piece[..start].trim_end_matches([' ', ',', ';']), &piece[start..])
}

/// Splits off a label that has no `:` or `=`, as in `Goal 1 2 3 0`. Returns the label's role and
/// the rest of `piece`, or `None` and all of `piece` if there is no such label.
pub(super) fn split_bare(piece: &str) -> (Option<Role>, &str) {
    let is_name =
        |word: &str| prose::is_word(word) && !word.contains(|c: char| c.is_numeric() || c == '/');
    let Some(last) = prose::pieces(piece).take_while(|word| is_name(word)).last() else {
        return (None, piece);
    };
    let (name, rest) = piece.split_at(last.as_ptr().addr() - piece.as_ptr().addr() + last.len());
    match Role::of_bare(name, false) {
        // In `Goal 2` and `Start (week 3)` the rest is part of the name.
        Some(role) if rest.trim_start().starts_with('(') && rest.contains(char::is_alphabetic) => {
            (Some(role), "")
        }
        Some(role) if rest.trim().len() < SMALLEST_GRID && prose::pieces(rest).nth(1).is_none() => {
            (Some(role), "")
        }
        Some(role) if !prose::pieces(rest).any(is_name) => {
            (Some(role), rest.trim_start_matches([',', ';', '\t']))
        }
        _ => (None, piece),
    }
}

/// Whether `text` may lead to a board even if it looks like prose. That is so if it starts or ends
/// with an opening bracket, or contains a label that names a board.
pub(super) fn board_may_follow(text: &str) -> bool {
    let text = text.trim();
    let names_board = |(at, _)| {
        matches!(
            Role::of(split_trailing(&text[..at]).1),
            Some(Role::Start | Role::Goal | Role::Board)
        )
    };
    text.starts_with(OPENERS)
        || text.ends_with(OPENERS)
        || text.match_indices(TERMINATORS).take(SMALLEST_GRID).any(names_board)
}

/// Replaces an arrow in `line` with a label. After a whole board, an arrow leads either to the goal
/// or to the solution: `123405 -> 012345` is read as `123405 goal: 012345`, and `123405 -> R` as
/// `123405 moves: R`. An arrow after anything else becomes spaces.
pub(super) fn without_arrow<'a>(line: &'a str, alphabet: &Alphabet) -> Cow<'a, str> {
    let Some((left, right)) = ARROWS.iter().find_map(|arrow| line.split_once(arrow)) else {
        return line.into();
    };
    let label = match holds_board(split_leading(left, alphabet).1, alphabet) {
        true if prose::has_enough_cells(right, alphabet) || right.contains('/') => " goal: ",
        true => " moves: ",
        false => "  ",
    };
    [left, label, right].concat().into()
}
