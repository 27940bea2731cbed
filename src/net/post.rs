//! Letters between processes, carried by a timely dataflow: an input, an exchange and a sink.
//!
//! Timely has no deadlines, and panics when a connection breaks. So its sockets are wrapped: a broken
//! or silent one is reported as mail, and never to timely, whose threads for it then sleep until the
//! process ends. Heartbeats keep a healthy connection from falling silent, and say how long the
//! sender has been waiting for its disk.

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

/// How long a process that leaves waits for its last letters to get through.
const PARTING_TIME: Duration = Duration::from_secs(2);

/// Timely copies the letters that go together into one buffer, which it never shrinks.
const BATCH: usize = 8;

/// Often enough that a process that must stop can soon tell a busy peer from a frozen one.
const LONGEST_HEARTBEAT: Duration = Duration::from_millis(500);

/// Tells how long this process has been waiting for its disk.
pub(crate) type StallProbe = Arc<dyn Fn() -> Duration + Send + Sync>;

/// The latest signs of life from one peer.
struct Health {
    last_heard: Instant,
    stalled_for: Duration,
}

/// What comes from a process. Its letters keep their order.
pub(crate) enum Mail {
    Letter(Vec<u8>),
    /// Nothing more will come, and why.
    Gone(String),
}

/// To whom, from whom, and what.
type Envelope = (usize, usize, Contents);

#[derive(Clone, serde::Serialize, serde::Deserialize)]
enum Contents {
    Letter(ByteBuf),
    Heartbeat { stalled_for: Duration },
    Goodbye,
}

pub(crate) struct Post {
    me: usize,
    outbox: Sender<(usize, Contents)>,
    courier: Thread,
    to_self: Sender<(usize, Mail)>,
    inbox: Mutex<Receiver<(usize, Mail)>>,
    /// The peers that are not yet gone.
    present: Mutex<Vec<usize>>,
    /// By process.
    health: Arc<[Mutex<Health>]>,
}

impl Post {
    /// `streams` lead to each other process. One that is silent or stalled for `patience` is gone.
    pub(super) fn start(
        streams: Vec<Option<TcpStream>>,
        me: usize,
        patience: Duration,
        stalled_for: StallProbe,
    ) -> io::Result<Self> {
        let ((to_self, inbox), (outbox, letters)) = (mpsc::channel(), mpsc::channel());
        let peers: Vec<usize> = (0..streams.len()).filter(|&peer| peer != me).collect();
        let healthy =
            |_| Mutex::new(Health { last_heard: Instant::now(), stalled_for: Duration::ZERO });
        let health: Arc<[_]> = streams.iter().map(healthy).collect();
        let mut lines = Vec::new();
        for (peer, stream) in streams.into_iter().enumerate() {
            stream.iter().try_for_each(|stream| stream.set_read_timeout(Some(patience)))?;
            lines.push(stream.map(|stream| Line {
                stream,
                peer,
                patience,
                inbox: to_self.clone(),
                health: Arc::clone(&health),
            }));
        }
        let hooks = Hooks::default();
        let within_process = ProcessBuilder::new_typed_vector(1, hooks.refill.clone(), None);
        let (mut builders, threads) =
            initialize_networking_from_sockets(within_process, lines, me, 1, hooks)?;
        // To drop it would wait for threads that may never end.
        std::mem::forget(threads);
        let courier = Courier {
            me,
            peers: peers.clone(),
            letters,
            inbox: to_self.clone(),
            patience,
            stalled_for,
            health: Arc::clone(&health),
        };
        let courier =
            thread::Builder::new().spawn(move || courier.run(builders.remove(0)))?.thread().clone();
        Ok(Self {
            me,
            outbox,
            courier,
            to_self,
            inbox: Mutex::new(inbox),
            present: Mutex::new(peers),
            health,
        })
    }

    pub fn send(&self, to: usize, letter: Vec<u8>) {
        if to == self.me {
            drop(self.to_self.send((to, Mail::Letter(letter))));
        } else {
            self.dispatch(to, Contents::Letter(letter.into()));
        }
    }

    fn dispatch(&self, to: usize, contents: Contents) {
        drop(self.outbox.send((to, contents)));
        self.courier.unpark();
    }

    /// Gives up on a peer that has been silent or stalled for `time`, and returns it with the reason.
    pub fn drop_unresponsive(&self, time: Duration) -> Option<(usize, Mail)> {
        let mut present = lock(&self.present);
        let (at, why) = present.iter().enumerate().find_map(|(at, &peer)| {
            let Health { last_heard, stalled_for } = *lock(&self.health[peer]);
            let why = (stalled_for >= time).then(|| stalled(stalled_for));
            Some((at, why.or_else(|| (last_heard.elapsed() >= time).then(|| silent(time)))?))
        })?;
        Some((present.remove(at), Mail::Gone(why)))
    }

    /// The next mail and its sender, unless none comes within `time`.
    pub fn receive(&self, time: Duration) -> Option<(usize, Mail)> {
        let (from, mail) = lock(&self.inbox).recv_timeout(time).ok()?;
        lock(&self.present).retain(|&peer| peer != from || !matches!(mail, Mail::Gone(_)));
        Some((from, mail))
    }
}

/// A peer says goodbye once it needs nothing more, so when all have, nothing is left to send.
impl Drop for Post {
    fn drop(&mut self) {
        let (peers, started) = (lock(&self.present).clone(), Instant::now());
        peers.into_iter().for_each(|peer| self.dispatch(peer, Contents::Goodbye));
        while !lock(&self.present).is_empty() && started.elapsed() < PARTING_TIME {
            self.receive(PARTING_TIME / 20);
        }
    }
}

/// The thread that runs the dataflow.
struct Courier {
    me: usize,
    peers: Vec<usize>,
    letters: Receiver<(usize, Contents)>,
    inbox: Sender<(usize, Mail)>,
    patience: Duration,
    stalled_for: StallProbe,
    health: Arc<[Mutex<Health>]>,
}

impl Courier {
    fn run(self, network: TcpBuilder) {
        let Self { me, peers, letters, inbox, patience, stalled_for, health } = self;
        let heartbeat = (patience / 8).min(LONGEST_HEARTBEAT);
        // Without a clock it would never sleep.
        let clock = Some(Instant::now());
        let mut worker =
            Worker::new(WorkerConfig::default(), Allocator::Tcp(network.build()), clock);
        let mut input = InputHandle::<u64, _>::new();
        worker.dataflow(|scope| {
            let by_addressee = Exchange::new(|envelope: &Envelope| envelope.0 as u64);
            input.to_stream(scope).container::<Vec<Envelope>>().sink(
                by_addressee,
                "Deliver",
                move |(arrived, _)| {
                    arrived.for_each(|_, envelopes| {
                        for (_, from, contents) in envelopes.drain(..) {
                            let mail = match contents {
                                Contents::Letter(bytes) => Mail::Letter(bytes.into_vec()),
                                Contents::Goodbye => Mail::Gone("it left".into()),
                                Contents::Heartbeat { stalled_for } => {
                                    lock(&health[from]).stalled_for = stalled_for;
                                    if stalled_for < patience {
                                        continue;
                                    }
                                    Mail::Gone(stalled(stalled_for))
                                }
                            };
                            drop(inbox.send((from, mail)));
                        }
                    });
                },
            );
        });
        let mut beaten = Instant::now();
        loop {
            let mut due = Vec::new();
            if beaten.elapsed() >= heartbeat {
                due.extend(
                    peers
                        .iter()
                        .map(|&peer| (peer, Contents::Heartbeat { stalled_for: stalled_for() })),
                );
                beaten = Instant::now();
            }
            match letters.try_recv() {
                Ok(letter) => {
                    due.extend(std::iter::once(letter).chain(letters.try_iter().take(BATCH)))
                }
                Err(TryRecvError::Empty) => {}
                Err(TryRecvError::Disconnected) => sleep_for_good(),
            }
            let is_idle = due.is_empty();
            if !is_idle {
                due.into_iter().for_each(|(to, contents)| input.send((to, me, contents)));
                // To close the epoch sends what the exchange holds.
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

fn sleep_for_good() -> ! {
    loop {
        thread::park();
    }
}

/// A connection that never fails, as timely sees it.
struct Line {
    stream: TcpStream,
    peer: usize,
    patience: Duration,
    inbox: Sender<(usize, Mail)>,
    health: Arc<[Mutex<Health>]>,
}

impl Read for Line {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let why = match self.stream.read(buffer) {
            Ok(0) => "its connection closed".into(),
            Ok(count) => {
                lock(&self.health[self.peer]).last_heard = Instant::now();
                return Ok(count);
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => return self.read(buffer),
            Err(error) if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut) => {
                silent(self.patience)
            }
            Err(error) => error.to_string(),
        };
        drop(self.inbox.send((self.peer, Mail::Gone(why))));
        sleep_for_good()
    }
}

impl Write for Line {
    /// The reader reports a broken connection.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        drop(self.stream.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Line {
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
