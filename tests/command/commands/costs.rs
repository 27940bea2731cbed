//! Move costs, pancakes, the gallery and the textbook's switches, as the command shows them.

use serde_json::json;

use crate::common::cli::Shell;

const HEAVY: &str = "sliding '2 3 6/1 0 7/4 8 5' --cost tile";

#[test]
fn exact_strategies_report_the_least_cost_and_bfs_says_that_it_may_not() {
    let shell = Shell::new();
    for (board, cost) in [
        (HEAVY, 63),
        ("pancake:7 '3 7 1 5 2 6 4' --cost flip", 31),
        ("pancake 2604153 --cost flip", 31),
        ("frogs", 10),
    ] {
        for algo in ["auto", "dijkstra", "bidir-ucs", "astar", "idastar", "baestar"] {
            let result = &shell.run(&format!("{board} --algo {algo} --json")).json()[0];
            assert_eq!(
                (&result["status"], &result["cost"]),
                (&json!("solved"), &json!(cost)),
                "{board} {algo}"
            );
        }
    }
    shell.run(&format!("{HEAVY} --algo bfs")).assert(0, "may not be the cheapest");
    shell.run(&format!("{HEAVY} --algo bfs --all")).assert(2, "ignores costs");
    shell.run("pancake --cost tile").assert(2, "numbered tiles that slide");
    shell.run("pancake '1 2 4'").assert(2, "`4` is not a pancake");
    let result = &shell.run(&format!("{HEAVY} --algo bidir-ucs --json")).json()[0];
    assert!((1..result["length"].as_u64().unwrap()).contains(&result["meeting"].as_u64().unwrap()));
}

#[test]
fn compare_checks_expected_costs_to_the_digits_given() {
    let shell = Shell::new();
    shell.write(
        "p.toml",
        "start = '0 a b'\ngoal = 'a b 0'\n[slide]\nsteps = [1]\n[costs]\na = 1.2345",
    );
    for (expected, verdict) in [("2.23", "1 confirmed"), ("2", "1 confirmed"), ("2.24", "1 wrong")]
    {
        shell.write("b.csv", format!("start,length,cost\n0 a b,2,{expected}\n"));
        shell
            .run("compare p.toml --input b.csv --summary --runs 1")
            .assert(0, verdict)
            .assert(0, "bidir-ucs");
    }
    let summary = shell.run(&format!("compare {HEAVY} --algo ucs,astar --summary --runs 1 --json"));
    assert_eq!(summary.column("mean_cost"), json!([63.0, 63.0]));
}

#[test]
fn a_key_is_trusted_only_under_the_kind_of_costs_that_it_was_written_for() {
    let shell = Shell::new();
    for dealt in ["", "--cost tile"] {
        shell
            .run(&format!(
                "generate sliding:3x3 --depth 22 --count 20 --seed 1 --key key.csv {dealt}"
            ))
            .assert(0, "");
        for checked in ["", "--cost tile"] {
            let [with_key, without] = ["--key key.csv", ""].map(|key| {
                shell.run(&format!("check sliding --answers key.csv --json {key} {checked}"))
            });
            assert_eq!(with_key.column("optimal_cost"), without.column("optimal_cost"));
            let is_all_optimal = with_key.json().iter().all(|mark| mark["verdict"] == "optimal");
            assert_eq!(is_all_optimal, dealt == checked);
        }
    }
}

#[test]
fn a_trace_on_standard_output_has_parents_and_follows_the_switches() {
    let shell = Shell::new();
    let trace =
        |options: &str| shell.run(&format!("sliding '1 2 3/0 4 6/7 5 8' --trace - {options}"));
    let run = trace("--algo astar --heuristic euclidean");
    assert!(run.err.contains("solved in 3 moves"));
    assert_eq!(run.column("parent"), json!([null, "1 2 3/0 4 6/7 5 8", "1 2 3/4 0 6/7 5 8"]));
    let second =
        |ties: &str| trace(&format!("--algo ucs --ties {ties}")).json()[1]["board"].clone();
    assert_eq!([second("oldest"), second("newest")], ["0 2 3/1 4 6/7 5 8", "1 2 3/7 4 6/0 5 8"]);
    let estimate = shell
        .run("sliding '0 2/3 1' --goal '1 2/3 0' --algo astar --heuristic euclidean --json")
        .json()[0]["estimate"]
        .as_f64();
    assert!((estimate.unwrap() - 2f64.sqrt()).abs() < 1e-6);
    let expanded = |options: &str| {
        shell
            .run(&format!("sliding 867254301 --algo ucs --json --max-expanded 9000 {options}"))
            .json()[0]["deepest"]
            .as_u64()
    };
    assert!(expanded("--tree") < expanded(""));
}

#[test]
fn the_gallery_needs_no_files() {
    let shell = Shell::new();
    let listed = shell.run("gallery").out;
    for file in std::fs::read_dir("examples").unwrap().map(|entry| entry.unwrap().path()) {
        if file.extension().is_some_and(|end| end == "toml") {
            let name = file.file_stem().unwrap().to_str().unwrap();
            assert!(listed.contains(name));
            shell.write("copy.toml", shell.run(&format!("gallery {name}")).out);
            let [built_in, copy] = [name, "copy.toml"].map(|puzzle| {
                shell.run(&format!("census {puzzle} --max-depth 2 --json")).column("counts")
            });
            assert_eq!(built_in, copy);
        }
    }
    shell.run("examples/frogs.toml").assert(2, "write just `frogs`");
}
