//! All that differs from one system to the next.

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
pub(crate) mod threads;
