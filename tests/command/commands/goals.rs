//! The ways in which a file gives its goal, its size and its blank, and what is said about each.

use crate::common::cli::{Run, Shell};
use serde_json::json;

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

#[test]
fn other_conventions_are_followed_and_noted() {
    for (arguments, file, boards, note) in [
        ("sliding", "1 2 3\n4 6 5", "123/405>123/450", "largest number is taken as the blank"),
        ("sliding", "id,board\n1,12345", "012/345>123/450", "leading zero"),
        ("sliding:3x3", "13425786", "013/425/786>123/456/780", "leading zero"),
        (
            "sliding",
            "position of each tile:\n4 0 1 2 3 5",
            "123/405>123/450",
            "the cell of each tile",
        ),
        (
            "sliding",
            "Alkutila\n123405\nLopputila\n123045",
            "123/405>123/450 123/045>123/450",
            "--pairs",
        ),
    ] {
        let run = solve(arguments, file);
        assert_eq!(pairs(&run), boards, "{run:?}");
        assert!(run.err.contains(note), "{run:?}");
    }
    assert_eq!(solve("sliding", "123405\n123465").column("status"), json!(["solved", "invalid"]));
    let shell = Shell::new();
    shell.write("class.csv", "name,start,moves\nAnn,13425786,1 2 5 6\n");
    shell.run("check sliding --answers class.csv").assert(0, "leading zero");
}

#[test]
fn a_row_of_no_known_shape_has_its_likely_cause_named() {
    for (board, cause) in [
        ("'1 2 3 4 0 6 7 8'", "tile 5 seems to be missing"),
        ("13425786", "dropped a leading zero"),
        ("'1 2 3 4 0 5 <br> 6 7 8'", "markup"),
    ] {
        Shell::new().run(&format!("sliding {board}")).assert(2, cause);
    }
}

#[test]
fn a_first_line_may_give_both_the_size_and_the_count() {
    for first in ["2 3 2", "2 2 3"] {
        let run = solve("sliding", &format!("{first}\n1 2 3\n4 0 5\n1 2 3\n0 4 5"));
        assert_eq!(pairs(&run), "123/405>123/450 123/045>123/450", "{run:?}");
    }
    assert_eq!(pairs(&solve("sliding", "2 4 1\n1 2 3 4 5 6 0 7")), "1234/5607>1234/5670");
    solve("sliding", "2 3 4\n\n123405\n123045").assert(2, "nor the count");
}
