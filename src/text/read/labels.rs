//! Labels such as `Goal:` and `int a[3][3] =`: where they end, and what they say of the text after them.

use std::borrow::Cow;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::Candidate;
use super::cells::split_rows;
use super::prose::{self, CLOSERS, OPENERS};
use super::row::{Gap, Row, RowKind};
use crate::puzzle::goals::StandardGoal;
use crate::text::roles::Role;

/// What ends a label.
pub(super) const TERMINATORS: [char; 2] = [':', '='];
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];

/// What the text after a label may be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum ValueKind {
    /// Whatever it would be with no label.
    #[default]
    Plain,
    /// A board, by the label's word.
    Board,
    /// A board or any other fact.
    Unknown,
    /// A size, or else as with no label.
    Size,
    /// The number of rows, or else of columns.
    Dimension {
        is_rows: bool,
    },
    Skipped,
}

pub(super) enum PieceKind {
    Text,
    /// All that a label gives: a size such as `3x4`, or a goal such as `snail`.
    Word(String),
    Rows(RowKind),
}

/// What the labels so far say of the text to come.
#[derive(Default)]
pub(super) struct Labels {
    pub value: ValueKind,
    is_on_this_line: bool,
    /// For the next board, with the line of a label that was surely one.
    role: Option<(Role, Option<usize>)>,
    /// After `Output:` or the like, other labels belong to it until an empty line.
    is_commentary: bool,
    /// It stood alone, so the lines below it are its own.
    skips_block: bool,
    dimensions: [Option<usize>; 2],
}

impl Labels {
    pub fn start_line(&mut self, is_in_brackets: bool) {
        self.is_on_this_line = false;
        if !(is_in_brackets && self.value == ValueKind::Skipped) {
            self.value = if self.skips_block { ValueKind::Skipped } else { ValueKind::Plain };
        }
    }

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

    /// The line of a goal's label that no board has followed.
    pub fn dangling_goal_line(&mut self) -> Option<usize> {
        self.role.take().filter(|&(role, _)| role == Role::Goal)?.1
    }

    pub fn read(&mut self, name: &str, line: usize, stands_alone: bool) -> Option<Role> {
        // `Depth 20:` heads boards, where `Depth:` gives a figure.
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

    /// What `piece` is, after the labels so far.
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
                // A lone figure is all of an `Output:`.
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

/// Whether `text`, brackets aside, is one whole board.
pub(super) fn holds_board(text: &str, alphabet: &Alphabet) -> bool {
    let text = text.replace(OPENERS, " ").replace(CLOSERS, " ");
    let rows =
        split_rows(&text, true).into_iter().map(|cells| Row::new(0, Gap::Slash, cells, "".into()));
    let rows: Vec<Row> = rows.collect();
    let is_board = |candidate: Candidate| candidate.is_whole && candidate.cells() >= SMALLEST_GRID;
    !rows.is_empty() && is_board(Candidate::new(&rows, alphabet))
}

/// Whether `text` is like `3x4`.
pub(super) fn is_size(text: &str) -> bool {
    text.trim()
        .split_once(['x', 'X'])
        .is_some_and(|(rows, columns)| number(rows).and(number(columns)).is_some())
}

/// The label at the start of a line, if it has one, and the rest.
pub(super) fn split_leading<'a>(line: &'a str, alphabet: &Alphabet) -> (Option<&'a str>, &'a str) {
    const MAX_DIGITS: usize = 5;
    // Cells before the sign may be a board, and must not vanish.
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

/// Parts the text before a sign into the value of an earlier label, and this one's name.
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

/// The role of the words that begin `piece`, if they are a label without a sign, and the rest.
pub(super) fn split_bare(piece: &str) -> (Option<Role>, &str) {
    let is_name =
        |word: &str| prose::is_word(word) && !word.contains(|c: char| c.is_numeric() || c == '/');
    let Some(last) = prose::pieces(piece).take_while(|word| is_name(word)).last() else {
        return (None, piece);
    };
    let (name, rest) = piece.split_at(last.as_ptr().addr() - piece.as_ptr().addr() + last.len());
    match Role::of_bare(name) {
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

/// Whether text that reads as prose has a board still to come: after a bracket or another label.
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

/// An arrow after a whole board leads to its goal, or to its answer. Any other is dropped.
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
