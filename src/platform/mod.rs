//! All that differs from one system to the next.

pub(crate) mod clock;
pub(crate) mod disk;
pub(crate) mod files;
pub(crate) mod heap;
pub(crate) mod pages;
pub(crate) mod prefetch;
pub(crate) mod threads;
