//! Tells the solver how to solve a query: which heuristics apply, and which search to choose.

use std::f64::consts::SQRT_2;
use std::sync::Arc;

use super::heuristic::landmarks::Landmarks;
use super::heuristic::{GraphHeuristic, on_grid};
use super::query::{Query, SearchedQuery};
use crate::base::cost::Cost;
use crate::base::error::Error;
use crate::base::report::{Side, Stop};
use crate::engine::{AnyEstimator, Estimator, Growth, Nowhere};
use crate::platform::clock::Instant;
use crate::platform::threads::lock;
use crate::solver::{
    Algorithm, Deal, Dealing, HeuristicChoice, HeuristicOffer, Job, JobContext, Prepared, Sampler,
    Searchable, Shortfall, Solver, Stage, TableEvent,
};

/// After this many queries of a file, more are likely to follow, and landmarks repay their cost.
const MANY_QUERIES: usize = 32;

pub(super) struct GraphJob<'a> {
    query: &'a Query,
    /// The caller's solver, less the memory that the graph takes.
    solver: Solver,
    started: Instant,
}

/// A heuristic that is a function of a node's number.
struct OfNode<F>(F);

impl<F: Fn(u32) -> Cost> Estimator<u64> for OfNode<F> {
    type Value = Cost;
    type Lookups = ();
    const NEEDS_COSTS: bool = true;

    #[inline]
    fn evaluate(&self, &node: &u64) -> Cost {
        self.0(node as u32)
    }

    fn cost(&self, &value: &Cost) -> Cost {
        value
    }
}

type SharedEstimator<'a> = Arc<dyn AnyEstimator<SearchedQuery<'a>> + 'a>;

impl<'a> GraphJob<'a> {
    pub fn new(query: &'a Query, solver: &Solver) -> Result<Self, Error> {
        let bytes = query.graph.bytes() as u64;
        let solver = solver.limited(|limits| {
            limits.max_memory = limits.max_memory.map(|most| most.saturating_sub(bytes))
        });
        let job = Self { query, solver, started: Instant::now() };
        let choice = job.solver.choice;
        let is_chosen = choice.heuristic_name().unwrap_or(job.default_heuristic())
            == GraphHeuristic::Table.name();
        let table = query
            .graph
            .table
            .as_ref()
            .filter(|_| is_chosen && choice.algorithm.is_none_or(Algorithm::is_informed));
        table.map_or(Ok(()), |table| table.check_goal(query.network(), &query.goals)).map(|()| job)
    }

    fn obstacle(&self, heuristic: GraphHeuristic) -> Option<&'static str> {
        let (graph, map) = (&self.query.graph, self.query.network().map());
        let has_diagonal_below =
            |cost| map.and_then(|map| map.diagonal).is_some_and(|diagonal| diagonal < cost);
        match heuristic {
            GraphHeuristic::Octile | GraphHeuristic::Manhattan if map.is_none() => {
                Some("it needs a map")
            }
            GraphHeuristic::Manhattan if has_diagonal_below(2.0) => {
                Some("it overestimates if a diagonal step costs less than 2")
            }
            GraphHeuristic::Euclidean if has_diagonal_below(SQRT_2) => {
                Some("it overestimates if a diagonal step costs less than √2")
            }
            GraphHeuristic::Euclidean if map.is_none() && graph.coordinates.is_none() => {
                Some("it needs --coordinates")
            }
            GraphHeuristic::Table if graph.table.is_none() => Some("it needs --estimates"),
            _ => None,
        }
    }

    /// The best heuristic of a map that needs no table.
    fn on_grid(&self) -> Option<GraphHeuristic> {
        let has_diagonals = self.query.network().map()?.diagonal.is_some();
        Some(if has_diagonals { GraphHeuristic::Octile } else { GraphHeuristic::Manhattan })
    }

    fn landmarks(&self) -> Result<Arc<Landmarks>, Stop> {
        let mut landmarks = lock(&self.query.graph.landmarks);
        if landmarks.is_none() {
            *landmarks = Some(Arc::new(Landmarks::new(
                self.query.network(),
                &self.context().table_limits(),
            )?));
        }
        Ok(Arc::clone(landmarks.as_ref().expect("they were just built")))
    }

    fn table_overestimate(&self) -> Result<Option<String>, Stop> {
        let Some(table) = &self.query.graph.table else { return Ok(None) };
        let warn = &|sentence: &str| {
            self.solver.tables.announce(TableEvent::Warning { sentence: sentence.into() })
        };
        Ok(Option::clone(&*table.overestimate(
            self.query.network(),
            &self.query.goals,
            &self.context().limits(),
            warn,
        )?))
    }

    /// The heuristic for `side`, which estimates the distance to the other end.
    fn estimator(
        &self,
        heuristic: GraphHeuristic,
        side: Side,
    ) -> Result<SharedEstimator<'a>, Stop> {
        let Query { graph, start, goals, .. } = self.query;
        let targets = if side == Side::Forward { goals } else { std::slice::from_ref(start) };
        let nearest = move |distance: &dyn Fn(u32) -> Cost| {
            targets.iter().map(|&target| distance(target)).min().unwrap_or(0)
        };
        Ok(match (heuristic, graph.network.map(), &graph.coordinates, &graph.table) {
            (GraphHeuristic::Octile, Some(map), ..) => {
                Arc::new(OfNode(on_grid::to_nearest(map, targets, on_grid::octile(map))))
            }
            (GraphHeuristic::Manhattan, Some(map), ..) => {
                Arc::new(OfNode(on_grid::to_nearest(map, targets, on_grid::manhattan(map))))
            }
            (GraphHeuristic::Euclidean, Some(map), ..) => {
                Arc::new(OfNode(on_grid::to_nearest(map, targets, on_grid::euclidean(map))))
            }
            (GraphHeuristic::Euclidean, _, Some(coordinates), _) => {
                Arc::new(OfNode(move |node| nearest(&|target| coordinates.estimate(node, target))))
            }
            (GraphHeuristic::Table, .., Some(table)) => {
                self.table_overestimate()?;
                Arc::new(OfNode(move |node| {
                    if goals.contains(&node) { 0 } else { table.estimates[node as usize] }
                }))
            }
            (GraphHeuristic::Landmarks, map, ..) => {
                // Across open ground, the geometry of a map knows more than the landmarks do.
                let geometry =
                    map.map(|map| on_grid::to_nearest(map, targets, on_grid::octile(map)));
                let landmarks = self.landmarks()?;
                Arc::new(OfNode(move |node| {
                    let bound = nearest(&|target| {
                        if side == Side::Forward {
                            landmarks.estimate(node, target)
                        } else {
                            landmarks.estimate(target, node)
                        }
                    });
                    geometry.as_ref().map_or(bound, |geometry| geometry(node).max(bound))
                }))
            }
            _ => Arc::new(OfNode(|_| 0)),
        })
    }
}

impl Job for GraphJob<'_> {
    fn context(&self) -> JobContext<'_> {
        JobContext { solver: &self.solver, started: self.started }
    }

    fn backward_obstacle(&self) -> Option<String> {
        None
    }

    fn prepare(&self, stage: Stage) -> Result<Option<Box<dyn Searchable + '_>>, Stop> {
        let (network, choice) = (self.query.network(), self.solver.choice);
        let mut prepared =
            Prepared::new(SearchedQuery { query: self.query, order: choice.tuning.order });
        prepared.dense = (!choice.is_stepwise()).then_some(&*network.arrays);
        if self.has_costs() || stage.algorithm.is_informed() {
            prepared.costs = network.costs;
        }
        if let Some(name) = stage.heuristic {
            let heuristic =
                name.parse().expect("the plan names only heuristics that the domain offers");
            prepared.to_goal = Some(self.estimator(heuristic, Side::Forward)?);
            prepared.to_start = stage
                .algorithm
                .is_two_ended()
                .then(|| self.estimator(heuristic, Side::Backward))
                .transpose()?;
            prepared.table_bytes =
                if heuristic == GraphHeuristic::Landmarks { Landmarks::bytes(network) } else { 0 };
            prepared.overestimate =
                if heuristic == GraphHeuristic::Table { self.table_overestimate()? } else { None };
        }
        Ok(Some(Box::new(prepared)))
    }

    fn heuristics(&self) -> Vec<HeuristicOffer> {
        let offer = |&heuristic: &GraphHeuristic| HeuristicOffer {
            name: heuristic.name(),
            obstacle: self.obstacle(heuristic),
        };
        GraphHeuristic::EVERY.iter().map(offer).collect()
    }

    fn default_heuristic(&self) -> &'static str {
        let graph = &self.query.graph;
        let own = graph.table.as_ref().map(|_| GraphHeuristic::Table).or(self.on_grid());
        own.or(graph.coordinates.as_ref().map(|_| GraphHeuristic::Euclidean))
            .unwrap_or(GraphHeuristic::Landmarks)
            .name()
    }

    fn portfolio(&self) -> Vec<Stage> {
        let astar = |heuristic: GraphHeuristic| Stage::informed(Algorithm::Astar, heuristic.name());
        let plain = match self.on_grid() {
            _ if self.query.graph.table.is_some() && self.table_overestimate() == Ok(None) => {
                return vec![astar(GraphHeuristic::Table)];
            }
            Some(heuristic) => astar(heuristic),
            None if self.has_costs() => Stage::blind(Algorithm::BidirUcs),
            None => return vec![Stage::blind(Algorithm::Bidir)],
        };
        if self.query.number < MANY_QUERIES {
            return vec![plain];
        }
        // Short queries never need the landmarks. The last stage runs if those do not fit.
        let short = self.query.network().nodes.isqrt().max(64) as u64;
        vec![plain.within(short), astar(GraphHeuristic::Landmarks), plain]
    }

    fn default_algorithm(&self) -> Algorithm {
        let needs_no_tables = self.default_heuristic() != GraphHeuristic::Landmarks.name();
        match self.solver.choice.heuristic.is_some() || needs_no_tables {
            true => Algorithm::Astar,
            false if self.has_costs() => Algorithm::Ucs,
            false => Algorithm::Bfs,
        }
    }

    fn refine(&self, stage: Stage) -> Result<Vec<Stage>, Error> {
        if self.solver.choice.tuning.order.is_some() && self.query.network().map().is_none() {
            Err(Error::unsupported(
                "an order of moves needs a map; a graph's edges are tried in the order of its file",
            ))
        } else if stage.algorithm.is_two_ended()
            && stage.heuristic == Some(GraphHeuristic::Table.name())
        {
            Err(Error::unsupported(format!(
                "`{}` needs estimates toward the start too, and a table serves only its goal; choose another heuristic, such as `landmarks`",
                stage.algorithm
            )))
        } else {
            Ok(vec![stage])
        }
    }

    fn has_costs(&self) -> bool {
        self.query.network().has_costs && !self.solver.counts_moves
    }

    fn is_graph(&self) -> bool {
        true
    }
}

impl Dealing for GraphJob<'_> {
    /// Node numbers are listed far sooner than names, so all dealing is done below.
    fn most_listed(&self, _: Deal) -> usize {
        0
    }

    fn deal_unlisted(&self, sampler: &mut Sampler) -> Result<bool, Shortfall> {
        let (wanted, goals) = (sampler.deal, &mut self.query.goals.iter().map(|&goal| goal.into()));
        let mut levels =
            self.query.network().arrays.levels(sampler.monitor, Side::Backward, goals)?;
        let mut depth = 0;
        while wanted.depth != Some(depth) && matches!(levels.grow(&Nowhere, 0)?, Growth::Grew) {
            depth += 1;
        }
        let depths = wanted.depth.map_or(1..=depth, |wanted| wanted..=depth);
        let mut nodes = Vec::from_iter(depths.flat_map(|depth| levels.level(depth)).copied());
        // The first steps of a Fisher-Yates shuffle.
        for at in 0..wanted.count.min(nodes.len()) {
            let other = at + sampler.below(nodes.len() - at);
            nodes.swap(at, other);
            sampler.dealt.push(self.query.node(nodes[at] as u32));
        }
        sampler.ensure_enough(nodes.len() as u64).map(|()| true)
    }

    fn noun(&self) -> &'static str {
        if self.query.network().map().is_some() { "cell" } else { "node" }
    }
}

impl From<GraphHeuristic> for HeuristicChoice {
    fn from(heuristic: GraphHeuristic) -> Self {
        Self::BuiltIn(heuristic.name())
    }
}

impl Solver {
    /// Uses this heuristic on a [`Graph`](crate::Graph), instead of choosing one.
    pub fn graph_heuristic(mut self, heuristic: GraphHeuristic) -> Self {
        self.choice.heuristic = Some(heuristic.into());
        self
    }
}
