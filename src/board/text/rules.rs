//! Describes a puzzle's rules in English sentences for the user, such as "A tile moves into the
//! blank from a cell next to it, and the move is named by its label."

use std::collections::BTreeSet;

use crate::base::words::{counted, listed};
use crate::board::puzzle::Board;
use crate::board::puzzle::graph::{Cell, Graph};
use crate::board::puzzle::rules::{Moves, NamedMove, Rules};

const MAX_LISTED: usize = 12;

/// Describes the rules of the puzzle that `example` belongs to. Named moves are explained by
/// showing what each does to `example`.
pub(crate) fn rules_in_words(example: &Board) -> Vec<String> {
    let rules = &example.rules;
    match &rules.moves {
        Moves::Slide(graph) => {
            let repeated = (0..example.cells.len())
                .find(|&cell| rules.copies[usize::from(example.cells[cell])] > 1);
            let naming = repeated.map(|cell| {
                let label = rules.label(example.cells[cell]);
                format!(
                    "Where a label could name several tiles, a move gives the cell too: \
                     {label}@{cell} is the {label} on cell {cell}, counting from 0."
                )
            });
            let slide = format!(
                "A tile moves into the blank {}, and the move is named by its label.",
                describe_reach(rules, graph)
            );
            std::iter::once(slide).chain(naming).collect()
        }
        Moves::Permute(moves) => {
            let effect =
                |named: &NamedMove| format!("{} makes {}", named.name, example.permute(named));
            vec![format!(
                "There is no blank, and each move rearranges the cells. From {example}, {}.",
                abridged_list(moves.iter().map(effect))
            )]
        }
    }
}

/// A phrase that says from which cells a tile can move into the blank.
fn describe_reach(rules: &Rules, graph: &Graph) -> String {
    let (shape, cells) = (rules.shape(), graph.cells());
    let offset = |a, b| {
        let ((a_row, a_column), (b_row, b_column)) = (shape.locate(a), shape.locate(b));
        let across = a_column.abs_diff(b_column);
        (
            a_row.abs_diff(b_row),
            if rules.is_ring { across.min(shape.columns - across) } else { across },
        )
    };
    let pairs = || (0..cells).flat_map(|a| (a + 1..cells).map(move |b| (a, b)));
    let is_edge = |&(a, b): &(usize, usize)| graph.neighbours(a).contains(&(b as Cell));
    let offsets: BTreeSet<_> = pairs().filter(is_edge).map(|(a, b)| offset(a, b)).collect();
    // Whether the offset between two cells is enough to tell if they are joined.
    let is_regular = pairs().all(|(a, b)| is_edge(&(a, b)) == offsets.contains(&offset(a, b)));
    if offsets.is_empty() {
        "from nowhere".into()
    } else if graph.grid().is_some() && !rules.is_ring {
        "from a cell next to it".into()
    } else if is_regular && shape.rows == 1 {
        let way = if rules.is_ring { "round the ring" } else { "along the row" };
        format!("from {} cells away {way}", listed(offsets.iter().map(|offset| offset.1), "or"))
    } else if is_regular {
        let away = |&(rows, columns): &(usize, usize)| {
            format!("{} and {}", counted(rows, "row"), counted(columns, "column"))
        };
        format!(
            "from a cell that is {} away",
            offsets.iter().map(away).collect::<Vec<_>>().join(", or ")
        )
    } else {
        let edges: Vec<_> = pairs().filter(is_edge).map(|(a, b)| format!("{a}–{b}")).collect();
        format!(
            "along a link between cells, which count from 0: {}",
            abridged_list(edges.into_iter())
        )
    }
}

/// Joins the first `MAX_LISTED` items into a list, and says how many more there are.
fn abridged_list(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().checked_sub(MAX_LISTED).filter(|&more| more > 0);
    listed(items.take(MAX_LISTED).chain(more.map(|more| format!("there are {more} more"))), "and")
}
