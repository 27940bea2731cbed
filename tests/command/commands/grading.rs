//! Grading answers as students write them, and the teacher's round trip.

use crate::common::Dice;
use crate::common::cli::{Run, Shell};
use serde_json::json;

fn quoted(cell: &str) -> String {
    format!("\"{}\"", cell.replace('"', "\"\""))
}

fn check(shell: &Shell, board: &str, answers: &[&str]) -> Run {
    let rows: String = answers.iter().map(|answer| format!("s,{}\n", quoted(answer))).collect();
    shell
        .write("class.csv", format!("name,moves\n{rows}"))
        .run(&format!("check {board} --answers class.csv --json"))
}

#[track_caller]
fn assert_marks(board: &str, answers: &[&str], verdict: &str, notation: Option<&str>) {
    let marks = check(&Shell::new(), board, answers).json();
    assert_eq!(marks.len(), answers.len());
    let is_wrong = |mark: &serde_json::Value| {
        mark["verdict"] != verdict || notation.is_some_and(|notation| mark["notation"] != notation)
    };
    let wrong: Vec<_> = answers.iter().zip(&marks).filter(|(_, mark)| is_wrong(mark)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const BOARD: &str = "sliding 123056478";

#[test]
fn a_right_answer_is_right_in_any_style() {
    let styles: [(&str, &[&str]); 5] = [
        (
            "tile",
            &[
                "478",
                "4-7-8",
                "1. 4  2. 7  3. 8",
                "1) 4\n2) 7\n3) 8",
                "Step 1: move 4; step 2: move 7; step 3: move 8",
                "4 7 8 (3 moves)",
                "4, 7, 8 (3)",
                "3 moves: 4 7 8",
                "4 7 8 in 3 steps.",
                "Slide tile 4, then 7 and 8",
                "Solution: [4, 7, 8]",
                "- 4\n- 7\n- 8",
                "4. 7. 8.",
            ],
        ),
        (
            "blank-direction",
            &[
                "DRR",
                "D R2",
                "DR2",
                "D 2R",
                "d, r x2",
                "D R^2",
                "down, right 2",
                "Down -> Right -> Right",
                "['Down', 'Right', 'Right']",
                "↓ → →",
                "v > >",
                "SEE",
                "1. down 2. right 3. right (3 moves)",
                "move the blank down, right, right",
            ],
        ),
        ("tile-direction", &["ULL", "up left left", "U L2"]),
        (
            "tile-and-direction",
            &[
                "4U 7L 8L",
                "4U7L8L",
                "4 up, 7 left, 8 left",
                "(4, 'up'), (7, 'left'), (8, 'left')",
                "4↑ 7← 8←",
                "1. Move tile 4 up 2. Move tile 7 left 3. Move tile 8 left",
                "4 moves up, 7 moves left, 8 moves left",
            ],
        ),
        (
            "boards",
            &[
                "123056478 -> 123456078 -> 123456708 -> 123456780",
                "1 2 3/4 5 6/0 7 8; 1 2 3/4 5 6/7 0 8; 1 2 3/4 5 6/7 8 0",
                "[[1,2,3,4,5,6,0,7,8],[1,2,3,4,5,6,7,0,8],[1,2,3,4,5,6,7,8,0]]",
                "123\n456\n_78\n\n123\n456\n7_8\n\n123\n456\n78_",
                "1. 123456078 2. 123456708 3. 123456780 (3 moves)",
            ],
        ),
    ];
    for (notation, answers) in styles {
        assert_marks(BOARD, answers, "optimal", Some(notation));
    }
    assert_marks(BOARD, &["4 4 4 7 8", "D U D R2"], "valid", None);
    assert_marks(
        "sliding 123450",
        &["", "none", "0 moves", "already solved", "123450"],
        "optimal",
        None,
    );
}

#[test]
fn a_wrong_move_stays_wrong() {
    assert_marks(
        BOARD,
        &[
            "4 8 7",
            "4 7 8 9",
            "D R3",
            "4D 7R 8R",
            "4U 5L 8L",
            "4 moves up, 5 moves left, 8 moves left",
            "1. 4 2. 8",
            "1. 4. 7. 8. 2.",
            "4 7 eight",
            "123056478 123456708 123456780",
            "123456078 123456788",
            "blank up, blank left, blank left",
            "D R0 R2",
        ],
        "illegal",
        None,
    );
    assert_marks(
        BOARD,
        &["4 7", "DR", "4U", "123456078", "3 moves", "", "unsolvable", "-1"],
        "incomplete",
        None,
    );
    assert_marks(&format!("{BOARD} --notation tile"), &["DRR"], "illegal", Some("tile"));
    assert_marks(
        &format!("{BOARD} --notation blank-direction"),
        &["ULL", "4 7 8"],
        "illegal",
        None,
    );
    assert_marks(
        "sliding 213450",
        &[
            "Unsolvable",
            "This puzzle is not solvable.",
            "no solution (odd parity)",
            "impossible",
            "-1",
            "It can't be solved",
        ],
        "optimal",
        Some("words"),
    );

    let shell = Shell::new();
    shell.write("turn.toml", "start = 'a b c d'\ngoal = 'c d a b'\n[moves]\nL = [1, 2, 3, 0]");
    let run = check(&shell, "turn.toml", &["L2", "L^2", "'L', 'L'", "L-L", "L' L", "L -L", "l l"]);
    assert_eq!(
        run.column("verdict"),
        json!(["optimal", "optimal", "optimal", "optimal", "illegal", "illegal", "illegal"])
    );
}

#[test]
fn the_columns_of_a_form_are_found() {
    let shell = Shell::new();
    for (sheet, options) in [
        (
            "Start time,Email,Name,Student name,Board,Target,Number of moves,Your answer\n10:30,a@b.c,,Ann Lee,123405,123045,1,4",
            "",
        ),
        (
            "First name;Last name;Goal board;Start board;moves;solution\n(text);(text);;;-;-\nAnn;Lee;123045;123405;1;R-L-L\nTotal;;;;1;",
            "--notation blank-direction",
        ),
        (
            "Q1,Q2,Q3,Q4\nAnn Lee,123405,123045,4",
            "--column name=q1 --column start=Q2 --column goal=Q3 --column moves=Q4",
        ),
        (
            "name\tstart\tgoal\tmoves\t\"a\nnote\"\nAnn Lee\t\"1\t2\t3\n4\t0\t5\"\t123045\t4\t\"x\ty\"",
            "",
        ),
    ] {
        let run = shell
            .write("class.csv", sheet)
            .run(&format!("check sliding --answers class.csv --json {options}"));
        assert_eq!(
            (run.assert(0, "").column("name"), run.column("goal")),
            (json!(["Ann Lee"]), json!(["1 2 3/0 4 5"])),
            "{sheet}"
        );
    }
    let run =
        |sheet: &str| shell.write("class.csv", sheet).run("check sliding --answers class.csv");
    run("name,start,ends at,moves\nAnn,123405,123045,4").assert(2, "--column goal=HEADER");
    run("name,start,moves\nAnn,123405,5\n\nBo,,5").assert(2, "line 4: the `start` cell is empty");
    run("name,start,answer 1,answer 2\nAnn,123405,5 5 5,R L R").assert(2, "--column moves=HEADER");
}

#[test]
fn from_a_roster_to_the_marks() {
    let shell = Shell::new();
    for roster in [
        "Ann Lee\n\n\"Diaz, Bo\"\n=Cy\nDee\n",
        "id,Student Name\n1,Ann Lee\n2,\"Diaz, Bo\"\n3,=Cy\n4,Dee",
    ] {
        let run = shell
            .write("roster", roster)
            .run("generate sliding:3x3 --depth 6 --seed 1 --names roster --key key.csv --json");
        assert_eq!(run.column("name"), json!(["Ann Lee", "Diaz, Bo", "=Cy", "Dee"]));
    }
    let starts = shell.run("sliding --input key.csv --json");
    let moves = |board: usize| starts.column("moves")[board].to_string().replace('"', "");
    let sheet = format!(
        "name,moves\n ANN  lee ,\"{}\"\n\"diaz, bo\",\"{}\"\n=Cy,\n=cy,\"{}\"\nEve,1",
        moves(0),
        moves(1),
        moves(2)
    );
    let run = shell
        .write("class.csv", sheet)
        .run("check sliding --key key.csv --answers class.csv --csv marks.csv");
    run.assert(2, "missing from the answers: `Dee`")
        .assert(2, "missing from the key: `Eve`")
        .assert(2, "repeated in the answers: `=Cy`")
        .assert(2, "as short as the key's");
    assert!(run.out.ends_with("\n5 answers: 3 optimal, 1 incomplete, 1 invalid\n"), "{}", run.out);
    assert!(
        shell.read("marks.csv").starts_with(
            "name,verdict,length,optimal_length,reason,notation,cost,optimal_cost\nANN  lee,optimal,6,6,"
        )
    );

    shell
        .write("key.csv", "name,start,length\nAnn,123405,3")
        .write("class.csv", "name,moves\nAnn,5");
    shell.run("check sliding --key key.csv --answers class.csv").assert(2, "the key is wrong");
    shell
        .write("roster", "Ann\nBo\n ann")
        .run("generate sliding:3x3 --names roster")
        .assert(2, "line 3: `ann` is on line 1 too");
}

#[test]
fn a_wrong_answer_to_a_hard_board_is_not_searched_for_long() {
    let board = "sliding '14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13' --goal blank-first";
    let run = check(&Shell::new(), board, &["15", "1", "unsolvable"]);
    assert_eq!(run.assert(1, "").column("verdict"), json!(["incomplete", "illegal", "incomplete"]));
    assert_eq!(run.column("optimal_length"), json!([null, null, null]));
}

#[test]
fn whatever_is_printed_as_moves_reads_back() {
    let names = [
        "+R", "-R", "R'", "R2", "R", "'", "=", "\"", "a,b", "1.", "2", "->", "moves", "-1", "(x)",
        "U", "#", "é@1", "'-",
    ];
    let (mut dice, mut checked) = (Dice::new(12), 0);
    for round in 0..90 {
        let (shell, names) = (Shell::new(), dice.shuffled(names));
        let on_grid = round % 3 == 0;
        let file = if round % 3 == 1 {
            let line = |name: &&str| format!("{} = {:?}\n", json!(name), dice.shuffled(0..5));
            format!(
                "start = 'a b c d e'\ngoal = 'a b c d e'\n[moves]\n{}",
                names[..3].iter().map(line).collect::<String>()
            )
        } else {
            let label = |cell: usize| if cell == 0 { "0" } else { names[dice.below(4)] };
            let cells = json!((0..6).map(label).collect::<Vec<_>>().chunks(3).collect::<Vec<_>>());
            format!(
                "start = {cells}\ngoal = {cells}\nslide.{}",
                if on_grid { "offsets = [[0, 1], [1, 0]]" } else { "steps = [1, 2]" }
            )
        };
        shell.write("p.toml", &file);
        for notation in
            &["tile", "blank-direction", "tile-direction"][..if on_grid { 3 } else { 1 }]
        {
            let dealt = shell.run(&format!(
                "generate p.toml --count 3 --seed {round} --key key.csv --notation {notation}"
            ));
            let mut sheet = String::from("name,moves\n");
            for (number, start) in (1..).zip(dealt.assert(0, "").out.lines()) {
                let solve = format!("p.toml --notation {notation} --all --limit 1");
                let solved = |options: &str| {
                    shell.write("start", start).run(&format!("{solve} --input start {options}"))
                };
                let (text, json) = (solved("").out, &solved("--json").json()[0]);
                let printed = text
                    .lines()
                    .find_map(|line| line.strip_prefix("moves      "))
                    .unwrap_or_default();
                let lists = [
                    json.get("unambiguous_moves").unwrap_or(&json["moves"]),
                    &json["moves"],
                    &json["listed"][0],
                ];
                let joined = lists.map(|list| {
                    list.as_array()
                        .unwrap()
                        .iter()
                        .map(|name| name.as_str().unwrap())
                        .collect::<Vec<_>>()
                        .join(" ")
                });
                sheet.extend(
                    joined
                        .iter()
                        .map(String::as_str)
                        .chain([printed])
                        .map(|moves| format!("{number},{}\n", quoted(moves))),
                );
            }
            shell.write("class.csv", &sheet);
            for options in ["--answers key.csv", "--answers class.csv --key key.csv"] {
                let run = shell.run(&format!("check p.toml {options} --json"));
                assert!(
                    run.code == 0 && run.json().iter().all(|mark| mark["verdict"] == "optimal"),
                    "{file}\n{sheet}\n{run:?}"
                );
                checked += run.json().len();
            }
        }
    }
    assert_eq!(checked, 150 * 15);
}

#[test]
fn a_key_that_a_spreadsheet_saved_still_matches() {
    Shell::new()
        .write("key.csv", "name,start,length\nZoe\u{308},123405,1E+00\n")
        .write("class.csv", "name,moves\nZO\u{cb},5")
        .run("check sliding --key key.csv --answers class.csv")
        .assert(0, "1 optimal");
}

#[test]
fn no_name_becomes_a_formula_in_any_locale_and_each_is_read_back() {
    let shell = Shell::new();
    let names = ["Al;=1+1;x", "=1+1", "Bo; @SUM(A1)", "Cy;\"+1\"x", "Di,-2+3"];
    shell.write("names.txt", names.join("\n"));
    let listed = shell.run("generate sliding:2x3 --names names.txt --seed 1 --key key.csv").out;
    let marks = shell.run("check sliding --key key.csv --answers key.csv --csv marks.csv --json");
    assert_eq!(marks.assert(0, "").column("name"), serde_json::json!(names));
    for (text, delimiters) in [
        (listed, &['\n', '\t', ';', ','][..]),
        (shell.read("key.csv"), &['\n', ';']),
        (shell.read("marks.csv"), &['\n', ';']),
    ] {
        let mut cells = text.split(delimiters).map(|cell| cell.trim_start_matches(['"', ' ']));
        assert!(cells.all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{text}");
    }
}

#[test]
fn labels_that_must_be_escaped_survive_a_key_and_a_list() {
    let shell = Shell::new();
    let board = r#""=a b\u202ec \u2066 0""#;
    shell.write("odd.toml", format!("start = {board}\ngoal = {board}\nslide.steps = [1, 2]"));
    shell.write("names.txt", (0..24).map(|n| format!("Name{n}\n")).collect::<String>());
    for options in ["--count 24", "--names names.txt"] {
        let listed = shell.run(&format!("generate odd.toml {options} --seed 1 --key key.csv")).out;
        assert!(!(listed.clone() + &shell.read("key.csv")).contains(['\u{202e}', '\u{2066}']));
        shell.run("check odd.toml --key key.csv --answers key.csv").assert(0, "24 optimal");
        shell.run("check odd.toml --answers key.csv").assert(0, "24 optimal");
        shell.write("listed.txt", listed);
        for file in ["listed.txt", "key.csv"] {
            let run = shell.run(&format!("odd.toml --input {file} --json"));
            assert_eq!(run.assert(0, "").json().len(), 24, "{options} {file}");
        }
    }
}
