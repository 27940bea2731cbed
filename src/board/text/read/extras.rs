//! Finds a board on a line that also holds *extras*, such as the board's number, a name or a
//! solution length, or that holds a second board. In `1 2 3 4 0 5 31`, the `31` is an extra.
//!
//! A surplus number could also be a typing error, as in `1 2 3 4 0 5 5`, which must be reported. So
//! extras are ignored only if the line above or below has extras in the same places, if they could
//! not be tiles, or if the one extra in front looks like the board's number or size.

use super::alphabet::number;
use super::candidate::Candidate;
use super::prose::is_word;
use super::row::Context;
use super::row::Row;
use crate::board::puzzle::graph::Grid;

const MAX_EXTRAS: usize = 8;

/// A board, and the board to its right if two stand side by side.
pub(super) struct FoundBoards {
    pub candidate: Candidate,
    pub right_board: Option<Candidate>,
}

/// How many extras a line has before and after its boards.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Margins {
    before: usize,
    after: usize,
    /// The number of words on the line, counting both cells and extras.
    words: usize,
    /// The first word, if it is a number.
    number: Option<usize>,
}

/// What is known about the earlier lines, which helps to tell extras from cells.
pub(super) struct ExtrasFinder<'a> {
    pub context: &'a Context,
    /// The shape from the latest size line.
    pub declared_shape: Option<Grid>,
    /// The margins of the previous board's line, if it had any.
    pub above: Option<Margins>,
    /// The number that this board would have in a numbered list. It is `None` once a board without
    /// extras has been read.
    pub first_number: Option<usize>,
}

impl ExtrasFinder<'_> {
    /// Looks for margins that leave one or two boards in `rows`, which all come from one line.
    /// `plain` is the same rows with nothing removed, and `below` fetches the rows of the next
    /// board.
    ///
    /// The margins of the line above are tried first. If they seem to apply but leave an invalid
    /// board, that board is returned so that its error is reported. Otherwise the fewest extras
    /// win.
    pub fn find(
        &self,
        rows: &[Row],
        plain: &Candidate,
        below: impl FnOnce() -> Vec<Row>,
    ) -> Option<(FoundBoards, Margins)> {
        let words: Vec<&str> = rows.iter().flat_map(Row::words).collect();
        let margins = |before, after| Margins {
            before,
            after,
            words: words.len(),
            number: words.first().and_then(|word| number(word)),
        };
        let is_board = plain.is_board(&self.context.family, self.declared_shape);
        if let Some(above) = self.above {
            let here = margins(above.before, above.after);
            let continues_numbering =
                here.before > 0 && above.number.is_some_and(|last| here.number == Some(last + 1));
            match self.boards_within(rows, here) {
                Some(found) if !is_board || continues_numbering => return Some((found, here)),
                None if !is_board && (here.words == above.words || continues_numbering) => {
                    return Some((
                        FoundBoards {
                            candidate: Candidate::new(&trim(rows, here)?, &self.context.alphabet),
                            right_board: None,
                        },
                        here,
                    ));
                }
                _ => {}
            }
        }
        let is_any_size = self.context.family.is_one_row() && self.context.family.shape().is_none();
        if is_board
            || !is_any_size && plain.shape_in(&self.context.family, self.declared_shape).is_ok()
        {
            return None;
        }

        let below = below();
        let is_lined_up = below.iter().flat_map(Row::words).count() == words.len();
        // Margins are accepted if they also leave a board on the next line. The exception is when
        // both lines have each tile once as they are: those are boards of an unknown shape.
        let is_agreed = |margins| {
            is_lined_up
                && self.boards_within(&below, margins).is_some()
                && !(plain.is_whole && Candidate::new(&below, &self.context.alphabet).is_whole)
        };
        let has_numbers_below =
            is_lined_up && below.iter().flat_map(Row::words).next() != words.first().copied();
        let is_not_typo = |margins: Margins, found: &FoundBoards| {
            let is_no_tile = |extras: &[&str]| {
                extras.iter().any(|word| is_word(word))
                    || extras
                        .iter()
                        .all(|word| number(word).is_none_or(|value| value > words.len()))
            };
            let (before, after) = (&words[..margins.before], &words[words.len() - margins.after..]);
            let is_side = margins
                .number
                .is_some_and(|side| side.checked_mul(side) == Some(found.candidate.cells()));
            let is_numbered = before.len() == 1
                && self.first_number.is_some_and(|first| {
                    margins.number == Some(first)
                        || is_side
                        || has_numbers_below && after.is_empty()
                });
            let is_after_safe = is_no_tile(after)
                && (!is_any_size || after.is_empty() || after.iter().any(|word| is_word(word)));
            (is_no_tile(before)
                || is_numbered
                || is_side && before.len() == 1 && found.right_board.is_some())
                && is_after_safe
        };
        let blanks = words.iter().filter(|word| self.context.alphabet.is_blank(word)).count();
        (0..=MAX_EXTRAS.min(words.len().saturating_sub(1) / 2)).find_map(|extras| {
            let choices = (0..=extras).rev().map(|before| margins(before, extras - before));
            let mut found: Vec<_> = choices
                .filter_map(|margins| Some((self.boards_within(rows, margins)?, margins)))
                .collect();
            // If the line has a usual blank, the board must keep it. Otherwise a name among the
            // extras could be mistaken for a nonstandard blank.
            found.retain(|(_, margins)| {
                blanks == 0
                    || words[margins.before..words.len() - margins.after]
                        .iter()
                        .any(|word| self.context.alphabet.is_blank(word))
                    || rows.iter().any(|row| row.cells.contains(&String::new()))
                    || extras == 1 && words[0] == "0"
            });
            let best = found.iter().position(|(_, margins)| is_agreed(*margins)).or_else(|| {
                found.iter().position(|(found, margins)| is_not_typo(*margins, found))
            })?;
            Some(found.swap_remove(best))
        })
    }

    /// The board, or the two boards side by side, that remain when `margins` are removed.
    fn boards_within(&self, rows: &[Row], margins: Margins) -> Option<FoundBoards> {
        let rows = trim(rows, margins)?;
        let candidate = Candidate::new(&rows, &self.context.alphabet);
        if candidate.is_board(&self.context.family, self.declared_shape) {
            return Some(FoundBoards { candidate, right_board: None });
        }
        side_by_side(&rows, self.context, self.declared_shape)
    }
}

/// Splits each row in half, and returns the left and right boards if both are valid.
pub(super) fn side_by_side(
    rows: &[Row],
    context: &Context,
    declared_shape: Option<Grid>,
) -> Option<FoundBoards> {
    let half = |side: usize| {
        let half_of = |row: &Row| {
            let words: Vec<&str> = row.words().collect();
            let width = Some(words.len() / 2).filter(|width| 2 * width == words.len())?;
            Some(row.with_cells(words[side * width..][..width].iter().copied()))
        };
        let candidate = Candidate::new(
            &rows.iter().map(half_of).collect::<Option<Vec<_>>>()?,
            &context.alphabet,
        );
        candidate.is_board(&context.family, declared_shape).then_some(candidate)
    };
    Some(FoundBoards { candidate: half(0)?, right_board: Some(half(1)?) })
}

/// Removes the margins from `rows`. Returns `None` if that would leave a row without cells.
fn trim(rows: &[Row], Margins { before, after, .. }: Margins) -> Option<Vec<Row>> {
    let mut rows = rows.to_vec();
    let filled = |row: &Row| {
        (0..row.cells.len()).filter(|&at| !row.cells[at].is_empty()).collect::<Vec<_>>()
    };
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
