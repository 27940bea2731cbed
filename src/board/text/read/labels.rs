//! Finds labels such as `Goal:` and `int a[3][3] =` in a board file, and tracks how they affect the
//! text after them. The text after `Start:` should be a board, and that after `Output:` is skipped.

use std::borrow::Cow;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::holds_board;
use super::prose::{self, CLOSERS, OPENERS, has_enough_cells, is_size, pieces};
use crate::board::puzzle::goals::StandardGoal;
use crate::text::vocabulary::Role;
use crate::text::vocabulary::mentions;

/// The characters that end a label.
pub(super) const TERMINATORS: [char; 2] = [':', '='];

/// The kind of value that the current label announces.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Value {
    /// No label applies, so the text is judged by its content alone.
    #[default]
    Plain,
    /// Either a board or something else, as after `easy:`.
    Unknown,
    /// Text to skip, as after `Moves:` or `Output:`.
    Skipped,
    /// A start, a goal or a size.
    Of(Role),
}

/// What the lexer should make of a piece of a line.
pub(super) enum PieceKind {
    Text,
    /// Text, unless the parser finds that it is part of a board.
    MaybeText,
    Cells,
    /// A word that is a label's entire value: a size such as `3x4`, or a goal such as `snail`.
    Word(String),
}

/// The lexer's memory of the labels that it has read.
#[derive(Default)]
pub(super) struct Labels {
    value: Value,
    pub is_on_this_line: bool,
    /// Whether the last label was the key of an object, and no list has opened since.
    pub follows_key: bool,
    /// The role of the next board.
    pub role: Option<Role>,
    /// Whether the latest role that a label gave was that of a start.
    pub follows_start: bool,
    /// The line of the label that gave that role, if it ended in `:` or `=`. Only then is it
    /// certain that a board should follow.
    pub line: Option<usize>,
    /// Set after a label such as `Output:`. The values of unknown labels are then skipped too, until
    /// an empty line or a label that names a board.
    is_commentary: bool,
    /// Set if that label was alone on its line, in which case the lines below it are skipped.
    pub skips_block: bool,
    /// How many labels and titles had words that are not known, and no number.
    pub unknown: usize,
    /// The line of a label such as `positions for each tile:`. From there on, a board lists the cell of
    /// each tile, and not the tile on each cell.
    pub positions_from: Option<usize>,
    /// The numbers of rows and columns, kept until labels have given both.
    dimensions: [Option<usize>; 2],
}

impl Labels {
    pub fn start_line(&mut self, is_in_list: bool) {
        (self.is_on_this_line, self.follows_key) = (false, false);
        let skips = self.skips_block || is_in_list && self.is_skipping();
        self.value = if skips { Value::Skipped } else { Value::Plain };
    }

    pub fn is_skipping(&self) -> bool {
        self.value == Value::Skipped
    }

    /// Stops skipping the lines below a label such as `Output:`.
    pub fn end_block(&mut self) {
        (self.is_commentary, self.skips_block) = (false, false);
    }

    pub fn set_role(&mut self, role: Role) {
        self.end_block();
        (self.role, self.line, self.follows_start) = (Some(role), None, role == Role::Start);
        self.value = if self.is_skipping() { Value::Plain } else { self.value };
    }

    /// Records the label `name` and returns its role. It `stands_alone` if nothing follows it.
    pub fn read(&mut self, name: &str, line: usize, stands_alone: bool) -> Option<Role> {
        // `Depth 20:` is a title for boards, whereas `Depth:` introduces a number to skip.
        let is_fact = |role: &Role| matches!(role, Role::Metadata | Role::Commentary);
        let role = Role::of(name).filter(|role| !is_fact(role) || !name.contains(char::is_numeric));
        let is_numbering = !self.is_on_this_line && number(name.trim()).is_some();
        match role {
            Some(role @ (Role::Start | Role::Goal | Role::Both)) => {
                self.set_role(role);
                self.line = Some(line);
            }
            Some(Role::Board) => self.end_block(),
            Some(Role::Commentary) => (self.is_commentary, self.skips_block) = (true, stands_alone),
            _ => {}
        }
        self.is_on_this_line = true;
        if mentions(name, "position positions")
            && mentions(name, "each every")
            && mentions(name, "tile")
        {
            self.positions_from.get_or_insert(line);
        }
        self.value = match role {
            Some(role) if is_fact(&role) => Value::Skipped,
            Some(role) if role != Role::Board => Value::Of(role),
            _ if is_numbering && !self.skips_block => Value::Plain,
            _ if self.is_commentary => Value::Skipped,
            _ => Value::Unknown,
        };
        role
    }

    /// Decides what `piece` is, from its content and the labels before it.
    pub fn classify(&mut self, piece: &str, alphabet: &Alphabet) -> PieceKind {
        let is_board = || piece.contains(['/', ';']) && holds_board(piece, alphabet);
        let is_prose = prose::is_prose(piece, alphabet) && !is_board();
        let (word, is_lone) = (piece.trim(), pieces(piece).nth(1).is_none());
        let is_cells = match self.value {
            _ if self.role == Some(Role::Goal) && word.parse::<StandardGoal>().is_ok() => {
                return PieceKind::Word(word.into());
            }
            Value::Of(Role::Size) if is_size(word) => return PieceKind::Word(word.into()),
            Value::Skipped => {
                // A single short word, such as a count, is the entire value of an `Output:`.
                self.skips_block &= !is_lone || word.len() >= SMALLEST_GRID;
                return PieceKind::Text;
            }
            Value::Of(side @ (Role::Rows | Role::Columns)) if is_lone => {
                let length = pieces(piece).next().and_then(number);
                self.dimensions[usize::from(side == Role::Columns)] = length;
                let [Some(rows), Some(columns)] = self.dimensions else { return PieceKind::Text };
                self.dimensions = [None; 2];
                return PieceKind::Word(format!("{rows}x{columns}"));
            }
            Value::Of(Role::Start | Role::Goal | Role::Both) if prose::is_mostly_digits(word) => {
                true
            }
            Value::Of(Role::Goal) if is_prose && self.role.is_some() => {
                self.role = None;
                return PieceKind::Text;
            }
            Value::Unknown if has_enough_cells(piece, alphabet) || is_board() => true,
            Value::Unknown if is_lone || self.follows_key => is_size(piece),
            Value::Unknown if !piece.contains('/') => pieces(piece).all(|p| alphabet.is_symbol(p)),
            _ => !is_prose,
        };
        if is_cells { PieceKind::Cells } else { PieceKind::MaybeText }
    }
}

/// Splits a line into its leading label, if it has one, and the rest. `Goal: 1 2/3 0` gives `Goal`
/// and ` 1 2/3 0`. A line without a label loses its list marker, such as `1.`.
pub(super) fn split_leading<'a>(line: &'a str, alphabet: &Alphabet) -> (Option<&'a str>, &'a str) {
    // Cells before the `:` or `=` may be a board, which would be lost if it were taken for a label.
    let is_name = |name: &str| {
        let is_balanced = name.matches(OPENERS).count() == name.matches(CLOSERS).count();
        let is_numbering = number(name).is_some() && name.len() <= SMALLEST_GRID + 1;
        let is_words = name.contains(char::is_alphabetic) && is_balanced;
        (is_numbering || is_words) && !has_enough_cells(name, alphabet)
    };
    match line.split_once(TERMINATORS) {
        Some((name, rest)) if is_name(name.trim().trim_matches(['"', '\''])) => (Some(name), rest),
        _ => (None, prose::without_list_marker(line)),
    }
}

/// Splits the text before a `:` or `=` into the previous label's value and the next label's name.
/// In `start = 1 2 3 0, goal state = …`, the middle piece gives `1 2 3 0` and `goal state`.
pub(super) fn split_trailing(piece: &str) -> (&str, &str) {
    let piece = piece.trim_end();
    let quoted = piece.strip_suffix(['"', '\'']).and_then(|inside| inside.rfind(['"', '\'']));
    let last_part = piece.rsplit(['\t', ',', ';']).next().unwrap_or(piece);
    let mut words = last_part.split_inclusive(' ').rev();
    let last = words.next().filter(|word| word.starts_with(char::is_alphabetic));
    let before = words.take_while(|word| last.is_some() && prose::is_word(word.trim_end()));
    let length: usize = before.chain(last).map(str::len).sum();
    let (value, name) = piece.split_at(quoted.unwrap_or(piece.len() - length));
    (value.trim_end_matches([' ', ',', ';']), name)
}

/// Splits off a label that has no `:` or `=`, as in `Goal 1 2 3 0`. Returns the label's role and the
/// rest of `piece`.
pub(super) fn split_bare(piece: &str, follows_start: bool) -> Option<(Role, &str)> {
    let is_name =
        |word: &&str| prose::is_word(word) && !word.contains(|c: char| c.is_numeric() || c == '/');
    let last = pieces(piece).take_while(is_name).last()?;
    let (name, rest) = piece.split_at(last.as_ptr().addr() - piece.as_ptr().addr() + last.len());
    let role = Role::of_bare(name, follows_start)?;
    // In `Goal 2` and `Start (week 3)` the rest is part of the name.
    let is_remark = rest.trim_start().starts_with('(') && rest.contains(char::is_alphabetic);
    if is_remark || rest.trim().len() < SMALLEST_GRID && pieces(rest).nth(1).is_none() {
        return Some((role, ""));
    }
    (!pieces(rest).any(|word| is_name(&word)))
        .then(|| (role, rest.trim_start_matches([',', ';', '\t'])))
}

/// Whether `text` may lead to a board even if it looks like prose. That is so if it starts or ends
/// with an opening bracket, or contains a label that names a board.
pub(super) fn board_may_follow(text: &str) -> bool {
    let labels = text.match_indices(TERMINATORS).take(SMALLEST_GRID);
    let mut roles = labels.filter_map(|(at, _)| Role::of(split_trailing(&text[..at]).1));
    let has_bracket = text.trim_start().starts_with(OPENERS) || text.trim_end().ends_with(OPENERS);
    has_bracket || roles.any(|role| matches!(role, Role::Start | Role::Goal | Role::Board))
}

/// Replaces an arrow in `line` with a label. After a whole board, an arrow leads either to the goal
/// or to the solution: `123405 -> 012345` is read as `123405 goal: 012345`, and `123405 -> R` as
/// `123405 moves: R`. An arrow after anything else becomes spaces.
pub(super) fn without_arrow<'a>(line: &'a str, alphabet: &Alphabet) -> Cow<'a, str> {
    const SHAFTS: [char; 4] = ['-', '=', '–', '—'];
    let mut heads = line.match_indices(|c| ">→⇒⟶⟹↦➔➜➡".contains(c));
    let is_arrow = |&(at, head): &(usize, &str)| head != ">" || line[..at].ends_with(SHAFTS);
    let Some((at, head)) = heads.find(is_arrow) else { return line.into() };
    let (left, right) =
        (line[..at].trim_end_matches(SHAFTS), line[at + head.len()..].trim_start_matches('>'));
    let label = match holds_board(split_leading(left, alphabet).1, alphabet) {
        true if has_enough_cells(right, alphabet) || right.contains('/') => " goal: ",
        true => " moves: ",
        false => "  ",
    };
    [left, label, right].concat().into()
}
