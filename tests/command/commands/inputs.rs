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
