//! The `search` command as people and scripts use it.

use crate::common::cli::Shell;
use crate::common::{Dice, Oracle, labels};
use serde_json::json;

#[test]
fn the_main_job() {
    let shell = Shell::new();
    shell
        .run("--algo bidir grasshopper")
        .assert(0, "solved in 20 moves")
        .assert(0, "expanded")
        .assert(0, "0 8 7 6 5 4 3 2 1");
    shell
        .run("sliding '1 2 3/4 0 5' --show --notation blank-direction")
        .assert(0, "move 1: R\n  1 2 3\n  4 5 .");
    shell.run("sliding '1 3 4/8 0 2/7 6 5'").assert(1, "snail");
    shell
        .run("grasshopper --max-depth 9 --algo bidir")
        .assert(3, "no solution is shorter than 10")
        .assert(3, "from the goal");
    let all = shell.run("grasshopper --all --limit 7 --json").json();
    assert_eq!(
        (&all[0]["solutions"], all[0]["listed"].as_array().unwrap().len()),
        (&json!(444), 7)
    );
}

#[test]
fn options_stand_anywhere() {
    for line in [
        "--json --threads 2 census sliding:2x3",
        "census --json sliding:2x3",
        "--max-depth=40 --json census sliding:2x3 --threads 1",
    ] {
        assert_eq!(Shell::new().run(line).column("total"), json!([360]));
    }
}

#[test]
fn what_cannot_be_honoured_is_an_error_that_says_why() {
    let shell = Shell::new();
    shell.write("turn.toml", "start = 'a b c'\ngoal = 'b c a'\n[moves]\nL = [1, 2, 0]");
    let refusals = [
        ("sliding '1 2 3/4 4 0'", "tile 4"),
        ("sliding '1 2 3/4 0 5' --goal '1 2 3/4 9 0'", "9"),
        ("sliding:3x3", "1 2 3"),
        ("sliding:99x99", "256"),
        ("sliding 4 1 2 5 0 3", "in quotes"),
        ("compare sliding 4 1 2 5 0 3", "in quotes"),
        ("sliding turn.toml", "--input turn.toml"),
        ("grasshopper 9", "`grasshopper:9`"),
        ("sliding 4x4", "`sliding:4x4`"),
        ("solve sliding", "needs no command"),
        ("census turn.toml --csv ./turn.toml", "would be lost"),
        ("grasshoper", "did you mean `grasshopper`"),
        ("cencus sliding", "did you mean `census`"),
        ("grasshopper --algo bidr", "bidir"),
        ("grasshopper --algo bfs --heuristic pdb", "takes no --heuristic"),
        ("grasshopper --heuristic conflict", "use one of distance"),
        ("grasshopper --notation blank-direction", "grid"),
        ("grasshopper --threads 100000", "1024"),
        ("grasshopper --max-memory lots", "500M"),
        ("turn.toml --algo anytime", "bfs, bidir, parallel, parallel-bidir"),
        ("turn.toml --heuristic pdb", "use one of zero, misplaced, gap"),
        ("grasshopper --heuristic gap", "needs named moves"),
        ("turn.toml 'a b c' --scramble L", "cannot be used with"),
        ("turn.toml --scramble 'L Q'", "in the scramble"),
        ("census grasshopper --algo astar", "bfs, parallel or bitset"),
        ("census grasshopper --goal snail", "--goal"),
        ("census grasshopper --csv -", "give a file name"),
        ("census grasshopper --csv no/such/folder.csv", "cannot write"),
        ("compare turn.toml --algo bfs,anytime", "`anytime` cannot serve"),
        ("sliding --input missing.txt", "missing.txt"),
        ("generate sliding:2x3 --depth 21 --count 2", "only 1 "),
    ];
    for (line, words) in refusals {
        assert_eq!(shell.run(line).assert(2, words).out, "", "{line}");
    }
}

#[test]
fn the_sample_files_give_their_answers() {
    let samples = [
        ("size-line.txt", "", json!([6])),
        ("comments-snail.txt", "--goal snail", json!([4])),
        ("one-a-line.txt", "", json!([3, null])),
        ("count-line.txt", "", json!([3, null])),
        ("nested.json", "", json!([5])),
        ("commas-blank-first.txt", "--goal blank-first", json!([2])),
        ("numbered-blank-first.txt", "--goal blank-first", json!([2, 2])),
        ("dot.txt", "", json!([3])),
        ("spreadsheet.csv", "", json!([2])),
        ("stacked.txt", "", json!([2, 3])),
    ];
    for (name, options, lengths) in samples {
        let shell = Shell::new();
        shell.write("boards", std::fs::read(format!("tests/fixtures/boards/{name}")).unwrap());
        assert_eq!(
            shell.run(&format!("sliding --json --input boards {options}")).column("length"),
            lengths,
            "{name}"
        );
    }
}

#[test]
fn a_batch_keeps_its_order_and_a_bad_board_costs_one_line() {
    let (shell, distances) = (Shell::new(), Oracle::grid(2, 3).explore(labels("1 2 3 4 5 0")));
    let mut boards: Vec<_> =
        distances.iter().map(|(board, known)| (board.join(" "), json!(known.0))).collect();
    boards.sort_by(|a, b| a.0.cmp(&b.0));
    boards.extend([("1 2 3 4 4 0".into(), json!(null)), ("2 1 3 4 5 0".into(), json!(null))]);
    let (lines, lengths): (Vec<_>, Vec<_>) = Dice::new(1).shuffled(boards).into_iter().unzip();
    shell.write("boards.txt", lines.join("\n"));
    for options in ["", "--algo idastar --threads 8", "--algo bidir"] {
        let run = shell.run(&format!("sliding --input boards.txt --json {options}"));
        assert_eq!(run.assert(2, r#""status":"invalid""#).column("length"), json!(lengths));
    }
    assert_eq!(shell.run("sliding --input boards.txt").out.lines().count(), 362);

    shell.write("mixed.txt", "213450\n450123\n123405");
    shell.run("sliding --input mixed.txt").assert(1, "unsolvable");
    shell.run("sliding --input mixed.txt --max-depth 5").assert(3, "stopped");
}

#[test]
fn compare_never_ranks_a_stopped_run() {
    let run = Shell::new().run("compare sliding '8 6 7/2 5 4/3 0 1' --algo bfs,idastar --heuristic distance,conflict --threads 1,2 --max-memory 200K --json");
    assert_eq!(
        run.assert(0, "").column("status"),
        json!(["stopped", "solved", "solved", "solved", "solved"])
    );
    assert_eq!(run.column("threads"), json!([1, 1, 2, 1, 2]));
    assert_eq!(run.column("runs"), json!([1, 3, 3, 3, 3]));
    let ratios: Vec<Option<f64>> = run.json().iter().map(|row| row["ratio"].as_f64()).collect();
    assert_eq!((ratios[0], ratios.iter().flatten().copied().reduce(f64::min)), (None, Some(1.0)));
}

#[test]
fn verdicts_match_the_oracle_on_random_answers() {
    let (shell, oracle, mut dice) = (Shell::new(), Oracle::grid(2, 3), Dice::new(2));
    let (start, goal) = (labels("1 2 3 0 4 5"), labels("1 2 3 4 5 0"));
    let (mut sheet, mut expected) = (String::from("name,moves\n"), Vec::new());
    for student in 0..600 {
        let (mut board, mut moves, mut is_legal) = (start.clone(), Vec::new(), true);
        for _ in 0..2 * dice.below(3) {
            let blank = board.iter().position(|label| label == "0").unwrap();
            let next = dice.shuffled(oracle.neighbours(&board)).swap_remove(0);
            let tile = if dice.below(12) == 0 {
                (1 + dice.below(5)).to_string()
            } else {
                next[blank].clone()
            };
            match oracle.neighbours(&board).into_iter().find(|next| next[blank] == tile) {
                Some(next) => board = next,
                None => is_legal = false,
            }
            moves.push(tile);
        }
        sheet += &format!("s{student},{}\n", moves.join(" "));
        expected.push(match (is_legal, board == goal, moves.len()) {
            (false, ..) => "illegal",
            (_, false, _) => "incomplete",
            (.., 2) => "optimal",
            _ => "valid",
        });
    }
    assert!(
        ["illegal", "incomplete", "optimal", "valid"]
            .iter()
            .all(|verdict| expected.contains(verdict))
    );
    let run =
        shell.write("class.csv", sheet).run("check sliding 123045 --answers class.csv --json");
    assert_eq!(run.assert(1, "").column("verdict"), json!(expected));
}

#[test]
fn answers_are_read_as_spreadsheets_save_them() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    let sheets = [
        "name,moves\nZoë,4 5\n".into(),
        "```csv\nname,moves\n# late\nZoë,4 5\n```".into(),
        "\u{feff}sep=;\r\nWeek 3;;\r\n\r\n Name ; MOVES ;\r\n\"Zoë\";4, 5;\r\n;;\r\n".into(),
        "id,name,moves\r7,Zoë,4,5\r".into(),
        "moves,start,name\n\"4,\n5\",\"1,2,3,0,4,5\",Zoë".into(),
        b"name,moves\nZo\xeb,45\n".to_vec(),
        utf16("\u{feff}name\tmoves\r\nZoë\t4 5\r\n"),
    ];
    for sheet in sheets {
        let run = Shell::new()
            .write("class.csv", sheet)
            .run("check sliding 123045 --answers class.csv --json");
        assert_eq!(
            (run.assert(0, "").column("name"), run.column("verdict")),
            (json!(["Zoë"]), json!(["optimal"]))
        );
    }
    let faults = [
        ("who,what\na,4 5", "no header row"),
        ("name,moves\n", "no answers"),
        ("name,moves,moves\na,4,5", "two columns"),
        ("name,moves\na,4 5\nb,\"4 5\nc,4 5", "line 3: a quote"),
        ("moves,name\n4,5,a", "more cells than the header"),
        ("name,moves,start\na,4 5,1 1 3 0 4 5", "tile 1"),
    ];
    for (sheet, words) in faults {
        Shell::new()
            .write("class.csv", sheet)
            .run("check sliding 123045 --answers class.csv")
            .assert(2, words);
    }
}

#[test]
fn an_answer_key_checks_as_optimal() {
    let shell = Shell::new();
    for notation in ["tile", "blank-direction", "tile-direction"] {
        let dealt = shell.run(&format!(
            "generate sliding:3x3 --depth 14 --count 6 --seed 3 --goal snail --key key.csv --notation {notation}"
        ));
        let marks =
            shell.run(&format!("check sliding:3x3 --answers key.csv --json --notation {notation}"));
        assert_eq!(
            (marks.column("verdict"), marks.column("length")),
            (json!(["optimal"; 6].to_vec()), json!([14; 6].to_vec()))
        );
        assert_eq!(marks.column("start"), json!(dealt.out.lines().collect::<Vec<_>>()));
    }
    shell.run("check sliding 123045 --moves '4 3'").assert(1, "move 2, `3`");
}

#[test]
fn users_text_stays_text() {
    let shell = Shell::new();
    shell.write("=a&b.toml", "start = '=1+1 <b>x<b> 0 |`*'\n[slide]\nsteps = [1, 2]");
    shell
        .run("compare =a&b.toml --goal '0 ? ? ?' --runs 1 --csv rows.csv --markdown rows.md")
        .assert(0, "=1+1");
    assert!(shell.read("rows.csv").contains("1,'=a&b.toml,'=1+1 <b>x<b>"));
    assert!(
        shell.read("rows.md").starts_with("=a&amp;b.toml: =1+1 &lt;b&gt;x&lt;b&gt; 0 \\|\\`\\*")
    );
    shell.run("census =a&b.toml --svg chart.svg").assert(0, "radius");
    assert!(shell.read("chart.svg").contains("=a&amp;b.toml"));

    shell.write("class.csv", "name,moves\n@evil\u{1b}[2J\u{9b}\u{202e},\u{1b}]0;x\u{7}");
    for options in ["--csv marks.csv", "--json"] {
        let run = shell.run(&format!("check sliding --answers class.csv {options}"));
        assert!(!run.assert(1, "evil").out.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']));
    }
    assert!(shell.read("marks.csv").contains("\n'@evil"));
    assert!(
        !shell.run("sliding --input '\u{1b}[2J'").assert(2, "cannot read").err.contains('\u{1b}')
    );
}

#[test]
fn help_and_completions_name_every_command() {
    let shell = Shell::new();
    for line in [
        "--help",
        "completions bash",
        "completions zsh",
        "completions fish",
        "completions powershell",
    ] {
        let run = shell.run(line);
        for word in ["census", "compare", "bench", "lesson", "generate", "check", "max-memory"] {
            run.assert(0, word);
        }
    }
}

#[test]
fn damaged_answer_sheets_never_crash_the_reader() {
    let (shell, mut dice) = (Shell::new(), Dice::new(3));
    let noise = b"\"\",;\t\n\r\0\xff\xfe\xef\xbb#@45 ";
    for _ in 0..150 {
        let mut sheet = b"title\nname,moves,start\na,\"4 5\",123045\nb,4 5 5,\n".to_vec();
        for _ in 0..=dice.below(4) {
            let at = dice.below(sheet.len());
            sheet.splice(at..at + dice.below(2), [noise[dice.below(noise.len())]]);
        }
        let run = shell.write("class.csv", sheet).run("check sliding --answers class.csv");
        assert!((0..=2).contains(&run.code), "{run:?}");
    }
}

#[test]
fn solutions_with_repeated_labels_are_told_apart() {
    let shell = Shell::new();
    shell.write(
        "alike.toml",
        "start = '0 a/a a'\ngoal = 'a a/a 0'\n[slide]\noffsets = [[0, 1], [1, 0]]",
    );
    let run = shell.run("alike.toml --all --json");
    assert_eq!(run.column("moves"), json!([["a", "a"]]));
    assert_eq!(run.column("listed"), json!([[["a@1", "a@3"], ["a@2", "a@3"]]]));
    shell.run("check alike.toml --moves 'a@2 a@3'").assert(0, "optimal");
}
