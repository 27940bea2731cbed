//! Networking for a *cluster*: several processes that share one large breadth-first search. The processes
//! connect to each other, prove that they share a secret, and then exchange messages. This module knows
//! nothing about puzzles.
//!
//! A process's *peers* are all the other processes of its cluster.

mod channel;
mod handshake;
mod join;
mod listen;

pub(crate) use channel::{Channel, Incoming};
pub(crate) use join::{Cluster, NotJoined};
