//! Choosing the checkpoint that the processes of a cluster resume from.

use serde::{Deserialize, Serialize};

use super::checkpoint::CensusStage;
use crate::base::error::Error;
use crate::base::words::listed;

/// The checkpoints that one process found in its folder.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedStages {
    pub folder: String,
    pub stages: Vec<CensusStage>,
}

impl SavedStages {
    /// The latest stage that every process holds, or `None` if the census has yet to begin. `held`
    /// has `None` for a process with no work folder.
    ///
    /// It is an error if some process has work to lose and they have no stage in common. The likely
    /// cause is a mistyped folder, and to start again would delete hours of work.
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
