//! Setting the methods on one board against each other.

use std::ops::RangeInclusive;

use crate::records::measurement::Measurement;
use crate::records::search::{Record, Status};
use crate::tasks::failure::Failure;

/// Ranks one board's measurements against the fastest that proved its answer. Fails if any two disagree.
pub(super) fn rank(measurements: &mut [Measurement]) -> Result<(), Failure> {
    let records = || measurements.iter().map(|measurement| &measurement.record);
    let is_finished =
        |record: &Record| matches!(record.status, Status::Solved | Status::Unsolvable);
    let finished = || records().filter(|record| is_finished(record));
    let bounds = |record: &&Record| bounds(record.status, record.length, record.lower_bound);
    if let Some(highest) = records().max_by_key(|record| *bounds(record).start())
        && let Some(lowest) =
            records().find(|record| bounds(record).end() < bounds(&highest).start())
    {
        let (one, other) = (highest.method(), lowest.method());
        return Err(Failure::WrongAnswer(format!(
            "{one} and {other} disagree on {}",
            lowest.start
        )));
    }
    // A board that a rule proves unsolvable is not searched, and has no times to rank.
    let best = finished().map(|record| record.seconds).reduce(f64::min).filter(|&best| best > 0.0);
    for measurement in
        measurements.iter_mut().filter(|measurement| is_finished(&measurement.record))
    {
        measurement.ratio = best.map(|best| measurement.record.seconds / best);
    }
    Ok(())
}

/// What a run claims the shortest length to lie within, where `usize::MAX` is no path at all.
pub(super) fn bounds(
    status: Status,
    length: Option<usize>,
    lower_bound: Option<usize>,
) -> RangeInclusive<usize> {
    let most = length.unwrap_or(usize::MAX);
    match status {
        Status::Solved | Status::Unsolvable => most..=most,
        Status::Stopped | Status::Feasible => lower_bound.unwrap_or(0)..=most,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::text::Puzzle;
    use crate::records::measurement::Timing;
    use crate::solver::Notation;
    use crate::solver::{AnyInstance, Solver};

    /// The ratios of runs that end so, if they agree.
    fn ranked(runs: &[(Status, Option<usize>, Option<usize>)]) -> Option<Vec<bool>> {
        let instance = "sliding".parse::<Puzzle>().unwrap().board_instance(None, None).unwrap();
        let solver = Solver::default();
        let row = |&(status, length, lower_bound)| {
            let solution = <dyn AnyInstance>::solve(&instance, &solver, None).unwrap();
            let record = Record::new(&instance, solution, Notation::Tile).unwrap();
            let record = Record { status, length, lower_bound, seconds: 1.0, ..record };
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
