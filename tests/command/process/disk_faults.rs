//! Output files on a disk that is full or that fails. `.ci/run` runs these tests.

use crate::common::cli::Shell;

#[test]
#[ignore = "it mounts a small disk with Linux's `unshare`"]
fn a_full_disk_leaves_a_hard_linked_file_as_it_was() {
    let shell = Shell::new();
    // The disk has room for the 60 kB of the new key once, and not twice.
    shell.write(
        "on-a-small-disk",
        "mkdir disk; mount -t tmpfs -o size=96k small disk; cd disk
        echo earlier > key.csv; ln key.csv twin
        $SEARCH generate sliding:3x3 --depth 20 --count 700 --seed 1 --key key.csv > /dev/null
        code=$?; ls -A; cat twin; exit $code",
    );
    let run = shell.script("unshare --map-root-user --mount bash on-a-small-disk");
    assert_eq!(run.assert(2, "No space left").out, "key.csv\ntwin\nearlier\n");
}

#[test]
#[ignore = "it injects faults with Linux's `strace`"]
fn a_result_that_cannot_replace_its_file_is_kept_beside_it() {
    let shell = Shell::new();
    let run = shell.write("d.csv", "earlier").script(
        "strace -f -o log -e inject=/rename:error=EBUSY:when=1 $SEARCH census sliding:1x2 --csv d.csv",
    );
    run.assert(2, "d.csv.unsaved-1");
    assert_eq!(shell.read("d.csv"), "earlier");
    assert_eq!(shell.read("d.csv.unsaved-1"), "depth,states\n0,1\n1,1\n");
}
