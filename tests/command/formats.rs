//! The formats that users store and script against. Fields and columns may be added; those in
//! `fixtures/formats` must keep their names, types and meanings.

use crate::common::cli::Shell;
use serde_json::Value;

const PUZZLE_FILES: [(&str, &str); 4] = [
    ("steps.toml", include_str!("../fixtures/formats/steps.toml")),
    ("offsets.toml", include_str!("../fixtures/formats/offsets.toml")),
    ("edges.toml", include_str!("../fixtures/formats/edges.toml")),
    ("moves.toml", include_str!("../fixtures/formats/moves.toml")),
];

/// Whether `actual` has all that `pinned` has. `"#"` stands for any number, and `"*"` for any text.
fn covers(actual: &Value, pinned: &Value) -> bool {
    match (actual, pinned) {
        (Value::Object(actual), Value::Object(pinned)) => pinned
            .iter()
            .all(|(key, value)| actual.get(key).is_some_and(|found| covers(found, value))),
        (Value::Array(actual), Value::Array(pinned)) => {
            actual.len() == pinned.len() && actual.iter().zip(pinned).all(|(a, b)| covers(a, b))
        }
        _ if pinned == "#" => actual.is_number(),
        _ if pinned == "*" => actual.is_string(),
        _ => actual == pinned,
    }
}

#[test]
fn json_and_puzzle_files() {
    let shell = Shell::new();
    shell.write("boards.txt", "213450\n113450");
    for (name, contents) in PUZZLE_FILES {
        shell.write(name, contents);
    }
    let pins: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/formats/json.json")).unwrap();
    for pin in pins {
        let run = shell.run(&format!("{} --json", pin["command"].as_str().unwrap()));
        assert!(
            run.code == pin["exit"] && covers(&run.json().into(), &pin["lines"]),
            "{pin} against {run:?}"
        );
    }
}

#[test]
fn csv_columns_and_result_files() {
    let shell = Shell::new();
    for line in [
        "bench --quick --out . --max-memory 300M --timeout 50ms",
        "compare sliding --csv compare.csv",
        "census sliding --csv depths.csv",
        "generate sliding:2x3 --key key.csv",
        "check sliding --answers key.csv --csv marks.csv",
    ] {
        shell.run(line).assert(0, "");
    }
    for pin in include_str!("../fixtures/formats/csv-headers.txt").lines() {
        let (file, header) = pin.split_once(": ").unwrap();
        let written = shell.read(file);
        assert!(written.starts_with(header) && written.lines().count() > 1, "{file}: {written}");
    }
    for chart in [
        "ring-time.svg",
        "ring-memory.svg",
        "tiles-expanded.svg",
        "tiles-time.svg",
        "length-time.svg",
    ] {
        assert!(shell.read("README.md").contains(chart) && shell.read(chart).contains("<polyline"));
    }
}

#[test]
fn a_byte_order_mark_is_written_on_request_and_read_back() {
    let shell = Shell::new();
    shell.write("names.txt", "Zoë");
    for (line, file) in [
        ("generate sliding:2x3 --names names.txt --key key.csv", "key.csv"),
        ("check sliding --key key.csv --answers key.csv --csv marks.csv", "marks.csv"),
        ("census sliding --csv depths.csv", "depths.csv"),
        ("compare sliding --algo bfs --csv runs.csv", "runs.csv"),
        ("compare sliding --algo bfs --baseline runs.csv --summary --csv sums.csv", "sums.csv"),
        ("sliding --trace steps.csv", "steps.csv"),
    ] {
        shell.run(line).assert(0, "");
        let header = shell.read(file).lines().next().unwrap().to_owned();
        shell.run(&format!("{line} --bom")).assert(0, "");
        assert!(shell.read(file).starts_with(&format!("\u{feff}{header}")), "{line}");
    }
    assert!(shell.read("marks.csv").contains("Zoë,optimal"));
    for line in ["census sliding", "generate sliding", "sliding", "sliding --trace steps.json"] {
        shell.run(&format!("{line} --bom")).assert(2, "--bom");
    }
}
