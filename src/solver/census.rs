//! Runs a census, which counts the states at each depth from the start. It first checks that the
//! chosen algorithm can do so.

use super::job::Job;
use super::state::StateRef;
use super::strategy::Algorithm;
use super::tuning::Setting;
use crate::base::error::Error;
use crate::base::report::Census;
use crate::base::words::listed;

pub(crate) fn census(job: &dyn Job) -> Result<Census<StateRef>, Error> {
    let choice = job.context().solver.choice;
    if choice.heuristic.is_some() {
        return Err(Error::unsupported("a census takes no heuristic"));
    }
    choice.check("")?;
    let is_able = |&algorithm: &Algorithm| {
        algorithm.takes(Setting::Census)
            && !(algorithm.is_specialised() && job.specialised_obstacle(algorithm).is_some())
            && (job.is_graph() || !algorithm.needs_graph())
    };
    match choice.algorithm.filter(|algorithm| !is_able(algorithm)) {
        None => Ok(job.census()),
        Some(other) => {
            let able = listed(Algorithm::EVERY.iter().copied().filter(is_able), "or");
            Err(Error::unsupported(format!("`{other}` cannot take a census; use {able}")))
        }
    }
}
