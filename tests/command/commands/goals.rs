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

#[test]
fn a_goal_in_a_comment_is_the_goal_and_takes_no_board() {
    for above in [
        "# goal: 0 1 2 3 4 5",
        "// Goal state = [[0, 1, 2], [3, 4, 5]]",
        "% target 012345",
        "# goal: blank-first",
        "# Goal:\n# 0 1 2\n# 3 4 5",
        "# goal: 0 1 2\n#       3 4 5",
        "# goal\n0 1 2\n3 4 5",
        "# goal: 012345\n# 1 2 3 0 4 5",
    ] {
        let run = solve("sliding", &format!("{above}\n123405\n102345\n"));
        assert_eq!(pairs(&run), "123/405>012/345 102/345>012/345", "{above}");
        assert!(run.err.contains("goal is read from line"), "{run:?}");
    }
    assert_eq!(
        pairs(&solve("sliding", "102345  # goal: 012345\n123405")),
        "102/345>012/345 123/405>123/450"
    );
    for above in [
        "# goal: 1 2 ... 5 0",
        "# start: 102345\n# goal: 012345",
        "# Start:\n# 102345\n# Goal:\n# 012345",
    ] {
        assert_eq!(
            pairs(&solve("sliding", &format!("{above}\n123405"))),
            "123/405>123/450",
            "{above}"
        );
    }
}
