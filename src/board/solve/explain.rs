//! Gives a heuristic's value on any board, and the terms that it is made of, for the playground web page.

use super::estimator::BoardEstimator;
use super::heuristics::BoardHeuristic;
use super::job::BoardJob;
use crate::base::amount::Amount;
use crate::base::cost::CostModel;
use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::base::words::listed;
use crate::board::puzzle::Board;
use crate::board::puzzle::rules::BLANK;

/// A heuristic as the searches of one job use it.
pub(crate) struct Estimates {
    /// By side.
    estimators: [Option<BoardEstimator>; 2],
    costs: CostModel,
}

impl BoardJob<'_> {
    pub(crate) fn estimates(&self, name: &str, is_two_ended: bool) -> Result<Estimates, Error> {
        let heuristic = BoardHeuristic::named(name);
        let costs = self.costs(Some(heuristic));
        let prepare = || {
            Ok([
                self.to_goal(heuristic, costs, true, false)?,
                if is_two_ended { self.to_start(heuristic)? } else { None },
            ])
        };
        let estimators = prepare().map_err(|stop: Stop| Error::unsupported(stop.to_string()))?;
        Ok(Estimates { estimators, costs })
    }

    /// Says how to work out the puzzle's [plain](BoardHeuristic::plain) heuristic on `board`, short of adding it up.
    pub(crate) fn explain_plain(&self, board: &Board) -> Result<String, Error> {
        let (labels, name) = (Vec::from_iter(board.labels()), BoardHeuristic::plain(board).name());
        if board.rules.has_blank() {
            let estimates = self.estimates(name, false)?;
            // The blank counts nothing, so a board of blanks and one tile has just that tile's term.
            let term = |cell: usize| {
                let alone = (0..labels.len())
                    .map(|other| if other == cell { board.cells[cell] } else { BLANK });
                let term = estimates.at(Side::Forward, &board.with_cells(alone.collect()));
                (term > 0.0).then(|| format!("{} for tile {}", Amount::new(term), labels[cell]))
            };
            let weight =
                if self.costs(None).is_unit { "" } else { ", and each step counts what it costs" };
            return Ok(match listed((0..labels.len()).filter_map(term), "and") {
                terms if terms.is_empty() => "every tile is on a cell where it may end".into(),
                terms => format!("the blank does not count{weight}; add up {terms}"),
            });
        }
        let Ok(Some(BoardEstimator::Pairs(pairs))) =
            self.to_goal(BoardHeuristic::Gap, CostModel::UNIT, true, false)
        else {
            return Err(Error::unsupported("this heuristic cannot be explained"));
        };
        let (wrong, divisor) = pairs.wrong_pairs(&board.cells);
        let gap = |&(cell, other): &(usize, Option<usize>)| {
            format!(
                "between {} and {}",
                labels[cell],
                other.map_or("the end", |other| labels[other])
            )
        };
        let rule = match divisor {
            _ if !self.costs(None).is_unit => {
                "each counts what the cheapest move that could repair it costs".into()
            }
            1 => "each counts 1".into(),
            _ => format!(
                "one move can repair {divisor}, so divide their number by that and round up"
            ),
        };
        Ok(match wrong.len() {
            0 => "there is no gap".into(),
            _ => format!("the gaps are {}; {rule}", listed(wrong.iter().map(gap), "and")),
        })
    }
}

impl Estimates {
    /// The estimate toward the end that `side` is heading for.
    pub fn at(&self, side: Side, board: &Board) -> f64 {
        self.costs.amount(
            self.estimators[side as usize]
                .as_ref()
                .map_or(0, |estimator| estimator.at(&board.cells)),
        )
    }
}
