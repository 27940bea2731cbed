//! Makes the C library's allocator return freed memory to the operating system. The allocator otherwise keeps
//! that memory for reuse, which can take the process over its memory limit. This works only on Linux with
//! glibc, and does nothing elsewhere.

/// Returns the heap's unused pages to the system, so that freed memory no longer counts as part of
/// the process.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(
    unsafe_code,
    reason = "a search on 16 threads would otherwise hold 30% more than its memory limit"
)]
pub(crate) fn release_free_memory() {
    // SAFETY: `malloc_trim` is thread-safe, and touches only memory that is free.
    unsafe { libc::malloc_trim(0) };
}

/// Does nothing, because only glibc has `malloc_trim`.
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub(crate) fn release_free_memory() {}
