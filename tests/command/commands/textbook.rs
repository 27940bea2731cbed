//! An assignment's key, from the command.

use crate::common::cases;
use crate::common::cli::Shell;
use serde_json::{Value, json};

const BOARD: &str = "sliding 125340678 --goal blank-first";

#[test]
fn counters_are_those_of_an_independent_search() {
    for case in cases(include_str!("../../fixtures/cases/textbook.tsv")) {
        let options = "--goal blank-first --order UDLR --goal-test expansion --json";
        let run = Shell::new().run(&format!("sliding '{}' --algo {} {options}", case[0], case[1]));
        let record = &run.assert(0, "").json()[0];
        let counters = ["length", "expanded", "deepest", "peak_frontier"]
            .map(|field| record[field].to_string());
        assert_eq!(counters, case[2..]);
    }
}

#[test]
fn a_trace_has_a_line_for_each_expansion() {
    let shell = Shell::new();
    for algo in [
        "auto",
        "bfs",
        "bfs --goal-test expansion",
        "bidir",
        "astar --weight 1.5",
        "idastar",
        "baestar",
        "dfs",
        "iddfs",
        "greedy",
        "beam",
    ] {
        let line = format!("sliding 413726580 --algo {algo} --max-expanded 500 --json");
        let record = shell.run(&format!("{line} --trace t.jsonl")).json().remove(0);
        let steps: Vec<Value> =
            shell.read("t.jsonl").lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(json!(steps.len()), record["expanded"], "{algo}");
        assert_eq!(steps[steps.len() - 1]["step"], record["expanded"]);
        assert_eq!([&steps[0]["board"], &steps[0]["h"]], [&record["start"], &record["estimate"]]);
        assert!(
            steps.iter().all(|step| step["frontier"].as_u64() <= record["peak_frontier"].as_u64()),
            "{algo}"
        );
        let plain = shell.run(&line).json().remove(0);
        for counter in ["expanded", "peak_frontier", "deepest"].iter().filter(|_| algo != "auto") {
            assert_eq!(plain[counter], record[counter], "{algo}");
        }
    }
    shell
        .run(&format!("{BOARD} --algo astar --heuristic hamming --trace t.csv"))
        .assert(0, "astar+misplaced");
    assert_eq!(
        shell.read("t.csv"),
        "step,side,board,g,h,f,frontier,parent\n1,forward,1 2 5/3 4 0/6 7 8,0,3,3,1,\n\
         2,forward,1 2 0/3 4 5/6 7 8,1,2,3,3,1 2 5/3 4 0/6 7 8\n\
         3,forward,1 0 2/3 4 5/6 7 8,2,1,3,3,1 2 0/3 4 5/6 7 8\n"
    );
}

#[test]
fn the_first_move_of_the_order_is_tried_first() {
    let shell = Shell::new();
    for algo in ["bfs", "dfs", "iddfs", "idastar --heuristic zero"] {
        for (order, first) in [("RDLU", "1 2 3/4 5 0/6 7 8"), ("drul", "1 2 3/4 7 5/6 0 8")] {
            shell.run(&format!(
                "sliding 123405678 --algo {algo} --order {order} --max-expanded 9 --trace t.csv"
            ));
            let trace = shell.read("t.csv");
            let mut steps = trace.lines().map(|line| line.split(',').collect::<Vec<_>>());
            assert_eq!(steps.find(|step| step[3] == "1").unwrap()[2], first, "{algo}");
        }
    }
}

#[test]
fn a_path_that_is_not_proved_shortest_says_so() {
    let (shell, hard) = (Shell::new(), "sliding 867254301 --heuristic manhattan");
    shell
        .run(&format!("{hard} --algo greedy"))
        .assert(0, "not proved shortest; no solution is shorter than 21 moves");
    let rows =
        shell.run(&format!("compare {hard} --algo astar,greedy --weight 1,5 --runs 1 --json"));
    assert_eq!(rows.assert(0, "").column("status"), json!(["solved", "feasible", "feasible"]));
    assert_eq!(rows.column("ratio"), json!([1.0, null, null]));
    // The first move is a blind alley.
    shell.write(
        "p.toml",
        "start = '1 0 2 3'\ngoal = '? ? 3 ?'\n[slide]\nedges = [[0, 1], [1, 2], [2, 3]]",
    );
    shell.run("p.toml --algo beam --heuristic zero --width 1").assert(3, "a larger --width");
}

#[test]
fn a_proof_is_named() {
    let shell = Shell::new();
    let run = shell.run("sliding 123540 --algo bidir");
    assert!(!run.assert(1, "parity, with no search").out.contains("bidir"));
    let run = shell.run("sliding 123540 --algo astar --heuristic manhattan --json");
    assert_eq!((run.column("proof"), run.column("estimate")), (json!(["parity"]), json!([2])));
    shell.write("p.toml", "start = 'a b c'\ngoal = 'b a c'\n[moves]\nR = [1, 2, 0]");
    assert_eq!(shell.run("p.toml --algo dfs --json").column("proof"), json!(["parity"]));
    shell.write("q.toml", "start = 'a b c d'\ngoal = 'b a c d'\n[moves]\nR = [1, 2, 3, 0]");
    assert_eq!(shell.run("q.toml --json").column("proof"), json!(["group"]));
}

#[test]
fn an_option_that_cannot_be_honoured_is_refused() {
    for (options, words) in [
        ("--weight 2", "`auto` takes no --weight; astar does"),
        ("--algo astar --weight 0.5", "from 1"),
        ("--algo bfs --width 2", "beam does"),
        ("--algo astar --goal-test expansion", "bfs and dfs do"),
        ("--algo parallel --trace t", "takes no --trace"),
        ("--algo bfs --order UUDD", "each of U, D, L and R once"),
        ("--algo greedy --all", "--all needs shortest paths"),
        ("--algo astar --weight 2 --all", "--all needs shortest paths"),
    ] {
        Shell::new().run(&format!("{BOARD} {options}")).assert(2, words);
    }
    Shell::new().run("grasshopper --algo bfs --order UDLR").assert(2, "needs a grid");
    Shell::new().run("grasshopper --algo anytime").assert(2, "needs a grid");
    Shell::new().run("compare grasshopper --width 5").assert(2, "beam does");
}

#[test]
fn auto_names_anytime_only_for_a_board_out_of_reach() {
    let shell = Shell::new();
    for (deal, is_named) in [("6x6", true), ("6x6 --depth 12", false), ("4x4", false)] {
        let board = shell.run(&format!("generate sliding:{deal} --seed 1")).out;
        let run = shell.run(&format!("sliding '{}' --max-expanded 100000", board.trim()));
        assert_eq!(run.err.contains("--algo anytime"), is_named, "{deal}");
    }
}
