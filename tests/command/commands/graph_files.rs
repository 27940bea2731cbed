//! Files of graphs and maps as people save them, and with faults.

use std::io::Write;

use flate2::write::GzEncoder;
use serde_json::json;

use crate::common::cli::Shell;

/// In each, the way from 1 to 3 costs 3.5 through 2, and 9 directly.
#[test]
fn every_layout_of_a_graph_gives_the_same_route() {
    let mut zipped = GzEncoder::new(Vec::new(), Default::default());
    zipped.write_all(b"1 2 1.5\n2 3 2\n1 3 9\n").unwrap();
    let texts = [
        "1,2,1.5\n2,3,2\n1,3,9",
        "My roads\n\nFrom;To;Weight\r\n1;2;1,5\r\n;;\r\n2;3;2\r\n1;3;9\r\n",
        "# a comment\n1\t2\t1.5\n1\t2\t7\n2\t2\t0\n2\t3\t2\n1\t3\t9\nEND OF INPUT\n",
        "id,cost,target,source\n7,1.5,2,1\n8,2,3,2\n9,9,3,1\n",
        "3 3\n1 2 1.5\n2 3 2\n1 3 9\n",
        "1 2 {'weight': 1.5}\n2 3 {'weight': 2}\n1 3 {'weight': 9}\n",
        "c roads\np sp 5 3\na 1 2 1.5\na 2 3 2\na 1 3 9\n",
        "a 1 2 1.5\na 2 3 2\na 1 3 9\na 0 70 0\n",
    ];
    for bytes in texts.map(Vec::from).into_iter().chain([zipped.finish().unwrap()]) {
        let run = Shell::new().write("g", &bytes).run("graph:g 1 --goal 3 --json");
        let found = (run.column("cost"), run.column("path"));
        assert_eq!(found, (json!([3.5]), json!([["1", "2", "3"]])), "{:?}", str::from_utf8(&bytes));
    }
}

#[test]
fn every_layout_of_a_maze_gives_the_same_cost() {
    for text in [
        "%%%%%\n%P%.%\n% 4 %\n%%%%%\n",
        "A maze\n\n#####\r\n#S#E#\r\n#.4.#\r\n#####",
        "#####\n#a#b#\n# 4 #\n#####\n",
        "# # # # #\n# S # G #\n# . 4 . #\n# # # # #\n",
        "#,#,#,#,#\n#,S,#,G,#\n#,,4,,#\n#,#,#,#,#\n",
    ] {
        assert_eq!(
            Shell::new().write("m", text).run("map:m --json").column("cost"),
            json!([7]),
            "{text}"
        );
    }
}

#[test]
fn spaces_beside_an_open_edge_of_a_maze_are_not_dropped_in_silence() {
    for (text, side) in [
        ("S#G\n # \n   \n", "below"),
        ("   \n # \nS#G\n", "above"),
        (" S \n ##\n G#", "left of"),
        ("#S \n## \n G ", "right of"),
    ] {
        Shell::new()
            .write("m", text)
            .run("map:m")
            .assert(2, &format!("the spaces {side} the maze"));
    }
    for text in ["  #####  \n  S   G  \n  #####  \n         ", "  S...G\n  .###.\n       "] {
        let run = Shell::new().write("m", text).run("map:m --json");
        assert_eq!(run.column("cost"), json!([4]), "{text}");
    }
}

#[test]
fn a_fault_is_named_with_its_line() {
    let map = |rows: &str| format!("type octile\nheight 2\nwidth 3\nmap\n{rows}");
    for (kind, text, line, words) in [
        ("graph", "1,2,5\n2,3,-1\n", 2, "is negative"),
        ("graph", "1,2,5\n2,3,4\n3,4\n", 3, "the cost is missing"),
        ("graph", "1;2;1,200\n2;3;4\n", 1, "a whole or a decimal number"),
        ("graph", "a;b;0,5\nb;c;1.200\n", 2, "a whole or a decimal number"),
        ("graph", "p sp 3 3\na 1 2 1\na 2 3 1\n", 3, "cut short"),
        ("graph", "p sp 3 1\na 1 4 1\n", 2, "no node 4"),
        ("graph", "p sp 9000000000 1\na 1 2 1\n", 1, "at most 200,000,000 nodes"),
        ("map", &map("...\n..\n"), 6, "the width is 3"),
        ("map", &map("...\n"), 5, "cut short"),
        ("map", &map("...\n.?.\n"), 6, "is no terrain"),
        ("map", "type octile\nheight 90000\nwidth 90000\nmap\n", 4, "at most 200,000,000 cells"),
        ("map", "####\n#SG#\n###\n####\n", 3, "the others have 4"),
    ] {
        let run = Shell::new().write("f", text).run(&format!("census {kind}:f"));
        run.assert(2, words).assert(2, &format!("line {line}"));
    }
}

#[test]
fn a_wrong_start_is_explained() {
    let shell = Shell::new();
    shell.write("g.el", "Arad Sibiu\n").write("m.lay", "%%%%\n%P.%\n%%%%\n");
    shell.run("g.el Sibui --goal Arad").assert(2, "`Sibiu`");
    shell.run("m.lay 0,0").assert(2, "is a wall");
    shell.run("m.lay 9,1").assert(2, "outside the map");
    shell.write("q.txt", "1,1 2,1\n0,0 2,1\n").run("m.lay --input q.txt").assert(2, "line 2");
}

#[test]
fn the_graph_counts_toward_the_memory_limit() {
    let shell = Shell::new();
    shell
        .write("g.el", String::from_iter((0..60_000).map(|node| format!("{node} {}\n", node + 1))));
    shell.run("g.el 0 --goal 1 --max-memory 500k").assert(3, "the graph");
    shell.run("g.el 0 --goal 1 --max-memory 50M").assert(0, "1 move");
    shell.write("h.gr", "p sp 150000000 1\na 1 2 1\n");
    shell.run("h.gr 1 --goal 2 --max-memory 50M").assert(3, "the graph");
}

#[test]
fn grouped_digits_are_read_and_names_that_look_alike_are_pointed_out() {
    for cost in ["1,297.25", "1.297,25", "1 297,25", "1'297.25"] {
        let run = Shell::new()
            .write("g", format!("a;b;{cost}\nb;c;2\n"))
            .run("graph:g a --goal c --json");
        assert_eq!(run.column("cost"), json!([1299.25]), "{cost}");
    }
    for name in ["ARAD", "Arad.", "Ａｒａｄ"] {
        let run =
            Shell::new().write("g", format!("Arad,Iasi,1\n{name},Deva,2\n")).run("census graph:g");
        run.assert(0, "are two different nodes");
    }
}
