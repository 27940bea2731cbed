//! Connecting every process to every other. Higher numbers dial lower ones.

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
/// Past this many handshakes at once, beside one for each peer, the oldest is dropped.
const MAX_PENDING: usize = 64;

pub(crate) struct Cluster {
    /// The `host:port` of each process.
    pub hosts: Vec<String>,
    pub process: usize,
    pub secret: Arc<[u8]>,
    /// How long a peer may be silent. It may take twice as long to turn up.
    pub peer_timeout: Duration,
}

pub(crate) enum NotJoined {
    Refused(Error),
    Missing(String),
    Stopped(Stop),
}

/// What a thread has to tell of a peer.
enum JoinEvent {
    Joined(TcpStream),
    Unreached(io::Error),
    Refused(HandshakeResult),
    /// A caller was turned away. It has not proved who it is, so it cannot end the run.
    CallerRejected(HandshakeResult),
}

impl Cluster {
    /// Waits for all the processes that have the same `work`, for as long as `check` allows.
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
                    last_error = format!(": a process that called {}", verdict.fault());
                }
                Err(_) => {}
            }
        }
    }

    /// Dials until it is answered, or no one waits for the news.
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

    /// Hears a caller out on a thread of its own, so that a silent one holds up no other.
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
            // Dialling a port of this machine on which no one listens can, by chance, reach the dialler itself.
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
