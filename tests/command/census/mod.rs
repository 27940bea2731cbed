//! A census on disk and on a cluster.

mod cluster;
mod disk_faults;
mod work_folder;
