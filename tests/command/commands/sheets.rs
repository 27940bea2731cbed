//! Which columns of a sheet are graded: the right ones, or none.

use serde_json::json;

use crate::common::cli::{Run, Shell};

fn check(sheet: &str, options: &str) -> Run {
    Shell::new()
        .write("class.csv", sheet)
        .run(&format!("check sliding --answers class.csv --json {options}"))
}

#[test]
fn two_columns_that_could_be_the_answers_are_refused() {
    for (header, row) in [
        ("Correct answer,Submission", "4 5,4"),
        ("moves,student answer", "4 5,3"),
        ("moves,Your response", "4 5,"),
        ("solution,moves", "4 5,45"),
        ("Model solution,Answer", "4 5,no idea"),
        ("moves,Second try", "4 1,right right"),
        ("Steps,Handed in", "2,4 1"),
    ] {
        let sheet = format!("Name,Board,{header}\nAnn,123045,{row}");
        let (first, second) = header.split_once(',').unwrap();
        let run = check(&sheet, "");
        run.assert(2, "--column moves=HEADER")
            .assert(2, &format!("`Name`, `Board`, `{first}` and `{second}`"));
        assert_eq!(run.out, "");
        let chosen = check(&sheet, &format!("--column 'moves={second}'"));
        assert!(
            chosen.err.contains(&format!("the answers are read from `{second}`")),
            "{chosen:?}"
        );
    }
}

#[test]
fn counts_marks_and_remarks_are_not_answers() {
    for (header, row, answers) in [
        ("Moves,Directions", "2,R R", "Directions"),
        ("moves,Explain your answer", "4 5,I pushed both along", "moves"),
        ("Number of moves,Path,Mark,Group,Date", "2,4 5,4/4,4,2026-04-05", "Path"),
        ("Board [Score],Moves,Moves [Score],Moves [Feedback]", "-- / 0,4 5,-- / 1,", "Moves"),
    ] {
        let run = check(&format!("Name,Board,{header}\nAnn,123045,{row}"), "");
        run.assert(0, &format!("answers are read from `{answers}`, the starts from `Board`"));
        assert_eq!(run.column("verdict"), json!(["optimal"]), "{header}");
    }
    check("name,start,moves\nAnn,123045,2", "").assert(1, "each number as moves, not as a count");
}

#[test]
fn every_column_of_boards_has_a_role() {
    for header in [
        "Name,Initial state,Final state,Moves",
        "Name,Problem,End,Moves",
        "姓名,初始状态,目标状态,答案",
        "Nombre,Estado inicial,Estado objetivo,Movimientos",
    ] {
        let run = check(&format!("{header}\nAnn,123405,123045,4"), "");
        run.assert(0, &format!("the goal from `{}`", header.split(',').nth(2).unwrap()));
    }
    let sheet = "name,Q1,Q2,moves\nAnn,123405,123045,4";
    for options in ["", "--column start=Q1", "--goal 123045"] {
        check(sheet, options).assert(2, "has no role").assert(2, "`name`, `Q1`, `Q2` and `moves`");
    }
    check(sheet, "--column start=Q1 --column goal=Q2").assert(0, "optimal");
    check(sheet, "--column start=Q1 --goal blank-last").assert(1, "the goal from the command line");
}

#[test]
fn a_bad_row_gives_its_line() {
    let run = check("name,start,moves,note\n\nAnn,113405,5\nBo,123405,5,x,y\nCy,,5", "");
    for (line, reason) in (3..).zip(run.column("reason").as_array().unwrap()) {
        assert!(reason.as_str().unwrap().starts_with(&format!("line {line}: ")), "{run:?}");
    }
    assert_eq!(run.json().len(), 3);
}

#[test]
fn rosters_as_schools_export_them() {
    let deal =
        |roster| Shell::new().write("roster", roster).run("generate sliding --names roster --json");
    for roster in [
        "编号,学生姓名,班级\n1,Ann,A\n2,Bo,A",
        "Nr;Schüler\n1;Ann\n2;Bo",
        "Student,ID,Quiz 1 (5),Current Score\n   Points Possible,,5.00,(read only)\nAnn,1,,\nBo,2,,",
    ] {
        assert_eq!(deal(roster).column("name"), json!(["Ann", "Bo"]), "{roster}");
    }
    deal("Sıra,Öğrenci\n1,Ann\n2,Bo").assert(2, "--column name=HEADER");
    assert_eq!(deal("Lee, Ann\nDiaz, Bo").column("name"), json!(["Lee, Ann", "Diaz, Bo"]));
}

#[test]
fn a_name_matches_in_either_order_unless_two_would() {
    let shell = Shell::new();
    let names = ["\"Roe, Cy\"", "Di Poe", "\"Ann, Lee Jo\"", "\"Jo Ann, Lee\""];
    shell.write(
        "key.csv",
        format!("name,start\n{}", names.map(|name| format!("{name},123405\n")).concat()),
    );
    shell.write("class.csv", "name,moves\ncy roe,5\n\"Poe,Di\",5\nLee Jo Ann,5\nRoe Cy,5\n");
    let run = shell.run("check sliding --key key.csv --answers class.csv --json");
    assert_eq!(run.column("verdict"), json!(["optimal", "optimal", "invalid", "invalid"]));
}

#[test]
fn absent_students_get_a_row_on_request_and_change_no_exit_code() {
    let shell = Shell::new();
    shell.write("key.csv", "name,start,length\nAnn,123405,1\nBo,123045,2\n");
    shell.write("class.csv", "name,moves\nAnn,5\n");
    let check = "check sliding --key key.csv --answers class.csv";
    assert_eq!(shell.run(&format!("{check} --json")).column("verdict"), json!(["optimal"]));
    assert_eq!(
        shell.run(&format!("{check} --json --absent")).column("verdict"),
        json!(["optimal", "absent"])
    );
    shell.run(&format!("{check} --absent")).assert(0, "1 optimal, 1 absent");
    shell.run("check sliding --answers class.csv --absent").assert(2, "--key");
}

#[test]
fn answers_keys_and_rosters_may_be_json() {
    let shell = Shell::new();
    shell.write("roster", r#"[{"name": "Ann"}, {"name": "Bo"}]"#);
    let dealt = shell.run("generate sliding --depth 1 --seed 1 --names roster --json");
    assert_eq!(dealt.column("name"), json!(["Ann", "Bo"]));
    shell.write("key", &dealt.out).write("class", r#"{"answers": [{"moves": [9], "name": "Bo"}]}"#);
    let marks = shell.run("check sliding --key key --answers class --absent --json");
    assert_eq!(marks.column("verdict"), json!(["illegal", "absent"]));
    shell.write("class", "{\"name\": \"Ann\", \"start\": [[1,2,3],[4,0,5]], \"moves\": [\"R\"]}\n\n{\"name\": \"Bo\", \"start\": \"1 1\"}");
    shell.run("check sliding --answers class").assert(2, "1 optimal").assert(2, "line 3");
    shell
        .write("class", "{\"name\": \"Ann\", ")
        .run("check sliding --answers class")
        .assert(2, "not valid JSON");
}
