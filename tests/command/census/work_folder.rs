//! A census with `--work-dir`: the same counts on disk, whatever is done to it on the way.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use crate::common::Dice;
use crate::common::census::*;
use crate::common::cli::{Shell, interrupt};

const RING: &str = "grasshopper:11";
/// Its half takes 2.7 MB.
const ON_DISK: &str = "census grasshopper:11 --work-dir work --max-memory 1700K --json";

#[test]
fn counts_on_disk_are_those_in_memory_and_nothing_is_left() {
    let shell = Shell::new();
    let work = shell.folder.path().join("work");
    fs::create_dir_all(work.join("hopsearch-census-0")).unwrap();
    shell.write("work/notes.txt", "mine").write("work/hopsearch-census-0/1-1.txt", "mine");
    shell.write("rooms.toml", ROOMS).write("twins.toml", TWINS);
    shell.run(&format!("census {RING} --max-memory 1700K")).assert(3, "--work-dir");
    for (puzzle, options) in [
        ("sliding:2x2", ""),
        ("sliding:3x3", "--checkpoint-every 0s"),
        ("rooms.toml", "--checkpoint-every 0s"),
        ("twins.toml", "--checkpoint-every 0s"),
        (RING, "--max-memory 1700K --threads 1"),
        (RING, "--max-memory 1700K --threads 5"),
    ] {
        let run = shell.run(&format!("census {puzzle} --work-dir work --json {options}"));
        let result = assert_complete(&shell, run.assert(0, "of disk"), puzzle);
        assert!(result["resumed_from"].is_null());
        assert!(puzzle != RING || result["peak_bytes"].as_u64() <= Some(1_700_000));
        assert_eq!(files(&work).len(), 2);
    }
}

#[test]
fn each_limit_keeps_the_finished_levels() {
    let shell = Shell::new();
    shell.write("rooms.toml", ROOMS).write("twins.toml", TWINS);
    for puzzle in ["rooms.toml", "twins.toml", "sliding:3x3"] {
        let line = format!("census {puzzle} --work-dir work --json");
        let radius = shell.run(&line).json()[0]["radius"].as_u64().unwrap();
        for depth in [9, 4, radius - 2, radius] {
            let counts = shell
                .run(&format!("{line} --max-depth {depth}"))
                .assert(3, "resumes")
                .column("counts");
            assert_eq!(counts[0].as_array().unwrap().len() as u64, depth + 1);
        }
        assert_eq!(assert_complete(&shell, &shell.run(&line), puzzle)["resumed_from"], radius);
    }

    // Time runs out in the middle of a level.
    let (mut depth, mut dice) = (0, Dice::new(15));
    for attempt in 1.. {
        let (time, threads) = (10 * attempt + dice.below(20), 1 + dice.below(4));
        let run = shell.run(&format!("{ON_DISK} --timeout {time}ms --threads {threads}"));
        assert!(run.json()[0]["resumed_from"].as_u64().is_none_or(|from| from >= depth as u64));
        if run.code == 0 {
            assert_complete(&shell, &run, RING);
            break;
        }
        depth = assert_stopped(&run, RING, "time limit");
    }
}

#[test]
fn a_run_that_is_killed_or_interrupted_at_any_moment_resumes() {
    let (shell, mut dice) = (Shell::new(), Dice::new(16));
    let (work, line) =
        (shell.folder.path().join("work"), format!("{ON_DISK} --checkpoint-every 0s"));
    let mut depth = 0;
    for round in 0.. {
        if depth > 17 {
            break;
        }
        let mut child =
            shell.command(&line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        wait_until(|| saved_depth(&work) > Some(depth));
        if round == 0 {
            shell.run(&line).assert(2, "in use");
        }
        std::thread::sleep(Duration::from_micros(dice.below(8000) as u64));
        if round % 3 == 2 && cfg!(unix) {
            interrupt(&child)
        } else {
            child.kill().unwrap()
        }
        child.wait().unwrap();
        let Some(saved) = saved_depth(&work) else { break };
        depth = saved;
    }
    let saved = saved_depth(&work);
    assert_eq!(assert_complete(&shell, &shell.run(&line), RING)["resumed_from"].as_u64(), saved);
}

#[test]
fn a_damaged_file_is_refused_and_never_counted() {
    let (shell, mut dice) = (Shell::new(), Dice::new(17));
    let line = "census grasshopper:10 --work-dir work --json";
    shell.run(&format!("{line} --max-depth 15"));
    let mut saved = files(&shell.folder.path().join("work"));
    saved.retain(|path| !path.ends_with("lock"));
    for round in 0..24 {
        // The checkpoint's name is the last.
        let path = &saved[if round < 6 { saved.len() - 1 } else { dice.below(saved.len() - 1) }];
        let whole = fs::read(path).unwrap();
        let at = dice.below(whole.len());
        match round % 3 {
            0 => fs::write(path, &whole[..at]),
            1 if round >= 6 => fs::remove_file(path),
            _ => fs::write(
                path,
                [&whole[..at], &[whole[at] ^ 1 << dice.below(8)], &whole[at + 1..]].concat(),
            ),
        }
        .unwrap();
        assert_eq!(shell.run(line).assert(2, "damaged").out, "");
        fs::write(path, whole).unwrap();
    }
    shell.run("census grasshopper:9 --work-dir work").assert(2, "another census");
    shell
        .run("census grasshopper:10 1023456789 --work-dir work")
        .assert(2, "another start, `0 1 2 3 4 5 6 7 8 9`");
    assert_eq!(assert_complete(&shell, &shell.run(line), "grasshopper:10")["resumed_from"], 15);
}

#[test]
fn a_full_disk_stops_the_run_and_loses_nothing() {
    let shell = Shell::new();
    let taken = || -> u64 {
        files(&shell.folder.path().join("work"))
            .iter()
            .map(|path| fs::metadata(path).unwrap().len())
            .sum()
    };
    let mut depth = 0;
    for limit in [300_000, 2_000_000] {
        let run = shell.run(&format!("{ON_DISK} --max-disk {limit}"));
        let deeper = assert_stopped(run.assert(3, "warning"), RING, "disk limit");
        assert!(deeper > depth && taken() <= limit, "{deeper}, {}", taken());
        depth = deeper;
    }
    if cfg!(unix) {
        // Files that cannot grow stand in for a disk that another program has filled.
        let run = shell.script(&format!("ulimit -f 8; $SEARCH {ON_DISK}"));
        assert_stopped(&run, RING, "could not write");
    }
    // Too little for two halves, so checkpoints must fall within levels.
    let run = shell.run(&format!("{ON_DISK} --max-disk 5M --threads 1"));
    assert_eq!(assert_complete(&shell, &run, RING)["resumed_from"], depth);
}

#[test]
fn a_checkpoint_of_the_first_format_resumes() {
    let shell = Shell::new();
    shell.copy_in("tests/fixtures/formats/census-1", "work");
    let run = shell.run("census sliding:3x3 --work-dir work --json");
    assert_eq!(assert_complete(&shell, &run, "sliding:3x3")["resumed_from"], 20);
}

#[test]
fn options_that_cannot_be_honoured_are_refused() {
    let shell = Shell::new();
    shell.write("file", "");
    for (options, words) in [
        ("--max-disk 1G", "--work-dir"),
        ("--checkpoint-every 1m", "--work-dir"),
        ("--work-dir work --algo bfs", "needs the bitset BFS"),
        ("--work-dir file", "cannot be used"),
    ] {
        shell.run(&format!("census sliding:3x3 {options}")).assert(2, words);
    }
}
