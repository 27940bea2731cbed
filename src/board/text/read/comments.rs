//! Finds a goal that a file gives in a comment, as in `# goal: 1 2 3 4 5 0`.

use super::alphabet::Alphabet;
use super::candidate::holds_board;
use super::labels::{split_bare, split_leading};
use super::prose::{has_enough_cells, is_empty, is_prose, pieces, split_comment};
use crate::board::puzzle::goals::StandardGoal;
use crate::text::vocabulary::Role;

/// What the comment lines just above have begun.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Comments {
    #[default]
    Nothing,
    /// A start that is commented out, so that a goal below it is commented out too.
    Start,
    /// A goal whose rows may go on in the next comment.
    Goal,
}

impl Comments {
    /// Returns `line`, without the comment mark if the comment is a goal or a row of one. Also
    /// returns whether a comment that remains may be a label for the next board, as `# goal` is.
    pub fn uncover(&mut self, line: String, alphabet: &Alphabet) -> (String, bool) {
        let (code, comment) = split_comment(&line);
        let above = Some(std::mem::take(self)).filter(|_| is_empty(code)).unwrap_or_default();
        if comment.is_empty() {
            return (line, false);
        }
        let text = comment.trim_start_matches(['#', '%', '/', ';']);
        let (role, value) = match split_leading(text, alphabet) {
            (Some(name), value) => (Role::of(name), value),
            _ => split_bare(text, false).map_or((None, text), |(role, value)| (Some(role), value)),
        };
        let is_whole = holds_board(value, alphabet) || value.trim().parse::<StandardGoal>().is_ok();
        let is_row = pieces(value).nth(1).is_some() && !is_prose(value, alphabet);
        let has_cells = is_whole || is_row || has_enough_cells(value, alphabet);
        let is_goal = above != Self::Start
            && (role == Some(Role::Goal) || role.is_none() && above == Self::Goal);
        let may_go_on = !is_whole && (has_cells || text.trim_end().ends_with([':', '=']));
        if is_empty(code) && (role == Some(Role::Start) || above == Self::Start) {
            *self = Self::Start;
        } else if is_empty(code) && is_goal && may_go_on {
            *self = Self::Goal;
        }
        if is_goal && has_cells && !value.contains("..") && !value.contains('…') {
            let mark = " ".repeat(comment.len() - text.len());
            return ([code, &mark, text].concat(), false);
        }
        (line, !has_cells && above != Self::Start)
    }
}
