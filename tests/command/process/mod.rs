//! The command as a process: its limits, signals and files.

mod disk_faults;
mod limits;
mod output_files;
mod signals;
