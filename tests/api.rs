//! Every public signature, spelled out. A change that breaks this file breaks users' programs.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use hopsearch::{
    Algorithm, Board, BoardHeuristic, Census, Consistent, Deal, Dealt, Error, ErrorKind, Estimate,
    Goal, Heuristic, Level, Notation, Outcome, Predecessors, Problem, Progress, Puzzle, Report,
    Search, Side, Solution, Solutions, Solver, Stats, Stop, Structure, TableEvent,
};

/// The numbers 0 to 9 in a row, written out so that a state is neither `Copy` nor off the heap.
struct Row;

fn number(state: &str) -> u32 {
    state.parse().unwrap()
}

impl Problem for Row {
    type State = String;

    fn successors(&self, state: &String, visit: impl FnMut(String)) {
        (0..10)
            .filter(|next| number(state).abs_diff(*next) == 1)
            .map(|next| next.to_string())
            .for_each(visit);
    }

    fn structure(&self) -> Structure {
        [Structure::Directed, Structure::Undirected, Structure::Bipartite][2]
    }

    fn heap_bytes_per_state(&self) -> usize {
        1_000
    }
}

impl Predecessors for Row {
    fn predecessors(&self, state: &String, visit: impl FnMut(String)) {
        self.successors(state, visit);
    }
}

struct ToNine;

impl Heuristic<String> for ToNine {
    type Memo = u32;

    fn estimate(&self, state: &String) -> Estimate<u32> {
        Estimate { moves: 9 - number(state), memo: number(state) }
    }

    fn update(&self, before: &Estimate<u32>, from: &String, to: &String) -> Estimate<u32> {
        assert_eq!(before.memo, number(from));
        self.estimate(to)
    }
}

#[test]
fn searching_a_problem() {
    let seen = Arc::new(AtomicU64::new(0));
    let counter = Arc::clone(&seen);
    let search: Search = Search::default()
        .max_memory(1u64 << 30)
        .timeout(Duration::from_secs(600))
        .max_depth(99usize)
        .max_expanded(9_999u64)
        .cancel_flag(Arc::new(AtomicBool::new(false)))
        .on_level(move |&Progress { level, expanded, stored, bytes, elapsed, .. }: &Progress| {
            let _: (Level, u64, u64, u64, Duration) = (level, expanded, stored, bytes, elapsed);
            counter.fetch_add(1, Relaxed);
        });
    let (start, goals, is_goal) =
        (|| "0".to_owned(), || ["9".to_owned()], |state: &String| state == "9");
    let reports: [Report<String>; 8] = [
        search.bfs(&Row, start(), is_goal),
        search.parallel_bfs(&Row, start(), is_goal),
        search.bidir(&Row, start(), goals()),
        search.parallel_bidir(&Row, start(), goals()),
        search.astar(&Row, start(), is_goal, &ToNine),
        search.idastar(&Row, start(), is_goal, &ToNine),
        search.parallel_idastar(&Row, start(), is_goal, &ToNine),
        search.baestar(
            &Row,
            start(),
            goals(),
            &Consistent(ToNine),
            &Consistent(|state: &String| number(state)),
        ),
    ];
    let mut all_levels = 0;
    for Report { outcome, stats, .. } in reports {
        assert_eq!(
            (outcome.length(), outcome.path().map(<[String]>::len)),
            (Some(9usize), Some(10))
        );
        let Stats { expanded, generated, stored, peak_bytes, elapsed, levels, .. } = stats;
        let _: (Duration, &Vec<Level>) = (elapsed, &levels);
        assert!(
            expanded >= 9u64
                && generated > expanded
                && stored >= 10u64
                && peak_bytes >= 1_000 * stored
        );
        all_levels += levels.len() as u64;
    }
    assert_eq!(seen.load(Relaxed), all_levels);

    for census in [search.census(&Row, start()), search.parallel_census(&Row, start())] {
        assert_eq!((census.total(), census.radius()), (10u64, Some(9usize)));
        let Census::<String> { counts, farthest, stopped, stats, .. } = census;
        assert_eq!((counts, farthest, stopped), (vec![1u64; 10], goals().to_vec(), None::<Stop>));
        let Level { side, depth, states, .. } = stats.levels[9];
        assert_eq!(
            (side, side == Side::Backward, depth, states),
            (Side::Forward, false, 9usize, 1u64)
        );
    }
}

#[test]
fn outcomes_and_stops() {
    let outcome =
        |search: Search, goal: &str| search.bfs(&Row, "0".into(), |state| state == goal).outcome;
    assert_eq!(outcome(Search::new(), "0"), Outcome::Found(vec!["0".to_owned()]));
    assert_eq!(outcome(Search::new(), "x"), Outcome::Unreachable);
    assert!(matches!(
        outcome(Search::new().max_depth(2), "9"),
        Outcome::Stopped { cause: Stop::Depth, lower_bound: 3usize, .. }
    ));
    let stops = [
        Stop::Memory,
        Stop::Timeout,
        Stop::Depth,
        Stop::Expansions,
        Stop::Cancelled,
        Stop::Inconsistent,
    ];
    assert_eq!(
        stops
            .iter()
            .map(|stop| (stop as &dyn std::error::Error).to_string())
            .collect::<HashSet<_>>()
            .len(),
        6
    );
}

#[test]
fn puzzles_and_boards() -> Result<(), Error> {
    let puzzle: Puzzle = "sliding:2x3".parse()?;
    let (start, solved): (Board, Board) = (puzzle.board("123405")?, puzzle.origin()?);
    let goal: Goal = puzzle.goal(&start, None::<&str>)?;
    let read: Vec<Result<Board, Error>> = puzzle.boards(b"123405\n113405\n")?.collect();
    assert_eq!(
        (&read[0], read[1].as_ref().map_err(Error::line).err()),
        (&Ok(start.clone()), Some(Some(2usize)))
    );
    assert_eq!(
        (puzzle.start().map_err(|error| error.kind()), Puzzle::MAX_INPUT_BYTES),
        (Err(ErrorKind::Input), 64usize << 20)
    );
    assert_eq!(
        (puzzle.to_string(), start.puzzle_name(), start.to_string()),
        ("sliding:2x3".into(), "sliding:2x3", "1 2 3/4 0 5".into())
    );
    assert_eq!(
        (start.labels().len(), start.labels().next(), start.columns()),
        (6, Some("1"), 3usize)
    );
    assert_eq!(
        (start.blank(), start.is_ring(), start.reachable_count()),
        (Some(4usize), false, Some(360u128))
    );
    assert!(
        goal.matches(&solved)
            && goal.board() == Some(solved.clone())
            && Goal::from(solved.clone()) == goal
    );
    assert_eq!(
        (goal.to_string(), HashSet::<Board>::from_iter(start.neighbours()).len()),
        (solved.to_string(), 3)
    );
    assert!(HashSet::from([goal.clone()]).contains(&solved.clone().into()));
    assert_eq!(start.name_move(&solved, Notation::TileDirection)?, "L");
    assert_eq!(start.replay("5", &goal, Notation::default())?, vec![start.clone(), solved]);

    let file: Puzzle = Puzzle::from_toml("swap", b"start = 'a b'\n[moves]\nX = [1, 0]")?;
    assert_eq!(
        file.start()?.check_notation(Notation::BlankDirection).map_err(|error| error.kind()),
        Err(ErrorKind::Unsupported)
    );
    Ok(())
}

#[test]
fn solving_boards() -> Result<(), Error> {
    fn shareable<T: Clone + Send + Sync + std::fmt::Debug + 'static>(value: T) -> T {
        value
    }
    let puzzle: Puzzle = shareable("sliding".parse()?);
    let start = shareable(puzzle.start()?);
    let goal = shareable(puzzle.goal(&start, None)?);
    let folder = tempfile::tempdir().unwrap();
    let solver: Solver = shareable(Solver::new(shareable(Search::new())))
        .limits(Search::new())
        .algorithm(Algorithm::Astar)
        .heuristic(BoardHeuristic::Pdb)
        .simd(false)
        .cache_dir(folder.path())
        .on_table(|event: &TableEvent| match event.clone() {
            TableEvent::Building { bytes, path, .. } => {
                assert!(
                    bytes > 0u64
                        && path.is_some_and(|path: PathBuf| path.is_absolute())
                        && !event.to_string().is_empty()
                )
            }
            TableEvent::NotSaved { path, cause, .. } => {
                panic!("{}: {}", path.display(), cause.as_str())
            }
            _ => {}
        });
    let (): () = solver.supports(&start, &goal)?;
    assert_eq!(solver.estimate(&start, &goal)?, Some(21u32));

    let Solution {
        outcome, stats, reason, solutions, algorithm, heuristic, threads, setup, ..
    } = shareable(solver.solve_all(&start, &goal)?);
    let _: (Stats, Duration, Outcome<Board>) = (stats, setup, solver.solve(&start, &goal)?.outcome);
    assert_eq!(
        (reason, algorithm, heuristic, threads),
        (None::<String>, Algorithm::Astar, Some(BoardHeuristic::Pdb), 1usize)
    );
    let solutions: Solutions = solutions.unwrap();
    let paths: Vec<Vec<Board>> = solutions.paths().collect();
    assert!(
        solutions.count() == paths.len() as u128
            && paths.contains(&outcome.path().unwrap().to_vec())
    );

    let Dealt { boards, stopped, .. } = Solver::default().deal(
        &start,
        &goal,
        Deal::new(1usize).depth(None).depth(21usize).seed(0u64),
    )?;
    assert_eq!((boards, stopped), (vec![start.clone()], None::<Stop>));
    let census: Census<Board> =
        Solver::new(Search::new().max_memory(1)).algorithm(Algorithm::Bitset).census(&start)?;
    assert!(matches!(census.stopped, Some(Stop::WillNotFit { bytes: 2u64.., .. })));
    Ok(())
}

#[test]
fn names() -> Result<(), Error> {
    use Algorithm::*;
    let algorithms = [
        (Bfs, "bfs"),
        (Bidir, "bidir"),
        (Parallel, "parallel"),
        (ParallelBidir, "parallel-bidir"),
        (Bitset, "bitset"),
        (Astar, "astar"),
        (Idastar, "idastar"),
        (Baestar, "baestar"),
    ];
    for (algorithm, name) in algorithms {
        assert!(
            Algorithm::ALL.contains(&name.parse()?)
                && algorithm.name() == name
                && algorithm.to_string() == name
        );
    }
    assert!(
        Idastar.is_informed() && Idastar.is_parallel() && !Bfs.is_informed() && !Bfs.is_parallel()
    );
    use BoardHeuristic::*;
    for (heuristic, name) in
        [(Distance, "distance"), (Conflict, "conflict"), (Pdb, "pdb"), (PdbLarge, "pdb-large")]
    {
        assert!(
            BoardHeuristic::ALL.contains(&name.parse()?)
                && heuristic.name() == name
                && heuristic.to_string() == name
        );
    }
    use Notation::*;
    for (notation, name) in
        [(Tile, "tile"), (BlankDirection, "blank-direction"), (TileDirection, "tile-direction")]
    {
        assert!(
            Notation::ALL.contains(&name.parse()?)
                && notation.name() == name
                && notation.to_string() == name
        );
    }
    assert!("bidri".parse::<Algorithm>().unwrap_err().to_string().contains("did you mean `bidir`"));
    Ok(())
}

#[test]
fn closures_and_searches_that_may_not_find_a_shortest_path() -> Result<(), Error> {
    use hopsearch::{FromFn, from_fn};

    let onward: FromFn<u32, _> =
        from_fn(|&number: &u32| [number + 2, number + 1].into_iter().filter(|next| *next <= 9));
    let (search, is_goal, estimate) =
        (Search::new(), |number: &u32| *number == 9, |number: &u32| (9 - number) / 2);
    let reports: [Report<u32>; 6] = [
        search.dfs(&onward, 0, is_goal),
        search.iddfs(&onward, 0, is_goal),
        search.greedy(&onward, 0, is_goal, &estimate),
        search.weighted_astar(&onward, 0, is_goal, &estimate, 2.0f64),
        search.beam(&onward, 0, is_goal, &estimate, 3usize),
        search.bidir(
            &onward.with_predecessors(|&number: &u32| number.saturating_sub(2)..number),
            0,
            [9],
        ),
    ];
    for Report { outcome, stats, .. } in &reports {
        let (path, bound): (Option<&[u32]>, Option<usize>) =
            (outcome.any_path(), outcome.lower_bound());
        let _: (u64, usize) = (stats.peak_frontier, stats.deepest);
        assert!(path.unwrap().len() > 5 && bound.unwrap() <= 5);
    }
    assert!(
        matches!(&reports[0].outcome, Outcome::Feasible { path, lower_bound: 1usize, .. } if path.len() == 6)
    );
    let line = from_fn(|&number: &i32| [number - 1, number + 1]).reversible();
    assert_eq!(search.bidir(&line, 0, [-4]).outcome.length(), Some(4));

    let puzzle: Puzzle = "sliding".parse()?;
    let start: Board = puzzle.scramble("5 4", None::<&str>)?;
    let (read, goal): (Board, Goal) = puzzle.boards_with_goals(b"123045")?.next().unwrap()?;
    assert_eq!(read, start);
    for solver in [
        Solver::default().algorithm(Algorithm::Astar).weight(1.5f64),
        Solver::default().algorithm(Algorithm::Beam).width(9usize),
    ] {
        let Solution { outcome, estimate, .. } = solver.solve(&start, &goal)?;
        assert_eq!((outcome.any_path().map(<[Board]>::len), estimate), (Some(3), Some(2u32)));
    }
    assert!(!Algorithm::Greedy.is_exact() && Algorithm::Iddfs.is_exact());
    Ok(())
}

#[test]
fn costs() -> Result<(), Error> {
    use hopsearch::{
        CostRule, Fractional, WeightedPredecessors, WeightedProblem, from_fn_with_costs,
    };

    struct Line;
    impl WeightedProblem for Line {
        type State = i32;
        type Cost = u32;
        fn moves(&self, &at: &i32, mut visit: impl FnMut(i32, u32)) {
            visit(at + 1, 2);
        }
    }
    impl WeightedPredecessors for Line {
        fn moves_into(&self, &at: &i32, mut visit: impl FnMut(i32, u32)) {
            visit(at - 1, 2);
        }
    }
    let (search, is_goal) = (Search::new(), |&at: &i32| at == 3);
    let closure = from_fn_with_costs(|&at: &i32| [(at + 1, 2.0), (at - 1, 2.0)]).reversible();
    for Report { cost, cost_bound, .. } in [
        search.ucs(&Line, 0, is_goal),
        search.bidir_ucs(&Line, 0, [3]),
        search.astar(&closure, 0, is_goal, &Fractional(|&at: &i32| f64::from(3 - at).abs())),
    ] {
        assert_eq!((cost, cost_bound), (Some(6.0f64), 6.0f64));
    }

    let puzzle = "sliding".parse::<Puzzle>()?.with_cost(CostRule::Tile)?;
    let start = puzzle.board("123405")?;
    let solver = Solver::default().algorithm(Algorithm::BidirUcs);
    let Solution { cost, .. } = solver.solve(&start, &puzzle.goal(&start, None)?)?;
    assert_eq!(cost, Some(5.0f64));
    Ok(())
}

#[test]
fn graphs() -> Result<(), Error> {
    use hopsearch::{Graph, GraphHeuristic, Instance, Node};

    let roads: Graph = Graph::read(&b"a,b,5\nb,c,5"[..], false)?
        .with_estimates(&b"a,10\nb,5\nc,0"[..])?
        .with_coordinates(&b"a,0,0\nb,3,4\nc,6,8"[..])?;
    let _: &[String] = roads.notes();
    let maze = Graph::read_map(&b"S.\n.G"[..])?.with_diagonals(Some(10.0f64))?;
    let solver = Solver::default().algorithm(Algorithm::Astar);
    for (graph, goal, heuristic, cost, cell) in [
        (&roads, Some("c"), GraphHeuristic::Table, 10.0, None),
        (&roads, Some("c"), GraphHeuristic::Euclidean, 10.0, None),
        (
            &Graph::from_edges([("a", "c", 3.0f64)], true)?,
            Some("c"),
            GraphHeuristic::Landmarks,
            3.0,
            None,
        ),
        (&maze, None, GraphHeuristic::Octile, 2.0, Some((0u32, 0u32))),
    ] {
        let instance: Instance<Node> = Instance::of_graph(graph, goal.and(Some("a")), goal)?;
        let solution = instance.solve(&solver.clone().graph_heuristic(heuristic))?;
        assert_eq!((solution.cost, solution.outcome.path().unwrap()[0].cell()), (Some(cost), cell));
    }
    assert!(Algorithm::Hybrid.is_parallel() && Algorithm::BottomUp.is_exact());
    Ok(())
}

#[test]
fn informed_searches_from_both_ends() -> Result<(), Error> {
    let line = hopsearch::from_fn(|&at: &i32| [at + 1, at - 1]).reversible();
    let (ahead, behind) =
        (Consistent(|&at: &i32| at.abs_diff(3)), Consistent(|&at: &i32| at.abs_diff(0)));
    let search = Search::new();
    for report in [
        search.mm(&line, 0, [3], &ahead.0, &behind.0),
        search.nbs(&line, 0, [3], &ahead.0, &behind.0),
        search.parallel_astar(&line, 0, |&at| at == 3, &ahead),
        search.parallel_baestar(&line, 0, [3], &ahead, &behind),
    ] {
        assert_eq!(report.outcome.length(), Some(3));
    }
    let (inverses, after): (Vec<usize>, Option<i32>) =
        (line.inverse_moves(), line.numbered_move(&0, 0usize));
    assert_eq!((inverses.len(), after), (0, None));

    let puzzle = "pancake:4".parse::<Puzzle>()?;
    let start = puzzle.board("3 2 1 4")?;
    for algorithm in
        [Algorithm::Mm, Algorithm::Nbs, Algorithm::ParallelAstar, Algorithm::ParallelBaestar]
    {
        let solver = Solver::default().algorithm(algorithm).weakened_gap(1);
        assert_eq!(solver.solve(&start, &puzzle.goal(&start, None)?)?.outcome.length(), Some(1));
    }
    Ok(())
}

#[test]
fn a_callers_own_methods_on_a_built_in_puzzle() -> Result<(), Error> {
    use hopsearch::{Instance, PackedProblem};

    let puzzle: Puzzle = "sliding".parse()?;
    let (board, solved) = (puzzle.board("867254301")?, puzzle.board("123456780")?);
    let (tiles, solver, goal) =
        (PackedProblem::<u64>::new(&board)?, Solver::default(), Goal::from(solved.clone()));
    let (start, end) = (tiles.pack(&board)?, tiles.pack(&solved)?);
    assert_eq!(
        (tiles.blank(&start), tiles.label(&start, 7usize), tiles.unpack(&start)),
        (7usize, 0usize, board.clone())
    );
    assert!(PackedProblem::<u64>::new(&"sliding:5x5".parse::<Puzzle>()?.origin()?).is_err());
    let tables = tiles.pattern_databases(&solver, BoardHeuristic::Pdb, &goal)?;
    assert_eq!(
        Some(tables.estimate(&start).moves),
        solver.clone().heuristic(BoardHeuristic::Pdb).estimate(&board, &goal)?
    );

    let own = || {
        Search::new()
            .idastar(&tiles, start, |&state| state == end, &tables)
            .map(|state| tiles.unpack(&state))
    };
    let (instance, solver) = (Instance::of_board(&board, &goal), solver.pruning(true));
    let runs = instance.compare_with(&solver, &[Algorithm::Idastar], &[("own", &own)])?.runs;
    assert_eq!((runs[1].name.as_str(), runs[1].algorithm, runs[1].length), ("own", None, Some(31)));
    for wrong in [None, Some(vec![board.clone(), solved])] {
        assert!(
            instance
                .compare_with(
                    &solver,
                    &[Algorithm::Bidir],
                    &[("wrong", &|| Report::new(wrong.clone()))]
                )
                .is_err()
        );
    }
    Ok(())
}
