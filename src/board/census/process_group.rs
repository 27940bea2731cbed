//! Communication among the processes that share one *census*, a breadth-first search that counts the boards
//! at each distance from a start.
//!
//! The search's bitset is cut into *segments*, and each process owns a range of them. In a *round*, a process
//! computes its own segments of the next level and tells the others how far it has come. Every process knows
//! which current segments each new one is computed from. So from that one message, the others can work out
//! which segments to send next, and which ones the sender no longer needs. Nothing is sent unasked, so a slow
//! process holds the others back, but no process's memory fills up with messages.
//!
//! A round ends when every process is done, or when any asks for a pause. Between rounds, each process sends
//! a value to all the others with [`ProcessGroup::all_gather`].

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::count::LevelCounter;
use crate::base::report::Stop;
use crate::board::bitset::{Encoding, SegmentId, Share};
use crate::engine::{Limits, Monitor};
use crate::net::{Channel, Incoming};
use crate::platform::clock::Instant;
use crate::platform::threads::{lock, releasing_on_panic};

/// How often a process checks its limits while it waits for a message.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// After Ctrl-C or the time limit, how long a process waits for a peer that is silent or whose disk
/// is stalled.
const PEER_TIMEOUT_WHEN_STOPPING: Duration = Duration::from_secs(3);

/// Each message wakes several threads, so small segments are sent together, in messages of up to
/// about this size.
const MESSAGE_BYTES: usize = 256 << 10;

/// A message between processes, which is sent as one line of JSON.
#[derive(Serialize, Deserialize)]
enum Message {
    /// The sender has done its targets before `done`, and wants the sources of its targets before
    /// `wanted`.
    Progress { done: usize, wanted: usize },
    /// The line of JSON is followed by segments, each as its number and then its bytes.
    Segments,
    /// Asks every process to end this round early.
    Pause,
    /// The sender has stopped working for this round.
    Idle,
    /// The sender's value in an all-gather.
    #[serde(rename = "Word")]
    Gather(serde_json::Value),
}

/// Explains why the processes cannot continue together.
pub(super) struct PeerFailure(pub String);

/// This process's connection to all the processes of its census.
pub(super) struct ProcessGroup {
    /// `None` if this process works alone.
    channel: Option<Channel>,
    share: Share,
    /// Messages that arrived too early to be handled, each with the number of its sender.
    deferred: Mutex<VecDeque<(usize, Incoming)>>,
    limits: Limits,
    started: Instant,
}

impl ProcessGroup {
    pub fn new(channel: Option<Channel>, share: Share, limits: Limits) -> Self {
        Self { channel, share, deferred: Mutex::default(), limits, started: Instant::now() }
    }

    /// Why this process must stop, if it has been cancelled or has reached its time limit.
    pub fn own_stop(&self) -> Option<Stop> {
        self.limits.check_running(self.started).err()
    }

    /// Runs one round, in which `counter` advances while another thread serves the peers. The
    /// worker threads run up to `window` targets ahead of the first unfinished one.
    ///
    /// The outer error means that the group has failed. The inner error is this process's own
    /// reason to stop, which it can still tell the others.
    pub fn work(
        &self,
        monitor: &Monitor,
        counter: &LevelCounter,
        window: usize,
        wants_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<Result<(), Stop>, PeerFailure> {
        let Some(channel) = &self.channel else { return Ok(counter.advance(wants_pause, &|_| ())) };
        let round = WorkRound {
            group: self,
            channel,
            counter,
            is_paused: AtomicBool::new(false),
            failure: OnceLock::new(),
        };
        let targets = counter.levels.pending(self.share.process);
        let lookahead = counter.levels.schedule.shape.lookahead();
        let reported = AtomicUsize::new(targets.start);
        let report_progress =
            |done| self.broadcast(&Message::Progress { done, wanted: done + window + lookahead });
        let on_progress = |done| {
            if done == targets.end || done >= reported.load(SeqCst) + lookahead / 3 {
                reported.fetch_max(done, SeqCst);
                report_progress(done);
            }
        };
        counter.levels.store.wake_waiters(Some(true));
        report_progress(targets.start);
        let (worked, served) = std::thread::scope(|scope| {
            let serve = || releasing_on_panic(|| round.serve(monitor), || round.pause());
            let server = std::thread::Builder::new().spawn_scoped(scope, serve);
            let Ok(server) = server else {
                return (Ok(()), Err(PeerFailure("could not start a thread".into())));
            };
            let worked = releasing_on_panic(
                || counter.advance(&|| round.is_paused.load(SeqCst) || wants_pause(), &on_progress),
                || {
                    [Message::Pause, Message::Idle]
                        .iter()
                        .for_each(|message| self.broadcast(message))
                },
            );
            if worked.is_err() || !counter.levels.pending(self.share.process).is_empty() {
                self.broadcast(&Message::Pause);
            }
            self.broadcast(&Message::Idle);
            (worked, server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        counter.levels.drop_copies();
        // `Stop::Peer` here means that a worker was waiting for a segment when the round was
        // paused. That is not a failure.
        let worked = worked.or_else(|stop| if stop == Stop::Peer { Ok(()) } else { Err(stop) });
        served.map(|()| round.failure.into_inner().map_or(worked, Err))
    }

    /// Sends `value` to every process, waits for theirs, and returns all the values in order of
    /// process number.
    pub fn all_gather<T: Serialize + DeserializeOwned>(
        &self,
        value: T,
    ) -> Result<Vec<T>, PeerFailure> {
        self.all_gather_unless(value, || false)
    }

    /// Waits until every process has reached the end of the census. No checkpoint depends on this
    /// wait, so a process that must stop waits only briefly, even for a peer that is responsive.
    pub fn final_barrier(&self) -> Result<(), PeerFailure> {
        let arrived = Instant::now();
        let gives_up =
            || self.own_stop().is_some() && arrived.elapsed() > PEER_TIMEOUT_WHEN_STOPPING;
        self.all_gather_unless((), gives_up).map(drop)
    }

    fn all_gather_unless<T: Serialize + DeserializeOwned>(
        &self,
        value: T,
        gives_up: impl Fn() -> bool,
    ) -> Result<Vec<T>, PeerFailure> {
        let Some(channel) = &self.channel else { return Ok(vec![value]) };
        self.broadcast(&Message::Gather(
            serde_json::to_value(value).expect("the value holds only numbers and strings"),
        ));
        let mut values: Vec<Option<T>> = (0..self.share.processes).map(|_| None).collect();
        let mut later = Vec::new();
        while let Some(missing) = values.iter().position(Option::is_none) {
            if gives_up() {
                return Err(PeerFailure(format!("process {missing} has not finished")));
            }
            let Some((from, incoming)) = self.receive(channel) else { continue };
            // Once a process has sent its value, any later message from it belongs to the next step.
            if values[from].is_some() {
                later.push((from, incoming));
            } else if let (Message::Gather(value), _) = decode(from, &incoming)? {
                values[from] = Some(serde_json::from_value(value).map_err(|_| unreadable(from))?);
            }
        }
        self.put_back(later);
        Ok(values.into_iter().flatten().collect())
    }

    /// Sends `message` to every process, including this one.
    fn broadcast(&self, message: &Message) {
        for channel in self.channel.iter() {
            (0..self.share.processes).for_each(|process| channel.send(process, encode(message, 0)));
        }
    }

    /// The next message and its sender, or `None` if nothing comes within [`POLL_INTERVAL`].
    fn receive(&self, channel: &Channel) -> Option<(usize, Incoming)> {
        let deferred = lock(&self.deferred).pop_front();
        let unresponsive =
            || self.own_stop().and_then(|_| channel.drop_unresponsive(PEER_TIMEOUT_WHEN_STOPPING));
        deferred.or_else(|| channel.receive(POLL_INTERVAL)).or_else(unresponsive)
    }

    /// Makes `incoming` the next to be received, in the same order.
    fn put_back(&self, incoming: Vec<(usize, Incoming)>) {
        let mut deferred = lock(&self.deferred);
        incoming.into_iter().rev().for_each(|incoming| deferred.push_front(incoming));
    }
}

/// What the worker threads and the serving thread share during one round.
struct WorkRound<'a, 'levels> {
    group: &'a ProcessGroup,
    channel: &'a Channel,
    counter: &'a LevelCounter<'levels>,
    is_paused: AtomicBool,
    /// The first error that the serving thread met, such as a segment that could not be stored.
    failure: OnceLock<Stop>,
}

impl WorkRound<'_, '_> {
    /// Handles incoming messages until every process is idle.
    fn serve(&self, monitor: &Monitor) -> Result<(), PeerFailure> {
        let Share { process: me, processes } = self.group.share;
        let levels = &self.counter.levels;
        // For each process, the range of its targets whose sources were sent to it in this round.
        let mut sent_for: Vec<_> = (0..processes)
            .map(|process| levels.pending(process).start)
            .map(|first| first..first)
            .collect();
        let (mut busy, mut later) = (processes, Vec::new());
        while busy > 0 {
            if !self.is_paused.load(SeqCst) {
                self.pause_on_error(monitor.check_running());
            }
            let Some((from, incoming)) = self.group.receive(self.channel) else { continue };
            match decode(from, &incoming).inspect_err(|_| self.pause())? {
                (Message::Gather(_), _) => later.push((from, incoming)),
                (Message::Idle, _) => busy -= 1,
                (Message::Pause, _) => self.pause(),
                _ if from == me || self.is_paused.load(SeqCst) => {}
                (Message::Segments, bytes) => self.pause_on_error(self.store_copies(bytes)),
                (Message::Progress { done, wanted }, _) => {
                    let pending = levels.pending(from);
                    levels.note_done(from, pending.start..done);
                    let (first, new) =
                        (sent_for[from].start, sent_for[from].end..wanted.min(pending.end));
                    sent_for[from].end = new.end.max(new.start);
                    self.pause_on_error(self.send_sources(from, first, new));
                }
            }
        }
        self.group.put_back(later);
        Ok(())
    }

    /// Sends `process` the segments that its `targets` pull from and that this process owns. A
    /// segment is skipped if an earlier target, from `first` on, also pulls from it, because it has
    /// then been sent already.
    fn send_sources(
        &self,
        process: usize,
        first: usize,
        targets: Range<usize>,
    ) -> Result<(), Stop> {
        let levels = &self.counter.levels;
        let (schedule, half, mut message) = (levels.schedule, levels.next_half(), None);
        let own = schedule.own_segments(1 - half);
        for target in targets {
            let must_send = |source: &usize| {
                own.contains(source) && schedule.users(1 - half, *source, first..target).is_empty()
            };
            for source in schedule.sources(half, target).filter(must_send) {
                let segment = levels.segment(source)?;
                let bytes = message.get_or_insert_with(|| {
                    encode(&Message::Segments, MESSAGE_BYTES + segment.written_bytes())
                });
                bytes.extend((source as u64).to_le_bytes());
                segment.write_to(bytes, Encoding::Compressed).expect("a Vec takes any bytes");
                if let Some(full) = message.take_if(|bytes| bytes.len() >= MESSAGE_BYTES / 4 * 3) {
                    self.channel.send(process, full);
                }
            }
        }
        message.into_iter().for_each(|rest| self.channel.send(process, rest));
        Ok(())
    }

    /// Stores the segments of a [`Message::Segments`], and wakes the workers that wait for them.
    fn store_copies(&self, mut bytes: &[u8]) -> Result<(), Stop> {
        let levels = &self.counter.levels;
        while let Some((number, rest)) = bytes.split_first_chunk() {
            bytes = rest;
            let copy = levels
                .store
                .allocate()?
                .read_from(&mut bytes, Encoding::Compressed)
                .or(Err(Stop::Peer))?;
            levels.put(
                SegmentId { depth: levels.depth(), segment: u64::from_le_bytes(*number) as usize },
                copy,
            )?;
        }
        levels.store.wake_waiters(None);
        Ok(())
    }

    fn pause_on_error(&self, result: Result<(), Stop>) {
        if let Err(stop) = result {
            self.failure.get_or_init(|| stop);
            self.group.broadcast(&Message::Pause);
            self.pause();
        }
    }

    fn pause(&self) {
        self.is_paused.store(true, SeqCst);
        self.counter.levels.store.wake_waiters(Some(false));
    }
}

/// Encodes `message` as a line of JSON, with spare capacity for `more` bytes after it.
fn encode(message: &Message, more: usize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(message).expect("JSON can hold any message");
    bytes.reserve_exact(1 + more);
    bytes.push(b'\n');
    bytes
}

/// Returns the message in `incoming`, and the bytes that follow its line of JSON.
fn decode(from: usize, incoming: &Incoming) -> Result<(Message, &[u8]), PeerFailure> {
    let bytes = match incoming {
        Incoming::Message(bytes) => bytes,
        Incoming::Gone(why) => return Err(PeerFailure(format!("process {from} was lost: {why}"))),
    };
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or_else(|| unreadable(from))?;
    Ok((serde_json::from_slice(&bytes[..end]).map_err(|_| unreadable(from))?, &bytes[end + 1..]))
}

fn unreadable(from: usize) -> PeerFailure {
    PeerFailure(format!("process {from} sent something that cannot be read"))
}
