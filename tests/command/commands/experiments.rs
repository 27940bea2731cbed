//! Experiments that are killed and resumed, and reports from saved rows.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::cli::Shell;

const EXPERIMENT: &str = "compare sliding --input boards.txt --algo auto,bfs,astar,idastar --threads 1 \
                          --max-expanded 9000 --timeout 5m --runs 1 --warmup 0";

/// With 8-puzzles of three lengths, one of them twice, and one that has no solution.
fn with_boards() -> Shell {
    let shell = Shell::new();
    let dealt = shell.run("generate sliding:3x3 --depth 6,12,20 --count 3 --seed 3").out;
    shell.write(
        "boards.txt",
        format!("{dealt}{}\n2 1 3/4 5 6/7 8 0", dealt.lines().next().unwrap()),
    );
    shell
}

/// The rows of a file in a fixed order, without the columns that depend on the clock.
fn untimed(text: &str) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let is_timed = |name: &str| name.contains("seconds") || ["ratio", "shortest"].contains(&name);
    let header = reader.headers().unwrap().clone();
    let cells = |row: csv::StringRecord| {
        header
            .iter()
            .zip(&row)
            .filter(|cell| !is_timed(cell.0))
            .map(|cell| cell.1.replace(" jobs=3", ""))
            .collect()
    };
    let mut rows = Vec::from_iter(reader.records().map(|row| cells(row.unwrap())));
    rows.sort();
    rows
}

#[test]
fn an_experiment_that_is_cut_anywhere_resumes_to_the_same_rows() {
    let shell = with_boards();
    let code = shell.run(&format!("{EXPERIMENT} --csv plain.csv")).code;
    let (resume, plain) =
        (format!("{EXPERIMENT} --csv runs.csv --resume"), shell.read("plain.csv"));
    let summary = shell.run(&format!("{resume} --summary --json")).column("mean_expanded");
    let whole = shell.read("runs.csv");
    assert_eq!(untimed(&whole).len(), 44);
    for kept in [0, 20, whole.len() / 3, whole.len() / 2, whole.len() - 1, whole.len()] {
        let run =
            shell.write("runs.csv", &whole[..kept]).run(&format!("{resume} --summary --json"));
        assert_eq!((run.code, run.column("mean_expanded")), (code, summary.clone()));
        assert!(
            shell.read("runs.csv").starts_with(&whole[..whole[..kept].rfind('\n').unwrap_or(0)])
        );
        assert_eq!(untimed(&shell.read("runs.csv")), untimed(&plain), "{kept}");
    }
    for options in ["--jobs 3 --csv jobs.csv", "--jobs 3 --csv jobs.csv --resume"] {
        shell.write("jobs.csv", "").run(&format!("{EXPERIMENT} {options}"));
        assert!(shell.read("jobs.csv").contains("jobs=3"));
        assert_eq!(untimed(&shell.read("jobs.csv")), untimed(&plain));
    }
}

#[test]
fn rows_survive_a_kill_and_a_second_writer_is_refused() {
    let shell = Shell::new();
    shell.write(
        "boards.txt",
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15\n0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1",
    );
    let line =
        "compare sliding --input boards.txt --algo iddfs --timeout 1h --json --csv a.csv --resume";
    let mut child =
        shell.command(line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.next().unwrap().unwrap().contains("solved"));
    let second = shell.run(line);
    child.kill().and_then(|()| child.wait()).unwrap();
    second.assert(2, "another experiment");
    assert_eq!(shell.run("report a.csv --json").column("finished"), json!([1]));
}

#[test]
fn a_file_that_cannot_be_resumed_is_left_as_it_was() {
    let shell = Shell::new();
    let line = "compare sliding --algo astar --csv a.csv --resume";
    shell.run(&format!("{line} --timeout 90s")).assert(0, "");
    shell.run(&format!("{line} --timeout 1m30s")).assert(0, "already has 1 run");
    let torn = shell.read("a.csv") + "1,sliding";
    let old = include_str!("../../fixtures/formats/compare-baseline.csv");
    for (contents, options, words) in [
        (&*torn, "--timeout 9s", "timeout=90s"),
        (&torn, "--timeout 90s --ties oldest", "ties=oldest"),
        (&torn, "--timeout 90s --cost tile", "cost=tile"),
        (&torn, "--timeout 90s --markdown a.csv", "would be lost"),
        (old, "", "cannot be resumed"),
        ("my notes", "", "cannot be resumed"),
    ] {
        shell.write("a.csv", contents).run(&format!("{line} {options}")).assert(2, words);
        assert!(
            contents.starts_with(&shell.read("a.csv"))
                && shell.read("a.csv").len() + 9 >= contents.len()
        );
    }
}

#[test]
fn a_report_repeats_the_summaries_of_the_comparison() {
    let shell = with_boards();
    shell.run(&format!("{EXPERIMENT} --csv runs.csv"));
    let counts = |mut rows: Vec<Value>| {
        rows.iter_mut().for_each(|row| {
            row.as_object_mut().unwrap().retain(|name, _| !name.contains("seconds"))
        });
        rows
    };
    for grouping in ["--summary", "--by-length"] {
        let [compared, reported] = [EXPERIMENT, "report runs.csv"]
            .map(|line| shell.run(&format!("{line} {grouping} --json")).json());
        assert_eq!(counts(reported), counts(compared));
    }
    let rows = shell.run("report runs.csv --algo astar,BFS --heuristic linear-conflict --json");
    assert_eq!(
        (rows.column("algo"), rows.column("unsearched")),
        (json!(["bfs", "astar"]), json!([1, 1]))
    );
    assert_eq!((rows.column("boards"), rows.column("finished")), (json!([7, 7]), json!([8, 11])));
    shell.run("report runs.csv --by-length").assert(0, "(0/3)");
    shell.run("report runs.csv --algo dfs").assert(2, "`astar+conflict`");
    shell.run("report runs.csv --scatter astar,idastar+conflict --svg a.svg").assert(0, "own mean");
    assert!(shell.read("a.svg").contains("10 boards"));

    let saved = shell.read("runs.csv");
    shell
        .write("torn.csv", &saved[..saved.len() - 60])
        .run("report torn.csv")
        .assert(0, "cut short");
    shell.run("report runs.csv torn.csv").assert(0, "bfs (torn.csv)");
    shell.write("old.csv", include_str!("../../fixtures/formats/compare-baseline.csv"));
    shell.run("report old.csv").assert(0, "the 1 board that every method finished");
}

#[test]
fn another_programs_rows_give_known_figures_and_their_names_stay_text() {
    const NAME: &str = r"[x]<b>&_%$\input{a}|";
    let shell = Shell::new();
    let rows = [("1 2/3 0", "1", "0,5"), ("1 2/0 3", "10", "2"), ("0 2/1 3", "100 000", "8")];
    let rows = rows
        .map(|(start, expanded, seconds)| format!("{NAME};{start};Solved;{expanded};{seconds}\n"));
    shell.write(
        "theirs.csv",
        format!("My runs\n\nAlgo;Start;Status;Expanded;Seconds\n{}", rows.concat()),
    );
    shell.write("more.csv", "algo,start,status\nother,1230,solved\nother,1203,timeout\n");
    let row = &shell.run("report theirs.csv --json").json()[0];
    for (field, wanted) in
        [("median_expanded", 10.0), ("geomean_expanded", 100.0), ("geomean_seconds", 2.0)]
    {
        assert!((row[field].as_f64().unwrap() / wanted - 1.0).abs() < 1e-9, "{row}");
    }
    assert_eq!(shell.run("report theirs.csv more.csv --json").column("boards"), json!([1, 1]));
    shell.run("report theirs.csv --latex a.tex --markdown a.md --svg a.svg").assert(0, NAME);
    assert!(shell.read("a.tex").contains(
        r"{[}x{]}\textless{}b\textgreater{}\&\_\%\$\textbackslash{}input\{a\}\textbar{}"
    ));
    assert!(["a.md", "a.svg"].iter().all(|file| shell.read(file).contains("&lt;b&gt;&amp;")));
    for (row, words) in [
        ("a,1230,done,1", "`done`"),
        ("a,1230,solved,many", "line 2"),
        ("a,1,2,solved,5", "more cells"),
    ] {
        shell
            .write("bad.csv", format!("algo,start,status,expanded\n{row}"))
            .run("report bad.csv")
            .assert(2, words);
    }
}

#[test]
fn every_idastar_of_a_comparison_has_the_same_pruning() {
    let shell = Shell::new();
    let line = "compare sliding 867254301 --algo idastar --runs 1 --warmup 0 --json --heuristic";
    for (options, wanted) in [
        ("distance,conflict", ["off", "off"]),
        ("distance,pdb", ["on", "on"]),
        ("distance,pdb --pruning off", ["off", "off"]),
        ("distance --pruning on,off", ["on", "off"]),
    ] {
        let run = shell.run(&format!("{line} {options}"));
        assert_eq!((run.column("pruning"), run.column("length")), (json!(wanted), json!([31, 31])));
    }
    shell.run("sliding --algo astar --pruning on").assert(2, "idastar");
    shell.run("sliding --algo idastar --pruning on --cost tile").assert(2, "cost 1");
}

#[test]
fn a_table_is_built_once_whatever_the_time_limit() {
    let shell = Shell::new();
    let line =
        "sliding:3x4 '0 3 2 1 8 7 6 5 4 11 10 9' --algo idastar --heuristic pdb --timeout 1us";
    let is_cached = |folder: &str| {
        std::fs::read_dir(shell.folder.path().join(folder))
            .is_ok_and(|mut files| files.next().is_some())
    };
    shell.run(&format!("{line} --cache-dir solved"));
    shell.run(&format!("compare {line} --cache-dir compared"));
    assert_eq!((is_cached("solved"), is_cached("compared")), (false, true));
}

#[test]
fn markdown_begins_with_the_summary_and_names_the_boards() {
    let shell = Shell::new();
    shell.write("boards.csv", "name,board\nfirst,123405\nsecond,412503");
    let run = shell.run("compare sliding --input boards.csv --algo parallel --threads 1,256 --runs 1 --markdown a.md");
    run.assert(0, "256 threads are more than");
    let page = shell.read("a.md");
    let places = ["mean expanded", "first, sliding", "second, sliding"]
        .map(|words| page.find(words).unwrap());
    assert!(places.is_sorted(), "{page}");
}

#[test]
fn the_chart_of_the_bound_names_each_heuristic_once_from_strong_to_weak() {
    let shell = Shell::new();
    let methods = "--algo astar,baestar --heuristic gap-2,gap,gap-1 --bound --runs 1";
    shell.run(&format!("compare pancake 4716852309 {methods} --svg a.svg")).assert(0, "over bound");
    let chart = shell.read("a.svg");
    let labels = Vec::from_iter(chart.lines().filter(|line| line.starts_with("gap")));
    assert_eq!(labels, ["gap", "gap-1", "gap-2"]);
}

#[test]
fn a_search_that_is_handed_over_to_its_serial_form_reports_one_thread() {
    let shell = Shell::new();
    shell.write("roads", "a,b,2\nb,c,3\n");
    for (instance, threads) in [("graph:roads a --goal c", 1), ("sliding", 2)] {
        let run = shell.run(&format!("{instance} --algo parallel-astar --threads 2 --json"));
        assert_eq!(run.column("threads"), json!([threads]));
    }
}

#[test]
fn runs_under_different_costs_are_not_taken_for_the_same() {
    let (shell, line) = (Shell::new(), "compare sliding 253410786 --algo astar --runs 1");
    shell.run(&format!("{line} --csv unit.csv")).assert(0, "solved");
    shell.run(&format!("{line} --cost tile --csv tile.csv")).assert(0, "solved");
    shell.run(&format!("{line} --baseline tile.csv")).assert(0, "no finished match for 1 run");
    let same = shell.run(&format!("{line} --cost tile --baseline tile.csv --json"));
    assert_eq!(same.column("expanded_ratio"), json!([1.0]));
    shell.run("report unit.csv tile.csv").assert(0, "different costs");
    shell.write("mine.csv", "algo,start,status,length\nmine,253410786,solved,15\n");
    let report = shell.run("report tile.csv mine.csv --json");
    assert!(report.column("mean_cost")[1].is_null() && !report.err.contains("contradict"));
}

#[test]
fn a_default_heuristic_resumes_the_runs_that_named_it() {
    for options in [["--heuristic conflict", ""], ["", "--heuristic conflict"]] {
        let shell = Shell::new();
        for option in options {
            let line = format!("compare sliding --algo astar {option} --csv runs.csv --resume");
            shell.run(&line).assert(0, "astar+conflict");
        }
        assert_eq!(shell.read("runs.csv").lines().count(), 2);
    }
}

#[test]
fn a_report_matches_boards_however_written_and_says_what_it_did_not_use() {
    let shell = Shell::new();
    shell.run("compare sliding 412/503 --algo astar --csv ours.csv").assert(0, "solved");
    let report = |rows: &str| {
        shell
            .write("mine.csv", format!("algo,start,status,nodes\n{rows}"))
            .run("report ours.csv mine.csv")
    };
    for start in ["412/503", "4 1 2/5 _ 3"] {
        report(&format!("mine,{start},solved,7"))
            .assert(0, "the 1 board that every method finished, of 1.");
    }
    report("mine,412503,solved,7").assert(0, "not used: `nodes`");
    report("mine,412503,solved,7\nmine,412503,solved,7").assert(0, "1 repeat of");
    assert!(!report("mine,123405,solved,1").out.contains("Raise the limits"));
}

#[test]
fn a_wrong_scatter_name_ends_an_experiment_early_and_a_missing_bound_is_noted() {
    let shell = with_boards();
    let line = "compare sliding --input boards.txt --algo astar --runs 1";
    shell
        .run(&format!("{line} --csv a.csv --resume --scatter astar,bfs --svg a.svg"))
        .assert(2, "`bfs`");
    assert!(shell.read("a.csv").lines().count() < 5);
    shell
        .run("compare sliding --algo astar --bound --max-expanded 3")
        .assert(3, "bound is missing");
}
