//! The crate's only source of time. It supplies `Instant` for elapsed time, and measures the CPU time of a
//! piece of work. WebAssembly has no standard clock, so there `Instant` is replaced by a clock from the
//! script that runs the program.

#[cfg(target_family = "wasm")]
pub(crate) use super::host::Instant;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

/// Runs `work`, and also returns the CPU time that all threads of this process used meanwhile. The
/// time is `None` if the system does not report it.
pub(crate) fn with_cpu_seconds<T>(work: impl FnOnce() -> T) -> (T, Option<f64>) {
    #[cfg(any(unix, windows))]
    {
        let before = cpu_time::ProcessTime::try_now();
        let result = work();
        (result, before.and_then(|before| before.try_elapsed()).ok().map(|time| time.as_secs_f64()))
    }
    #[cfg(not(any(unix, windows)))]
    (work(), None)
}
