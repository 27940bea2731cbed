//! The C library's heap.

/// Returns the heap's gaps to the system, so that freed memory no longer counts against the process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(
    unsafe_code,
    reason = "a search on 16 threads would otherwise hold 30% more than its memory limit"
)]
pub(crate) fn release_free_memory() {
    // SAFETY: `malloc_trim` is thread-safe, and touches only memory that is free.
    unsafe { libc::malloc_trim(0) };
}

/// Other allocators have no such call.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn release_free_memory() {}
