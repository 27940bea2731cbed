//! Reads a puzzle file, in which a user defines a puzzle in TOML:
//!
//! ```toml
//! start = "W W _ B B"
//! goal = "B B _ W W"
//! blank = "_"
//! slide.steps = [1, 2]
//! ```
//!
//! [`source`] parses the TOML, [`layout`] reads the labels and the shape from `start`,
//! [`moves`] reads the moves, and [`costs`] reads what they cost.

mod costs;
mod layout;
mod moves;
mod source;

use std::sync::Arc;

use toml::{Spanned, Value};

use self::source::{PuzzleKeys, PuzzleSource};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::board::{Board, Goal};
use crate::board::puzzle::family::Family;
use crate::board::puzzle::graph::{Graph, Grid};
use crate::board::puzzle::rules::{Moves, Rules};
use crate::board::text::read::one_goal;
use crate::text::lines::Lines;

/// Returns the puzzle's start, which carries its rules, and its goal if the file has one. `name` is
/// what the puzzle is called in output.
pub(super) fn read(name: &str, lines: Lines) -> Result<(Board, Option<Goal>), Error> {
    let source = PuzzleSource::new(lines)?;
    let keys = source.keys()?;
    let start = read_start(name, &source, &keys)?;
    let goal = (keys.goal.as_ref())
        .map(|goal| {
            read_goal(goal.get_ref(), &start)
                .map_err(|error| source.locate(goal, error.within("in the goal")))
        })
        .transpose()?;
    Ok((start, goal))
}

fn read_start(name: &str, source: &PuzzleSource, keys: &PuzzleKeys) -> Result<Board, Error> {
    let start: &Spanned<Value> = keys.start.as_ref().ok_or_else(|| {
        Error::input("the file has no start; add a line such as `start = \"1 2 0\"` at the top")
    })?;
    let at_start = |error: Error| source.locate(start, error);
    let blank = read_blank(source, keys)?;
    let text = layout::text_of(start.get_ref()).map_err(at_start)?;
    // A word such as `WW_BB` is split into characters, unless the words already work as labels: one
    // of them is the blank, or a named move lists exactly that many cells.
    let is_run = |words: &[&str]| match (&blank, &keys.moves) {
        (Some(blank), _) => !words.contains(&blank.as_str()),
        (None, moves) => (moves.iter().flat_map(|moves| moves.get_ref().values()))
            .all(|sources| sources.get_ref().len() != words.len()),
    };
    let rows = match start.get_ref() {
        Value::String(_) => layout::rows_of_string(&text, is_run).map_err(at_start)?,
        _ => layout::rows_of_list(&text).map_err(at_start)?,
    };
    let shape = Grid { rows: rows.len(), columns: rows[0].len() };
    let cells = rows.concat();

    let mut links = None;
    let moves = match (&keys.slide, &keys.moves) {
        (Some(slide), None) => {
            let links =
                links.insert(source.links(slide, shape, &source.slide_costs(slide.get_ref())?)?);
            Moves::Slide(Graph::new(shape.cells(), shape.columns, |a, b| links(a, b).is_some()))
        }
        (None, Some(moves)) => Moves::Permute(source.named_moves(moves, shape.cells())?),
        (Some(_), Some(moves)) => {
            return Err(source.error(moves, "give `[slide]` or `[moves]`, not both"));
        }
        (None, None) => {
            return Err(Error::input("the file has no moves; add a `[slide]` or `[moves]` table"));
        }
    };
    let copies_of = |label: &str| cells.iter().filter(|&&cell| cell == label).count();
    if let Some(blank) = blank.as_deref().filter(|blank| copies_of(blank) != 1) {
        return Err(at_start(Error::input(format!(
            "the start needs exactly one blank, {}, and has {}; `blank = \"_\"` names another",
            quote(blank),
            copies_of(blank)
        ))));
    }

    // The blank must get code 0. Sorting the others by length first puts `9` before `10`.
    let mut labels = cells.clone();
    labels.sort_by_key(|&label| (Some(label) != blank.as_deref(), label.len(), label));
    labels.dedup();
    let rules = Rules {
        name: name.to_owned(),
        columns: shape.columns,
        copies: labels.iter().map(|label| copies_of(label)).collect(),
        labels: labels.into_iter().map(str::to_owned).collect(),
        moves,
        is_ring: keys.slide.as_ref().is_some_and(|slide| slide.get_ref().is_ring()),
        costs: None,
        cost_rule: None,
    };
    let rules = source.with_costs(keys, rules, links)?;
    let cells = cells.iter().filter_map(|label| rules.code(label)).collect();
    Ok(Board { rules: Arc::new(rules), cells })
}

/// The blank's label, in a puzzle that has one.
fn read_blank(source: &PuzzleSource, keys: &PuzzleKeys) -> Result<Option<String>, Error> {
    match (&keys.blank, keys.slide.is_none() && keys.moves.is_some()) {
        (None, true) => Ok(None),
        (None, false) => Ok(Some("0".to_owned())),
        (Some(blank), true) => {
            Err(source.error(blank, "a puzzle of `[moves]` has no blank; remove this line"))
        }
        (Some(blank), false) => {
            layout::label_of(blank.get_ref()).map(Some).map_err(|error| source.locate(blank, error))
        }
    }
}

fn read_goal(goal: &Value, start: &Board) -> Result<Goal, Error> {
    one_goal(&layout::text_of(goal)?, &Family::File(Arc::clone(&start.rules)), start)
}
