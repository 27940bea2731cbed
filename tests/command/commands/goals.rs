//! The ways in which a file gives its goal, its size and its blank, and what is said about each.

use crate::common::cli::{Run, Shell};

fn solve(arguments: &str, file: &str) -> Run {
    Shell::new().write("file", file).run(&format!("{arguments} --input file --json"))
}

/// Each start and its goal, without spaces.
fn pairs(run: &Run) -> String {
    let pair = |line: &serde_json::Value| {
        format!("{}>{}", line["start"], line["goal"]).replace(['"', ' '], "")
    };
    Vec::from_iter(run.json().iter().map(pair)).join(" ")
}

#[test]
fn any_arrow_or_a_bare_end_leads_to_the_goal() {
    for file in [
        "123405 ==> 012345",
        "1 2 3/4 0 5 ---> 0 1 2/3 4 5",
        "[[1,2,3],[4,0,5]] ⇒ [[0,1,2],[3,4,5]]",
        "Start\n1 2 3\n4 0 5\nEND\n0 1 2\n3 4 5",
        "start = {{1,2,3},{4,0,5}}\n# end\n0 1 2\n3 4 5",
    ] {
        assert_eq!(pairs(&solve("sliding", file)), "123/405>012/345", "{file}");
    }
    let blocks = solve("sliding", "BEGIN\n123405\nEND\nBEGIN\n123045\nEND\n");
    assert_eq!(pairs(&blocks), "123/405>123/450 123/045>123/450");
}
