//! The tables that sum up a comparison for people, and the notes that say what their figures cover.

use super::results::{Grouping, InstanceRuns, ResultTable, all_of};
use super::statistics::{branching_factor, mean};
use crate::base::named::kept_name;
use crate::base::words::{counted, grouped, seconds};
use crate::records::measurement::NOTABLE_SETUP_SECONDS;
use crate::records::run::RunFigures;
use crate::records::summary::{self, Summary, count};
use crate::records::table::Column::{Number, Text};
use crate::records::table::{Table, cell};
use crate::text::escape;

pub(crate) const BOUND_NOTE: &str = "`must expand` is the least that a search needs if it knows only that the heuristic is admissible.
BAE* can go below it, because it also relies on the heuristic being consistent.";

pub(crate) struct Overview {
    /// Each table, with the sentence above it. There is at least one.
    pub tables: Vec<(&'static str, Table)>,
    pub notes: Vec<String>,
}

impl Overview {
    pub fn new(results: &ResultTable, grouping: Grouping) -> Self {
        let rows = results.summary();
        let (tables, mut notes) = if grouping == Grouping::Lengths {
            by_length(results)
        } else {
            by_method(results, &rows)
        };
        let setup: f64 = rows.iter().filter_map(|row| row.setup_seconds).sum();
        let is_notable = results.runs().any(|run| run.setup_seconds >= Some(NOTABLE_SETUP_SECONDS));
        notes.extend(is_notable.then(|| {
            format!(
                "Set-up, such as building tables, took {} in all. No other time includes it.",
                seconds(setup)
            )
        }));
        for (method, name) in results.names() {
            let missing = results.boards.iter().filter(|board| board.run(method).is_none()).count();
            notes.extend((missing > 0).then(|| {
                format!("{} was not run on {}.", results.label(name), counted(missing, "board"))
            }));
        }
        if rows.iter().any(|row| row.feasible > 0) {
            notes.push(
                "A feasible path is not proved shortest or, if moves have costs, cheapest.".into(),
            );
        }
        Self { tables, notes }
    }

    /// The tables and then the notes, with an empty line between them.
    pub fn text(&self, table: fn(&Table) -> String, sentence: fn(&str) -> String) -> String {
        let titled = |(title, figures): &(&str, Table)| {
            let title = if title.is_empty() { String::new() } else { sentence(title) + "\n\n" };
            format!("{title}{}\n\n", table(figures).trim_end())
        };
        let notes =
            Vec::from_iter(self.notes.iter().flat_map(|note| note.split('\n')).map(sentence));
        self.tables.iter().map(titled).chain([notes.join("\n")]).collect()
    }

    pub fn markdown(&self) -> String {
        self.text(Table::markdown, escape::markdown) + "\n"
    }

    /// The sentences become comments, since a paper has its own captions.
    pub fn latex(&self) -> String {
        self.text(
            |table| table.latex() + r"\par\medskip",
            |sentence| format!("% {}", escape::line(sentence)),
        ) + "\n"
    }
}

type Parts = (Vec<(&'static str, Table)>, Vec<String>);

fn by_method(results: &ResultTable, rows: &[Summary]) -> Parts {
    let has_stopped = results.runs().any(|run| !run.is_finished());
    let (common, tried, unsearched) =
        rows.first().map_or((0, 0, 0), |row| (row.boards, row.tried, row.unsearched));
    let has_figures = |row: &Summary| row.median_expanded.or(row.geomean_seconds).is_some();
    let tables = [
        Some(("", summary::shown(rows))),
        (common > 1 && rows.iter().any(has_figures))
            .then(|| ("Over the same boards:", summary::typical(rows))),
        rows.iter().any(|row| row.finished > common + unsearched).then(|| {
            (
                "Over the boards that each method finished itself, which are not the same for all:",
                summary::own_means(rows),
            )
        }),
    ];
    let notes = [
        Some(format!(
            "Means and totals are over the {} that every method finished, of {tried}.",
            counted(common, "board")
        )),
        (unsearched > 0).then(|| {
            format!(
                "Left out of every mean, as proved unsolvable without a search: {}.",
                counted(unsearched, "board")
            )
        }),
        (common == 0 && has_stopped)
            .then(|| "Raise the limits, or leave out the methods that finish least.".into()),
        rows.iter()
            .any(|row| row.branching_factor.is_some())
            .then(|| "b* is the effective branching factor.".into()),
        rows.iter().any(|row| row.mean_must_expand.is_some()).then(|| BOUND_NOTE.into()),
    ];
    (tables.into_iter().flatten().collect(), notes.into_iter().flatten().collect())
}

/// A table for each figure, with a row for each length and a column for each method.
fn by_length(results: &ResultTable) -> Parts {
    type Figure = (&'static str, fn(&RunFigures) -> Option<f64>, fn(Option<f64>) -> String);
    let figures: [Figure; 4] = [
        ("Mean expanded:", |run| run.expanded, count),
        ("Mean generated:", |run| run.generated, count),
        (
            "Effective branching factor, b*:",
            |run| branching_factor(run.generated?, run.length?),
            |mean| cell(mean.map(|mean| format!("{mean:.2}"))),
        ),
        ("Mean time:", |run| run.seconds, |mean| cell(mean.map(seconds))),
    ];
    let lengths = results.lengths();
    let table = |(title, figure, format): Figure| {
        let row = |(length, boards): (&usize, &Vec<&InstanceRuns>)| {
            let mean_of = |(method, _)| {
                let finished = || boards.iter().filter_map(|board| board.finished(method));
                match finished().count() {
                    all if all == boards.len() => format(mean(all_of(finished(), figure))),
                    some => format!("({some}/{})", boards.len()),
                }
            };
            [length.to_string(), boards.len().to_string()]
                .into_iter()
                .chain(results.names().map(mean_of))
                .collect()
        };
        let methods = results.names().map(|(_, name)| kept_name(&results.label(name)));
        let columns = ["shortest", "boards"].into_iter().chain(methods).map(Number).collect();
        (title, Table { columns, rows: lengths.iter().map(row).collect() })
    };
    let has = |figure: &Figure| results.runs().any(|run| figure.1(run).is_some());
    let tables = figures
        .into_iter()
        .enumerate()
        .filter(|(at, figure)| *at == 0 || has(figure))
        .map(|(_, figure)| table(figure));
    let listed = || lengths.values().flatten();
    let is_unfinished =
        |board: &&InstanceRuns| results.names().any(|(method, _)| board.finished(method).is_none());
    let unlisted = results.board_count() - listed().count();
    let notes = [
        Some("Each mean is over all the boards of its length.".into()),
        listed().any(is_unfinished).then(|| {
            "A method that did not finish them all has the number that it finished, in brackets."
                .into()
        }),
        (unlisted > 0).then(|| {
            format!("Left out, with no known shortest length: {}.", counted(unlisted, "board"))
        }),
    ];
    (tables.collect(), notes.into_iter().flatten().collect())
}

/// A row for each instance, with each method's expansions or, if it has none to show, its status.
pub(crate) fn by_board(results: &ResultTable) -> Table {
    let figure = |run: &RunFigures| {
        run.expanded.filter(|_| run.is_finished()).map_or_else(|| run.status.to_string(), grouped)
    };
    let row = |board: &InstanceRuns| {
        let runs = results.names().map(|(method, _)| cell(board.run(method).map(figure)));
        [cell(board.name.as_ref()), cell(board.shortest)].into_iter().chain(runs).collect()
    };
    let methods = results.names().map(|(_, name)| Number(kept_name(&results.label(name))));
    Table {
        columns: [Text("board"), Number("shortest")].into_iter().chain(methods).collect(),
        rows: results.boards.iter().map(row).collect(),
    }
}
