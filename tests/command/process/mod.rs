//! The command as a process: its limits, signals and files.

mod limits;
mod output_files;
mod signals;
