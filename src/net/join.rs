//! Connecting every process to every other. Higher numbers dial lower ones.

use std::collections::VecDeque;
use std::io;
use std::net::{Shutdown, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::handshake::{self, Claim, Verdict};
use super::listen;
use super::post::{Post, StallProbe};
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::base::words::{listed, seconds};
use crate::platform::clock::Instant;

/// The longest wait for a connection, or for one step of a handshake.
const STEP_TIME: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(10);
const REDIAL: Duration = Duration::from_millis(50);
/// Past this many handshakes at once, beside one for each peer, the oldest is dropped.
const MAX_STRANGERS: usize = 64;

pub(crate) struct Cluster {
    /// The `host:port` of each process.
    pub hosts: Vec<String>,
    pub process: usize,
    pub secret: Arc<[u8]>,
    /// How long a peer may be silent. It may take twice as long to turn up.
    pub patience: Duration,
}

pub(crate) enum NotJoined {
    Refused(Error),
    Missing(String),
    Stopped(Stop),
}

/// What a thread has to tell of a peer.
enum News {
    Joined(TcpStream),
    Unreached(io::Error),
    Refused(Verdict),
    /// A caller was turned away. It has not proved who it is, so it cannot end the run.
    TurnedAway(Verdict),
}

impl Cluster {
    /// Waits for all the processes that have the same `work`, for as long as `check` allows.
    pub fn join(
        &self,
        work: &str,
        stalled_for: StallProbe,
        check: &dyn Fn() -> Result<(), Stop>,
    ) -> Result<Post, NotJoined> {
        let (me, started, work) = (self.process, Instant::now(), Claim::digest(work));
        let resolve = |host: &str| host.to_socket_addrs().map(Vec::from_iter);
        let listener = listen::addresses(&self.hosts[me], &self.hosts, resolve)
            .and_then(|addresses| TcpListener::bind(&addresses[..]))
            .and_then(|listener| listener.set_nonblocking(true).map(|()| listener));
        let listener = listener.map_err(|error| {
            refusal(format!("process {me} cannot listen on {}: {error}", self.hosts[me]))
        })?;
        let no_thread = |error| NotJoined::Missing(format!("could not start a thread: {error}"));
        let (tell, news) = mpsc::channel();
        for peer in 0..me {
            self.dial(Claim { from: me as u32, to: peer as u32, work }, tell.clone())
                .map_err(no_thread)?;
        }
        let mut streams: Vec<Option<TcpStream>> = self.hosts.iter().map(|_| None).collect();
        let (mut unproved, mut last_error) =
            (VecDeque::<(TcpStream, thread::JoinHandle<()>)>::new(), String::new());
        loop {
            let missing: Vec<usize> =
                (0..streams.len()).filter(|&peer| peer != me && streams[peer].is_none()).collect();
            if missing.is_empty() {
                return Post::start(streams, me, self.patience, stalled_for).map_err(no_thread);
            } else if started.elapsed() > self.patience.saturating_mul(2) {
                let names =
                    missing.iter().map(|&peer| format!("process {peer} ({})", self.hosts[peer]));
                let waited = seconds(2.0 * self.patience.as_secs_f64());
                return Err(NotJoined::Missing(format!(
                    "{} did not join within {waited}{last_error}",
                    listed(names, "and")
                )));
            }
            check().map_err(NotJoined::Stopped)?;
            for (stream, _) in std::iter::from_fn(|| listener.accept().ok()).take(MAX_STRANGERS) {
                unproved.retain(|(_, thread)| !thread.is_finished());
                if unproved.len() > MAX_STRANGERS + self.hosts.len() {
                    unproved
                        .pop_front()
                        .inspect(|(oldest, _)| drop(oldest.shutdown(Shutdown::Both)));
                }
                unproved.extend(
                    stream.try_clone().ok().zip(self.hear(stream, work, tell.clone()).ok()),
                );
            }
            unproved.retain(|(_, thread)| !thread.is_finished());
            match news.recv_timeout(POLL) {
                Ok((peer, News::Joined(stream))) => streams[peer] = Some(stream),
                Ok((_, News::Unreached(error))) => last_error = format!(": {error}"),
                Ok((peer, News::Refused(verdict))) => {
                    let why = verdict.fault();
                    return Err(refusal(format!("process {peer} ({}) {why}", self.hosts[peer])));
                }
                Ok((_, News::TurnedAway(verdict))) => {
                    last_error = format!(": a process that called {}", verdict.fault());
                }
                Err(_) => {}
            }
        }
    }

    /// Dials until it is answered, or no one waits for the news.
    fn dial(&self, claim: Claim, tell: Sender<(usize, News)>) -> io::Result<()> {
        let peer = claim.to as usize;
        let (host, secret) = (self.hosts[peer].clone(), Arc::clone(&self.secret));
        let attempt = move || {
            let mut stream = prepared(connect(&host)?)?;
            let is_first_release = || handshake::is_first_release(&mut prepared(connect(&host)?)?);
            Ok(match handshake::dial(&mut stream, &secret, claim) {
                Ok(Verdict::Welcome) => News::Joined(stream),
                Ok(verdict) => News::Refused(verdict),
                Err(_) if is_first_release().unwrap_or(false) => {
                    News::Refused(Verdict::WrongRelease)
                }
                Err(error) => return Err(error),
            })
        };
        let dialler = move || {
            loop {
                let news = attempt().unwrap_or_else(News::Unreached);
                let is_final = !matches!(news, News::Unreached(_));
                if tell.send((peer, news)).is_err() || is_final {
                    return;
                }
                thread::sleep(REDIAL);
            }
        };
        thread::Builder::new().spawn(dialler).map(drop)
    }

    /// Hears a caller out on a thread of its own, so that a silent one holds up no other.
    fn hear(
        &self,
        stream: TcpStream,
        work: [u8; 32],
        tell: Sender<(usize, News)>,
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
            let news = match handshake::hear(&mut stream, &secret, is_expected) {
                Ok(Ok(claim)) => (claim.from as usize, News::Joined(stream)),
                Ok(Err(verdict)) => (me, News::TurnedAway(verdict)),
                Err(_) => return,
            };
            drop(tell.send(news));
        })
    }
}

fn connect(host: &str) -> io::Result<TcpStream> {
    let mut last_error = io::Error::other("it has no address");
    for address in host.to_socket_addrs()? {
        match TcpStream::connect_timeout(&address, STEP_TIME) {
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
    stream.set_read_timeout(Some(STEP_TIME))?;
    Ok(stream)
}

fn refusal(message: String) -> NotJoined {
    NotJoined::Refused(Error::input(message))
}
