//! A user's table with an estimate for each node, such as the straight-line distances to Bucharest.
//! It is checked against the true distances before a path that it finds is called cheapest.

use std::sync::Arc;

use crate::base::amount::Amount;
use crate::base::cost::Cost;
use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::base::words::quote;
use crate::engine::{Limits, RecentCache};
use crate::graph::network::Network;

pub(in crate::graph) struct EstimateTable {
    pub estimates: Vec<Cost>,
    /// The nodes for which the file gives 0, one of which is the goal that it is for.
    pub zeros: Vec<u32>,
    /// For each goal that the table has been checked against, what was found.
    checked: RecentCache<Vec<u32>, Option<String>>,
}

impl EstimateTable {
    /// A node that has no estimate gets 0.
    pub fn new(network: &Network, values: &[Option<[f64; 1]>]) -> Self {
        let zeros = (0..)
            .zip(values)
            .filter(|&(_, &value)| value == Some([0.0]))
            .map(|(node, _)| node)
            .collect();
        let estimates = values
            .iter()
            .map(|value| value.map_or(0, |[estimate]| network.costs.ticks_below(estimate)))
            .collect();
        Self { estimates, zeros, checked: RecentCache::default() }
    }

    /// Fails if the table is plainly for another goal than `goals`.
    pub fn check_goal(&self, network: &Network, goals: &[u32]) -> Result<(), Error> {
        let is_served =
            |goal: &u32| self.zeros.contains(goal) || self.estimates[*goal as usize] == 0;
        match self.zeros.first().zip(goals.iter().find(|goal| !is_served(goal))) {
            Some((&own, &goal)) => Err(Error::unsupported(format!(
                "the table of estimates serves only the goal {}, for which it gives 0, and not {}; choose another heuristic",
                quote(&network.name(own)),
                quote(&network.name(goal))
            ))),
            None => Ok(()),
        }
    }

    /// Describes the node nearest to `goals` at which the table overestimates, if there is one.
    /// `warn` is told too, the first time.
    pub fn overestimate(
        &self,
        network: &Network,
        goals: &[u32],
        limits: &Limits,
        warn: &dyn Fn(&str),
    ) -> Result<Arc<Option<String>>, Stop> {
        self.checked.get(goals.into(), || {
            let mut nearest = None;
            network.each_distance(limits, Side::Backward, goals, &mut |node, distance| {
                nearest = nearest
                    .or((self.estimates[node as usize] > distance).then_some((node, distance)));
            })?;
            let sentence = nearest.map(|(node, distance)| {
                let [estimate, distance] = [self.estimates[node as usize], distance]
                    .map(|ticks| Amount::new(network.costs.amount(ticks)));
                format!(
                    "the table of estimates is not admissible: it gives {estimate} for {}, \
                     whose cheapest path costs {distance}",
                    quote(&network.name(node))
                )
            });
            Ok(sentence.inspect(|sentence| warn(sentence)))
        })
    }
}
