//! Criterion benchmarks of the strategies, grouped by algorithm, puzzle, size, threads and
//! heuristic, and of the census. The first three groups also time the `pathfinding` crate for
//! comparison. A run ends with one table of plain, bidirectional and parallel BFS, which it also saves.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod common;
#[path = "common/three_searches.rs"]
mod three_searches;

use std::hint::black_box;
use std::time::Duration;

use common::Case;
use criterion::measurement::WallTime;
use criterion::{
    BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group,
};
use hopsearch::{Algorithm, BoardHeuristic, Deal, Puzzle, Solver};

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// The seed from which the sliding boards are dealt.
const SEED: u64 = 773;

const HEADING: &str = "# Plain, bidirectional and parallel BFS\n\n`cargo bench` writes this table. Each time is the median of three runs.\n\n";

fn group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}

fn dealt(name: &str, depth: usize) -> Case {
    let puzzle: Puzzle = name.parse().unwrap();
    let solved = puzzle.origin().unwrap();
    let deal = Solver::default()
        .deal(&solved, &solved.clone().into(), Deal::new(1).depth(depth).seed(SEED))
        .unwrap();
    Case::new(name, Some(&deal.boards[0].to_string()))
}

fn solve(solver: &Solver, case: &Case) -> Option<usize> {
    solver.solve(black_box(&case.start), &case.goal).unwrap().outcome.length()
}

/// Times `run`, once its answer has been checked. That first run also builds any tables.
fn time(group: &mut Group, id: BenchmarkId, moves: usize, run: impl Fn() -> Option<usize>) {
    group.bench_function(id, |bencher| {
        assert_eq!(run(), Some(moves));
        bencher.iter(&run);
    });
}

fn against_peer(
    group: &mut Group,
    label: &str,
    case: &Case,
    moves: usize,
    algorithms: &[Algorithm],
) {
    for &algorithm in algorithms {
        let solver = Solver::default().algorithm(algorithm);
        time(group, BenchmarkId::new(algorithm.name(), label), moves, || solve(&solver, case));
    }
    time(group, BenchmarkId::new("pathfinding-bfs", label), moves, || case.peer_bfs());
    time(group, BenchmarkId::new("pathfinding-bidirectional", label), moves, || {
        case.peer_bidirectional()
    });
}

/// Times every algorithm on the default sliding and grasshopper puzzles.
fn by_algorithm(criterion: &mut Criterion) {
    let mut group = group(criterion, "algorithm");
    against_peer(&mut group, "sliding:2x3", &Case::new("sliding", None), 21, Algorithm::ALL);
    against_peer(&mut group, "grasshopper:9", &Case::new("grasshopper", None), 20, Algorithm::ALL);
}

fn by_puzzle(criterion: &mut Criterion) {
    let mut group = group(criterion, "puzzle");
    for (name, depth) in [("sliding:3x3", 31), ("sliding:2x5", 50), ("sliding:4x4", 18)] {
        against_peer(
            &mut group,
            name,
            &dealt(name, depth),
            depth,
            &[Algorithm::Bfs, Algorithm::Bidir],
        );
    }
}

fn by_size(criterion: &mut Criterion) {
    let mut group = group(criterion, "size");
    for (plates, moves) in [(7, 11), (8, 15), (10, 26)] {
        let name = format!("grasshopper:{plates}");
        against_peer(
            &mut group,
            &name,
            &Case::new(&name, None),
            moves,
            &[Algorithm::Bfs, Algorithm::Bidir, Algorithm::Bitset],
        );
    }
}

fn by_threads(criterion: &mut Criterion) {
    let mut group = group(criterion, "threads");
    let ring = |plates: usize| Case::new(&format!("grasshopper:{plates}"), None);
    let runs = [
        (Algorithm::Parallel, ring(10), 26),
        (Algorithm::ParallelBidir, ring(11), 31),
        (Algorithm::Bitset, ring(12), 39),
        (Algorithm::Idastar, dealt("sliding:4x4", 60), 60),
    ];
    for (algorithm, case, moves) in runs {
        let solver = Solver::default().algorithm(algorithm);
        for threads in [1, 2, 4] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            time(&mut group, BenchmarkId::new(algorithm.name(), threads), moves, || {
                pool.install(|| solve(&solver, &case))
            });
        }
    }
}

fn by_heuristic(criterion: &mut Criterion) {
    let mut group = group(criterion, "heuristic");
    let (case, tables) = (dealt("sliding:4x4", 44), Solver::default());
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.is_informed()) {
        for &heuristic in BoardHeuristic::ALL {
            let solver = tables.clone().algorithm(algorithm).heuristic(heuristic);
            time(&mut group, BenchmarkId::new(algorithm.name(), heuristic), 44, || {
                one_thread.install(|| solve(&solver, &case))
            });
        }
    }
    time(&mut group, BenchmarkId::new("idastar-by-hand", "distance"), 44, || {
        ByHand::new(&case).solve()
    });
}

fn census(criterion: &mut Criterion) {
    let mut group = group(criterion, "census");
    for name in ["sliding:3x3", "sliding:3x4", "grasshopper:11"] {
        let start = name.parse::<Puzzle>().unwrap().origin().unwrap();
        let states = start.reachable_count().unwrap() as u64;
        group.throughput(Throughput::Elements(states));
        for (label, simd) in [("vector", true), ("portable", false)] {
            let solver = Solver::default().simd(simd);
            let count = || assert_eq!(solver.census(&start).unwrap().total(), states);
            group.bench_function(BenchmarkId::new(label, name), |bencher| bencher.iter(count));
        }
    }
}

/// IDA* written for the 15-puzzle alone, with no traits, counters or limits. Comparing it with the
/// engine shows what those cost.
struct ByHand<'a> {
    case: &'a Case,
    /// `steps[tile][cell]` is the Manhattan distance from `cell` to the tile's goal cell.
    steps: [[u8; 16]; 16],
}

impl<'a> ByHand<'a> {
    fn new(case: &'a Case) -> Self {
        let distance =
            |a: usize, b: usize| ((a / 4).abs_diff(b / 4) + (a % 4).abs_diff(b % 4)) as u8;
        let steps = std::array::from_fn(|tile| {
            std::array::from_fn(|cell| if tile == 0 { 0 } else { distance(tile - 1, cell) })
        });
        Self { case, steps }
    }

    fn solve(&self) -> Option<usize> {
        let start = self.case.packed_start;
        let estimate =
            (0..16).map(|cell| self.steps[(start >> (4 * cell)) as usize % 16][cell]).sum();
        let blank = self.case.start.blank()?;
        (estimate..=80)
            .step_by(2)
            .find(|&bound| self.reaches_goal(start, blank, 0, estimate, bound))
            .map(usize::from)
    }

    fn reaches_goal(
        &self,
        board: u64,
        blank: usize,
        parent: u64,
        estimate: u8,
        moves_left: u8,
    ) -> bool {
        estimate == 0
            || self.case.successors(board).filter(|&next| next != parent).any(|next| {
                let tile = (next >> (4 * blank)) % 16;
                let from = (board ^ next ^ tile << (4 * blank)).trailing_zeros() as usize / 4 % 16;
                let estimate =
                    estimate + self.steps[tile as usize][blank] - self.steps[tile as usize][from];
                estimate < moves_left
                    && self.reaches_goal(next, from, board, estimate, moves_left - 1)
            })
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(400)).measurement_time(Duration::from_millis(1500));
    targets = by_algorithm, by_puzzle, by_size, by_threads, by_heuristic, census
}

fn main() {
    benches();
    Criterion::default().configure_from_args().final_summary();
    // Cargo passes `--bench` to a real run, and tests and listings are to stay quick.
    let has_flag = |flag: &str| std::env::args().any(|word| word == flag);
    if has_flag("--bench") && !has_flag("--test") && !has_flag("--list") {
        let table = three_searches::table();
        print!("{table}");
        std::fs::write("results/breadth-first.md", HEADING.to_owned() + &table).unwrap();
    }
}
