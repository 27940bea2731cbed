//! What the tests of work folders and of clusters share.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::cli::{Run, Shell};

pub fn published(name: &str) -> Vec<u64> {
    let case =
        super::cases(include_str!("../fixtures/cases/depths.tsv")).find(|case| case[0] == name);
    case.unwrap()[1].split(' ').map(|count| count.parse().unwrap()).collect()
}

/// Checks that `run` is the census of `puzzle` that one process takes in memory.
#[track_caller]
pub fn assert_complete(shell: &Shell, run: &Run, puzzle: &str) -> Value {
    assert_eq!(run.code, 0, "{run:#?}");
    let (result, plain) = (
        run.json().remove(0),
        shell.run(&format!("census {puzzle} --algo bitset --json")).json().remove(0),
    );
    for field in ["status", "counts", "radius", "farthest"] {
        assert_eq!(result[field], plain[field], "{field} of {puzzle}");
    }
    if !puzzle.ends_with(".toml") {
        assert_eq!(result["counts"], json!(published(puzzle)));
    }
    result
}

/// Checks that `run` stopped with some first levels of `puzzle`, and returns the last one's depth.
#[track_caller]
pub fn assert_stopped(run: &Run, puzzle: &str, words: &str) -> usize {
    run.assert(3, words);
    let counts: Vec<u64> = serde_json::from_value(run.json()[0]["counts"].clone()).unwrap();
    assert!(published(puzzle).starts_with(&counts), "{run:#?}");
    counts.len().saturating_sub(1)
}

/// All beneath `folder`, in order of name.
pub fn files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

pub fn wait_until(mut condition: impl FnMut() -> bool) {
    for _ in 0..120_000 {
        if condition() {
            return;
        }
        std::thread::sleep(std::time::Duration::from_millis(1));
    }
    panic!("it never happened");
}

/// The depth of the latest checkpoint beneath `folder`.
pub fn saved_depth(folder: &Path) -> Option<u64> {
    let depth = |path: &PathBuf| {
        let text = fs::read_to_string(path).ok()?;
        serde_json::from_str::<Value>(text.lines().nth(1)?).ok()?["stage"]["depth"].as_u64()
    };
    let is_saved =
        |path: &&PathBuf| path.ends_with("a.checkpoint") || path.ends_with("b.checkpoint");
    files(folder).iter().filter(is_saved).filter_map(depth).max()
}

/// Two rooms joined by one cell, so that few arrangements are reached and the bitset BFS
/// keeps two halves.
pub const ROOMS: &str = "start = '0 1 2 3 4 5 6 7 8'\n[slide]\nedges = [[0,1],[1,2],[2,3],[3,4],[4,0],[0,2],[4,5],[5,6],[6,7],[7,8],[8,4]]";
/// Repeated labels on a graph with an odd cycle, so that levels are carried.
pub const TWINS: &str = "start = '0 1 1 2 2 3 4 5 6 6'\n[slide]\nedges = [[0,1],[1,2],[2,3],[3,4],[4,5],[5,6],[6,7],[7,8],[8,9],[9,0],[0,2],[3,7]]";
