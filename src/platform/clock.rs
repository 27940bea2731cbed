//! The one source of time, so that a system without the standard clock can bring its own.

pub(crate) use std::time::Instant;
