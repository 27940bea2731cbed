//! Answers that have more than moves in them, and the reasons that `check` gives for its verdicts.

use crate::common::cli::Shell;

/// Two moves solve it: the tiles 5 and 8, or the blank's directions D and R.
const BOARD: &str = "sliding 123406758";

/// The verdict, the length and the reason, joined by spaces.
fn mark(arguments: &str, answer: &str) -> String {
    let shell = Shell::new();
    let run = shell
        .write("class.csv", format!("name,moves\nAnn,\"{answer}\"\n"))
        .run(&format!("check {arguments} --answers class.csv --json"));
    let mark = &run.json()[0];
    format!(
        "{} {} {}",
        mark["verdict"].as_str().unwrap(),
        mark["length"],
        mark["reason"].as_str().unwrap()
    )
}

#[test]
fn figures_and_labels_beside_the_moves_are_not_moves() {
    for answer in [
        "2\nDR",
        "2\nDown\nRight",
        "2\n5 8",
        "2\n5\n8",
        "2 DR",
        "DR 2",
        "Moves: 2\nD R",
        "5 8 (2 moves, cost 2)",
        "path_to_goal: ['Down', 'Right']\ncost_of_path: 2\nnodes_expanded: 9\nrunning_time: 0.004",
        "Minimum number of moves = 2\n3\n1 2 3\n4 0 6\n7 5 8\n\n3\n1 2 3\n4 5 6\n7 0 8\n\n3\n1 2 3\n4 5 6\n7 8 0",
        "Moves: 5\n8",
    ] {
        assert_eq!(mark(BOARD, answer), "optimal 2 no solution is shorter", "{answer}");
    }
    for answer in ["5 8 2", "3\n5 8", "D 1 R 1 2", "it isn't impossible: 5"] {
        assert!(mark(BOARD, answer).starts_with("illegal"), "{answer}");
    }
}

#[test]
fn a_wrong_claim_is_named_and_changes_no_verdict() {
    for answer in ["D R (7 moves)", "7 moves: 5 8", "7\nDR", "5 8, length 7"] {
        assert_eq!(
            mark(BOARD, answer),
            "optimal 2 no solution is shorter; it claims 7 moves, but has 2"
        );
    }
    let with_costs = format!("{BOARD} --cost tile");
    assert!(
        mark(&with_costs, "5 8 (cost 12.5)").ends_with("it claims a cost of 12.5, but costs 13")
    );
    assert_eq!(mark(&with_costs, "5 8 (cost 13)"), "optimal 2 no solution is cheaper");
    let shell = Shell::new();
    shell.write("class.csv", "Name,Moves,Solution\nAnn,2,5 8\nBo,3,5 8\n");
    shell.run(&format!("check {BOARD} --answers class.csv")).assert(0, "it claims 3 moves");
}

#[test]
fn reversed_directions_are_named() {
    let strict = format!("{BOARD} --notation blank-direction");
    assert!(
        mark(&strict, "U L").ends_with("only with its directions reversed, as `tile-direction`")
    );
    assert!(mark(BOARD, "blank up, blank left").contains("only with its directions reversed"));
    assert!(mark(BOARD, "U L").starts_with("optimal") && mark(BOARD, "U L").ends_with("reversed"));
    assert!(!mark(&strict, "U R").contains("reversed"));
}

#[test]
fn a_power_that_has_a_name_of_its_own_is_one_move() {
    let file = "start = 'b c d a'\ngoal = 'a b c d'\n[moves]\nU = [1, 2, 3, 0]\n";
    for (inverse, length) in [("\"U'\"", 1), ("V", 3)] {
        let shell = Shell::new();
        shell.write("turn.toml", format!("{file}{inverse} = [3, 0, 1, 2]\n"));
        assert_eq!(shell.run("check turn.toml --moves U3 --json").json()[0]["length"], length);
    }
}
