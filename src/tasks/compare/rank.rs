//! Checks that the algorithms in a comparison agree about one problem's least cost. For each run that proved
//! its answer, it also divides the time by that of the fastest such run.

use crate::base::amount::Amount;
use crate::records::measurement::Measurement;
use crate::records::search::{Record, Status};
use crate::tasks::failure::Failure;

/// Sets the `ratio` of each measurement that proved its answer: its time divided by the fastest
/// such time. Fails if any two measurements disagree about the least cost.
pub(super) fn rank(measurements: &mut [Measurement]) -> Result<(), Failure> {
    let records = || measurements.iter().map(|measurement| &measurement.record);
    let is_finished =
        |record: &Record| matches!(record.status, Status::Solved | Status::Unsolvable);
    let finished = || records().filter(|record| is_finished(record));
    if let Some(highest) = records().max_by(|a, b| bounds(a)[0].0.total_cmp(&bounds(b)[0].0))
        && let Some(lowest) =
            records().find(|record| bounds(record)[1].is_below(bounds(highest)[0]))
    {
        return Err(disagreement(highest, lowest));
    }
    // An instance that a rule proves unsolvable is not searched, so it has no times to rank.
    let best = finished().map(|record| record.seconds).reduce(f64::min).filter(|&best| best > 0.0);
    for measurement in
        measurements.iter_mut().filter(|measurement| is_finished(&measurement.record))
    {
        measurement.ratio = best.map(|best| measurement.record.seconds / best);
    }
    Ok(())
}

pub(super) fn disagreement(one: &Record, other: &Record) -> Failure {
    Failure::WrongAnswer(format!(
        "{} and {} disagree on {}",
        one.method(),
        other.method(),
        one.start
    ))
}

/// The range in which a run claims that the least cost lies. Infinity stands for no path. For
/// example, a run that stopped with a lower bound of 5 claims 5 to infinity.
pub(super) fn bounds(record: &Record) -> [Amount; 2] {
    let most = record.cost.unwrap_or(Amount(f64::INFINITY));
    [record.lower_bound.unwrap_or(most), most]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::records::measurement::Timing;
    use crate::solver::Notation;
    use crate::solver::SearchResult;
    use crate::solver::counting::Counting;

    /// Ranks runs with these outcomes, and tells which got a ratio. Returns `None` if they
    /// disagree.
    fn ranked(runs: &[(Status, Option<usize>, Option<usize>)]) -> Option<Vec<bool>> {
        let instance = Counting { start: 1, goal: 0 };
        let amount = |moves: Option<usize>| moves.map(|moves| Amount(moves as f64));
        let row = |&(status, length, lower_bound)| {
            let record =
                Record::new(&instance, SearchResult::unreachable(), Notation::Tile).unwrap();
            let record = Record {
                status,
                cost: amount(length),
                lower_bound: amount(lower_bound),
                seconds: 1.0,
                ..record
            };
            Measurement::new(record, Timing::of(vec![1.0]), None)
        };
        let mut rows: Vec<Measurement> = runs.iter().map(row).collect();
        rank(&mut rows).ok().map(|()| rows.iter().map(|row| row.ratio.is_some()).collect())
    }

    #[test]
    fn runs_disagree_if_no_length_fits_them_all() {
        let solved = |length| (Status::Solved, Some(length), None);
        let stopped = |bound| (Status::Stopped, None, Some(bound));
        let feasible = |bound, length| (Status::Feasible, Some(length), Some(bound));
        let unsolvable = (Status::Unsolvable, None, None);
        assert_eq!(
            ranked(&[solved(5), solved(5), stopped(5), feasible(3, 9)]),
            Some(vec![true, true, false, false])
        );
        assert_eq!(ranked(&[unsolvable, stopped(9)]), Some(vec![true, false]));
        for wrong in [solved(7), unsolvable, stopped(6), feasible(1, 3), feasible(7, 9)] {
            assert_eq!(ranked(&[solved(5), wrong]), None);
        }
    }
}
