//! Setting the methods on one board against each other.

use super::failure::Failure;
use crate::records::measurement::Measurement;
use crate::records::search::{Record, Status};

/// Ranks one board's measurements against the fastest that finished. Fails if any two disagree.
pub(crate) fn rank(measurements: &mut [Measurement]) -> Result<(), Failure> {
    let records = || measurements.iter().map(|measurement| &measurement.record);
    let is_finished = |record: &Record| record.status != Status::Stopped;
    let finished = || records().filter(|record| is_finished(record));
    if let Some(first) = finished().next()
        && let Some(other) =
            records().find(|other| contradicts(other.length, other.lower_bound, first.length))
    {
        let (one, other) = (first.method(), other.method());
        return Err(Failure::WrongAnswer(format!("{one} and {other} disagree on {}", first.start)));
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

/// Whether a run that found `length`, or stopped at `lower_bound`, rules out `answer`.
fn contradicts(length: Option<usize>, lower_bound: Option<usize>, answer: Option<usize>) -> bool {
    lower_bound.map_or(length != answer, |bound| answer.is_some_and(|answer| answer < bound))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_different_length_or_a_higher_bound_is_a_disagreement() {
        assert!(!contradicts(Some(5), None, Some(5)));
        assert!(contradicts(Some(7), None, Some(5)));
        assert!(contradicts(None, None, Some(5)));
        assert!(contradicts(None, Some(6), Some(5)));
        assert!(!contradicts(None, Some(5), Some(5)));
        assert!(!contradicts(None, Some(9), None));
    }
}
