//! Decides which saved rows are about the same instance. Another program may write a board in another way,
//! and may name neither the puzzle nor the goal.

use std::collections::HashMap;

use super::saved::{SavedRow, cost_rule};
use crate::base::error::Error;
use crate::base::words::quote;

/// How a row describes its instance.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Description {
    /// With its rule for costs. Only this program's rows have it.
    puzzle: Option<String>,
    goal: String,
    pub start: String,
}

impl Description {
    pub fn of(row: &SavedRow) -> Self {
        let options = row.text("options");
        let cost = cost_rule(&options);
        let puzzle =
            (!row.text("schema").is_empty()).then(|| format!("{} {cost}", row.text("puzzle")));
        Self { puzzle, goal: row.text("goal").into(), start: row.text("start").into() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.puzzle.as_ref().map_or(0, String::len)
            + self.goal.len()
            + self.start.len()
    }
}

/// For each of the distinct `descriptions`, the index of the fullest one of the same instance.
pub(super) fn identify(descriptions: &[&Description]) -> Result<Vec<usize>, Error> {
    let mut fullest_first = Vec::from_iter(0..descriptions.len());
    fullest_first
        .sort_by_key(|&at| (descriptions[at].puzzle.is_none(), descriptions[at].goal.is_empty()));
    // By start and goal, and by start alone. `None` marks a key that fits several instances.
    let mut known: HashMap<[String; 2], Option<usize>> = HashMap::new();
    let mut same = Vec::from_iter(0..descriptions.len());
    for at in fullest_first {
        let Description { puzzle, goal, start } = descriptions[at];
        let key = [plain(start), plain(goal)];
        match known.get(&key).filter(|_| puzzle.is_none()) {
            Some(&Some(fuller)) => same[at] = fuller,
            Some(None) => {
                return Err(Error::input(format!(
                    "the start {} belongs to several goals or puzzles, and another program's row does not say which; add a `goal` column, or report on one puzzle at a time",
                    quote(start)
                )));
            }
            None => {
                for key in [[key[0].clone(), String::new()], key] {
                    known
                        .entry(key)
                        .and_modify(|other| *other = other.filter(|&other| other == at))
                        .or_insert(Some(at));
                }
            }
        }
    }
    Ok(same)
}

/// The same text for `1 2/3 0`, `[[1, 2], [3, _]]`, `12/30` and `1230`.
fn plain(state: &str) -> String {
    let is_separator = |mark: char| mark.is_whitespace() || "/,;|[]()".contains(mark);
    if state.contains('/') && state.chars().all(|mark| mark == '/' || !is_separator(mark)) {
        return state.replace('/', "").replace('_', "0");
    }
    let labels = state.split(is_separator).filter(|label| !label.is_empty());
    let labels = Vec::from_iter(labels.map(|label| if label == "_" { "0" } else { label }));
    labels.join(if labels.len() >= 4 && labels.iter().all(|label| label.len() == 1) {
        ""
    } else {
        " "
    })
}
