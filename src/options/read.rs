//! Turns a [`Request`], which holds a user's options as text, into the typed values that a task such as
//! solving or grading needs: the puzzle, the start and goal, the limits and the choice of algorithm. The
//! command line, Python and the playground web page all read their options here.

use super::request::Request;
use super::table::{COORDINATES, COST, DIAGONAL_COST, DIRECTED, ESTIMATES, NEIGHBOURS, REPEATS};
use crate::base::error::Error;
use crate::domains::find_heuristic;
use crate::domains::open_domain;
use crate::options::table::SCATTER;
use crate::options::table::{
    ALGO, ALL, BOUND, BY_LENGTH, CACHE_DIR, COUNT, DEPTH, GOAL, GOAL_TEST, HEURISTIC, MAX_DEPTH,
    MAX_EXPANDED, MAX_MEMORY, NO_SIMD, NOTATION, ONLY_ALGO, ONLY_HEURISTIC, ORDER, PRUNING, PUZZLE,
    RUNS, SCRAMBLE, SEED, START, SUMMARY, THREADS, TIES, TIMEOUT, TRACE, TREE, WARMUP, WEIGHT,
    WIDTH,
};
use crate::records::chart::Chart;
use crate::solver::{
    AnyDomain, Choice, DomainRef, DomainSource, GraphOptions, InstanceRef, Notation, OpenFile,
    Solver, Tuning,
};
use crate::tasks::compare::{CompareOptions, Grouping, ResultTable, SavedRuns, named};
use crate::tasks::compare::{charts, one_against_another};
use crate::tasks::generate::GenerateOptions;
use crate::tasks::grade::GradeOptions;
use crate::tasks::measure::Repeats;
use crate::tasks::solve::SolveOptions;

impl Request {
    pub fn domain(&self, open: OpenFile) -> Result<DomainRef, Error> {
        let name = self.get_or_default(&PUZZLE)?;
        open_domain(&DomainSource {
            name: &name,
            open,
            cost_rule: self.get(&COST)?,
            graph: self.graph_options()?,
        })
    }

    pub fn graph_options(&self) -> Result<GraphOptions, Error> {
        Ok(GraphOptions {
            is_directed: self.flag(&DIRECTED)?,
            neighbours: self.get(&NEIGHBOURS)?,
            diagonal_cost: self.get(&DIAGONAL_COST)?,
            estimates: self.path(&ESTIMATES)?,
            coordinates: self.path(&COORDINATES)?,
        })
    }

    /// The start that the scramble makes, if there is one, and the notation in which it was read.
    pub fn scrambled(&self, domain: &dyn AnyDomain) -> Result<Option<(String, Notation)>, Error> {
        let (goal, notation) = (self.get(&GOAL)?, self.get(&NOTATION)?);
        self.get(&SCRAMBLE)?
            .map(|moves| domain.scrambled(&moves, goal.as_deref(), notation))
            .transpose()
    }

    /// The start as text, whether it was given as a state or as a scramble.
    pub fn start(&self, domain: &dyn AnyDomain) -> Result<Option<String>, Error> {
        match (self.get(&START)?, self.get(&SCRAMBLE)?) {
            (start, None) => Ok(start),
            (None, Some(_)) => Ok(self.scrambled(domain)?.map(|(start, _)| start)),
            _ => Err(Error::input("give a start or a scramble, not both")),
        }
    }

    pub fn instance(&self, domain: &dyn AnyDomain) -> Result<InstanceRef, Error> {
        domain.instance(self.start(domain)?.as_deref(), self.get(&GOAL)?.as_deref())
    }

    /// Applies the request's limits and other settings to `solver`. A limit that is not given stays
    /// as it was. The memory limit is left to the front end, which knows the machine.
    pub fn configure(&self, mut solver: Solver) -> Result<Solver, Error> {
        let limits = &mut solver.limits;
        limits.timeout = self.get(&TIMEOUT)?.or(limits.timeout);
        limits.max_depth = self.get(&MAX_DEPTH)?.or(limits.max_depth);
        limits.max_expanded = self.get(&MAX_EXPANDED)?.or(limits.max_expanded);
        solver.tables.folder = self.path(&CACHE_DIR)?.or(solver.tables.folder);
        Ok(solver.simd(!self.flag(&NO_SIMD)?))
    }

    /// The algorithm, heuristic and settings for a solve or a census.
    pub fn choice(&self) -> Result<Choice, Error> {
        let tuning = Tuning {
            weight: self.get(&WEIGHT)?,
            width: self.get(&WIDTH)?,
            pruning: self.get(&PRUNING)?,
            is_traced: self.flag(&TRACE)?,
            ..self.textbook()?
        };
        Ok(Choice {
            algorithm: self.get_or_default(&ALGO)?,
            heuristic: self.get(&HEURISTIC)?,
            tuning,
        })
    }

    /// The order of moves and the time of the goal test. A course assignment may prescribe these,
    /// and a comparison uses the same ones for all its methods.
    fn textbook(&self) -> Result<Tuning, Error> {
        Ok(Tuning {
            order: self.get(&ORDER)?,
            goal_test: self.get(&GOAL_TEST)?,
            ties: self.get(&TIES)?,
            is_tree: self.flag(&TREE)?,
            ..Tuning::default()
        })
    }

    pub fn solve_options(&self, domain: &dyn AnyDomain) -> Result<SolveOptions, Error> {
        Ok(SolveOptions {
            all: self.flag(&ALL)?,
            scramble_notation: self.scrambled(domain)?.map(|(_, notation)| notation),
            notation: self.get_or_default(&NOTATION)?,
        })
    }

    pub fn compare_options(&self) -> Result<CompareOptions, Error> {
        Ok(CompareOptions {
            algorithms: self.list(&ALGO)?,
            heuristics: self.list(&HEURISTIC)?,
            threads: self.list(&THREADS)?,
            weights: self.list(&WEIGHT)?,
            widths: self.list(&WIDTH)?,
            prunings: self.list(&PRUNING)?,
            tuning: self.textbook()?,
            has_bound: self.flag(&BOUND)?,
            repeats: Repeats {
                warmup: self.get_or_default(&WARMUP)?,
                runs: self.get_or_default(&RUNS)?,
            },
            notation: self.get_or_default(&NOTATION)?,
            jobs: 1,
            conditions: self.conditions()?,
        })
    }

    fn conditions(&self) -> Result<Vec<String>, Error> {
        let graph = self.graph_options()?;
        let given = [
            named("max-memory", self.get(&MAX_MEMORY)?),
            named("cost", self.get(&COST)?),
            graph.is_directed.then(|| "directed".into()),
            named("neighbours", graph.neighbours),
            named("diagonal-cost", graph.diagonal_cost),
            named("estimates", self.get(&ESTIMATES)?),
            named("coordinates", self.get(&COORDINATES)?),
        ];
        Ok(given.into_iter().flatten().collect())
    }

    /// What each row of a comparison stands for.
    pub fn grouping(&self) -> Result<Grouping, Error> {
        match (self.flag(&SUMMARY)?, self.flag(&BY_LENGTH)?) {
            (false, false) => Ok(Grouping::Runs),
            (true, false) => Ok(Grouping::Methods),
            (false, true) => Ok(Grouping::Lengths),
            (true, true) => Err(Error::input("give summary or by_length, not both")),
        }
    }

    /// The results that a report covers, the notes on their files, and what each row stands for.
    pub fn report(&self, saved: SavedRuns) -> Result<(ResultTable, Vec<String>, Grouping), Error> {
        let (mut results, notes) = saved.gather()?;
        results.keep_only(&self.list(&ONLY_ALGO)?, &self.list(&ONLY_HEURISTIC)?, find_heuristic)?;
        let is_by_length = self.grouping()? == Grouping::Lengths;
        Ok((results, notes, if is_by_length { Grouping::Lengths } else { Grouping::Methods }))
    }

    /// The scatter plots that are asked for, or else the charts that suit `results`.
    pub fn charts(&self, results: &ResultTable) -> Result<Vec<Chart>, Error> {
        match self.get(&SCATTER)?.filter(|_| results.board_count() > 0) {
            Some(pair) => one_against_another(results, results.find_pair(&pair, find_heuristic)?),
            None => Ok(charts(results)),
        }
    }

    pub fn generate_options(&self) -> Result<GenerateOptions, Error> {
        Ok(GenerateOptions {
            count: self.get_or_default(&COUNT)?,
            names: Vec::new(),
            depths: self.list(&DEPTH)?,
            repeats: self.flag(&REPEATS)?,
            seed: self.get(&SEED)?.unwrap_or_else(GenerateOptions::new_seed),
            goal: self.get(&GOAL)?,
            notation: self.get_or_default(&NOTATION)?,
        })
    }

    pub fn grade_options(&self, domain: DomainRef) -> Result<GradeOptions, Error> {
        Ok(GradeOptions {
            start: self.start(&*domain)?,
            domain,
            goal: self.get(&GOAL)?,
            notation: self.get(&NOTATION)?,
        })
    }
}
