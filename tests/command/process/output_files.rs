//! Writing files without losing any: inputs, other outputs, logs, modes and links.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::common::cli::Shell;

const DEPTHS: &str = "$SEARCH census sliding:1x2";
const CSV: &str = "depth,states\n0,1\n1,1\n";

#[test]
#[cfg_attr(windows, ignore = "it needs bash and Unix's files")]
fn a_stream_is_added_to() {
    let shell = Shell::new();
    for ending in [
        "/dev/stdout >> log",
        "log >> log",
        "/dev/stderr 2>> log",
        "/dev/fd/3 3>> log",
        "/dev/stdout | cat >> log",
    ] {
        shell.write("log", "earlier\n").script(&format!("{DEPTHS} --csv {ending}")).assert(0, "");
        assert!(
            shell.read("log").starts_with("earlier\n") && shell.read("log").ends_with(CSV),
            "{ending}"
        );
    }
}

#[test]
#[cfg_attr(windows, ignore = "it needs bash and Unix's files")]
fn no_output_is_an_input_or_another_output() {
    let shell = Shell::new();
    shell.write("c.csv", "name,moves\na,5").script("ln c.csv hard; ln -s c.csv soft; ln -s x to-x");
    for ending in [
        "- --csv c.csv < c.csv",
        "c.csv --csv hard",
        "soft --csv ./c.csv",
        "c.csv --csv /dev/stdout >> c.csv",
    ] {
        shell
            .script(&format!("$SEARCH check sliding 123405 --answers {ending}"))
            .assert(2, "would be lost");
    }
    for outputs in ["--csv x --svg x", "--csv x --svg ./to-x", "--csv c.csv --svg hard"] {
        shell.script(&format!("{DEPTHS} {outputs}")).assert(2, "two outputs");
    }
    assert_eq!(shell.script("ls; cat c.csv").out, "c.csv\nhard\nsoft\nto-x\nname,moves\na,5");
}

#[test]
#[cfg_attr(windows, ignore = "it needs bash and Unix's files")]
fn a_closed_pipe_costs_no_file() {
    let shell = Shell::new();
    shell.write("boards", "123405\n".repeat(300));
    for (command, lines) in [
        ("generate sliding:3x3 --count 9000 --key key.csv", "9001 key.csv"),
        ("check sliding --answers key.csv --json --csv marks.csv", "9001 marks.csv"),
        ("compare sliding --input boards --algo bfs --json --csv runs.csv", "301 runs.csv"),
    ] {
        let file = lines.split(' ').next_back().unwrap();
        shell
            .script(&format!("set -o pipefail; $SEARCH {command} | head -1 && wc -l {file}"))
            .assert(0, lines);
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it needs the GNU `stat`")]
fn a_replaced_file_keeps_its_mode_owner_and_links() {
    let shell = Shell::new();
    // Only root can give a file away, so for others the owner stays their own.
    let stat = "stat -c '%a %u %g %h' private shared";
    let before = shell.script(&format!("touch private shared; chmod 640 private; chown 12:34 private; ln shared twin; ln -s new dangling; {stat}")).out;
    let run = shell.script(&format!("umask 022; for file in private shared dangling; do {DEPTHS} --csv $file > /dev/null; done; {stat} new; readlink dangling"));
    assert!(run.out.starts_with(&format!("{before}644 ")) && run.out.ends_with("new\n"), "{run:?}");
    assert_eq!(["private", "twin", "new"].map(|file| shell.read(file)), [CSV; 3]);
}

#[test]
#[cfg_attr(windows, ignore = "it needs bash and Unix's files")]
fn a_bad_path_is_refused_before_the_work() {
    for path in ["nodir/", "nodir/.", "nodir/x", ".", "loop"] {
        let run = Shell::new().script(&format!("ln -s loop loop; {DEPTHS} --csv {path}"));
        assert_eq!(run.assert(2, "cannot write").out, "", "{path}");
    }
}

#[test]
fn a_killed_command_leaves_no_draft() {
    let shell = Shell::new();
    shell
        .write("class.csv", format!("name,moves\n{}", "a,5\n".repeat(100_000)))
        .write("marks.csv", "earlier");
    let mut child = shell
        .command("check sliding 123405 --answers class.csv --json --csv marks.csv")
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // By now it has written marks, and it cannot finish, since nobody reads the rest.
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    lines.nth(2_000).unwrap().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(
        (std::fs::read_dir(&shell.folder).unwrap().count(), shell.read("marks.csv")),
        (2, "earlier".into())
    );
}

#[test]
fn odd_characters_keep_charts_valid_and_boards_aligned() {
    let shell = Shell::new();
    shell.write(
        "\u{ffff}.toml",
        "start = '蛙 a/0 bcd'\ngoal = '0 a/蛙 bcd'\nslide.offsets = [[1, 0]]",
    );
    shell.run("census \u{ffff}.toml --svg chart.svg").assert(0, "");
    assert!(!shell.read("chart.svg").contains('\u{ffff}'));
    shell.run("\u{ffff}.toml --show").assert(0, "\n   蛙   a\n    . bcd\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux has /dev/full")]
fn an_output_that_fails_costs_no_file() {
    let shell = Shell::new();
    for (command, file) in [
        ("compare sliding --algo bfs --csv runs.csv", "runs.csv"),
        ("generate sliding:2x3 --key key.csv", "key.csv"),
        ("check sliding --answers key.csv --csv marks.csv", "marks.csv"),
    ] {
        shell.script(&format!("$SEARCH {command} > /dev/full")).assert(2, "No space left");
        assert_eq!(shell.read(file).lines().count(), 2);
    }
}

#[test]
fn a_command_with_no_results_replaces_no_file() {
    let shell = Shell::new();
    shell.write("bad.txt", "113450\n223450");
    for (command, code, files) in [
        ("census sliding:3x3 --algo bitset --max-memory 1k", 3, &["csv", "svg"][..]),
        ("compare sliding --input bad.txt", 2, &["csv", "svg", "markdown"]),
        ("sliding --algo astar --max-expanded 0", 3, &["trace"]),
    ] {
        for option in files {
            shell.write("old", "earlier");
            shell.run(&format!("{command} --{option} old")).assert(code, "old is left as it was");
            assert_eq!(shell.read("old"), "earlier");
        }
    }
    shell.run("census sliding:3x3 --algo bitset --max-memory 1k --csv new").assert(3, "");
    assert_eq!(shell.read("new"), "depth,states\n");
}

#[test]
fn the_null_device_takes_an_output_and_a_hard_link_is_kept() {
    let shell = Shell::new();
    let null = if cfg!(windows) { "NUL" } else { "/dev/null" };
    let [file, twin] = ["d.csv", "twin"].map(|name| shell.folder.path().join(name));
    shell.write("d.csv", "earlier, and longer than the new contents");
    std::fs::hard_link(file, twin).unwrap();
    shell.run(&format!("census sliding:1x2 --csv d.csv --svg {null}")).assert(0, "");
    assert_eq!(
        (shell.read("twin"), std::fs::read_dir(&shell.folder).unwrap().count()),
        (CSV.into(), 2)
    );
}
