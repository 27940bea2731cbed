//! Dealt boards, against the oracle.

use std::collections::HashSet;

use crate::common::{Dice, Oracle, labels, with_threads};
use hopsearch::{Algorithm, Board, Deal, Error, Goal, Puzzle, Solver};

fn deal(name: &str, depth: Option<usize>, count: usize, seed: u64) -> Result<Vec<Board>, Error> {
    let puzzle: Puzzle = name.parse()?;
    let sample = puzzle.origin()?;
    let boards = Solver::default()
        .deal(&sample, &puzzle.goal(&sample, None)?, Deal::new(count).depth(depth).seed(seed))?
        .boards;
    assert_eq!(boards.iter().collect::<HashSet<_>>().len(), count);
    Ok(boards)
}

#[test]
fn a_whole_level_can_be_dealt_and_no_more() {
    for (depth, level) in Oracle::grid(2, 3).levels(labels("1 2 3 4 5 0")).into_iter().enumerate() {
        assert_eq!(
            deal("sliding:2x3", Some(depth), level.len(), 1)
                .unwrap()
                .iter()
                .map(labels)
                .collect::<HashSet<_>>(),
            level
        );
        let refusal = deal("sliding:2x3", Some(depth), level.len() + 1, 1).unwrap_err().to_string();
        assert!(refusal.contains(&format!("only {} ", level.len())), "{refusal}");
    }
    assert!(deal("sliding:2x3", Some(22), 1, 1).unwrap_err().to_string().contains("only 0 "));
    assert!(deal("sliding:2x3", None, 361, 1).unwrap_err().to_string().contains("only 360 "));
}

#[test]
fn depths_hold_on_random_puzzles_with_one_way_moves_and_open_goals() {
    let (mut dice, mut dealt) = (Dice::new(9), 0);
    for round in 0..60 {
        let puzzle = dice.puzzle(5, [2, 9][round % 2], round % 3 == 0);
        let any_swap = Oracle::Permute(vec![vec![1, 0, 2, 3, 4], vec![1, 2, 3, 4, 0]]);
        let at_depth: HashSet<_> = (any_swap.explore(labels(&puzzle.start)).into_keys())
            .filter(|board| {
                puzzle.oracle.solve(board.join(" "), &puzzle.goal).is_some_and(|known| known.0 == 3)
            })
            .collect();
        let deal =
            |count| Solver::default().deal(&puzzle.start, &puzzle.goal, Deal::new(count).depth(3));
        let boards = deal(at_depth.len()).unwrap().boards;
        assert_eq!(boards.iter().map(labels).collect::<HashSet<_>>(), at_depth, "{}", puzzle.text);
        let refusal = deal(at_depth.len() + 1).unwrap_err().to_string();
        assert!(refusal.contains(&format!("only {} ", at_depth.len())), "{refusal}");
        dealt += boards.len();
    }
    assert!(dealt > 120, "only {dealt} boards were tried");
}

#[test]
fn depths_hold_where_levels_are_too_large_to_list() {
    // The ring is dealt by bitset BFS, and the large grid by random walks.
    for (name, depth) in [("grasshopper:11", 18), ("sliding:10x10", 18)] {
        let boards = deal(name, Some(depth), 3, 7).unwrap();
        assert_eq!(with_threads(3, || deal(name, Some(depth), 3, 7)).unwrap(), boards);
        for board in boards {
            let goal: Goal = name.parse::<Puzzle>().unwrap().goal(&board, None).unwrap();
            assert_eq!(
                Solver::default()
                    .algorithm(Algorithm::Bidir)
                    .solve(&board, &goal)
                    .unwrap()
                    .outcome
                    .length(),
                Some(depth)
            );
        }
    }
}

#[test]
fn random_boards_are_solvable_and_evenly_spread() {
    let mut blanks = [0; 16];
    for board in deal("sliding:4x4", None, 3_200, 11).unwrap() {
        let tiles: Vec<u8> = board
            .labels()
            .map(|label| label.parse::<u8>().unwrap())
            .filter(|&tile| tile != 0)
            .collect();
        let inversions: usize =
            (0..15).map(|at| tiles[at..].iter().filter(|&&later| later < tiles[at]).count()).sum();
        let blank = board.blank().unwrap();
        assert_eq!((inversions + blank / 4) % 2, 1, "{board}");
        blanks[blank] += 1;
    }
    assert!(blanks.iter().all(|count| (150..250).contains(count)), "{blanks:?}");
}

/// A worksheet's seed must deal the same boards on every platform and in every release.
#[test]
fn a_seed_deals_the_same_boards_by_every_method() {
    let requests = [
        ("sliding:3x3", Some(12)),
        ("sliding:4x4", None),
        ("grasshopper:11", Some(18)),
        ("sliding:6x6", Some(24)),
    ];
    let dealt = requests.map(|(name, depth)| deal(name, depth, 1, 2026).unwrap()[0].to_string());
    assert_eq!(
        dealt,
        include_str!("../../fixtures/formats/seed-2026.txt").lines().collect::<Vec<_>>()[..]
    );
}
