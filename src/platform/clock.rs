//! The one source of time, so that a system without the standard clock can bring its own.

#[cfg(target_family = "wasm")]
pub(crate) use super::host::Instant;
#[cfg(not(target_family = "wasm"))]
pub(crate) use std::time::Instant;

/// The seconds that all of this process's threads have run for, where the system says.
#[cfg(target_os = "linux")]
pub(crate) fn cpu_seconds() -> Option<f64> {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
    Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn cpu_seconds() -> Option<f64> {
    None
}
