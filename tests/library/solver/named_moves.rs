//! Proofs, heuristics, bitset BFS and dealing, for named moves and for a blank on any graph.

use std::collections::{HashMap, HashSet};

use crate::common::{Dice, Oracle, cases, labels};
use hopsearch::{Algorithm, Board, BoardHeuristic, Deal, Goal, Outcome, Puzzle, Search, Solver};

fn puzzle(start: &str, goal: &str, moves: &[Vec<usize>]) -> (Puzzle, Board, Goal) {
    let moves = moves.iter().enumerate().map(|(name, sources)| format!("M{name} = {sources:?}\n"));
    read(&format!("start = '{start}'\ngoal = '{goal}'\n[moves]\n{}", moves.collect::<String>()))
}

fn read(text: &str) -> (Puzzle, Board, Goal) {
    let puzzle = Puzzle::from_toml("test", text.as_bytes()).unwrap();
    let start = puzzle.start().unwrap();
    let goal = puzzle.goal(&start, None).unwrap();
    (puzzle, start, goal)
}

fn line(labels: impl IntoIterator<Item = impl ToString>) -> String {
    labels.into_iter().map(|label| label.to_string()).collect::<Vec<_>>().join(" ")
}

fn flips(cells: usize) -> Vec<Vec<usize>> {
    (2..=cells).map(|flipped| (0..flipped).rev().chain(flipped..cells).collect()).collect()
}

/// A cube's stickers, as points with a coordinate of ±`size` on their face, and its quarter turns.
fn cube(size: i32) -> (Vec<[i32; 3]>, Vec<Vec<usize>>) {
    let layers = || (0..size).map(|layer| 2 * layer + 1 - size);
    let mut stickers = Vec::new();
    for (axis, side) in (0..3).flat_map(|axis| [(axis, size), (axis, -size)]) {
        for (a, b) in layers().flat_map(|a| layers().map(move |b| (a, b))) {
            stickers.push(std::array::from_fn(|at| [side, a, b][(at + 3 - axis) % 3]));
        }
    }
    let turn = |axis: usize, layer: i32| {
        let source = |&(mut point): &[i32; 3]| {
            if point[axis].clamp(1 - size, size - 1) == layer {
                let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
                (point[a], point[b]) = (point[b], -point[a]);
            }
            stickers.iter().position(|&other| other == point).unwrap()
        };
        stickers.iter().map(source).collect()
    };
    let turns = (0..3).flat_map(|axis| layers().map(move |layer| (axis, layer)));
    let moves = turns.filter(|turn| turn.1 != 0).map(|(axis, layer)| turn(axis, layer)).collect();
    (stickers, moves)
}

/// `Some` if it is settled with no search.
fn proof(start: &Board, goal: &Goal) -> Option<String> {
    let solution = Solver::new(Search::new().max_expanded(50)).solve(start, goal).unwrap();
    solution
        .reason
        .filter(|_| solution.outcome == Outcome::Unreachable && solution.stats.expanded == 0)
}

#[test]
fn published_cases() {
    for case in cases(include_str!("../../fixtures/cases/puzzles.tsv")) {
        let path =
            format!("{}/tests/fixtures/cases/puzzles/{}", env!("CARGO_MANIFEST_DIR"), case[0]);
        let (_, start, goal) = read(&std::fs::read_to_string(path).unwrap());
        let Ok(length) = case[1].parse() else {
            assert!(proof(&start, &goal).is_some(), "{}", case[0]);
            continue;
        };
        assert_eq!(Solver::default().solve(&start, &goal).unwrap().outcome.length(), Some(length));
        if case[0] == "pancake11.toml" {
            assert_eq!(line(Solver::default().census(&start).unwrap().counts), case[2]);
        }
    }
}

#[test]
fn random_puzzles_are_proved_counted_and_solved_as_the_oracle_has_them() {
    let (mut dice, mut solved) = (Dice::new(16), 0);
    let auto = Solver::new(Search::new().max_memory(1 << 28));
    let bitset = auto.clone().algorithm(Algorithm::Bitset);
    for round in 0..3000 {
        let (cells, kinds) =
            (2 + dice.below(5 + usize::from(round % 16 < 2)), [2, 3, 9][dice.below(3)]);
        let crate::common::RandomPuzzle { start, goal, oracle, text } =
            dice.puzzle(cells, kinds, round % 3 == 0);
        let levels = oracle.levels(labels(&start));
        let counts: Vec<u64> = levels.iter().map(|level| level.len() as u64).collect();
        assert_eq!(start.reachable_count(), Some(counts.iter().sum::<u64>().into()), "{text}");
        for solver in [&auto, &bitset] {
            let census = solver.census(&start).unwrap();
            assert_eq!(census.counts, counts, "{text}");
            assert!(
                census
                    .farthest
                    .iter()
                    .all(|board| levels[levels.len() - 1].contains(&labels(board))),
                "{text}"
            );
        }
        let length = oracle.solve(&start, &goal).map(|known| known.0);
        assert_eq!(proof(&start, &goal).is_some(), length.is_none(), "{text}");
        solved += usize::from(length.is_some());
        for solver in [&auto, &bitset, &auto.clone().algorithm(Algorithm::Idastar)] {
            // One-way moves can make paths too long for IDA*.
            let solver = solver.clone().limits(Search::new().max_expanded(100_000));
            match solver.solve(&start, &goal).unwrap().outcome {
                Outcome::Stopped { lower_bound, .. } => {
                    assert!(lower_bound > 10 && Some(lower_bound) <= length)
                }
                outcome => assert_eq!(outcome.length(), length, "{solver:?}\n{text}"),
            }
        }
    }
    assert!((600..2400).contains(&solved), "both outcomes must be common, not {solved}");
}

#[test]
fn bitset_bfs_counts_spaces_whose_moves_reorder_rows_and_bits_at_once() {
    let mut dice = Dice::new(5);
    for round in 0..24 {
        let (cells, kinds) = [(8, 9), (9, 9), (10, 4), (11, 3)][round % 4];
        let crate::common::RandomPuzzle { start, goal, text, .. } =
            dice.puzzle(cells, kinds, false);
        let [bitset, plain] = [Algorithm::Bitset, Algorithm::Bfs].map(|algorithm| {
            let solver = Solver::default().algorithm(algorithm).simd(round % 3 != 0);
            (
                solver.census(&start).unwrap().counts,
                solver.solve(&start, &goal).unwrap().outcome.length(),
            )
        });
        assert_eq!(bitset, plain, "{text}");
        assert_eq!(start.reachable_count(), Some(plain.0.iter().sum::<u64>().into()), "{text}");
        assert_eq!(proof(&start, &goal).is_some(), plain.1.is_none(), "{text}");
    }
}

#[test]
fn no_heuristic_overestimates_and_every_informed_strategy_is_right() {
    let mut dice = Dice::new(61);
    for _ in 0..1500 {
        let (cells, kinds) = (2 + dice.below(4), [2, 3, 9][dice.below(3)]);
        let crate::common::RandomPuzzle { start, goal, oracle, text } =
            dice.puzzle(cells, kinds, false);
        let Some((length, _)) = oracle.solve(&start, &goal) else { continue };
        for heuristic in [BoardHeuristic::Zero, BoardHeuristic::Misplaced, BoardHeuristic::Gap] {
            let solver = Solver::default().heuristic(heuristic);
            let estimate = |board: &Board| solver.estimate(board, &goal).unwrap().unwrap();
            assert!(estimate(&start) as usize <= length, "{heuristic}\n{text}");
            assert!(
                start
                    .neighbours()
                    .iter()
                    .all(|next| estimate(next).abs_diff(estimate(&start)) <= 1)
            );
            for algorithm in [
                Algorithm::Astar,
                Algorithm::Idastar,
                Algorithm::Baestar,
                Algorithm::Greedy,
                Algorithm::Beam,
            ] {
                let outcome =
                    solver.clone().algorithm(algorithm).solve(&start, &goal).unwrap().outcome;
                oracle.assert_replays(outcome.any_path().unwrap(), &start, &goal);
                assert!(
                    outcome.length().map_or(!algorithm.is_exact(), |found| found == length),
                    "{algorithm} {heuristic}\n{text}"
                );
            }
        }
    }
}

#[test]
fn the_heuristics_follow_from_the_moves() {
    let estimate = |heuristic, start: &str, goal: &str, moves: &[Vec<usize>]| {
        let (_, start, goal) = puzzle(start, goal, moves);
        Solver::default().heuristic(heuristic).estimate(&start, &goal).unwrap().unwrap()
    };
    let (gap, sorted) = (BoardHeuristic::Gap, "1 2 3 4 5");
    // The plate counts, at whichever end it lies.
    assert_eq!(estimate(gap, "5 4 3 2 1", sorted, &flips(5)), 1);
    assert_eq!(estimate(gap, "3 1 5 2 4", sorted, &flips(5)), 5);
    assert_eq!(estimate(gap, "2 1 3 4 5", sorted, &flips(5)), 1);
    let mirrored: Vec<Vec<usize>> =
        flips(5).iter().map(|flip| flip.iter().rev().map(|cell| 4 - cell).collect()).collect();
    assert_eq!(estimate(gap, "2 4 1 5 3", sorted, &mirrored), 5);
    // A swap of neighbours parts two pairs, and changes two cells.
    let swaps =
        [vec![1, 0, 2, 3, 4], vec![0, 2, 1, 3, 4], vec![0, 1, 3, 2, 4], vec![0, 1, 2, 4, 3]];
    assert_eq!(estimate(gap, "3 1 5 2 4", sorted, &swaps), 3);
    assert_eq!(estimate(BoardHeuristic::Misplaced, "3 1 5 2 4", sorted, &swaps), 3);
}

#[test]
fn forty_pancakes_take_few_expansions() {
    let (moves, mut dice) = (flips(40), Dice::new(40));
    let (_, start, goal) = puzzle(&line(dice.shuffled(1..=40)), &line(1..=40), &moves);
    let solution = Solver::new(Search::new().max_expanded(3_000_000)).solve(&start, &goal).unwrap();
    assert_eq!(
        (solution.algorithm, solution.heuristic),
        (Algorithm::Idastar, Some(BoardHeuristic::Gap))
    );
    Oracle::Permute(moves).assert_replays(solution.outcome.path().unwrap(), &start, &goal);
    assert!(solution.outcome.length() <= solution.estimate.map(|estimate| estimate as usize + 2));
}

#[test]
fn idastar_tries_one_order_of_moves_that_commute() {
    let swap =
        |pair: usize| (0..16).map(|cell| if cell / 2 == pair { cell ^ 1 } else { cell }).collect();
    let moves: Vec<Vec<usize>> = (0..8).map(swap).collect();
    let (_, start, goal) = puzzle(&line((0..16).map(|cell| cell ^ 1)), &line(0..16), &moves);
    let solver = Solver::default().algorithm(Algorithm::Idastar).heuristic(BoardHeuristic::Zero);
    let solution = solver.solve(&start, &goal).unwrap();
    assert_eq!(solution.outcome.length(), Some(8));
    assert!(
        solution.stats.expanded <= 9 * 256,
        "each pass meets each board once: {:?}",
        solution.stats
    );
}

#[test]
fn cubes_by_colour_are_counted_and_a_twisted_corner_is_refused() {
    for (size, boards) in [(2, 24 * 3_674_160), (3, 43_252_003_274_489_856_000), (4, u128::MAX)] {
        let (stickers, moves) = cube(size);
        let solved: Vec<usize> =
            (0..stickers.len()).map(|cell| cell / (size * size) as usize).collect();
        let corner: Vec<usize> = (0..stickers.len())
            .filter(|&cell| stickers[cell].iter().all(|&at| at >= size - 1))
            .collect();
        let mut twisted = solved.clone();
        twisted.swap(corner[0], corner[1]);
        twisted.swap(corner[1], corner[2]);
        let mut dice = Dice::new(size as u8);
        for (mut board, is_solvable) in [(solved.clone(), true), (twisted, false)] {
            for _ in 0..60 {
                board = moves[dice.below(moves.len())].iter().map(|&cell| board[cell]).collect();
            }
            let (_, start, goal) = puzzle(&line(board), &line(&solved), &moves);
            assert_eq!(proof(&start, &goal).is_none(), is_solvable, "{size}");
            assert_eq!(start.reachable_count(), Some(boards), "{size}");
        }
    }
}

#[test]
fn the_largest_puzzles_are_decided_and_dealt() {
    // Top Spin on an odd ring makes only even rearrangements, and on an even ring all.
    for cells in [9, 10, 255, 256] {
        let moves = [(1..cells).chain([0]).collect(), (0..4).rev().chain(4..cells).collect()];
        let swapped = [1, 0].into_iter().chain(2..cells);
        let (_, start, goal) = puzzle(&line(swapped), &line(0..cells), &moves);
        assert_eq!(proof(&start, &goal).is_some(), cells % 2 == 1);
        let boards = (2 + cells as u128 % 2..=cells as u128).reduce(u128::saturating_mul);
        assert_eq!(start.reachable_count(), boards);
        let dealt = Solver::default().deal(&start, &goal, Deal::new(3)).unwrap().boards;
        assert!(dealt.len() == 3 && dealt.iter().all(|board| proof(board, &goal).is_none()));
    }
}

#[test]
fn simple_reasons_are_given_in_words() {
    let reason = |start, moves: &[Vec<usize>]| {
        let (_, start, goal) = puzzle(start, "a b c d", moves);
        proof(&start, &goal).unwrap()
    };
    assert!(reason("b a c d", &[vec![1, 2, 0, 3], vec![0, 2, 3, 1]]).contains("parity"));
    assert!(
        reason("c b a d", &[vec![1, 0, 2, 3], vec![0, 1, 3, 2]])
            .contains("`a` can never be on cell 0")
    );
    assert!(reason("b a c d", &[vec![1, 2, 3, 0]]).contains("can make 4 boards"));
}

#[test]
fn cubes_are_dealt_uniformly_from_a_space_too_large_to_list() {
    let (_, start, goal) = read(include_str!("../../../examples/cube.toml"));
    let boards = Solver::default().deal(&start, &goal, Deal::new(2400).seed(1)).unwrap().boards;
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), 2400);
    // The first sticker is as likely to be any of 21, of which the fixed corner has left 3 or 4 of a colour.
    let mut colours = HashMap::<String, f64>::new();
    boards
        .iter()
        .for_each(|board| *colours.entry(labels(board).remove(0)).or_default() += 21.0 / 2400.0);
    for (colour, stickers) in
        [("W", 4.0), ("R", 4.0), ("G", 4.0), ("Y", 3.0), ("O", 3.0), ("B", 3.0)]
    {
        assert!((colours[colour] - stickers).abs() < 0.5, "{colours:?}");
    }
    let length = |board| Solver::default().solve(board, &goal).unwrap().outcome.length().unwrap();
    let total: usize = boards[..20].iter().map(length).sum();
    assert!((160..=190).contains(&total), "the mean over all cubes is 8.76, not {total} / 20");
}

#[test]
fn a_scramble_is_made_from_the_goal() {
    let (cube, _, goal) = read(include_str!("../../../examples/cube.toml"));
    let start = cube.scramble("R U R'", None).unwrap();
    assert!(
        goal.matches(start.replay("R U' R'", &goal, Default::default()).unwrap().last().unwrap())
    );
    assert!(cube.scramble("R X", None).unwrap_err().to_string().contains("in the scramble"));
    let sliding: Puzzle = "sliding".parse().unwrap();
    assert_eq!(
        sliding.scramble("RD", Some("0 1 2/3 4 5/6 7 8")).unwrap().to_string(),
        "1 4 2/3 0 5/6 7 8"
    );
    assert!(sliding.scramble("1", Some("0 1 2/? ? ?")).unwrap_err().to_string().contains("`?`"));
}
