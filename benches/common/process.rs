//! Times whole processes from outside, and measures their peak resident memory.

use std::io::BufReader;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::{Deserializer, Value};
use wait4::Wait4;

pub struct Run {
    pub seconds: f64,
    pub peak_bytes: u64,
    /// The JSON objects that the process printed.
    pub answers: Vec<Value>,
}

/// Runs each command `rounds` times, and returns each one's runs, fastest first. The commands take
/// turns, so that noise affects them all alike.
pub fn race(commands: &mut [Command], rounds: usize) -> Vec<Vec<Run>> {
    let mut runs: Vec<Vec<Run>> = commands.iter().map(|_| Vec::new()).collect();
    for _ in 0..rounds {
        commands.iter_mut().zip(&mut runs).for_each(|(command, runs)| runs.push(measure(command)));
    }
    runs.iter_mut().for_each(|runs| runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds)));
    runs
}

fn measure(command: &mut Command) -> Run {
    let started = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let printed = std::io::read_to_string(BufReader::new(child.stdout.take().unwrap())).unwrap();
    let peak_bytes = child.wait4().unwrap().rusage.maxrss;
    let seconds = started.elapsed().as_secs_f64();
    let answers = Deserializer::from_str(&printed).into_iter().map(Result::unwrap).collect();
    Run { seconds, peak_bytes, answers }
}

/// Whether to run the benchmark `title`: either there are no arguments, or one is part of `title`.
pub fn is_wanted(title: &str) -> bool {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    words.is_empty() || words.iter().any(|word| title.contains(word))
}
