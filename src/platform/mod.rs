//! The code that depends on the operating system or the processor, behind interfaces that are the
//! same everywhere.

pub(crate) mod clock;
pub(crate) mod disk;
pub(crate) mod files;
pub(crate) mod heap;
#[cfg(any(target_family = "wasm", feature = "playground"))]
pub(crate) mod host;
#[cfg_attr(target_family = "wasm", path = "plain_pages.rs")]
pub(crate) mod pages;
pub(crate) mod prefetch;
#[cfg(feature = "cli")]
pub(crate) mod signals;
#[cfg(feature = "span")]
pub(crate) mod span;
pub(crate) mod threads;
