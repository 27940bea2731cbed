//! Censuses, by bitset BFS and level by level, against published counts and the oracle.

use crate::common::{Dice, cases, labels, with_threads};
use hopsearch::{Algorithm, Board, Puzzle, Search, Solver, Stop};

fn origin(name: &str) -> Board {
    name.parse::<Puzzle>().unwrap().origin().unwrap()
}

fn published() -> impl Iterator<Item = (&'static str, Vec<u64>)> {
    cases(include_str!("../../fixtures/cases/depths.tsv"))
        .map(|case| (case[0], case[1].split(' ').map(|count| count.parse().unwrap()).collect()))
}

#[test]
fn small_spaces_match_the_published_counts() {
    let mut checked = 0;
    for (name, counts) in published().filter(|(_, counts)| counts.iter().sum::<u64>() < 4_000_000) {
        let turned = name
            .strip_prefix("sliding:")
            .and_then(|size| size.split_once('x'))
            .map(|(rows, columns)| format!("sliding:{columns}x{rows}"));
        for start in turned.as_deref().into_iter().chain([name]).map(origin) {
            for (threads, simd) in [(1, true), (2, false), (8, true)] {
                let bitset = Solver::default().algorithm(Algorithm::Bitset).simd(simd);
                assert_eq!(
                    with_threads(threads, || bitset.census(&start)).unwrap().counts,
                    counts,
                    "{name}"
                );
            }
        }
        let by_levels =
            Solver::default().algorithm(Algorithm::Parallel).census(&origin(name)).unwrap();
        assert_eq!(
            (by_levels.radius(), &by_levels.counts),
            (Some(counts.len() - 1), &counts),
            "{name}"
        );
        checked += 1;
    }
    assert_eq!(checked, 10);
}

#[test]
fn blocks_of_several_chunks_match_the_published_counts() {
    let (name, counts) = published().find(|(name, _)| *name == "sliding:3x4").unwrap();
    assert_eq!(Solver::default().census(&origin(name)).unwrap().counts, counts);
}

#[test]
fn bitset_bfs_equals_the_oracle_on_random_graphs_and_labels() {
    let mut dice = Dice::new(4);
    for round in 0..300 {
        let (cells, kinds) = if round % 2 == 0 {
            (2 + dice.below(6), 9)
        } else {
            (2 + dice.below(8), 1 + dice.below(4))
        };
        let puzzle = dice.puzzle(cells, kinds, true);
        let levels = puzzle.oracle.levels(labels(&puzzle.start));
        let census = Solver::default()
            .algorithm(Algorithm::Bitset)
            .simd(round % 3 != 0)
            .census(&puzzle.start)
            .unwrap();
        assert_eq!(
            census.counts,
            levels.iter().map(|level| level.len() as u64).collect::<Vec<_>>(),
            "{}",
            puzzle.text
        );
        let last = &levels[levels.len() - 1];
        assert_eq!(census.farthest.len(), last.len().min(100), "{}", puzzle.text);
        assert!(
            census.farthest.iter().all(|board| last.contains(&labels(board))),
            "{}",
            puzzle.text
        );
    }
}

#[test]
fn bitset_bfs_equals_hash_search_on_larger_puzzles_with_repeated_labels() {
    let mut dice = Dice::new(5);
    for _ in 0..12 {
        let kinds = 3 + dice.below(3);
        let puzzle = dice.puzzle(11, kinds, true);
        let with = |algorithm| Solver::default().algorithm(algorithm);
        let (bitset, hashed) = (
            with(Algorithm::Bitset).census(&puzzle.start).unwrap(),
            with(Algorithm::Bfs).census(&puzzle.start).unwrap(),
        );
        assert_eq!(bitset.counts, hashed.counts, "{}", puzzle.text);
        assert_eq!(
            (bitset.stats.expanded, bitset.stats.generated),
            (hashed.stats.expanded, hashed.stats.generated)
        );
        let [bitset, hashed] = [Algorithm::Bitset, Algorithm::Bidir]
            .map(|algorithm| with(algorithm).solve(&puzzle.start, &puzzle.goal).unwrap().outcome);
        assert_eq!(bitset.length(), hashed.length(), "{}", puzzle.text);
        bitset
            .path()
            .into_iter()
            .for_each(|path| puzzle.oracle.assert_replays(path, &puzzle.start, &puzzle.goal));
    }
}

#[test]
fn named_moves_are_counted_alike_by_every_method() {
    let mut dice = Dice::new(6);
    for _ in 0..40 {
        let puzzle = dice.puzzle(6, 9, false);
        let counts: Vec<u64> = puzzle
            .oracle
            .levels(labels(&puzzle.start))
            .iter()
            .map(|level| level.len() as u64)
            .collect();
        for algorithm in [Algorithm::Bitset, Algorithm::Bfs, Algorithm::Parallel] {
            let census = Solver::default().algorithm(algorithm).census(&puzzle.start).unwrap();
            assert_eq!(census.counts, counts, "{algorithm} on {}", puzzle.text);
        }
    }
}

#[test]
fn a_stopped_census_keeps_its_finished_levels() {
    let (name, counts) = published().find(|(name, _)| *name == "sliding:4x4").unwrap();
    let census = Solver::new(Search::new().max_depth(16)).census(&origin(name)).unwrap();
    assert_eq!(
        (census.stopped, census.radius(), census.counts.as_slice()),
        (Some(Stop::Depth), None, &counts[..=16])
    );

    let census = Solver::new(Search::new().max_memory(1 << 30)).census(&origin(name)).unwrap();
    assert!(
        matches!(census.stopped, Some(Stop::WillNotFit { bytes, .. }) if bytes > 697_000_000_000)
    );
    assert!(census.counts.len() > 10 && counts.starts_with(&census.counts));
}

#[test]
fn a_few_boards_in_a_vast_space_take_no_bitset() {
    let census =
        Solver::new(Search::new().max_memory(20 << 30)).census(&origin("sliding:1x14")).unwrap();
    assert_eq!(census.counts, [1; 14]);
    assert!(census.stats.peak_bytes < 100_000);
}
