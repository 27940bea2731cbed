//! The one source of time, so that a system without the standard clock can bring its own.

#[cfg(target_family = "wasm")]
pub(crate) use super::host::Instant;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

/// Measures the time that all of this process's threads run for, where the system tells it.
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
