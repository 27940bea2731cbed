//! Means, medians and the effective branching factor. Each is `None` if there are no values.

use crate::records::ratios::ratio;

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    ratio(sum, count)
}

pub(super) fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(values.get(values.len() / 2)?.midpoint(values[(values.len() - 1) / 2]))
}

/// A value below `least` counts as `least`, since one 0 would make the whole mean 0.
pub(super) fn geometric_mean(values: Vec<f64>, least: f64) -> Option<f64> {
    mean(values.into_iter().map(|value| value.max(least).ln())).map(f64::exp)
}

/// The effective branching factor (Nilsson, 1971): the b for which b + b² + … + b^length equals
/// `generated`. It is found by bisection.
pub(super) fn branching_factor(generated: f64, length: usize) -> Option<f64> {
    let tree = |b: f64| {
        if b == 1.0 { length as f64 } else { b * (b.powf(length as f64) - 1.0) / (b - 1.0) }
    };
    let (mut low, mut high) = (0.0, generated.powf(1.0 / length as f64).max(1.0));
    for _ in 0..50 {
        let middle = f64::midpoint(low, high);
        *(if tree(middle) < generated { &mut low } else { &mut high }) = middle;
    }
    (length > 0 && generated > 0.0).then_some(high)
}
