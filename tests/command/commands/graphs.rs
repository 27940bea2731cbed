//! Every command on graphs and maps.

use serde_json::json;

use crate::common::cli::Shell;

const TRIP: &str = "graph:examples/romania.csv Arad --goal Bucharest";
const TABLE: &str = "--estimates examples/romania-estimates.csv";

fn shell() -> Shell {
    let shell = Shell::new();
    shell.copy_in("examples", "examples");
    shell.write("open.map", "type octile\nheight 3\nwidth 4\nmap\n....\n.T..\n....\n");
    shell
}

#[test]
fn the_trip_to_bucharest_is_as_in_the_textbook() {
    let shell = shell();
    let fields = |options: &str| {
        let result = &shell.run(&format!("{TRIP} {options} --json")).json()[0];
        json!([
            result["status"],
            result["cost"],
            result["nodes"],
            result["edges"],
            result["directed"]
        ])
    };
    assert_eq!(fields(""), json!(["solved", 418, 20, 23, false]));
    assert_eq!(fields("--cost unit"), json!(["solved", 3, 20, 23, false]));
    assert_eq!(fields("--algo bfs"), json!(["feasible", 450, 20, 23, false]));
    assert_eq!(fields(&format!("--algo greedy {TABLE}")), json!(["feasible", 450, 20, 23, false]));
    assert_eq!(fields("--directed"), json!(["unsolvable", null, 20, 23, true]));
    assert_eq!(fields("--algo ucs --max-depth 3")[1], json!(450));
    let trace = shell.run(&format!("{TRIP} --algo astar {TABLE} --trace -"));
    assert_eq!(
        trace.column("board"),
        json!(["Arad", "Sibiu", "Rimnicu Vilcea", "Fagaras", "Pitesti"])
    );
    assert_eq!(trace.column("f"), json!([366, 393, 413, 415, 417]));
}

#[test]
fn a_table_serves_one_goal_and_one_direction() {
    let shell = shell();
    shell.run(&format!("{TRIP} {TABLE} --algo baestar")).assert(2, "a table serves only its goal");
    shell.run(&format!("graph:examples/romania.csv Arad --goal Iasi {TABLE}")).assert(2, "Iasi");
    shell.write(
        "high.csv",
        shell.read("examples/romania-estimates.csv").replace("Pitesti,100", "Pitesti,900"),
    );
    let run = shell.run(&format!("{TRIP} --estimates high.csv --algo astar --json"));
    assert!(run.err.contains("Pitesti") && run.column("status") == json!(["feasible"]), "{run:#?}");
}

#[test]
fn a_scenario_and_a_table_of_queries_are_inputs() {
    let shell = shell();
    shell.write(
        "open.scen",
        "version 1\n0\topen.map\t4\t3\t0\t0\t3\t2\t4.41421356\n0\topen.map\t4\t3\t0\t1\t2\t1\t4\n",
    );
    shell.write("pairs.csv", "start_x;start_y;goal_x;goal_y\n0;0;3;2\n0;1;2;1\n");
    for file in ["open.scen", "pairs.csv"] {
        let run = shell.run(&format!("open.map --input {file} --json"));
        assert_eq!(run.column("length"), json!([4, 4]));
        assert_eq!(run.column("goal"), json!(["3,2", "2,1"]));
    }
    shell.run("compare open.map --input open.scen --runs 1").assert(0, "baestar");
    shell.write("other.scen", "version 1\n0\topen.map\t8\t6\t0\t0\t3\t2\t4.4\n");
    shell.run("open.map --input other.scen").assert(2, "this one is 4x3");
}

/// After enough queries, `auto` turns to landmarks.
#[test]
fn dealt_pairs_are_at_their_depth_and_a_long_batch_keeps_its_order() {
    let shell = shell();
    let ring = (0..400).map(|node| format!("n{node} n{} 2\n", (node + 1) % 400));
    shell.write("ring.wel", String::from_iter(ring));
    let dealt = shell.run("generate ring.wel --depth 150 --count 60 --seed 1 --key key.csv --json");
    let solved = shell.run("ring.wel --input key.csv --threads 3 --json");
    assert_eq!(solved.column("start"), dealt.column("start"));
    assert_eq!(solved.column("cost"), json!(vec![300; 60]));
    assert_eq!(
        [0, 59].map(|at| solved.column("heuristic")[at].clone()),
        [json!(null), json!("landmarks")]
    );
}

#[test]
fn every_census_counts_the_same_levels() {
    for algo in ["auto", "bfs", "parallel", "bottom-up", "hybrid"] {
        let run =
            shell().run(&format!("census graph:examples/romania.csv Arad --algo {algo} --json"));
        assert_eq!(run.column("counts"), json!([[1, 3, 4, 4, 3, 2, 2, 1]]), "{algo}");
        assert_eq!(run.column("farthest"), json!([["Neamt"]]), "{algo}");
    }
}

#[test]
fn all_the_cheapest_routes_are_counted() {
    let shell = shell();
    assert_eq!(
        shell.run("open.map 0,0 --goal 3,2 --neighbours 4 --all --json").column("solutions"),
        json!([4])
    );
    shell.write("diamond.wel", "a b 0.1\nb d 0.2\na d 0.3\na c 0.2\nc d 0.2\n");
    assert_eq!(shell.run("diamond.wel a --goal d --all --json").column("solutions"), json!([2]));
}

#[test]
fn routes_are_graded() {
    let (shell, corner) = (shell(), "open.map 0,0 --goal 3,2");
    for (task, route, verdict) in [
        (TRIP, "Arad -> Sibiu -> Rimnicu Vilcea -> Pitesti -> Bucharest", "optimal"),
        (TRIP, "sibiu rimnicu vilcea pitesti bucharest", "optimal"),
        (TRIP, "Sibiu, Fagaras, Bucharest", "valid"),
        (TRIP, "Sibiu, Fagaras", "incomplete"),
        (TRIP, "Arad, Fagaras, Bucharest", "illegal"),
        (corner, "R R DR D", "optimal"),
        (corner, "(0,0) (1,0) (2,0) (2,1) (3,2)", "optimal"),
        (corner, "south south east east east", "valid"),
        (corner, "R DR DR", "illegal"),
    ] {
        let run = shell.run(&format!("check {task} --moves '{route}' --json"));
        assert_eq!(run.column("verdict"), json!([verdict]), "{route}");
    }
}

#[test]
fn pictures_have_a_panel_for_each_method_and_keep_names_as_text() {
    let shell = shell();
    shell
        .run("compare map:examples/swamp.txt --algo ucs,bidir-ucs --runs 1 --svg a.svg")
        .assert(0, "ucs");
    assert!([">ucs", ">bidir-ucs"].iter().all(|title| shell.read("a.svg").contains(title)));
    shell.write("g.el", "<b> a&b\n").write("xy.csv", "<b>,0,0\na&b,1,1\n");
    shell.run("g.el '<b>' --goal 'a&b' --svg b.svg").assert(2, "needs --coordinates");
    shell.run("g.el '<b>' --goal 'a&b' --coordinates xy.csv --svg b.svg").assert(0, "a&b");
    let picture = shell.read("b.svg");
    assert!(picture.contains("&lt;b&gt;") && !picture.contains("<b>") && !picture.contains("a&b"));
}
