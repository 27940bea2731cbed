//! Chooses the *checkpoint* (saved progress) from which the processes that share a long search resume: the
//! latest that all of them have. If they have none in common but some have made progress, it reports an
//! error, so that a mistyped folder name does not discard that work.

use serde::{Deserialize, Serialize};

use super::checkpoint::CensusStage;
use crate::base::error::Error;
use crate::base::words::listed;

/// The stages of the checkpoints that one process found in its work folder. The field names are
/// sent over the network.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedStages {
    pub folder: String,
    pub stages: Vec<CensusStage>,
}

impl SavedStages {
    /// The latest stage that every process has saved, or `None` if the census must start from the
    /// beginning. `held` has an entry for each process, which is `None` if it has no work folder.
    ///
    /// Fails if there is no common stage but some process has a checkpoint past depth 0. The likely
    /// cause is a mistyped folder, and starting again could delete hours of work.
    pub fn common_stage(held: &[Option<Self>]) -> Result<Option<&CensusStage>, Error> {
        let holds = |saved: &Option<Self>, stage: &CensusStage| {
            saved.as_ref().is_some_and(|saved| saved.stages.contains(stage))
        };
        let stages = || held.iter().flatten().flat_map(|saved| &saved.stages);
        let common = stages().filter(|stage| held.iter().all(|other| holds(other, stage))).max();
        let (None, Some(latest @ CensusStage { depth: 1.., .. })) = (common, stages().max()) else {
            return Ok(common);
        };
        let lack = |(process, saved): (usize, &Option<Self>)| match saved {
            None => format!("process {process} has no --work-dir"),
            Some(Self { folder, stages }) if stages.is_empty() => {
                format!("process {process} has no checkpoint in {folder}")
            }
            Some(Self { folder, .. }) => {
                format!("process {process} has only an older checkpoint in {folder}")
            }
        };
        let lacking = held.iter().enumerate().filter(|(_, saved)| !holds(saved, latest));
        Err(Error::input(format!(
            "the census cannot resume from depth {}, because {}; nothing was deleted. Correct \
             --work-dir, or delete every process's hopsearch-census folder to start again",
            latest.depth,
            listed(lacking.map(lack), "and")
        )))
    }
}
