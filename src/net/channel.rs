//! Sends and receives messages among the processes that share one computation, and detects a process that has
//! failed or gone silent. It is built on the `timely` dataflow library: each process has an input, an
//! exchange that routes messages, and a sink that receives them.
//!
//! Timely has no timeouts, and panics when a connection breaks. Its sockets are therefore wrapped
//! in [`Connection`], which hides every failure from timely and reports it as [`Incoming::Gone`]
//! instead. Timely's threads for a failed connection then sleep until the process ends.
//!
//! Each process also sends regular *heartbeat* messages, so that a healthy connection is never
//! silent for long. A heartbeat says how long its sender has been *stalled*, that is, waiting for
//! its disk.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::Duration;

use serde_bytes::ByteBuf;
use timely::WorkerConfig;
use timely::communication::Hooks;
use timely::communication::allocator::zero_copy::allocator::TcpBuilder;
use timely::communication::allocator::zero_copy::initialize::initialize_networking_from_sockets;
use timely::communication::allocator::zero_copy::stream::Stream;
use timely::communication::allocator::{Allocator, ProcessBuilder};
use timely::dataflow::InputHandle;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::Operator;
use timely::worker::Worker;

use crate::base::words::seconds;
use crate::platform::clock::Instant;
use crate::platform::threads::lock;

/// How long a process that is leaving waits for its last messages to be delivered.
const GOODBYE_TIMEOUT: Duration = Duration::from_secs(2);

/// Limits how many more messages are sent along with the first. Timely copies messages that are
/// sent together into one buffer, and never shrinks that buffer.
const BATCH: usize = 8;

/// The longest time between heartbeats. It is short, so that a process that must stop can soon tell
/// a busy peer from a frozen one.
const LONGEST_HEARTBEAT: Duration = Duration::from_millis(500);

/// A function that returns how long this process has been waiting for its disk.
pub(crate) type StallProbe = Arc<dyn Fn() -> Duration + Send + Sync>;

/// When one peer was last heard from, and how long it then said it had been stalled.
struct Health {
    last_heard: Instant,
    stalled_for: Duration,
}

/// What the channel receives from a process. Messages from one process arrive in the order in which
/// they were sent.
pub(crate) enum Incoming {
    Message(Vec<u8>),
    /// The process has left or is lost, for the given reason. Expect nothing more from it.
    Gone(String),
}

/// The recipient, the sender and the payload.
type Packet = (usize, usize, Payload);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
enum Payload {
    Message(ByteBuf),
    Heartbeat { stalled_for: Duration },
    Goodbye,
}

/// This process's end of the connections to all its peers.
pub(crate) struct Channel {
    me: usize,
    outbox: Sender<(usize, Payload)>,
    network_thread: Thread,
    to_self: Sender<(usize, Incoming)>,
    inbox: Mutex<Receiver<(usize, Incoming)>>,
    /// The peers that are not yet gone.
    present: Mutex<Vec<usize>>,
    /// Indexed by process number.
    health: Arc<[Mutex<Health>]>,
}

impl Channel {
    /// Starts the channel. `streams` holds a connection for each process except `me`. A peer that
    /// is silent or stalled for `timeout` is reported as gone.
    pub(super) fn start(
        streams: Vec<Option<TcpStream>>,
        me: usize,
        timeout: Duration,
        stalled_for: StallProbe,
    ) -> io::Result<Self> {
        let ((to_self, inbox), (outbox, outgoing)) = (mpsc::channel(), mpsc::channel());
        let peers: Vec<usize> = (0..streams.len()).filter(|&peer| peer != me).collect();
        let healthy =
            |_| Mutex::new(Health { last_heard: Instant::now(), stalled_for: Duration::ZERO });
        let health: Arc<[_]> = streams.iter().map(healthy).collect();
        let mut connections = Vec::new();
        for (peer, stream) in streams.into_iter().enumerate() {
            stream.iter().try_for_each(|stream| stream.set_read_timeout(Some(timeout)))?;
            connections.push(stream.map(|stream| Connection {
                stream,
                peer,
                timeout,
                inbox: to_self.clone(),
                health: Arc::clone(&health),
            }));
        }
        let hooks = Hooks::default();
        let within_process = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(within_process, connections, me, 1, hooks)?;
        // Dropping this guard would wait for timely's threads, which may never end.
        std::mem::forget(threads);
        let network = NetworkThread {
            me,
            peers: peers.clone(),
            outgoing,
            inbox: to_self.clone(),
            timeout,
            stalled_for,
            health: Arc::clone(&health),
        };
        let network_thread =
            thread::Builder::new().spawn(move || network.run(builders.remove(0)))?.thread().clone();
        Ok(Self {
            me,
            outbox,
            network_thread,
            to_self,
            inbox: Mutex::new(inbox),
            present: Mutex::new(peers),
            health,
        })
    }

    pub fn send(&self, to: usize, message: Vec<u8>) {
        if to == self.me {
            drop(self.to_self.send((to, Incoming::Message(message))));
        } else {
            self.dispatch(to, Payload::Message(message.into()));
        }
    }

    fn dispatch(&self, to: usize, payload: Payload) {
        drop(self.outbox.send((to, payload)));
        self.network_thread.unpark();
    }

    /// Gives up on one peer that has been silent or stalled for `time`, if there is one. Returns
    /// the peer's number and an [`Incoming::Gone`] with the reason.
    pub fn drop_unresponsive(&self, time: Duration) -> Option<(usize, Incoming)> {
        let mut present = lock(&self.present);
        let (at, why) = present.iter().enumerate().find_map(|(at, &peer)| {
            let Health { last_heard, stalled_for } = *lock(&self.health[peer]);
            let why = (stalled_for >= time).then(|| stalled(stalled_for));
            Some((at, why.or_else(|| (last_heard.elapsed() >= time).then(|| silent(time)))?))
        })?;
        Some((present.remove(at), Incoming::Gone(why)))
    }

    /// Waits up to `time` for something to arrive, and returns it with the sender's number.
    pub fn receive(&self, time: Duration) -> Option<(usize, Incoming)> {
        let (from, incoming) = lock(&self.inbox).recv_timeout(time).ok()?;
        lock(&self.present).retain(|&peer| peer != from || !matches!(incoming, Incoming::Gone(_)));
        Some((from, incoming))
    }
}

/// Says goodbye to the peers, and waits briefly for their goodbyes. A peer says goodbye only when
/// it needs nothing more, so once all have done so, nothing remains to be sent.
impl Drop for Channel {
    fn drop(&mut self) {
        let (peers, started) = (lock(&self.present).clone(), Instant::now());
        peers.into_iter().for_each(|peer| self.dispatch(peer, Payload::Goodbye));
        while !lock(&self.present).is_empty() && started.elapsed() < GOODBYE_TIMEOUT {
            self.receive(GOODBYE_TIMEOUT / 20);
        }
    }
}

/// The state of the thread that runs the dataflow. It sends outgoing messages and heartbeats, and
/// puts incoming messages in the inbox.
struct NetworkThread {
    me: usize,
    peers: Vec<usize>,
    outgoing: Receiver<(usize, Payload)>,
    inbox: Sender<(usize, Incoming)>,
    timeout: Duration,
    stalled_for: StallProbe,
    health: Arc<[Mutex<Health>]>,
}

impl NetworkThread {
    fn run(self, network: TcpBuilder) {
        let Self { me, peers, outgoing, inbox, timeout, stalled_for, health } = self;
        let heartbeat = (timeout / 8).min(LONGEST_HEARTBEAT);
        // A timely worker that has no clock never sleeps.
        let clock = Some(Instant::now());
        let mut worker =
            Worker::new(WorkerConfig::default(), Allocator::Tcp(network.build()), clock);
        let mut input = InputHandle::<u64, _>::new();
        worker.dataflow(|scope| {
            let by_recipient = Exchange::new(|packet: &Packet| packet.0 as u64);
            input.to_stream(scope).container::<Vec<Packet>>().sink(
                by_recipient,
                "Deliver",
                move |(arrived, _)| {
                    arrived.for_each(|_, packets| {
                        for (_, from, payload) in packets.drain(..) {
                            let incoming = match payload {
                                Payload::Message(bytes) => Incoming::Message(bytes.into_vec()),
                                Payload::Goodbye => Incoming::Gone("it left".into()),
                                Payload::Heartbeat { stalled_for } => {
                                    lock(&health[from]).stalled_for = stalled_for;
                                    if stalled_for < timeout {
                                        continue;
                                    }
                                    Incoming::Gone(stalled(stalled_for))
                                }
                            };
                            drop(inbox.send((from, incoming)));
                        }
                    });
                },
            );
        });
        let mut last_heartbeat = Instant::now();
        loop {
            let mut due = Vec::new();
            if last_heartbeat.elapsed() >= heartbeat {
                due.extend(
                    peers
                        .iter()
                        .map(|&peer| (peer, Payload::Heartbeat { stalled_for: stalled_for() })),
                );
                last_heartbeat = Instant::now();
            }
            match outgoing.try_recv() {
                Ok(message) => {
                    due.extend(std::iter::once(message).chain(outgoing.try_iter().take(BATCH)))
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => sleep_forever(),
            }
            let is_idle = due.is_empty();
            if !is_idle {
                due.into_iter().for_each(|(to, payload)| input.send((to, me, payload)));
                // The exchange buffers packets. Advancing the input's logical time makes it send
                // them.
                input.advance_to(input.time() + 1);
            }
            worker.step_or_park(Some(if is_idle { heartbeat } else { Duration::ZERO }));
        }
    }
}

fn silent(time: Duration) -> String {
    format!("it was silent for {}", seconds(time.as_secs_f64()))
}

fn stalled(time: Duration) -> String {
    format!("its disk has not answered for {}", seconds(time.as_secs_f64()))
}

fn sleep_forever() -> ! {
    loop {
        thread::park();
    }
}

/// A TCP connection that never returns a read or write error to timely. When a read fails, it
/// reports the peer as gone, and blocks forever.
struct Connection {
    stream: TcpStream,
    peer: usize,
    timeout: Duration,
    inbox: Sender<(usize, Incoming)>,
    health: Arc<[Mutex<Health>]>,
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let why = match self.stream.read(buffer) {
            Ok(0) => "its connection closed".into(),
            Ok(count) => {
                lock(&self.health[self.peer]).last_heard = Instant::now();
                return Ok(count);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return self.read(buffer),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                silent(self.timeout)
            }
            Err(error) => error.to_string(),
        };
        drop(self.inbox.send((self.peer, Incoming::Gone(why))));
        sleep_forever()
    }
}

impl Write for Connection {
    /// Ignores errors, because the thread that reads from this connection will report them.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        drop(self.stream.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    fn try_clone(&self) -> io::Result<Self> {
        let (inbox, health) = (self.inbox.clone(), Arc::clone(&self.health));
        Ok(Self { stream: self.stream.try_clone()?, inbox, health, ..*self })
    }

    fn set_nonblocking(&self, nonblocking: bool) -> io::Result<()> {
        self.stream.set_nonblocking(nonblocking)
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.stream.shutdown(how).or(Ok(()))
    }
}
