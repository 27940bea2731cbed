//! Tuning the system's allocator, where there is a known way to.

cfg_select! {
    all(target_os = "linux", target_env = "gnu") => {
        mod glibc;
        pub use glibc::{release_free_memory, tune};
    }
    _ => {
        pub fn tune() {}
        pub fn release_free_memory() {}
    }
}
