//! A census on disk and on a cluster.

mod cluster;
mod work_folder;
