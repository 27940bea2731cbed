//! A census on a disk that fails or hangs. `.ci/run` runs these tests.

use crate::common::census::*;
use crate::common::cli::Shell;

const RING: &str = "grasshopper:10";
const CENSUS: &str = "census grasshopper:10 --work-dir work --json";

#[test]
#[ignore = "it injects faults with Linux's `strace`"]
fn a_read_that_fails_is_not_called_damage() {
    let shell = Shell::new();
    shell.run(&format!("{CENSUS} --max-depth 15")).assert(3, "resumes");
    let segment = files(&shell.folder.path().join("work")).remove(0);
    // `strace` matches the path as the command writes it, or as the system resolves it.
    let relative = segment.strip_prefix(&shell.folder).unwrap().display();
    for (calls, code) in [("read", 3), ("openat", 3), ("statx", 2)] {
        let run = shell.script(&format!(
            "strace -f -o log -P {relative} -e inject={calls}:error=EIO $SEARCH {CENSUS}"
        ));
        assert!(!run.assert(code, "Input/output error").err.contains("delete"), "{run:#?}");
    }
    assert_eq!(assert_complete(&shell, &shell.run(CENSUS), RING)["resumed_from"], 15);
}

#[test]
#[ignore = "it injects faults with Linux's `strace`"]
fn a_segment_that_cannot_be_closed_is_not_saved() {
    let shell = Shell::new();
    let run = shell.script(&format!(
        "strace -f -o log -P$PWD/work/hopsearch-census-0/9-{{0..99}}.segment \
        -e inject=close:error=EIO $SEARCH {CENSUS} --checkpoint-every 0s"
    ));
    assert_stopped(&run, RING, "could not write");
    assert_eq!(assert_complete(&shell, &shell.run(CENSUS), RING)["resumed_from"], 8);
}

#[test]
#[ignore = "it watches system calls with Linux's `strace`"]
fn the_result_is_on_disk_before_the_checkpoint_is_deleted() {
    let shell = Shell::new();
    shell.script(&format!(
        "mkdir out; strace -f -y -o log -e /sync,/rename,/unlink $SEARCH {CENSUS} --csv out/d.csv > printed"
    ));
    let log = shell.read("log");
    let after_rename = log.split_once("/out/d.csv").unwrap().1;
    let before_deleting = after_rename.split_once(".checkpoint").unwrap().0;
    assert!(before_deleting.contains("/out>)") && before_deleting.contains("/printed>)"), "{log}");
}
