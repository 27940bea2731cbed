//! Lists the strategies that the playground can offer for an instance, each with the settings that it takes.

use serde::Serialize;

use crate::base::error::Error;
use crate::board::solve::{BoardHeuristic, weakened_gap};
use crate::catalogue::WEAKENED_GAPS;
use crate::solver::{Algorithm, AnyInstance, Choice, HeuristicChoice, Setting, Solver};

#[derive(Serialize)]
pub(super) struct Offer {
    algo: &'static str,
    /// It is empty for a blind search.
    heuristics: Vec<&'static str>,
    weight: bool,
    width: bool,
}

/// The strategies that run on one thread and can serve `instance`.
pub(super) fn offers(solver: &Solver, instance: &dyn AnyInstance) -> Result<Vec<Offer>, Error> {
    let mut heuristics = Vec::from_iter(
        instance
            .job(&solver.clone().algorithm(Algorithm::Bfs))?
            .heuristics()
            .iter()
            .map(|offer| offer.name),
    );
    if heuristics.contains(&BoardHeuristic::Gap.name()) {
        heuristics.extend((1..=WEAKENED_GAPS.len() as u8).map(weakened_gap));
    }
    let offer = |&algorithm: &Algorithm| {
        let serves = |heuristic: Option<&'static str>| {
            let choice = Choice {
                algorithm: Some(algorithm),
                heuristic: heuristic.map(HeuristicChoice::BuiltIn),
                ..Choice::default()
            };
            instance.first_stage(&solver.choosing(choice)).is_ok()
        };
        let heuristics =
            Vec::from_iter(heuristics.iter().copied().filter(|&name| serves(Some(name))));
        let is_able = if algorithm.is_informed() { !heuristics.is_empty() } else { serves(None) };
        is_able.then(|| Offer {
            algo: algorithm.name(),
            heuristics,
            weight: algorithm.takes(Setting::Weight),
            width: algorithm.takes(Setting::Width),
        })
    };
    let shown = Algorithm::EVERY
        .iter()
        .filter(|algorithm| algorithm.takes(Setting::Steps) || algorithm.is_anytime());
    Ok(shown.filter_map(offer).collect())
}
