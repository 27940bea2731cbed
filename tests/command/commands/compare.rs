//! `compare` over many boards: its summaries against figures recomputed from its rows.

use std::collections::HashMap;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::cases;
use crate::common::cli::{Shell, interrupt};
use serde_json::{Value, json};

const ONCE: &str = "--runs 1 --warmup 0";
const HARD: &str = "8 6 7/2 5 4/3 0 1";

/// With fifteen 8-puzzles in `boards.txt`: five each of 6, 12 and 20 moves.
fn with_boards() -> Shell {
    let shell = Shell::new();
    let dealt = shell.run("generate sliding:3x3 --depth 6,12,20 --count 5 --seed 3");
    shell.write("boards.txt", &dealt.out);
    shell
}

fn number(row: &Value, field: &str) -> f64 {
    row[field].as_f64().unwrap_or_else(|| panic!("no {field} in {row}"))
}

fn mean(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().sum::<f64>() / values.count() as f64
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() <= 1e-4 * wanted.abs(), "{got} is not {wanted}");
}

/// By Newton's method from above, on the sum term by term.
fn branching_factor(row: &Value) -> f64 {
    let powers = 1..=number(row, "length") as i32;
    (0..300).fold(5.0, |b: f64, _| {
        let sum: f64 = powers.clone().map(|power| b.powi(power)).sum();
        let slope: f64 = powers.clone().map(|power| f64::from(power) * b.powi(power - 1)).sum();
        b - (sum - number(row, "generated")) / slope
    })
}

fn csv(text: &str) -> Vec<HashMap<&str, &str>> {
    let header = text.lines().next().unwrap().split(',');
    text.lines().skip(1).map(|line| header.clone().zip(line.split(',')).collect()).collect()
}

#[test]
fn summaries_follow_from_the_rows() {
    let shell = with_boards();
    // The limit stops `bfs` on the longest boards.
    let line = format!(
        "compare sliding --input boards.txt --algo bfs,astar,greedy --heuristic misplaced,distance \
         --max-expanded 9000 {ONCE} --json"
    );
    let rows = shell.run(&line).json();
    assert_eq!(rows.len(), 15 * 5);
    let is_finished = |row: &&Value| row["status"] != "stopped";
    let is_common = |row: &&Value| {
        rows.iter().filter(|other| other["start"] == row["start"]).all(|row| is_finished(&row))
    };
    let summary = shell.run(&format!("{line} --summary")).json();
    let by_length = shell.run(&format!("{line} --by-length")).json();
    assert_eq!((summary.len(), by_length.len()), (5, 15));
    assert_eq!((&summary[0]["boards"], &summary[2]["finished"]), (&json!(10), &json!(15)));
    for line in summary.iter().chain(&by_length) {
        let own = rows.iter().filter(|row| {
            (&row["algo"], &row["heuristic"]) == (&line["algo"], &line["heuristic"])
                && (line["shortest"].is_null() || row["shortest"] == line["shortest"])
        });
        assert_eq!(line["finished"], own.clone().filter(is_finished).count(), "{line}");
        let common = own.filter(is_common);
        assert_eq!(line["boards"], common.clone().count(), "{line}");
        if line["boards"] == 0 {
            assert!(line["mean_expanded"].is_null() && line["seconds"].is_null(), "{line}");
            continue;
        }
        let mean_of = |field| mean(common.clone().map(move |row| number(row, field)));
        for field in ["length", "expanded", "generated"] {
            assert_near(number(line, &format!("mean_{field}")), mean_of(field));
        }
        assert_near(number(line, "branching_factor"), mean(common.clone().map(branching_factor)));
        if line["feasible"] != 0 {
            assert_near(number(line, "over_shortest"), mean_of("length") / mean_of("shortest"));
        }
    }
    let feasible: Vec<_> = rows.iter().filter(|row| row["status"] == "feasible").collect();
    assert!(!feasible.is_empty());
    for row in feasible {
        assert!(row["ratio"].is_null(), "{row}");
        assert_near(number(row, "over_shortest"), number(row, "length") / number(row, "shortest"));
    }
}

#[test]
fn speed_up_is_against_the_same_method_on_one_thread() {
    let shell = with_boards();
    let line =
        format!("compare sliding --input boards.txt --algo bfs,parallel --threads 2,1 {ONCE}");
    for rows in ["", "--summary"].map(|kind| shell.run(&format!("{line} {kind} --json")).json()) {
        for [_, two, one] in rows.as_chunks().0 {
            assert_eq!((&two["threads"], &one["threads"]), (&json!(2), &json!(1)));
            let speedup = number(one, "seconds") / number(two, "seconds");
            assert_near(number(two, "speedup"), speedup);
            assert_near(number(two, "efficiency"), speedup / 2.0);
            // Windows counts CPU time in steps of 16 ms.
            assert!(number(two, "cpu_seconds") > 0.0 || cfg!(windows));
        }
    }
    shell.run(&line).assert(0, "serial").assert(0, "the 15 boards that every method finished");
}

#[test]
fn ids_and_expected_lengths_come_through() {
    let shell = Shell::new();
    let table = |header| format!("{header}\nA7,1 2 3/4 0 6/7 5 8,2\nB9,{HARD},29\n");
    shell.write("usual.csv", table("id,board,optimal")).write("odd.csv", table("tag,board,par"));
    let run = shell.run(&format!("compare sliding --input usual.csv --algo astar {ONCE} --json"));
    run.assert(0, "expected 29 moves, but its shortest solution has 31");
    assert_eq!((run.column("id"), run.column("expected")), (json!(["A7", "B9"]), json!([2, 29])));
    let named = format!("compare sliding --input odd.csv --algo astar {ONCE} --column id=tag");
    shell.run(&format!("{named} --column expected=par")).assert(1, "B9").assert(1, "1 wrong");
    shell.run(&format!("{named} --column expected=moves")).assert(2, "moves");
}

#[test]
fn a_baseline_from_the_first_release_is_matched_by_board_and_method() {
    let shell = Shell::new();
    let old = include_str!("../../fixtures/formats/compare-baseline.csv");
    shell.write("old.csv", old);
    let line = format!("compare sliding '{HARD}' --threads 1 --baseline old.csv");
    let rows = shell.run(&format!("{line} --algo astar,bfs,dfs --json")).json();
    for row in &rows[..2] {
        let before = csv(old).into_iter().find(|old| row["algo"] == old["algo"]).unwrap();
        for (field, ratio) in [("seconds", "time_ratio"), ("expanded", "expanded_ratio")] {
            let wanted = number(row, field) / before[field].parse::<f64>().unwrap();
            assert_near(number(row, ratio), wanted);
        }
    }
    assert!(rows[2]["time_ratio"].is_null());

    let header =
        "start,goal,algo,heuristic,threads,status,expanded,seconds,seconds_min,seconds_max";
    for (range, is_within) in [("0,9999", true), ("9998,9999", false)] {
        let row = format!("{HARD},1 2 3/4 5 6/7 8 0,bidir,,1,solved,5,9998,{range}");
        let run =
            shell.write("old.csv", format!("{header}\n{row}")).run(&format!("{line} --algo bidir"));
        assert_eq!(run.out.contains("within the spread"), is_within, "{run:?}");
    }
    for count in ["181438", "\"181,438\"", "181.438", "181\u{a0}438"] {
        shell.write(
            "old.csv",
            format!("{header}\n{HARD},1 2 3/4 5 6/7 8 0,bfs,,1,solved,{count},1,1,1"),
        );
        let rows = shell.run(&format!("{line} --algo bfs {ONCE} --json")).json();
        assert_near(number(&rows[0], "expanded_ratio"), number(&rows[0], "expanded") / 181_438.0);
    }
    shell.write("old.csv", "depth,states\n0,1\n").run(&line).assert(2, "no header row");
}

#[test]
fn charts_show_what_was_varied() {
    let shell = with_boards();
    let titles = ["finished within", "Cost by length", "Length against time", "Speed-up by"];
    for (options, wanted) in [
        ("--input boards.txt --algo astar,bidir".into(), [true, true, false, false]),
        (
            format!("'{HARD}' --algo astar,beam --weight 1,2 --width 50"),
            [false, false, true, false],
        ),
        (format!("'{HARD}' --algo parallel --threads 1,2"), [false, false, false, true]),
    ] {
        shell.run(&format!("compare sliding {options} {ONCE} --svg a.svg")).assert(0, "");
        assert_eq!(titles.map(|title| shell.read("a.svg").contains(title)), wanted, "{options}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn ctrl_c_keeps_the_finished_rows() {
    let shell = Shell::new();
    let (near, far) =
        ("1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n");
    shell.write("boards.txt", [near, near, far, far].concat());
    let mut child = shell
        .command("compare sliding --input boards.txt --algo iddfs --timeout 1h --json --csv a.csv")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.nth(1).unwrap().unwrap().contains("solved"));
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    let saved = shell.read("a.csv");
    assert_eq!(csv(&saved).iter().map(|row| row["length"]).collect::<Vec<_>>(), ["1", "1"]);
}

#[test]
fn the_must_expand_bound_is_that_of_an_independent_program() {
    let shell = Shell::new();
    for case in cases(include_str!("../../fixtures/cases/two-ended.tsv")) {
        let [stack, heuristic, moves, bound] = case[..] else { panic!("{case:?}") };
        let options = "--algo astar,mm,nbs,baestar --bound --runs 1 --timeout 5m --json";
        let rows = shell
            .run(&format!("compare pancake:10 '{stack}' --heuristic {heuristic} {options}"))
            .json();
        let count = |row: usize, field: &str| rows[row][field].as_u64().unwrap();
        for row in 0..4 {
            assert_eq!(
                [count(row, "length"), count(row, "must_expand")].map(|count| count.to_string()),
                [moves, bound]
            );
        }
        assert!(
            count(1, "expanded").min(count(2, "expanded")) >= count(0, "must_expand"),
            "{case:?}"
        );
    }
}
