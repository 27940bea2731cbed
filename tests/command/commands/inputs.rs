//! The options that say where starts and goals come from: scrambles, goal files and several inputs.

use crate::common::cli::Shell;
use serde_json::json;

#[test]
fn a_scramble_keeps_its_usual_reading_if_it_can_be_made() {
    let shell = Shell::new();
    for (scramble, reading) in
        [("U L", "blank-direction"), ("D R", "tile-direction"), ("6 5", "tile")]
    {
        let line = format!("sliding:3x3 --notation tile-direction --scramble '{scramble}'");
        let result = &shell.run(&format!("{line} --json")).json()[0];
        assert_eq!(
            json!([result["start"], result["scramble_notation"]]),
            json!(["1 2 3/4 0 5/7 8 6", reading])
        );
        shell.run(&line).assert(0, &format!("`{reading}`"));
        shell.run(&format!("check {line} --moves 'L U'")).assert(0, &format!("`{reading}`"));
    }
    shell.run("sliding:3x3 --scramble 'D R'").assert(2, "in the scramble");
}

#[test]
fn a_file_may_hold_scrambles_of_named_moves() {
    let shell = Shell::new();
    shell.write("turn.toml", "start = 'U R U R'\ngoal = 'U U R R'\n[moves]\nU = [1, 2, 3, 0]\nR = [0, 2, 1, 3]\n\"U'\" = [3, 0, 1, 2]\n");
    let start = |scramble| {
        shell.run(&format!("turn.toml --scramble \"{scramble}\" --json")).json()[0]["start"].clone()
    };
    let starts = json!([start("R U'"), start("U R")]);
    for file in [
        "R U'\nU R\n",
        "Week one\n1. R U'\n2. U R  # easy",
        "Scramble: R U'\nSolution: U R\n\nScramble: U R",
        "id,scramble,solution\n1,R U',U R\n2,U R,R U'",
    ] {
        assert_eq!(
            shell.write("file", file).run("turn.toml --input file --json").column("start"),
            starts,
            "{file}"
        );
    }
    // As many labels as the board has cells are a board, although each is also a move.
    assert_eq!(
        shell.write("file", "R U U R").run("turn.toml --input file --json").column("start"),
        json!(["R U U R"])
    );
    shell
        .write("file", "R U' X")
        .run("turn.toml --input file")
        .assert(2, "line 1: in the scramble, move 3");
    assert_eq!(
        shell.write("file", "scramble: 2 3").run("pancake:4 --input file --json").column("start"),
        json!(["3 1 2 4"])
    );
}

#[test]
fn the_goal_may_come_from_a_file() {
    let shell = Shell::new();
    shell.write("boards", "102345\n120345");
    for goal in [
        "0 1 2\r\n3 4 5\r\n",
        "# week 3\nGoal state:\n[[0,1,2],[3,4,5]]",
        "blank-first\n",
        "2 3\n0 1 2 3 4 5",
    ] {
        let run = shell.write("goal", goal).run("sliding --input boards --goal-file goal --json");
        assert_eq!(run.column("length"), json!([1, 2]), "{run:?}");
    }
    shell.run("check sliding 102345 --moves 1 --goal-file goal").assert(0, "optimal");
    shell.run("sliding 102345 --goal-file boards").assert(2, "in the goal");
    shell.run("sliding 102345 --goal-file missing").assert(2, "cannot read missing");
    shell.run("sliding 102345 --goal-file goal --goal snail").assert(2, "cannot be used with");
}

#[test]
fn each_input_has_its_own_layout_and_goal() {
    let shell = Shell::new();
    shell.write("a", "Goal: 012345\n102345").write("b", "id,board\n1,123045\n2,123445");
    let run = shell.run("sliding --input a --input b --json");
    assert_eq!(run.column("length"), json!([1, 2, null]));
    run.assert(2, "line 3: in b, tile 4 appears twice")
        .assert(2, "a: the first goal is read from line 1");
    shell.run("sliding --input a --input missing").assert(2, "cannot read missing");
    shell.run("sliding --input - --input -").assert(2, "only once");
}

#[test]
fn boards_repeat_only_on_request_and_only_if_too_few_exist() {
    let (shell, deal) = (Shell::new(), "generate sliding:3x3 --depth 2 --seed 1");
    shell.run(&format!("{deal} --count 9")).assert(2, "--repeats");
    let all = shell.run(&format!("{deal} --count 4")).out;
    assert_eq!(shell.run(&format!("{deal} --count 4 --repeats")).out, all);
    assert_eq!(shell.run(&format!("{deal} --count 8 --repeats")).out, all.repeat(2));
    shell.run("generate sliding:2x2 --depth 9 --repeats").assert(2, "only 0");
}
