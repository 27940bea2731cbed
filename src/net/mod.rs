//! The processes of a cluster: finding each other, proving who they are, and exchanging letters.
//! It knows no puzzle.

mod channel;
mod handshake;
mod join;
mod listen;

pub(crate) use channel::{Channel, Incoming};
pub(crate) use join::{Cluster, NotJoined};
