//! The processes of a cluster: finding each other, proving who they are, and exchanging letters.
//! It knows no puzzle.

mod handshake;
mod join;
mod listen;
mod post;

pub(crate) use join::{Cluster, NotJoined};
pub(crate) use post::{Mail, Post};
