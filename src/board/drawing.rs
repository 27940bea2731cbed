//! The data that a web page needs to draw a puzzle's boards and to describe its rules.

use serde::Serialize;

use crate::board::puzzle::{Board, BoardInstance};
use crate::board::text::rules::rules_in_words;
use crate::text::escape;

#[derive(Serialize)]
pub(crate) struct Drawing {
    puzzle: String,
    start: String,
    goal: String,
    columns: usize,
    is_ring: bool,
    is_grid: bool,
    blank: Option<String>,
    labels: Vec<String>,
    rules: Vec<String>,
}

impl Drawing {
    pub fn new(BoardInstance { start, goal }: &BoardInstance) -> Self {
        let labels = labels(start);
        Self {
            puzzle: escape::line(start.puzzle_name()),
            start: escape::line(&start.to_string()),
            goal: escape::line(&goal.to_string()),
            columns: start.columns(),
            is_ring: start.is_ring(),
            is_grid: start.rules.grid().is_some() && !start.is_ring(),
            blank: start.blank().map(|cell| labels[cell].clone()),
            labels,
            rules: rules_in_words(start).iter().map(|rule| escape::line(rule)).collect(),
        }
    }
}

/// The label of each cell in reading order, escaped for display.
pub(crate) fn labels(board: &Board) -> Vec<String> {
    board.labels().map(escape::line).collect()
}
