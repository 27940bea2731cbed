//! Finds a board on a line that also holds *extras*, such as the board's number, a name or a
//! solution length, or that holds a second board. In `1 2 3 4 0 5 31`, the `31` is an extra.
//!
//! A surplus number could also be a typing error, as in `1 2 3 4 0 5 5`, which must be reported. So
//! extras are ignored only if the line above or below has extras in the same places, if they could
//! not be tiles, or if the one extra in front looks like the board's number or size.

use std::sync::Arc;

use super::alphabet::number;
use super::candidate::Candidate;
use super::prose::is_word;
use super::row::{Context, Row, words_of};
use crate::board::puzzle::graph::Grid;

const MAX_EXTRAS: usize = 8;

/// How many extras a line has before and after its boards.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    before: usize,
    after: usize,
    /// The number of words on the line, counting both cells and extras.
    words: usize,
    /// The first word, if it is a number.
    number: Option<usize>,
}

/// Makes candidates from rows, with what the earlier lines have shown.
pub(super) struct BoardFinder {
    pub context: Arc<Context>,
    /// The shape from the latest size line.
    pub declared_shape: Option<Grid>,
    /// The margins of the most recent line that had any. A valid board without extras clears them.
    pub above: Option<Margins>,
}

impl BoardFinder {
    pub fn candidate(&self, rows: &[Row]) -> Candidate {
        Candidate::new(rows, self.declared_shape, &self.context)
    }

    /// Splits each row in half, and returns the left board with the right one, if both are valid.
    pub fn side_by_side(&self, rows: &[Row]) -> Option<Candidate> {
        let half = |side: usize| {
            let half_of = |row: &Row| {
                let (words, width) = (row.words().count(), row.words().count() / 2);
                (2 * width == words)
                    .then(|| row.with_cells(row.words().skip(side * width).take(width)))
            };
            let rows: Vec<Row> = rows.iter().map(half_of).collect::<Option<_>>()?;
            Some(self.candidate(&rows)).filter(Candidate::is_board)
        };
        let mut left = half(0)?;
        left.beside = Some(Box::new(half(1)?));
        Some(left)
    }

    /// Looks for margins that leave one or two boards in `rows`, which all come from one line.
    /// `plain` is the same rows with nothing removed, `below` fetches the rows of the next board,
    /// and `expected` is the board's number if the boards could be numbered.
    ///
    /// The margins of the line above are tried first. If they seem to apply but leave an invalid
    /// board, that board is returned so that its error is reported. Otherwise the fewest extras win.
    pub fn without_extras(
        &self,
        rows: &[Row],
        plain: &Candidate,
        expected: Option<usize>,
        below: impl FnOnce() -> Vec<Row>,
    ) -> Option<(Candidate, Margins)> {
        let (Context { family, alphabet, .. }, words) = (&*self.context, words_of(rows));
        let (count, first) = (words.len(), words.first().and_then(|word| number(word)));
        let margins = |before, after| Margins { before, after, words: count, number: first };
        let is_board = plain.is_board();
        if let Some(above) = self.above {
            let here = margins(above.before, above.after);
            let counts_on =
                here.before > 0 && above.number.is_some_and(|last| first == last.checked_add(1));
            match self.boards_within(rows, here) {
                Some(found) if !is_board || counts_on => return Some((found, here)),
                None if !is_board && (count == above.words || counts_on) => {
                    return Some((self.candidate(&trim(rows, here)?), here));
                }
                _ => {}
            }
        }
        let is_any_size = family.is_one_row() && family.shape().is_none();
        if is_board || !is_any_size && plain.shape().is_ok() {
            return None;
        }

        let below = Some(below()).filter(|below| words_of(below).len() == count);
        // Two lines that each have every tile once are boards of an unknown shape, without extras.
        let are_whole = |below| plain.symbols.is_whole && self.candidate(below).symbols.is_whole;
        let is_agreed = |margins| {
            below.as_ref().is_some_and(|below| {
                self.boards_within(below, margins).is_some() && !are_whole(below)
            })
        };
        let is_column =
            below.as_ref().is_some_and(|below| words_of(below).first() != words.first());
        let has_word = |extras: &[&str]| extras.iter().any(|word| is_word(word));
        let is_large = |word: &&str| number(word).is_none_or(|value| value > count);
        let is_no_tile = |extras: &[&str]| has_word(extras) || extras.iter().all(is_large);
        let is_not_typo = |(found, margins): &(Candidate, Margins)| {
            let (before, after) = (&words[..margins.before], &words[count - margins.after..]);
            let is_side = first.and_then(|side| side.checked_mul(side)) == Some(found.cells());
            let is_number = first == expected || is_side || is_column && after.is_empty();
            let is_known = expected.is_some() && is_number || is_side && found.beside.is_some();
            let is_end_safe =
                after.is_empty() || has_word(after) || !is_any_size && is_no_tile(after);
            (is_no_tile(before) || before.len() == 1 && is_known) && is_end_safe
        };
        // A usual blank must stay on the board, or a name among the extras could be taken for one.
        let has_blank = |words: &[&str]| words.iter().any(|word| alphabet.is_blank(word));
        let keeps_blank = |&Margins { before, after, .. }: &Margins| {
            has_blank(&words[before..count - after]) == has_blank(&words)
                || rows.iter().any(Row::has_empty_cell)
                || before + after == 1 && words[0] == "0"
        };
        (0..=MAX_EXTRAS.min(count.saturating_sub(1) / 2)).find_map(|extras| {
            let choices =
                (0..=extras).map(|after| margins(extras - after, after)).filter(keeps_blank);
            let found = choices.filter_map(|here| Some((self.boards_within(rows, here)?, here)));
            let (agreed, others): (Vec<_>, Vec<_>) = found.partition(|&(_, here)| is_agreed(here));
            agreed.into_iter().chain(others.into_iter().filter(is_not_typo)).next()
        })
    }

    /// The board, or the two boards side by side, that remain when `margins` are removed.
    fn boards_within(&self, rows: &[Row], margins: Margins) -> Option<Candidate> {
        let rows = trim(rows, margins)?;
        Some(self.candidate(&rows)).filter(Candidate::is_board).or_else(|| self.side_by_side(&rows))
    }
}

/// Removes the margins from `rows`. Returns `None` if that would leave a row without cells.
fn trim(rows: &[Row], Margins { before, after, .. }: Margins) -> Option<Vec<Row>> {
    let filled =
        |row: &Row| Vec::from_iter((0..row.cells.len()).filter(|&at| !row.cells[at].is_empty()));
    let mut rows = rows.to_vec();
    let last = rows.last_mut()?;
    if after > 0 {
        last.cells.truncate(*filled(last).iter().nth_back(after - 1)?);
    }
    if before > 0 {
        let end = *filled(&rows[0]).get(before - 1)?;
        rows[0].cells.drain(..=end);
    }
    rows.iter().all(|row| row.words().next().is_some()).then_some(rows)
}
