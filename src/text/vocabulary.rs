//! The one vocabulary of names: it tells from a name what kind of value follows.
//!
//! The name may be a label (`Goal:`), the key of an object (`"initial_state"`) or the heading of a
//! column. Each list below has its words separated by spaces.

use std::str::FromStr;

use super::plain::{folded, plain_words};
use crate::base::error::Error;
use crate::base::named::named_enum;

/// Words that are ignored in a name.
const FILLERS: &str = "the a an is are was be of your our my as follows given enter and for each";
/// Words for a board of any kind.
const BOARDS: &str = "board boards state states puzzle puzzles problem tiles tile grid position \
    positions configuration config layout matrix array arrangement instance permutation \
    estado tablero tabuleiro état stato zustand состояние";
const STARTS: &str = "start starts starting initial init begin beginning input source src from \
    scramble scrambled inicial inicio iniziale départ anfang anfangszustand startzustand \
    начальное 初始 起始";
const GOALS: &str = "goal target destination dest desired objective objetivo objectif obiettivo \
    ziel zielzustand endzustand цель целевое конечное 目标";
/// These words are common in ordinary text, so they mean a goal only when they are alone or with a
/// word for a board, as in `final state`.
const ENDS: &str = "end final finale finish to";
/// These words mean a goal only together with a word for a board, as in `solved board`.
const DONE: &str = "ending finished solved expected";
const OTHER_ROLES: [(Role, &str); 6] = [
    (Role::Goals, "goals targets"),
    (Role::Size, "size shape dimension dimensions"),
    (Role::Rows, "rows height"),
    (Role::Columns, "cols columns width"),
    (Role::Commentary, "output explanation solution path answer"),
    (Role::Metadata, FIGURES),
];
const FIGURES: &str = "id no number index moves steps length len cost depth distance optimal \
    nodes expanded generated time seconds seed solvable";
/// Words for a student's answer, and words which show that a column only counts or marks it.
pub(super) const ANSWERS: &str = "moves move solution answer path sequence steps response submission \
    directions route respuesta solución movimientos réponse lösung antwort ответ решение 答案 步骤";
pub(super) const MEASURES: &str = "number num count length many total n time score points feedback";
/// Words which show that an answer is the teacher's.
const MODELS: &str = "correct model expected reference key sample official optimal shortest";
const NAMES: &str = "name names nombre nome nom naam имя фио 姓名 氏名 名前 이름";
const STUDENTS: &str = "student students pupil pupils learner participant alumno estudiante \
    aluno élève étudiant schüler студент ученик";

/// Whether `word` is in `list`. Chinese is written without spaces, so its words may be parts of `word`.
pub(crate) fn is_among(word: &str, list: &str) -> bool {
    let is_chinese = |known: &str| !word.is_ascii() && known.starts_with(|c| c >= '一');
    list.split(' ').any(|known| known == word || is_chinese(known) && word.contains(known))
}

/// Whether some word of `name` is in `list`.
pub(crate) fn mentions(name: &str, list: &str) -> bool {
    plain_words(name).split(' ').any(|word| is_among(word, list))
}

/// Whether every word of `name` is in one of the `lists`.
fn has_only(name: &str, lists: &[&str]) -> bool {
    plain_words(name).split(' ').all(|word| lists.iter().any(|list| is_among(word, list)))
}

/// Whether `cell` names a row that sums up the others.
pub(crate) fn is_summary(cell: &str) -> bool {
    is_among(&cell.trim_end_matches(':').to_lowercase(), "total totals sum mean average avg median")
}

/// Whether `heading` has only words such as "Student name", and so is not the name of a person.
pub(crate) fn is_heading_of_names(heading: &str) -> bool {
    let others = "full first last given family surname your user username email address id";
    has_only(heading, &[NAMES, STUDENTS, others]) && !heading.contains(char::is_numeric)
}

/// Whether `heading` says that its column holds the teacher's answers.
pub(crate) fn is_heading_of_model(heading: &str) -> bool {
    mentions(heading, MODELS)
}

/// The kind of value that a name in a file of boards announces.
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

impl Role {
    /// The role that `name` announces, if any. The last word that is neither a filler nor a word
    /// for a board decides, so `board size` is a size and `goal board` is a goal.
    pub fn of(name: &str) -> Option<Self> {
        let plain = plain_words(name);
        let words =
            Vec::from_iter(plain.split_whitespace().filter(|word| !is_among(word, FILLERS)));
        let has = |list| words.iter().any(|word| is_among(word, list));
        let Some(word) = words.iter().rfind(|word| !is_among(word, BOARDS)) else {
            return has(BOARDS).then_some(Self::Board);
        };
        let is = |list| is_among(word, list);
        let is_alone = words.iter().all(|other| other == word || is_among(other, BOARDS));
        let is_goal = is(GOALS) || is_alone && is(ENDS) || has(BOARDS) && is(DONE);
        match OTHER_ROLES.iter().find(|(_, list)| is(list)) {
            Some(&(role, _)) => Some(role),
            None if is_goal && has("moves steps distance cost") => Some(Self::Metadata),
            None if is_goal && has("path solution") => Some(Self::Commentary),
            None if has(STARTS) && (is_goal || is(ENDS)) => Some(Self::Both),
            None if is_goal => Some(Self::Goal),
            None if is(STARTS) => Some(Self::Start),
            None => is_among(words.last()?, BOARDS).then_some(Self::Board),
        }
    }

    /// The role of `text` when no `:` or `=` shows that it is a label. To avoid mistaking a title
    /// for a label, every word must be known, and the text must name a start, a goal or both.
    /// A word such as `End` by itself is a goal only if it `follows_start`.
    pub fn of_bare(text: &str, follows_start: bool) -> Option<Self> {
        let is_label = has_only(text, &[FILLERS, BOARDS, STARTS, GOALS, ENDS, DONE])
            && (follows_start || !has_only(text, &[FILLERS, ENDS]));
        is_label
            .then(|| Self::of(text))?
            .filter(|role| matches!(role, Self::Start | Self::Goal | Self::Both))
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

/// The merit of a heading that the user named with `--column`, which beats any other.
pub(crate) const SAID: usize = 9;
/// The merit of a heading that is exactly the role's name, such as `moves`.
pub(crate) const EXACT: usize = 8;
/// The merits of the two headings of a name that is split in two.
pub(crate) const FIRST_NAME: usize = 6;
pub(crate) const LAST_NAME: usize = 4;

impl Column {
    /// The *merit* of `heading`: how well it fits this role in a sheet, from 0 (not at all) to
    /// [`SAID`]. `said` holds the user's `--column` options.
    pub(crate) fn merit(self, heading: &str, said: &[NamedColumn]) -> usize {
        if said.iter().any(|named| named.column == self || named.matches(heading)) {
            return SAID
                * said
                    .iter()
                    .filter(|named| named.column == self && named.matches(heading))
                    .count();
        }
        let (words, lower) = (plain_words(heading), heading.to_lowercase());
        let has = |list| words.split(' ').any(|word| is_among(word, list));
        let is_answer = has(ANSWERS) && (!has(MEASURES) || has("sequence list"));
        let is_goal = || has(GOALS) || Role::of(heading) == Some(Role::Goal);
        match self {
            _ if lower.trim_matches(|c: char| !c.is_alphanumeric()) == self.name() => EXACT,
            // A quiz in Google Forms adds these two columns for each question.
            _ if lower.ends_with("[score]") || lower.ends_with("[feedback]") => 0,
            Self::Moves if is_answer => 5,
            _ if is_answer => 0,
            Self::Name
                if has(NAMES) && !has("first last given family user file puzzle board teacher") =>
            {
                7
            }
            Self::Name if has("first given") && has("name") => FIRST_NAME,
            Self::Name if is_among(&words, "first given forename firstname") => FIRST_NAME,
            Self::Name if has(STUDENTS) && !has("id number email") => 5,
            Self::Name if has("surname lastname") || has("last family") && has("name") => LAST_NAME,
            Self::Name if has("username login user") || has(STUDENTS) && !has("email") => 3,
            Self::Name if has("email mail") => 2,
            Self::Name if words == "id" => 1,
            Self::Goal if is_goal() => 5,
            Self::Start if is_goal() || has("end final finish last result") => 0,
            Self::Start if has(STARTS) => 5,
            Self::Start if has(BOARDS) => 4,
            _ => 0,
        }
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
}

impl FromStr for NamedColumn {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let advice = || Error::input("write ROLE=HEADER, as in goal=target");
        let (column, header) = text.split_once('=').ok_or_else(advice)?;
        Ok(Self { column: column.trim().parse()?, header: header.into() })
    }
}

/// The columns of the two ends of an edge, or of the start and the goal of a query. Their headings
/// are words such as `from` and `to`, or two that differ only in a last mark, as `city1` and `city2` do.
pub(crate) fn end_columns(headings: &[String]) -> Option<[usize; 2]> {
    let find = |lists: [&str; 3], letter: &str| {
        let is_it = |heading: &String| {
            lists.iter().any(|list| mentions(heading, list)) && cost_rank(heading).is_none()
        };
        headings.iter().position(|heading| heading.eq_ignore_ascii_case(letter) || is_it(heading))
    };
    let ends = find([STARTS, "origin origen von tail", "起点"], "u")
        .zip(find([GOALS, ENDS, "dst destino nach head 终点"], "v"));
    let are_numbered = |pair: &[String]| {
        let [a, b] = [&pair[0], &pair[1]].map(|heading| folded(heading));
        let stem = [('1', '2'), ('a', 'b')].iter().find_map(|&(first, second)| {
            a.strip_suffix(first).filter(|&stem| Some(stem) == b.strip_suffix(second))
        });
        stem.is_some_and(|stem| {
            is_among(
                stem.trim_end_matches([' ', '_']),
                "node vertex city town station id user person point place",
            )
        })
    };
    ends.filter(|(from, to)| from != to)
        .map(Into::into)
        .or_else(|| headings.windows(2).position(are_numbered).map(|at| [at, at + 1]))
}

/// How well `heading` fits a column of edge costs, where 0 is best. It is `None` if it does not fit.
pub(crate) fn cost_rank(heading: &str) -> Option<usize> {
    [
        "cost",
        "weight w",
        "distance dist length km miles metres meters",
        "time minutes seconds price",
    ]
    .iter()
    .position(|list| mentions(heading, list))
}
