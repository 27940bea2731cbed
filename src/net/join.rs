//! Connects every process of a *cluster* (the processes that share one computation) to every other over TCP,
//! and reports any that are refused or do not join in time.
//!
//! Each process dials (opens a connection to) the processes with lower numbers, and listens for those with
//! higher numbers. A connection begins with a *handshake*, which checks that both sides have the same secret
//! and the same work. Each handshake runs on its own thread, and reports to the loop in [`Cluster::join`].

use std::collections::VecDeque;
use std::io;
use std::net::{Shutdown, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::channel::{Channel, StallProbe};
use super::handshake::{self, Claim, HandshakeResult};
use super::listen;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::base::words::{listed, seconds};
use crate::platform::clock::Instant;

/// The longest wait for a connection, or for one step of a handshake.
const STEP_TIMEOUT: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(10);
const REDIAL: Duration = Duration::from_millis(50);
/// Limits the incoming handshakes in progress to this many, plus one for each process. Beyond that,
/// the oldest connection is closed.
const MAX_PENDING: usize = 64;

/// The settings with which this process joins a cluster.
pub(crate) struct Cluster {
    /// The `host:port` of each process.
    pub hosts: Vec<String>,
    /// This process's index in `hosts`.
    pub process: usize,
    pub secret: Arc<[u8]>,
    /// How long a peer may be silent before it counts as lost. A peer may take twice as long to
    /// join.
    pub peer_timeout: Duration,
}

/// Why this process could not join the cluster.
pub(crate) enum NotJoined {
    /// The setup is wrong: this process cannot listen on its address, or a handshake failed.
    Refused(Error),
    /// Some peers did not join in time, or a thread could not be started.
    Missing(String),
    /// This process reached a limit or was cancelled while it waited.
    Stopped(Stop),
}

/// What a handshake thread reports about a peer.
enum JoinEvent {
    Joined(TcpStream),
    /// Dialling failed, and will be tried again.
    Unreached(io::Error),
    /// The handshake with a process that this one dialled has failed.
    Refused(HandshakeResult),
    /// This process rejected an incoming connection. The caller has not been accepted as a peer, so
    /// it must not be able to end the run.
    CallerRejected(HandshakeResult),
}

impl Cluster {
    /// Waits until all peers are connected. They must have the same description of the `work`.
    /// `check` is called regularly, and ends the wait if it fails.
    pub fn join(
        &self,
        work: &str,
        stalled_for: StallProbe,
        check: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<Channel, NotJoined> {
        let (me, started, work) = (self.process, Instant::now(), Claim::digest(work));
        let resolve = |host: &str| host.to_socket_addrs().map(Vec::from_iter);
        let listener = listen::addresses(&self.hosts[me], &self.hosts, resolve)
            .and_then(|addresses| TcpListener::bind(&addresses[..]))
            .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
        let listener = listener.map_err(|error| {
            refusal(format!("process {me} cannot listen on {}: {error}", self.hosts[me]))
        })?;
        let no_thread = |error| NotJoined::Missing(format!("could not start a thread: {error}"));
        let (sender, events) = mpsc::channel();
        for peer in 0..me {
            self.dial(Claim { from: me as u32, to: peer as u32, work }, sender.clone())
                .map_err(no_thread)?;
        }
        let mut streams: Vec<Option<TcpStream>> = self.hosts.iter().map(|_| None).collect();
        let (mut pending, mut last_error) =
            (VecDeque::<(TcpStream, thread::JoinHandle<()>)>::new(), String::new());
        loop {
            let missing: Vec<usize> =
                (0..streams.len()).filter(|&peer| peer != me && streams[peer].is_none()).collect();
            if missing.is_empty() {
                return Channel::start(streams, me, self.peer_timeout, stalled_for)
                    .map_err(no_thread);
            } else if started.elapsed() > self.peer_timeout.saturating_mul(2) {
                let names =
                    missing.iter().map(|&peer| format!("process {peer} ({})", self.hosts[peer]));
                let waited = seconds(2.0 * self.peer_timeout.as_secs_f64());
                return Err(NotJoined::Missing(format!(
                    "{} did not join within {waited}{last_error}",
                    listed(names, "and")
                )));
            }
            check().map_err(NotJoined::Stopped)?;
            for (stream, _) in std::iter::from_fn(|| listener.accept().ok()).take(MAX_PENDING) {
                pending.retain(|(_, thread)| !thread.is_finished());
                if pending.len() > MAX_PENDING + self.hosts.len() {
                    pending
                        .pop_front()
                        .inspect(|(oldest, _)| drop(oldest.shutdown(Shutdown::Both)));
                }
                pending.extend(
                    stream.try_clone().ok().zip(self.answer(stream, work, sender.clone()).ok()),
                );
            }
            pending.retain(|(_, thread)| !thread.is_finished());
            match events.recv_timeout(POLL) {
                Ok((peer, JoinEvent::Joined(stream))) => streams[peer] = Some(stream),
                Ok((_, JoinEvent::Unreached(error))) => last_error = format!(": {error}"),
                Ok((peer, JoinEvent::Refused(verdict))) => {
                    let why = verdict.fault();
                    return Err(refusal(format!("process {peer} ({}) {why}", self.hosts[peer])));
                }
                Ok((_, JoinEvent::CallerRejected(verdict))) => {
                    last_error = format!(": a process that tried to connect {}", verdict.fault());
                }
                Err(_) => {}
            }
        }
    }

    /// Starts a thread that dials a peer. The thread tries again until a handshake gives a result,
    /// or until the receiver of its events is dropped.
    fn dial(&self, claim: Claim, sender: Sender<(usize, JoinEvent)>) -> io::Result<()> {
        let peer = claim.to as usize;
        let (host, secret) = (self.hosts[peer].clone(), Arc::clone(&self.secret));
        let attempt = move || {
            let mut stream = prepared(connect(&host)?)?;
            let is_first_release = || handshake::is_first_release(&mut prepared(connect(&host)?)?);
            Ok(match handshake::dial(&mut stream, &secret, claim) {
                Ok(HandshakeResult::Accepted) => JoinEvent::Joined(stream),
                Ok(verdict) => JoinEvent::Refused(verdict),
                Err(_) if is_first_release().unwrap_or(false) => {
                    JoinEvent::Refused(HandshakeResult::WrongRelease)
                }
                Err(error) => return Err(error),
            })
        };
        let dialler = move || {
            loop {
                let event = attempt().unwrap_or_else(JoinEvent::Unreached);
                let is_final = !matches!(event, JoinEvent::Unreached(_));
                if sender.send((peer, event)).is_err() || is_final {
                    return;
                }
                thread::sleep(REDIAL);
            }
        };
        thread::Builder::new().spawn(dialler).map(drop)
    }

    /// Answers an incoming handshake on a new thread, so that a silent caller does not delay the
    /// others.
    fn answer(
        &self,
        stream: TcpStream,
        work: [u8; 32],
        sender: Sender<(usize, JoinEvent)>,
    ) -> io::Result<thread::JoinHandle<()>> {
        let (me, callers, secret) =
            (self.process, self.process + 1..self.hosts.len(), Arc::clone(&self.secret));
        let is_expected = move |claim: Claim| {
            claim.work == work
                && claim.to as usize == me
                && callers.contains(&(claim.from as usize))
        };
        let mut stream = prepared(stream)?;
        thread::Builder::new().spawn(move || {
            let event = match handshake::answer(&mut stream, &secret, is_expected) {
                Ok(Ok(claim)) => (claim.from as usize, JoinEvent::Joined(stream)),
                Ok(Err(verdict)) => (me, JoinEvent::CallerRejected(verdict)),
                Err(_) => return,
            };
            drop(sender.send(event));
        })
    }
}

fn connect(host: &str) -> io::Result<TcpStream> {
    let mut last_error = io::Error::other("it has no address");
    for address in host.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, STEP_TIMEOUT) {
            // If nothing listens on a local port, the system may by chance pick that same port for
            // the dialler, which then connects to itself.
            Ok(stream) if stream.local_addr()? == address => {}
            Ok(stream) => return Ok(stream),
            Err(error) => last_error = error,
        }
    }
    Err(last_error)
}

fn prepared(stream: TcpStream) -> io::Result<TcpStream> {
    stream.set_nonblocking(false)?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(STEP_TIMEOUT))?;
    Ok(stream)
}

fn refusal(message: String) -> NotJoined {
    NotJoined::Refused(Error::input(message))
}
