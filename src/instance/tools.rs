//! Defines [`Instance`], which is one start and its goal, in a built-in puzzle or in the caller's own
//! problem. Its methods solve it, trace a search step by step, compare algorithms, grade an answer, check a
//! heuristic against the true distances, and generate other random starts.

use std::fmt;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::results::{Audit, Comparison, Grade, Measured, Step};
use crate::base::error::Error;
use crate::base::problem::Predecessors;
use crate::base::report::Report;
use crate::board::puzzle::{Board, BoardInstance, Goal};
use crate::board::solve::{Dealt, Solution, erase, to_board};
use crate::custom::{CustomGoal, CustomInstance, Domain};
use crate::engine::Expansion;
use crate::graph::{Graph, Node, Query};
use crate::platform::threads::lock;
use crate::records::audit::AuditRecord;
use crate::records::mark::Mark;
use crate::records::measurement;
use crate::records::measurement::Measurement;
use crate::records::route::Route;
use crate::solver::{
    Algorithm, AnyState, CustomHeuristic, Deal, HeuristicChoice, HeuristicFn, InstanceRef,
    Notation, Solver, StateRef, deal, solve_all,
};
use crate::tasks::audit::audit;
use crate::tasks::compare;
use crate::tasks::compare::CompareOptions;
use crate::tasks::judge::Judge;
use crate::tasks::measure::Repeats;
use crate::tasks::measure::measure_own;
use crate::text::read_options::Tag;
use crate::text::sheet::SheetRow;

type OwnAlgorithm<'a, S> = (&'static str, &'a dyn Fn() -> Report<S>);

/// A start and a goal, in a puzzle or in a [`Domain`] of the caller's own, whose states have the type `S`.
///
/// Each method takes a [`Solver`], which supplies the limits and the choice of algorithm.
///
/// ```
/// use hopsearch::{Algorithm, Instance, Puzzle, Solver, Verdict};
///
/// let puzzle: Puzzle = "sliding".parse()?;
/// let start = puzzle.board("1 2 3/4 0 6/7 5 8")?;
/// let instance = Instance::of_board(&start, &puzzle.goal(&start, None)?);
/// let solver = Solver::default().algorithm(Algorithm::Astar);
///
/// let mut expanded = Vec::new();
/// let solution = instance.trace(&solver, |step| expanded.push(step.state.to_string()))?;
/// assert_eq!(expanded, ["1 2 3/4 0 6/7 5 8", "1 2 3/4 5 6/7 0 8"]);
/// assert_eq!(instance.moves(solution.outcome.path().unwrap())?, ["5", "8"]);
/// assert_eq!(instance.check(&solver, "down right")?.verdict, Verdict::Optimal);
/// # Ok::<(), hopsearch::Error>(())
/// ```
#[derive(Clone)]
pub struct Instance<S> {
    instance: InstanceRef,
    erase: Arc<dyn Fn(S) -> StateRef + Send + Sync>,
    view: fn(&dyn AnyState) -> &S,
    typed: fn(StateRef) -> S,
    heuristics: Vec<(&'static str, HeuristicFn)>,
}

impl Instance<Board> {
    /// A board and its goal.
    pub fn of_board(start: &Board, goal: &Goal) -> Self {
        let instance = Arc::new(BoardInstance { start: start.clone(), goal: goal.clone() });
        Self {
            instance,
            erase: Arc::new(erase),
            view: |state| state.typed(),
            typed: to_board,
            heuristics: Vec::new(),
        }
    }
}

impl Instance<Node> {
    /// The way from `start` to `goal`, each of which is a node's name or a map's cell as `x,y`. With
    /// `None`, it is the one that a maze marks.
    ///
    /// # Errors
    ///
    /// If there is no such node.
    pub fn of_graph<'a>(
        graph: &Graph,
        start: impl Into<Option<&'a str>>,
        goal: impl Into<Option<&'a str>>,
    ) -> Result<Self, Error> {
        Ok(Self {
            instance: Arc::new(Query::read(graph, start.into(), goal.into())?),
            erase: Arc::new(|node| Arc::new(node)),
            view: |state| state.typed(),
            typed: |state| state.typed::<Node>().clone(),
            heuristics: Vec::new(),
        })
    }
}

impl<S: Clone + 'static> Instance<S> {
    /// The way from `start` to `goal`. It can be searched from both ends if the domain's
    /// [structure](crate::Problem::structure) says that every move can be undone.
    pub fn new<D: Domain<State = S>>(domain: D, start: S, goal: S) -> Self {
        Self::of_custom(CustomInstance::new(domain, start, CustomGoal::State(goal)))
    }

    /// Like [`new`](Self::new), for one-way moves that can still be searched from both ends.
    pub fn with_predecessors<D: Domain<State = S> + Predecessors>(
        domain: D,
        start: S,
        goal: S,
    ) -> Self {
        Self::of_custom(
            CustomInstance::new(domain, start, CustomGoal::State(goal)).with_predecessors(),
        )
    }

    /// The way from `start` to any state that passes `is_goal`. It can be searched only from the start.
    pub fn with_goal_test<D: Domain<State = S>>(
        domain: D,
        start: S,
        is_goal: impl Fn(&S) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self::of_custom(CustomInstance::new(domain, start, CustomGoal::Test(Arc::new(is_goal))))
    }

    /// Adds a heuristic, which must never overestimate the cost from a state to the goal.
    ///
    /// An informed search uses the first one that was added, unless the solver names a built-in
    /// heuristic. [`compare`](Self::compare) uses them all.
    #[must_use]
    pub fn heuristic(
        mut self,
        name: &'static str,
        estimate: impl Fn(&S) -> f64 + Send + Sync + 'static,
    ) -> Self {
        let view = self.view;
        self.heuristics.push((name, Arc::new(move |state, _| estimate(view(state)))));
        self
    }

    /// As [`Solver::solve`].
    ///
    /// # Errors
    /// If the solver's algorithm or heuristic cannot serve this instance. So do the methods below.
    pub fn solve(&self, solver: &Solver) -> Result<Solution<S>, Error> {
        Ok(Solution::new(self.instance.solve(&self.equipped(solver), None)?, self.typed))
    }

    /// As [`Solver::solve_all`].
    pub fn solve_all(&self, solver: &Solver) -> Result<Solution<S>, Error> {
        Ok(Solution::new(
            solve_all(&*self.instance.job(&self.equipped(solver))?, None)?,
            self.typed,
        ))
    }

    /// Solves on one thread, in the textbook's order, and calls `on_step` for each expansion.
    pub fn trace(
        &self,
        solver: &Solver,
        on_step: impl FnMut(Step<S>) + Send,
    ) -> Result<Solution<S>, Error> {
        let (mut solver, on_step, typed) = (self.equipped(solver), Mutex::new(on_step), self.typed);
        solver.choice.tuning.is_traced = true;
        let watcher = |Expansion { side, node, frontier, .. }: Expansion<StateRef>| {
            let (h, f) = node.estimate.unzip();
            lock(&on_step)(Step {
                side,
                state: typed(node.state),
                parent: node.parent.map(typed),
                g: node.g,
                h,
                f,
                frontier,
            });
        };
        Ok(Solution::new(self.instance.solve(&solver, Some(&watcher))?, typed))
    }

    /// The names of the moves along `path`. It fails unless they lead from the start to the goal.
    pub fn moves(&self, path: &[S]) -> Result<Vec<String>, Error> {
        let states = path.iter().cloned().map(&*self.erase).collect();
        Ok(Route::replayed(&*self.instance, states, Notation::Tile)?.unambiguous_moves().collect())
    }

    /// Times each of `algorithms`, and each informed one with every heuristic that was added. Every
    /// path is replayed, and it is an error if two methods contradict each other.
    pub fn compare(&self, solver: &Solver, algorithms: &[Algorithm]) -> Result<Comparison, Error> {
        self.compare_with(solver, algorithms, &[])
    }

    /// Like [`compare`](Self::compare), with the caller's `own` algorithms too. Each is a name, and a
    /// function that solves this instance. The solver's limits do not reach those.
    pub fn compare_with(
        &self,
        solver: &Solver,
        algorithms: &[Algorithm],
        own: &[OwnAlgorithm<S>],
    ) -> Result<Comparison, Error> {
        let mut options = CompareOptions::of(
            algorithms.iter().copied().map(Some),
            Repeats { warmup: 1, runs: 3 },
        );
        if algorithms.iter().any(|algorithm| algorithm.is_informed()) {
            options.heuristics =
                solver.choice.heuristic.into_iter().chain(self.choices()).collect();
        }
        let solver = self.equipped(solver);
        let mut rows = compare::Comparison::new(&solver, &options)?
            .run(&*self.instance, &Tag::default())?
            .rows;
        for &(name, search) in own {
            rows.push(measure_own(
                &*self.instance,
                name,
                &|| search().map(&*self.erase),
                options.repeats,
            )?);
        }
        compare::relate(&*self.instance, &Tag::default(), &mut rows)?;
        let measured = |Measurement { record, .. }: &Measurement| Measured {
            name: record.method(),
            algorithm: record.own_name.is_none().then_some(record.algo),
            heuristic: record.heuristic,
            length: record.length,
            cost: record.cost.map(|cost| cost.0),
            stopped: record.stop,
            expanded: record.expanded,
            generated: record.generated,
            elapsed: Duration::from_secs_f64(record.seconds),
        };
        Ok(Comparison {
            runs: rows.iter().map(measured).collect(),
            table: measurement::shown(&rows).markdown(),
        })
    }

    /// Grades `answer`, which lists the names of its moves, against the solver's own solution.
    pub fn check(&self, solver: &Solver, answer: &str) -> Result<Grade, Error> {
        let Mark { verdict, reason, .. } = Judge::new(&self.equipped(solver)).mark(
            &*self.instance,
            None,
            &SheetRow::of(answer.into()),
            None,
        )?;
        Ok(Grade { verdict, reason })
    }

    /// Checks the heuristic against the true distances, as far from the goal as the solver's limits allow.
    pub fn audit(&self, solver: &Solver) -> Result<Audit, Error> {
        let AuditRecord { boards, admissible, consistent, counterexample, .. } =
            audit(&self.equipped(solver), &*self.instance)?;
        Ok(Audit {
            states: boards,
            admissible,
            consistent,
            counterexample: counterexample.map(|found| found.board),
        })
    }

    /// Deals other starts from which the goal can be reached, as [`Solver::deal`] does.
    pub fn deal(&self, solver: &Solver, wanted: Deal) -> Result<Dealt<S>, Error> {
        let (starts, stopped) = deal(&self.equipped(solver), &*self.instance, wanted)?;
        Ok(Dealt { boards: starts.into_iter().map(self.typed).collect(), stopped })
    }

    fn of_custom<D: Domain<State = S>>(instance: CustomInstance<D>) -> Self {
        let instance = Arc::new(instance);
        Self {
            instance: instance.clone(),
            erase: Arc::new(move |state| instance.erased(state)),
            view: CustomInstance::<D>::typed,
            typed: |state| CustomInstance::<D>::typed(&*state).clone(),
            heuristics: Vec::new(),
        }
    }

    fn choices(&self) -> impl Iterator<Item = HeuristicChoice> {
        let names = self.heuristics.iter().map(|&(name, _)| name).enumerate();
        names.map(|(number, name)| {
            HeuristicChoice::Custom(CustomHeuristic {
                number,
                name,
                is_admissible: true,
                is_consistent: false,
                takes_target: false,
            })
        })
    }

    /// `solver`, with the heuristics that were added.
    fn equipped(&self, solver: &Solver) -> Solver {
        let mut solver = solver.clone();
        solver.custom_heuristics =
            self.heuristics.iter().map(|(_, function)| Arc::clone(function)).collect();
        if solver.choice.algorithm.is_none_or(Algorithm::is_informed) {
            solver.choice.heuristic = solver.choice.heuristic.or(self.choices().next());
        }
        solver
    }
}

impl<S> fmt::Debug for Instance<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "Instance({} -> {})", self.instance.start(), self.instance.goal_text())
    }
}
