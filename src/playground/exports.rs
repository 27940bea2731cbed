//! The WebAssembly functions that the JavaScript of the playground web page calls. It writes a JSON request
//! into the buffer that `hopsearch_reserve` returns, and then calls `hopsearch_answer`, which sends back
//! progress messages and the answer.
#![cfg_attr(target_family = "wasm", expect(unsafe_code, reason = "an export needs a plain name"))]
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "elsewhere it is only linted"))]

use std::sync::{LazyLock, Mutex};

use serde_json::{Value, json};

use super::answer;
use crate::algo::search::Search;
use crate::base::words::{bytes, grouped};
use crate::platform::clock::Instant;
use crate::platform::threads::lock;
use crate::solver::Solver;

/// This memory limit fits the large tables of the 15-puzzle, and is low enough for a phone's browser.
const MAX_MEMORY: u64 = 500_000_000;
const SECONDS_BETWEEN_NEWS: f64 = 0.1;

static REQUEST: Mutex<Vec<u8>> = Mutex::new(Vec::new());

/// All requests share this solver, so its pattern databases are built only once.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| {
    let told = Mutex::new(Instant::now());
    let search = Search::new().max_memory(MAX_MEMORY).on_level(move |progress| {
        let mut told = lock(&told);
        if told.elapsed().as_secs_f64() >= SECONDS_BETWEEN_NEWS {
            *told = Instant::now();
            let best = progress
                .best_length
                .map(|length| format!(", best path {length}"))
                .unwrap_or_default();
            let (depth, expanded) = (progress.level.depth, grouped(progress.expanded));
            let held = bytes(progress.bytes);
            let news = format!("depth {depth}{best}, {expanded} expanded, {held}");
            send(&json!({ "news": news }));
        }
    });
    Solver::new(search).on_table(|event| send(&json!({ "news": event.to_string() })))
});

// SAFETY: nothing else that is linked has these names.
#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn hopsearch_reserve(length: usize) -> *mut u8 {
    let mut request = lock(&REQUEST);
    *request = vec![0; length];
    request.as_mut_ptr()
}

#[cfg_attr(target_family = "wasm", unsafe(no_mangle))]
extern "C" fn hopsearch_answer() {
    let request = String::from_utf8_lossy(&lock(&REQUEST)).into_owned();
    send(&match answer::answer(&SOLVER, &request) {
        Ok(answer) => json!({ "answer": answer }),
        Err(failure) => json!({ "error": failure.to_string() }),
    });
}

fn send(message: &Value) {
    crate::platform::host::send(&message.to_string());
}
