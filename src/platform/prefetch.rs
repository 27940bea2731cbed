//! Prefetching: asking the processor to load memory into its cache before the program needs it, so
//! that the wait overlaps with other work.

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
#[cfg(target_arch = "x86_64")]
#[expect(unsafe_code, reason = "takes a third off the time of `bfs` on grasshopper:11")]
pub(crate) fn prefetch<T>(address: *const T) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and a prefetch neither faults nor changes anything
    // that a program can observe, whatever the address.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

/// The version for Arm, where stable Rust can prefetch only through inline assembly.
#[inline(always)]
#[cfg(target_arch = "aarch64")]
#[expect(unsafe_code, reason = "the gain was measured on x86-64; it has not been on Arm")]
pub(crate) fn prefetch<T>(address: *const T) {
    // SAFETY: `prfm` is in the base instruction set. It is a hint that neither faults nor changes
    // memory, registers or flags, whatever the address.
    unsafe {
        std::arch::asm!(
            "prfm pldl1keep, [{}]",
            in(reg) address,
            options(nostack, preserves_flags, readonly)
        );
    }
}

/// Does nothing on other architectures.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
pub(crate) fn prefetch<T>(_address: *const T) {}
