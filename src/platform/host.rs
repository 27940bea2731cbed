//! The functions that the WebAssembly build imports from its *host*, the script that runs it. One
//! reads a clock, and the other passes a text message to the script.
#![expect(unsafe_code, reason = "an import cannot be declared without it")]
#![cfg_attr(not(target_family = "wasm"), allow(dead_code, reason = "elsewhere it is only linted"))]

use std::time::Duration;

// SAFETY: the script's functions take only numbers, and `tell` only reads the `length` bytes at
// `text`.
#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn milliseconds() -> f64;
    safe fn tell(text: *const u8, length: usize);
}

pub(crate) fn send(text: &str) {
    tell(text.as_ptr(), text.len());
}

/// A replacement for `std::time::Instant` that reads the host's clock.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Instant(Duration);

impl Instant {
    pub fn now() -> Self {
        Self(Duration::from_secs_f64(milliseconds() / 1e3))
    }

    pub fn elapsed(&self) -> Duration {
        Self::now().0.saturating_sub(self.0)
    }
}
