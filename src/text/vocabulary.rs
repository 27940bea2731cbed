//! Works out from a name what kind of value follows it. The name may be a label (`Goal:`), the key
//! of an object (`"initial_state"`) or the header of a column.
//!
//! This file also parses `--column ROLE=HEADER`, with which the user says what a column holds.

use std::str::FromStr;

use super::plain::{folded, plain_words};
use crate::base::error::Error;
use crate::base::named::named_enum;

/// The kind of value that a name announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Start,
    Goal,
    /// Several goals, as in `Goals:`.
    Goals,
    /// A start and its goal, side by side.
    Both,
    /// A board that the name does not call a start or a goal, as with `board` or `puzzle`.
    Board,
    Size,
    Rows,
    Columns,
    /// A fact about a board, such as its id or its solution length.
    Metadata,
    /// An answer or an explanation, whose boards are not starts.
    Commentary,
}

/// Words that are ignored in a name.
const FILLERS: &str = "the a an is are was be of your our my as follows given enter and";
/// Words for a board of any kind.
const BOARDS: &str = "board boards state states puzzle puzzles tiles tile grid position \
    configuration config layout matrix array arrangement instance permutation";
const STARTS: &str = "start starts starting initial init begin beginning input source src from \
    scramble scrambled 初始状态";
const GOALS: &str = "goal target destination dest desired objective ziel objetivo 目标 目标状态";
/// These words are common in ordinary text, so they mean a goal only when they are alone or with a
/// word for a board, as in `final state`.
const ENDS: &str = "end final finish to";
/// These words mean a goal only together with a word for a board, as in `solved board`.
const DONE: &str = "ending finished solved expected";
const OTHER_ROLES: [(Role, &str); 6] = [
    (Role::Goals, "goals targets"),
    (Role::Size, "size shape dimension dimensions"),
    (Role::Rows, "rows height"),
    (Role::Columns, "cols columns width"),
    (Role::Commentary, "output explanation solution path answer"),
    (
        Role::Metadata,
        "id no number index moves steps length len cost depth distance optimal nodes expanded \
         generated time seconds seed solvable",
    ),
];

/// Whether `word` is in `list`, whose words are separated by spaces.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Splits a name into lower-case words, dropping digits, punctuation and anything in round or
/// square brackets. `goalState[3]` gives `goal` and `state`.
pub(crate) fn words_of(name: &str) -> Vec<String> {
    plain_words(name).split_whitespace().map(String::from).collect()
}

impl Role {
    /// The role that `name` announces, if any. The last word that is neither a filler nor a word
    /// for a board decides, so `board size` is a size and `goal board` is a goal.
    pub fn of(name: &str) -> Option<Self> {
        let mut words = words_of(name);
        words.retain(|word| !is_among(word, FILLERS));
        let has = |list| words.iter().any(|word| is_among(word, list));
        let Some(word) = words.iter().rfind(|word| !is_among(word, BOARDS)) else {
            return has(BOARDS).then_some(Self::Board);
        };
        let is_alone = words.iter().all(|other| other == word || is_among(other, BOARDS));
        let is_goal = is_among(word, GOALS)
            || is_alone && is_among(word, ENDS)
            || has(BOARDS) && is_among(word, DONE);
        let is_measure = words.iter().any(|word| is_among(word, "moves steps distance cost"));
        match OTHER_ROLES.iter().find(|(_, list)| is_among(word, list)) {
            Some(&(role, _)) => Some(role),
            None if is_goal && is_measure => Some(Self::Metadata),
            None if has(STARTS) && (is_goal || is_among(word, ENDS)) => Some(Self::Both),
            None if is_goal => Some(Self::Goal),
            None if is_among(word, STARTS) => Some(Self::Start),
            None => words.last().is_some_and(|last| is_among(last, BOARDS)).then_some(Self::Board),
        }
    }

    /// The role of `text` when no `:` or `=` shows that it is a label. To avoid mistaking a title
    /// for a label, every word must be known, and the text must name a start, a goal or both.
    pub fn of_bare(text: &str) -> Option<Self> {
        let words = words_of(text);
        let is_known = |word: &String| {
            [FILLERS, BOARDS, STARTS, GOALS, ENDS, DONE].iter().any(|list| is_among(word, list))
        };
        let is_plain_word =
            words.iter().all(|word| is_among(word, ENDS) || is_among(word, FILLERS));
        let role = Self::of(text).filter(|_| words.iter().all(is_known) && !is_plain_word)?;
        matches!(role, Self::Start | Self::Goal | Self::Both).then_some(role)
    }
}

named_enum! {
    /// What a column of a table holds.
    pub enum Column as "role" {
        Name = "name",
        Moves = "moves",
        Start = "start",
        Goal = "goal",
        Id = "id",
        Expected = "expected",
    }
}

/// The value of `--column ROLE=HEADER`, which says what the column with that header holds.
#[derive(Clone, Debug)]
pub(crate) struct NamedColumn {
    pub column: Column,
    pub header: String,
}

impl NamedColumn {
    pub(crate) fn matches(&self, header: &str) -> bool {
        folded(header) == folded(&self.header)
    }

    pub(crate) fn missing(&self) -> Error {
        Error::input(format!("no column is called {}", crate::base::words::quote(&self.header)))
    }
}

impl FromStr for NamedColumn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (column, header) = text
            .split_once('=')
            .ok_or_else(|| Error::input("write ROLE=HEADER, as in goal=target"))?;
        Ok(Self { column: column.trim().parse()?, header: header.into() })
    }
}

/// Whether `cell` names a row that sums up the others, or that gives their full marks.
pub(crate) fn is_summary(cell: &str) -> bool {
    const NAMES: [&str; 8] =
        ["total", "totals", "sum", "mean", "average", "avg", "median", "points possible"];
    NAMES.iter().any(|name| name.eq_ignore_ascii_case(cell.trim_end_matches(':')))
}
