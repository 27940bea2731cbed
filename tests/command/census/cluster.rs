//! A census on several processes, all on the loopback address.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::common::Dice;
use crate::common::census::*;
use crate::common::cli::{Run, Shell, finish, interrupt, signal};

const RING: &str = "grasshopper:11";

struct Cluster {
    shell: Shell,
    hosts: Vec<String>,
}

/// Below the ports that the system hands out, and none twice.
fn free_address() -> String {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let port = || 20_000 + (std::process::id() * 101 + TRIED.fetch_add(1, Relaxed)) % 10_000;
    let mut addresses = std::iter::repeat_with(|| format!("127.0.0.1:{}", port()));
    addresses.find(|address| TcpListener::bind(address).is_ok()).unwrap()
}

impl Cluster {
    fn new(processes: usize) -> Self {
        let (shell, hosts) =
            (Shell::new(), (0..processes).map(|_| free_address()).collect::<Vec<_>>());
        shell.write("hosts", hosts.join("\n")).write("secret", "open sesame\n");
        shell.write("rooms.toml", ROOMS).write("twins.toml", TWINS);
        Self { shell, hosts }
    }

    fn start(&self, process: usize, line: &str) -> Child {
        let secret = if line.contains("--secret-file") { "" } else { "--secret-file secret" };
        let line = format!("census {line} --json --hosts hosts --process {process} {secret}");
        self.shell.spawn(&line)
    }

    fn start_all(&self, line: &str) -> Vec<Child> {
        (0..self.hosts.len()).map(|process| self.start(process, line)).collect()
    }

    /// What process 0 says. The others must end alike, and print no result.
    fn run(&self, line: &str) -> Run {
        let mut runs: Vec<Run> = self.start_all(line).into_iter().map(finish).collect();
        assert!(
            runs[1..].iter().all(|run| run.code == runs[0].code && run.out.is_empty()),
            "{runs:#?}"
        );
        runs.remove(0)
    }
}

#[test]
fn any_number_of_processes_gives_the_same_census() {
    for processes in [1, 2, 3, 5] {
        let cluster = Cluster::new(processes);
        for (puzzle, options) in [
            ("sliding:2x3", ""),
            ("sliding:3x3", ""),
            ("rooms.toml", ""),
            ("twins.toml", "--work-dir work"),
            ("grasshopper:10", "--threads 3"),
            (RING, "--work-dir work --max-memory 1700K"),
        ] {
            assert_complete(&cluster.shell, &cluster.run(&format!("{puzzle} {options}")), puzzle);
        }
        assert!(files(&cluster.shell.folder.path().join("work")).is_empty());
    }
}

#[test]
fn the_others_stop_when_one_is_lost_and_all_resume_together() {
    let (cluster, mut dice) = (Cluster::new(3), Dice::new(18));
    let work = cluster.shell.folder.path().join("work");
    let line = format!("{RING} --work-dir work --checkpoint-every 0s");
    for (round, depth) in [2, 6, 10, 13, 16].into_iter().enumerate() {
        let mut children = cluster.start_all(&line);
        let depth = saved_depth(&work).map_or(depth, |saved| depth.max(saved + 1));
        wait_until(|| saved_depth(&work) >= Some(depth));
        std::thread::sleep(Duration::from_micros(dice.below(5000) as u64));
        let mut victim = children.remove(dice.below(3));
        if round % 2 == 1 && cfg!(unix) {
            interrupt(&victim)
        } else {
            victim.kill().unwrap()
        }
        finish(victim);
        children.into_iter().for_each(|child| _ = finish(child).assert(3, "process"));
    }
    let result = assert_complete(&cluster.shell, &cluster.run(&line), RING);
    assert!(result["resumed_from"].as_u64() >= Some(15));
}

#[test]
fn limits_stop_all_and_a_missing_folder_costs_the_others_nothing() {
    let cluster = Cluster::new(2);
    let line = format!("{RING} --work-dir work");
    assert_eq!(assert_stopped(&cluster.run(&format!("{line} --max-depth 8")), RING, "depth"), 8);
    assert!(assert_stopped(&cluster.run(&format!("{line} --max-disk 1200K")), RING, "disk") > 8);
    cluster.shell.run(&format!("census {line}")).assert(2, "another census");
    let saved = files(&cluster.shell.folder.path().join("work"));
    for (options, words) in [
        ("--work-dir wrok", "process 1 has no checkpoint in wrok"),
        ("", "process 1 has no --work-dir"),
    ] {
        for child in [cluster.start(0, &line), cluster.start(1, &format!("{RING} {options}"))] {
            finish(child).assert(2, words);
        }
        assert_eq!(files(&cluster.shell.folder.path().join("work")), saved);
    }
    let resumed = assert_complete(&cluster.shell, &cluster.run(&line), RING);
    assert!(resumed["resumed_from"].as_u64() > Some(8));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux has /dev/full")]
fn all_keep_their_checkpoints_until_the_result_is_saved() {
    let cluster = Cluster::new(2);
    let line = "sliding:3x3 --work-dir work --checkpoint-every 0s";
    let mut runs = cluster.start_all(&format!("{line} --csv /dev/full")).into_iter().map(finish);
    runs.next().unwrap().assert(2, "No space left");
    runs.next().unwrap().assert(3, "the checkpoints are kept");
    assert_eq!(
        assert_complete(&cluster.shell, &cluster.run(line), "sliding:3x3")["resumed_from"],
        31
    );
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn a_missing_or_frozen_peer_is_given_up() {
    let cluster = Cluster::new(2);
    for process in 0..2 {
        finish(cluster.start(process, "sliding:3x3 --peer-timeout 1s")).assert(3, "did not join");
    }
    let mut children =
        cluster.start_all("grasshopper:12 --peer-timeout 3s --work-dir work --checkpoint-every 0s");
    wait_until(|| saved_depth(&cluster.shell.folder.path().join("work")) >= Some(1));
    let mut frozen = children.remove(1);
    signal(&frozen, "STOP");
    let run = finish(children.remove(0));
    frozen.kill().unwrap();
    finish(frozen);
    assert_stopped(&run, "grasshopper:12", "silent");
}

#[test]
#[ignore = "it delays system calls with Linux's `strace`"]
fn a_peer_whose_disk_hangs_is_given_up() {
    for (options, is_interrupted, code) in [
        ("--peer-timeout 2s", false, 3),
        ("--peer-timeout 1h --timeout 2s", false, 3),
        ("--peer-timeout 1h", true, 130),
    ] {
        let cluster = Cluster::new(2);
        let line = format!("sliding:3x3 --work-dir work --checkpoint-every 0s {options}");
        let healthy = cluster.start(0, &line);
        // The third checkpoint of process 1 takes an hour.
        let strace = "-f -o log -e inject=/rename:delay_enter=3600s:when=3";
        let hung = format!("census {line} --hosts hosts --secret-file secret --process 1");
        let mut hung = std::process::Command::new("strace")
            .args(strace.split(' ').chain([env!("CARGO_BIN_EXE_search")]).chain(hung.split(' ')))
            .current_dir(&cluster.shell.folder)
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        wait_until(|| saved_depth(&cluster.shell.folder.path().join("work")) == Some(2));
        if is_interrupted {
            interrupt(&healthy);
        }
        let run = finish(healthy);
        hung.kill().and_then(|()| hung.wait()).unwrap();
        run.assert(code, "process 1 was lost: its disk has not answered");
    }
}

#[test]
fn strangers_are_turned_away_and_the_run_goes_on() {
    let cluster = Cluster::new(2);
    cluster.shell.write("wrong", "open barley");
    let first = cluster.start(0, "sliding:3x3");
    wait_until(|| TcpStream::connect(&cluster.hosts[0]).is_ok());
    let _silent = TcpStream::connect(&cluster.hosts[0]).unwrap();
    for opening in [&b"GET / HTTP/1.1\r\n\r\n"[..], b"hopsearch peer 2"] {
        drop(
            TcpStream::connect(&cluster.hosts[0])
                .unwrap()
                .write_all(&[opening, &[0xff; 500]].concat()),
        );
    }
    finish(cluster.start(1, "sliding:3x3 --secret-file wrong")).assert(2, "another secret");
    finish(cluster.start(1, "sliding:2x4")).assert(2, "another census");
    assert_eq!(finish(cluster.start(1, "sliding:3x3")).code, 0);
    assert_complete(&cluster.shell, &finish(first), "sliding:3x3");
}

#[test]
fn another_release_is_named() {
    // The first release answers only its own greeting, and later ones answer any.
    for (greeting, answers_any) in [(b"hopsearch peer 1", false), (b"hopsearch peer 9", true)] {
        let cluster = Cluster::new(2);
        let listener = TcpListener::bind(&cluster.hosts[0]).unwrap();
        let dialler = cluster.start(1, "sliding:3x3");
        let _answered = listener.incoming().map(Result::unwrap).find(|mut stream| {
            let mut heard = [0; 16];
            stream.read_exact(&mut heard).unwrap();
            (answers_any || heard == *greeting)
                && stream.write_all(&[&greeting[..], &[0; 32]].concat()).is_ok()
        });
        finish(dialler).assert(2, "runs another release");
        drop(listener);

        let listening = cluster.start(0, "sliding:3x3 --peer-timeout 2s");
        wait_until(|| TcpStream::connect(&cluster.hosts[0]).is_ok());
        let mut stream = TcpStream::connect(&cluster.hosts[0]).unwrap();
        stream.write_all(&[&greeting[..], &[0; 32]].concat()).unwrap();
        finish(listening).assert(3, "runs another release");
    }
}

#[test]
fn a_bad_list_or_secret_is_refused() {
    let cluster = Cluster::new(1);
    let own = &cluster.hosts[0];
    for (hosts, secret, process, words) in [
        (format!("# first\n\n{own}\nnode2"), "s", 0, "line 4"),
        (format!("{own}\n{own}"), "s", 0, "twice"),
        (own.clone(), "s", 1, "0 to 0"),
        (own.clone(), " \n", 0, "empty"),
    ] {
        cluster.shell.write("hosts", hosts).write("secret", secret);
        finish(cluster.start(process, "sliding:2x2")).assert(2, words);
    }
    cluster.shell.run("census sliding:2x2 --hosts hosts --process 0").assert(2, "--secret-file");
}
