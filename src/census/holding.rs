//! Choosing the checkpoint that the processes of a cluster resume from.

use serde::{Deserialize, Serialize};

use super::checkpoint::Stage;
use crate::base::error::Error;
use crate::base::words::listed;

/// The checkpoints that one process found in its folder.
#[derive(Serialize, Deserialize)]
pub(super) struct Holding {
    pub folder: String,
    pub stages: Vec<Stage>,
}

impl Holding {
    /// The latest stage that every process holds, or `None` if the census has yet to begin. `held`
    /// has `None` for a process with no work folder.
    ///
    /// It is an error if some process has work to lose and they have no stage in common. The likely
    /// cause is a mistyped folder, and to start again would delete hours of work.
    pub fn common_stage(held: &[Option<Self>]) -> Result<Option<&Stage>, Error> {
        let holds = |holding: &Option<Self>, stage: &Stage| {
            holding.as_ref().is_some_and(|holding| holding.stages.contains(stage))
        };
        let stages = || held.iter().flatten().flat_map(|holding| &holding.stages);
        let common = stages().filter(|stage| held.iter().all(|other| holds(other, stage))).max();
        let (None, Some(latest @ Stage { depth: 1.., .. })) = (common, stages().max()) else {
            return Ok(common);
        };
        let lack = |(process, holding): (usize, &Option<Self>)| match holding {
            None => format!("process {process} has no --work-dir"),
            Some(Self { folder, stages }) if stages.is_empty() => {
                format!("process {process} has no checkpoint in {folder}")
            }
            Some(Self { folder, .. }) => {
                format!("process {process} has only an older checkpoint in {folder}")
            }
        };
        let lacking = held.iter().enumerate().filter(|(_, holding)| !holds(holding, latest));
        Err(Error::input(format!(
            "the census cannot resume from depth {}, because {}; nothing was deleted. Correct \
             --work-dir, or delete every process's hopsearch-census folder to start again",
            latest.depth,
            listed(lacking.map(lack), "and")
        )))
    }
}
