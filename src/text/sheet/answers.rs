//! Chooses the column that holds the students' answers.
//!
//! A heading cannot be trusted for this: `Moves` may hold a count, and `Answer` may hold the
//! teacher's. So the cells of the first rows are played on their boards, and if two columns could
//! both be the answers, the user must choose.

use super::columns::{MAX_EXAMINED_BYTES, filled, undecided, with_headers};
use super::reader::{Sheet, SheetRow};
use crate::base::error::Error;
use crate::text::numbers::{decimal_number, whole_number};
use crate::text::vocabulary::{Column, NamedColumn, SAID, is_heading_of_model, mentions};

/// How well a cell does as an answer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// It is not written as moves at all.
    Prose,
    /// It may be an answer, but it is not clearly a list of moves.
    Possible,
    /// It is a list of several moves.
    Moves,
    /// It is legal, and ends at the goal.
    Solves,
}

impl Sheet {
    /// Chooses the column of answers. `fit` plays the moves of a row.
    pub fn choose_answers(
        &mut self,
        said: &[NamedColumn],
        fit: &dyn Fn(&SheetRow) -> Fit,
    ) -> Result<(), Error> {
        let (header, sample) = (&self.table.header, self.sample.as_slice());
        let merit = |at: usize| Column::Moves.merit(&header.cells[at], said);
        let free = (0..header.cells.len()).filter(|&at| self.columns.is_free(at));
        let (named, mut unnamed): (Vec<usize>, _) = free.partition(|&at| merit(at) > 0);
        // The fit of each cell of a column that is more than a digit or a letter.
        let fits = |at: usize| {
            let rows =
                sample.iter().filter(|row| (2..MAX_EXAMINED_BYTES).contains(&row.cell(at).len()));
            Vec::from_iter(rows.map(|row| fit(&self.row(row, Some(at)))))
        };
        let is_count = |&at: &usize| {
            mentions(&header.cells[at], "moves steps")
                && self.holds_numbers(at)
                && !fits(at).contains(&Fit::Solves)
        };
        let is_prose = |at: usize| {
            let prose = fits(at).iter().filter(|&&fit| fit == Fit::Prose).count();
            prose == filled(sample, at).count().max(1)
        };
        unnamed.retain(|&at| {
            let is_open = named.iter().all(|&at| merit(at) != SAID)
                && !self.columns.other_boards.contains(&at);
            // A mark such as `4/5` could be played too.
            let is_mark = |cell: &str| {
                cell.split_once('/')
                    .is_some_and(|(a, b)| decimal_number(a).and(decimal_number(b)).is_some())
            };
            let is_figures = self.holds_numbers(at) || filled(sample, at).all(is_mark);
            let fits = if is_open && !is_figures { fits(at) } else { Vec::new() };
            let lists = fits.iter().filter(|&&fit| fit >= Fit::Moves).count();
            fits.contains(&Fit::Solves) || 2 * lists > filled(sample, at).count()
        });

        let is_likely = |&&at: &&usize| named.len() == 1 || !is_count(&at) && !is_prose(at);
        let likely = Vec::from_iter(named.iter().filter(is_likely).copied());
        let is_students = |&at: &usize| !is_heading_of_model(&header.cells[at]);
        let candidates = if likely.iter().any(is_students) { &likely } else { &named };
        match [&candidates[..], &unnamed].concat()[..] {
            [] => return Err(with_headers(header, "name the answers with --column moves=HEADER")),
            [a, b, ..] => return Err(undecided(header, Column::Moves, a, b)),
            [only] => {
                let count = named.iter().copied().find(|at| *at != only && is_count(at));
                (self.columns.moves, self.columns.count) = (Some(only), count);
            }
        }
        Ok(())
    }

    /// Whether the first rows have small whole numbers in column `at`, and nothing else.
    pub fn holds_numbers(&self, at: usize) -> bool {
        let is_small = |cell| whole_number(cell).is_some_and(|number| number < 256);
        let mut cells = filled(self.sample.as_slice(), at).peekable();
        cells.peek().is_some() && cells.all(is_small)
    }
}
