//! Move costs as whole numbers of *ticks*, so that sums are exact.
//!
//! In floating point, 0.1 + 0.2 is not 0.3, and a sum depends on the order of its terms. Two equally
//! cheap paths would then seem to differ, which reopens states and breaks stopping rules. So each
//! problem counts its costs in ticks of a fixed size, such as a billionth, and searches add only those.

use super::error::Error;

/// The cost of a move or a path, or an estimate of one, in ticks.
pub(crate) type Cost = u64;

/// Every larger cost counts as this one, so that a few can be added without overflow.
pub(crate) const MAX_COST: Cost = 1 << 60;
/// Stands for a move's cost that is negative or not a finite number.
pub(crate) const INVALID_COST: Cost = Cost::MAX;
/// The error that arithmetic on floats is allowed to have made, as a share of the result.
const ROUNDING: f64 = 1e-13;

/// This leaves room for a path of a thousand of the dearest moves.
const MOST_TICKS_IN_A_MOVE: f64 = 1e15;

/// The size of one problem's ticks, and what is known about the costs of its moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostModel {
    /// The ticks in a cost of 1. It is a power of ten.
    scale: f64,
    /// Whether every move costs one tick, so that a cost is a number of moves.
    pub(crate) is_unit: bool,
    /// No move costs less.
    pub(crate) least: Cost,
    /// The cost of every path is a multiple of this.
    pub(crate) step: Cost,
}

impl CostModel {
    pub(crate) const UNIT: Self = Self { scale: 1.0, is_unit: true, least: 1, step: 1 };
    /// For costs that are whole numbers, of which nothing else is known.
    pub(crate) const WHOLE: Self = Self { scale: 1.0, is_unit: false, least: 0, step: 1 };

    /// A model for costs of about the size of these `samples`. Its ticks keep nine digits of the
    /// least of them, unless the greatest would then leave too little room for long paths.
    pub(crate) fn fitting(samples: impl Iterator<Item = f64>) -> Self {
        let sizes = samples.filter(|&cost| cost > 0.0 && cost.is_finite()).map(|cost| (cost, cost));
        let (least, greatest) =
            sizes.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or((1.0, 1.0));
        let digits =
            (9.0 - least.log10().floor()).min((MOST_TICKS_IN_A_MOVE / greatest).log10().floor());
        Self { scale: 10f64.powi(digits.clamp(0.0, 300.0) as i32), ..Self::WHOLE }
    }

    /// A model for a problem in which `costs` are all that a move can cost.
    pub(crate) fn of_all(costs: impl Iterator<Item = f64> + Clone) -> Self {
        let model = Self::fitting(costs.clone());
        let (least, step) = costs
            .map(|cost| model.ticks(cost))
            .fold((MAX_COST, 0), |(least, step), ticks| (least.min(ticks), gcd(step, ticks)));
        Self { least: if step == 0 { 0 } else { least }, step: step.max(1), ..model }
    }

    /// A model in which every move costs 1, with ticks that are small enough for estimates with fractions.
    pub(crate) fn fine_unit() -> Self {
        Self::of_all([1.0].into_iter())
    }

    /// Fails unless the ticks keep this many `digits` of each of `costs`, and leave room for long paths.
    pub(crate) fn check_holds(
        self,
        digits: i32,
        mut costs: impl Iterator<Item = f64>,
    ) -> Result<(), Error> {
        let most_error = 10f64.powi(-digits);
        let is_lost = |&cost: &f64| {
            cost > MOST_TICKS_IN_A_MOVE
                || self.amount(self.ticks(cost)) > cost * (1.0 + most_error)
                || cost > 0.0 && self.ticks(cost) == 0
        };
        costs.find(is_lost).map_or(Ok(()), |cost| Err(Error::input(format!("the cost {cost:e} cannot be added exactly; keep the costs under 1e15, and round them to 15 digits of the greatest"))))
    }

    /// The ticks in a cost of 1.
    #[inline]
    pub(crate) fn one(self) -> Cost {
        (self.scale as Cost).min(MAX_COST)
    }

    /// The ticks of a move. They are rounded up and estimates are rounded down, so that an admissible
    /// or consistent heuristic stays so.
    #[inline]
    pub(crate) fn ticks(self, cost: f64) -> Cost {
        if !(0.0..f64::INFINITY).contains(&cost) {
            return INVALID_COST;
        }
        let exact = (cost * self.scale).min(MAX_COST as f64);
        let nearest = (exact + 0.5) as i64;
        (nearest + i64::from(exact * (1.0 - ROUNDING) > nearest as f64 + 1e-3)) as Cost
    }

    /// The ticks of an estimate. If every path's cost is whole, it is rounded up to a whole number,
    /// which cannot make it an overestimate.
    #[inline]
    pub(crate) fn estimate_ticks(self, estimate: f64) -> Cost {
        if self.is_unit || self.step.is_multiple_of(self.one()) {
            return ((estimate - 1e-9).ceil() as Cost)
                .saturating_mul(self.one())
                .min(self.infinite());
        }
        self.ticks_below(estimate)
    }

    /// The ticks of an estimate that is to keep its fraction.
    #[inline]
    pub(crate) fn ticks_below(self, estimate: f64) -> Cost {
        ((estimate * self.scale * (1.0 + ROUNDING / 100.0) + 1e-3) as Cost).min(MAX_COST)
    }

    /// The ticks of an infinite estimate.
    pub(crate) fn infinite(self) -> Cost {
        if self.is_unit { 1 << 30 } else { MAX_COST }
    }

    /// The least cost that a path can have, if it costs at least `bound`.
    pub(crate) fn round_up(self, bound: Cost) -> Cost {
        if self.step == 1 { bound } else { bound.next_multiple_of(self.step) }
    }

    /// `ticks` in the problem's own units.
    pub(crate) fn amount(self, ticks: Cost) -> f64 {
        ticks as f64 / self.scale
    }
}

/// The cost of two paths together.
#[inline(always)]
pub(crate) fn plus(first: Cost, second: Cost) -> Cost {
    (first + second).min(MAX_COST)
}

/// The greatest common divisor, by Euclid's algorithm.
pub(crate) fn gcd(a: Cost, b: Cost) -> Cost {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_add_exactly_at_any_size() {
        for size in [1e-12, 1.0, 1e6] {
            let model = CostModel::of_all([0.1, 0.2, 0.3].map(|cost| cost * size).into_iter());
            assert_eq!(model.ticks(0.1 * size) + model.ticks(0.2 * size), model.ticks(0.3 * size));
            assert_eq!(model.ticks_below((0.1 + 0.7) * size), 8 * model.step);
        }
    }

    #[test]
    fn an_estimate_never_passes_the_sum_of_its_moves() {
        let model = CostModel::fitting([1.0].into_iter());
        for (cost, moves) in [(2f64.sqrt(), 1_000), (1.0 / 3.0, 3), (2.0 / 3.0, 30_000)] {
            assert!(model.estimate_ticks(cost * moves as f64) <= model.ticks(cost) * moves);
        }
    }

    #[test]
    fn estimates_are_rounded_up_only_where_all_costs_are_whole() {
        let rounded = |costs: [f64; 2]| {
            let model = CostModel::of_all(costs.into_iter());
            model.amount(model.estimate_ticks(2.25))
        };
        assert_eq!((rounded([1.0, 3.0]), rounded([1.0, 1.5])), (3.0, 2.25));
    }
}
