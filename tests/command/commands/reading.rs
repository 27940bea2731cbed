//! Files of boards through the command: the cases, the options, the notes, and input that streams.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::cli::Shell;
use crate::common::{Dice, cases};
use serde_json::json;

#[test]
fn every_case_gives_its_answer() {
    let mut tried = 0;
    for case in cases(include_str!("../../fixtures/cases/reading.tsv")) {
        let shell = Shell::new();
        shell.write(
            "file",
            std::fs::read(format!("tests/fixtures/cases/reading/{}", case[0])).unwrap(),
        );
        let option = if case[1].starts_with("check") { "--answers" } else { "--input" };
        let run = shell.run(&format!("{} {option} file --json", case[1]));
        let answer =
            |line: &serde_json::Value| match (line["verdict"].as_str(), line["length"].as_u64()) {
                (None, Some(length)) => length.to_string(),
                (verdict, _) => verdict.or(line["status"].as_str()).unwrap().into(),
            };
        assert_eq!(
            run.json().iter().map(answer).collect::<Vec<_>>().join(" "),
            case[2],
            "{case:?} {run:?}"
        );
        assert_eq!(run.code, if case[2].contains("invalid") { 2 } else { 0 }, "{case:?}");
        tried += 1;
    }
    assert_eq!(tried, 21);
}

#[test]
fn pairs_alternate_on_one_line_or_several() {
    for file in [
        "123405\n123450\n123045\n123405",
        "2\n1 2 3\n4 0 5\n1 2 3\n4 5 0\n1 2 3\n0 4 5\n1 2 3\n4 0 5",
        "4\n123405 123450\n123045 123405",
        "1 2 3 4 0 5 1 2 3 4 5 0\n1 2 3 0 4 5 1 2 3 4 0 5",
        "a,b\n123405,123450\n123045,123405",
        "1 2 3   1 2 3\n4 0 5   4 5 0\n\n1 2 3   1 2 3\n0 4 5   4 0 5",
        "[[[1,2,3,4,0,5],[1,2,3,4,5,0]],[[1,2,3,0,4,5],[1,2,3,4,0,5]]]",
    ] {
        let run = Shell::new().write("file", file).run("sliding --input file --pairs --json");
        assert_eq!(
            run.assert(0, "").column("goal"),
            json!(["1 2 3/4 5 0", "1 2 3/4 0 5"]),
            "{file}"
        );
        assert_eq!(run.column("length"), json!([1, 1]), "{file}");
    }
    let shell = Shell::new();
    let run = shell
        .write("file", "113405\n123450\n123045\n123405\n123405")
        .run("sliding --input file --pairs --json");
    assert_eq!(run.assert(2, "no goal follows").column("length"), json!([null, 1, null]));
    shell
        .write("file", "2\n123405\n123450\n123045\n123405")
        .run("sliding --input file")
        .assert(2, "pass --pairs");
    shell.write("file", "123450\n123405").run("sliding --input file").assert(0, "pass --pairs");
    shell.run("sliding 123405 --pairs").assert(2, "--pairs");
}

#[test]
fn options_override_what_a_file_says() {
    let shell = Shell::new();
    shell.write("file", "a,b,c\n123405,123045,123450");
    let goal =
        |options: &str| shell.run(&format!("sliding --input file --json {options}")).column("goal");
    assert_eq!(goal("--column start=A --column goal=c"), json!(["1 2 3/4 5 0"]));
    assert_eq!(goal("--column start=a --goal 123405"), json!(["1 2 3/4 0 5"]));
    shell.run("sliding --input file --column goal=d").assert(2, "no column is called `d`");
    shell.run("sliding --input file --column moves=a").assert(2, "no role `moves`");
    shell.write("file", "Start: 123405\nGoal: 123045");
    assert_eq!(
        (goal(""), goal("--goal blank-last")),
        (json!(["1 2 3/0 4 5"]), json!(["1 2 3/4 5 0"]))
    );
}

#[test]
fn what_was_skipped_or_assumed_is_noted() {
    let shell = Shell::new();
    let run = shell
        .write("file", "Week 3\n\n123405\n# easy\n123045\nthat is all")
        .run("sliding --input file");
    assert_eq!(run.assert(0, "").err, "note: skipped 3 lines as text: lines 1, 4 and 6\n");
    shell
        .write("file", "1 2 3\n4 5")
        .run("sliding --input file")
        .assert(0, "taken to end that row");
    shell
        .write("file", "123405\n123045\nGoal: 123405")
        .run("sliding --input file")
        .assert(0, "line 1: this board has no goal");
    shell
        .write("file", "start,goal\n123405,\n123405,123045")
        .run("sliding --input file")
        .assert(0, "line 2: the `goal` cell is empty");
    shell
        .write("file", "123405\n1 0 2 3 4 5 6 7 8 9 10 11 12 13 14 15")
        .run("sliding --input file")
        .assert(1, "`blank-first` is reachable");
}

#[test]
fn the_product_reads_its_own_output() {
    let shell = Shell::new();
    shell.write("names", "Ann Lee\nBo 2\n");
    let dealt = "generate sliding:2x4 --depth 9 --seed 1";
    for line in [
        format!("{dealt} --names names --key key.csv"),
        format!("{dealt} --count 2 --json"),
        "sliding --input key.csv --json".into(),
    ] {
        let printed = shell.run(&line).out;
        assert_eq!(
            shell.write("file", printed).run("sliding --input file --json").column("length"),
            json!([9, 9]),
            "{line}"
        );
    }
}

#[test]
fn standard_input_is_answered_at_most_one_board_behind() {
    for board in [
        "123405\n",
        "1 2 3\n4 0 5\n",
        "3\n1 2 3\n4 5 6\n7 0 8\n\n",
        "Start: 123405\nGoal: 123450\n",
        "{\"board\": \"123405\"}\n",
    ] {
        let shell = Shell::new();
        let mut child = shell
            .command("sliding --input -")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut input, mut output) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
        input.write_all(board.as_bytes()).unwrap();
        for number in 1..=3 {
            input.write_all(board.as_bytes()).unwrap();
            let line = output.next().unwrap().unwrap();
            assert!(
                line.starts_with(&format!("{number}: ")) && line.contains("solved in 1 move"),
                "{line}"
            );
        }
        drop(input);
        assert_eq!((output.count(), child.wait().unwrap().code()), (1, Some(0)));
    }
}

/// With one character changed, each board is still read as it was, or something is said: an error,
/// or a note that names the changed line.
#[test]
fn no_line_is_lost_to_a_changed_character() {
    let layouts = [
        "123406758\n123056478\n413726058\n",
        "1 2 3\n4 0 6\n7 5 8\n1 2 3\n0 5 6\n4 7 8\n\n4 1 3\n7 2 6\n0 5 8\n",
        "3\n1 1 2 3 4 0 6 7 5 8 2\n2 1 2 3 0 5 6 4 7 8 3\n3 4 1 3 7 2 6 0 5 8 6\n",
        "id,board,n\n1,1 2 3/4 0 6/7 5 8,2\n2,1 2 3/0 5 6/4 7 8,3\n3,4 1 3/7 2 6/0 5 8,6\n",
        "[[1,2,3],[4,0,6],[7,5,8]]\n[[1,2,3],[0,5,6],[4,7,8]]\n[[4,1,3],[7,2,6],[0,5,8]]\n",
        "Easy: 123406758\nHard: 123056478\nLast: 413726058\n",
        "{\"board\": [1,2,3,4,0,6,7,5,8]}\n{\"board\": [1,2,3,0,5,6,4,7,8]}\n{\"board\": \"413726058\"}\n",
    ];
    let boards = json!(["1 2 3/4 0 6/7 5 8", "1 2 3/0 5 6/4 7 8", "4 1 3/7 2 6/0 5 8"]);
    let (shell, mut dice, typos) =
        (Shell::new(), Dice::new(11), b"0123456789lOoxB ,;:/#%.-[](){}\"=");
    for round in 0..1400 {
        let mut file = layouts[round % layouts.len()].as_bytes().to_vec();
        let at = dice.below(file.len());
        let line = 1 + file[..at].iter().filter(|&&byte| byte == b'\n').count();
        file.splice(
            at..at + dice.below(3).min(1),
            (dice.below(4) > 0).then(|| typos[dice.below(typos.len())]),
        );
        let run =
            shell.write("file", &file).run("sliding --input file --json --algo bfs --max-depth 0");
        let is_noted = run
            .err
            .split(|c: char| !c.is_ascii_digit())
            .skip(1)
            .any(|number| number == line.to_string());
        assert!(
            run.code == 2 || is_noted || run.column("start") == boards,
            "{}\n{run:?}",
            String::from_utf8_lossy(&file)
        );
    }
}
