//! Estimates how much time a *census* has left, from the levels that it has finished. A census is a
//! breadth-first search of the whole space, which counts the states at each depth.
//!
//! The share p of the space that has been reached grows roughly like a logistic (S-shaped) curve.
//! Its log odds, ln(p / (1 - p)), therefore grow roughly linearly with depth, and extrapolating
//! their latest slope gives the number of levels left.
//!
//! Once p is past one half, the time for a level is proportional to 1 - p. Before that, each level
//! still takes longer than the last, so the forecast is too short.

use std::time::Duration;

use crate::base::report::Progress;
use crate::base::words::seconds;

pub(crate) struct Forecast {
    space: f64,
    /// The number of states reached and the time spent, after each of the last three levels.
    recent: Vec<(f64, Duration)>,
}

impl Forecast {
    pub fn new(space: u128) -> Self {
        Self { space: space as f64, recent: Vec::new() }
    }

    pub fn add(&mut self, progress: &Progress) {
        if progress.level.depth == 0 {
            self.recent.clear();
        }
        let reached = self.recent.last().map_or(0.0, |last| last.0) + progress.level.states as f64;
        self.recent.push((reached, progress.elapsed));
        self.recent.drain(..self.recent.len().saturating_sub(3));
    }

    /// Describes the share of the space that has been reached, and the time left if that can be
    /// estimated.
    pub fn text(&self) -> String {
        let share = self.recent.last().map_or(0.0, |last| last.0 / self.space);
        let left = self.seconds_left().map(|left| {
            format!(", {} {} left", if share < 0.5 { "at least" } else { "about" }, seconds(left))
        });
        format!("{:.1}% of the space{}", 100.0 * share, left.unwrap_or_default())
    }

    fn seconds_left(&self) -> Option<f64> {
        let [(before, then), _, (reached, now)] = self.recent[..] else { return None };
        let odds = |reached: f64| (reached / (self.space - reached)).ln();
        // `ahead` is the remaining work: the integral of a level's cost over the log odds still to
        // come, in units of the present cost.
        let share = reached / self.space;
        let ahead =
            if share < 0.5 { 4_f64.ln() - odds(reached) } else { -share.ln() / (1.0 - share) };
        let level_pairs = ahead / (odds(reached) - odds(before));
        Some(level_pairs * (now - then).as_secs_f64())
            .filter(|left| left.is_finite() && *left >= 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The data are the shares reached and the seconds spent in a 3x5 census that took 2,467 s.
    #[test]
    fn it_is_near_the_truth_from_the_middle_on() {
        for [before, now] in [[(0.309, 998), (0.431, 1324)], [(0.561, 1625), (0.686, 1899)]] {
            let recent = [before, before, now].map(|(share, at)| (share, Duration::from_secs(at)));
            let left = Forecast { space: 1.0, recent: recent.into() }.seconds_left().unwrap();
            assert!((left / (2467 - now.1) as f64 - 1.0).abs() < 0.2, "{left}");
        }
    }
}
