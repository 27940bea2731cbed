//! Tests of the solvability proofs, mostly by comparing their answers with an exhaustive search.

use std::collections::HashSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::Puzzle;
use crate::solver::Proof;

fn reachable(start: &Board) -> HashSet<Board> {
    let mut seen = HashSet::from([start.clone()]);
    let mut stack = vec![start.clone()];
    while let Some(board) = stack.pop() {
        stack.extend(board.neighbours().into_iter().filter(|next| seen.insert(next.clone())));
    }
    seen
}

fn answer(puzzle: &str, start: &str, goal: &str) -> Solvability {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let start = puzzle.board(start).unwrap();
    Reaches::default().solvability(&start, &puzzle.goal(&start, Some(goal)).unwrap(), &|| false)
}

/// Generates a random graph, as the `[slide]` table of a puzzle file and a number of columns. The
/// graph often has a form for which a simple rule is known.
fn graph(cells: usize) -> impl Strategy<Value = (String, usize)> {
    let edges = prop::collection::vec((0..cells, 1..cells), 0..2 * cells).prop_map(move |edges| {
        let edges: Vec<_> = edges.iter().map(|(from, by)| [*from, (from + by) % cells]).collect();
        format!("edges = {edges:?}")
    });
    let steps = (prop::collection::vec(1..4, 1..3), any::<bool>())
        .prop_map(|(steps, wrap)| format!("steps = {steps:?}\nwrap = {wrap}"));
    let grid = Just("offsets = [[0, 1], [1, 0]]".to_owned());
    let divisors: Vec<usize> = (1..=cells).filter(|&d| cells.is_multiple_of(d)).collect();
    (prop_oneof![3 => edges, 2 => steps, 2 => grid], prop::sample::select(divisors))
}

/// A puzzle file with a random graph, labels that may repeat, and a goal that may have open cells.
fn puzzle_file() -> impl Strategy<Value = String> {
    (2..=7_usize, prop_oneof![Just(7), 1..7_usize]).prop_flat_map(|(cells, kinds)| {
        let tiles = (1..cells).map(|tile| (tile % kinds + 1).to_string());
        let labels = Just(tiles.chain(["0".to_owned()]).collect::<Vec<_>>());
        let open = prop_oneof![Just(vec![]), prop::collection::vec(0..cells, 0..cells)];
        let parts = (labels.clone().prop_shuffle(), labels.prop_shuffle(), open, graph(cells));
        parts.prop_map(|(start, mut goal, open, (slide, columns))| {
            open.into_iter().for_each(|cell| goal[cell] = "?".to_owned());
            let rows: Vec<_> = start.chunks(columns).collect();
            format!("start = {rows:?}\ngoal = {goal:?}\n[slide]\n{slide}")
        })
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_answer_agrees_with_a_search(file in puzzle_file()) {
        let puzzle = Puzzle::from_toml("random", file.as_bytes()).unwrap();
        let start = puzzle.start().unwrap();
        let goal = puzzle.goal(&start, None).unwrap();
        let boards = reachable(&start);
        let is_solvable = boards.iter().any(|board| goal.matches(board));
        match Reaches::default().solvability(&start, &goal, &|| false) {
            Solvability::Solvable => prop_assert!(is_solvable),
            Solvability::Unsolvable(_, reason) => prop_assert!(!is_solvable, "{reason}"),
            Solvability::Unknown => prop_assert!(false, "a small puzzle is always decided"),
        }
        prop_assert!(start.reachable_count() == Some(boards.len() as u128));
    }
}

#[test]
fn every_small_built_in_board_is_decided() {
    let grids = ["1x1", "1x4", "4x1", "2x2", "2x3", "3x2"].map(|size| format!("sliding:{size}"));
    for name in grids.into_iter().chain((3..=8).map(|plates| format!("grasshopper:{plates}"))) {
        let origin = name.parse::<Puzzle>().unwrap().origin().unwrap();
        let boards = reachable(&origin);
        assert_eq!(origin.reachable_count(), Some(boards.len() as u128), "{name}");

        let ring = format!("grasshopper:{}", origin.cells.len()).parse::<Puzzle>();
        let arrangements = ring.map(|ring| reachable(&ring.origin().unwrap())).unwrap_or_default();
        for board in arrangements.into_iter().map(|board| origin.with_cells(board.cells)) {
            let answer = Reaches::default().solvability(&board, &origin.clone().into(), &|| false);
            assert_ne!(answer, Solvability::Unknown, "{name} {board}");
            assert_eq!(answer == Solvability::Solvable, boards.contains(&board), "{name} {board}");
        }
    }
}

#[test]
fn the_reason_names_a_reachable_goal() {
    let Solvability::Unsolvable(_, reason) = answer("sliding", "134/802/765", "blank-last") else {
        panic!("the parity is wrong");
    };
    assert!(reason.contains("parity") && reason.ends_with("`snail` is reachable"), "{reason}");
}

#[test]
fn parity_counts_the_row_of_the_blank() {
    let board = "1 2 3 4/5 6 7 8/9 10 11 0/13 14 15 12";
    assert_eq!(answer("sliding", board, "blank-last"), Solvability::Solvable);
}

#[test]
fn a_count_that_does_not_fit_saturates() {
    let count = |name: &str| name.parse::<Puzzle>().unwrap().origin().unwrap().reachable_count();
    assert_eq!(count("sliding:2x7"), Some(43_589_145_600));
    assert_eq!(count("sliding:16x16"), Some(u128::MAX));
}

/// Returns a puzzle whose stabiliser chain takes many slices of work to build. Its moves keep 100
/// pairs of cells together, and never move the last two cells. The start is the goal with the
/// labels on the cells `swapped` exchanged.
fn pairs_puzzle(swapped: [usize; 2]) -> (Board, Goal) {
    let with_fixed = |sources: Vec<usize>| [sources, vec![200, 201]].concat();
    let turn = with_fixed((0..200).map(|cell| (cell + 2) % 200).collect());
    let mix = with_fixed([3, 2, 0, 1].into_iter().chain(4..200).collect());
    let goal: Vec<String> = (1..=202).map(|label| label.to_string()).collect();
    let mut start = goal.clone();
    start.swap(swapped[0], swapped[1]);
    let (start, goal) = (start.join(" "), goal.join(" "));
    let file = format!("start = '{start}'\ngoal = '{goal}'\n[moves]\nT = {turn:?}\nM = {mix:?}");
    let puzzle = Puzzle::from_toml("pairs", file.as_bytes()).unwrap();
    let start = puzzle.start().unwrap();
    (start.clone(), puzzle.goal(&start, None).unwrap())
}

#[test]
fn a_proof_that_is_stopped_goes_on_where_it_left_off() {
    let ((start, goal), reaches) = (pairs_puzzle([1, 2]), Reaches::default());
    let mut attempts = std::iter::repeat_with(|| reaches.solvability(&start, &goal, &|| true));
    assert_eq!(attempts.next(), Some(Solvability::Unknown));
    let known = attempts.take(10_000).find(|answer| *answer != Solvability::Unknown);
    assert!(matches!(known, Some(Solvability::Unsolvable(Proof::Group, _))), "{known:?}");
}

#[test]
fn an_orbit_proof_builds_no_chain() {
    let (start, goal) = pairs_puzzle([0, 200]);
    let answer = Reaches::default().solvability(&start, &goal, &|| panic!("a chain was begun"));
    assert!(matches!(answer, Solvability::Unsolvable(Proof::Orbit, _)), "{answer:?}");
}
