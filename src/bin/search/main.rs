//! The executable of the `search` command. It tunes the allocator and calls `hopsearch::cli::run`.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod allocator;

use std::process::ExitCode;

fn main() -> ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    allocator::tune();
    hopsearch::cli::run(std::env::args_os()).into()
}
