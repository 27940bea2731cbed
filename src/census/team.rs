//! The processes of one census, which work in rounds and meet between them.
//!
//! In a round each works through its own targets, and tells the others how far it is. Every process
//! knows the whole schedule, so that one letter says which segments to send it next, and which it
//! no longer needs. Nothing is sent unasked, so a slow process holds the others back and fills no
//! one's memory. A round ends when all are done or any asks for a pause.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::count::Count;
use crate::base::report::Stop;
use crate::bitset::{Encoding, SegmentId, Share};
use crate::engine::{Limits, Monitor};
use crate::net::{Channel, Incoming};
use crate::platform::clock::Instant;
use crate::platform::threads::{lock, releasing_on_panic};

/// How often a process that only waits looks at its limits.
const GLANCE: Duration = Duration::from_millis(100);

/// How long a process that must stop waits for a peer that is silent, or whose disk is stalled.
const PATIENCE_WHEN_STOPPING: Duration = Duration::from_secs(3);

/// A letter costs several threads a wake-up, so small segments go together, up to about this size.
const LETTER_BYTES: usize = 256 << 10;

/// A line of JSON. The bytes of segments follow it, each after its number.
#[derive(Serialize, Deserialize)]
enum Letter {
    /// The sender has done its targets before `done`, and wants the sources of those before `wanted`.
    Progress {
        done: usize,
        wanted: usize,
    },
    Segments,
    Pause,
    /// The sender has stopped work for this round.
    Idle,
    /// What it has to say at a meeting.
    Word(serde_json::Value),
}

/// Why the processes cannot go on together.
pub(super) struct Lost(pub String);

pub(super) struct Team {
    /// `None` for a process that is alone.
    post: Option<Channel>,
    share: Share,
    /// Mail that came before its turn.
    early: Mutex<VecDeque<(usize, Incoming)>>,
    limits: Limits,
    started: Instant,
}

impl Team {
    pub fn new(post: Option<Channel>, share: Share, limits: Limits) -> Self {
        Self { post, share, early: Mutex::default(), limits, started: Instant::now() }
    }

    /// The limit of this process that has been reached, if one has.
    pub fn own_stop(&self) -> Option<Stop> {
        self.limits.check_running(self.started).err()
    }

    /// Has `count` advance until the round ends. Its threads run up to `window` targets ahead.
    pub fn work(
        &self,
        monitor: &Monitor,
        count: &Count,
        window: usize,
        wants_pause: &(dyn Fn() -> bool + Sync),
    ) -> Result<Result<(), Stop>, Lost> {
        let Some(post) = &self.post else { return Ok(count.advance(wants_pause, &|_| ())) };
        let round = Round {
            team: self,
            post,
            count,
            is_paused: AtomicBool::new(false),
            failure: OnceLock::new(),
        };
        let targets = count.levels.undone(self.share.process);
        let lookahead = count.levels.schedule.shape.lookahead();
        let told = AtomicUsize::new(targets.start);
        let tell =
            |done| self.tell_all(&Letter::Progress { done, wanted: done + window + lookahead });
        let on_progress = |done| {
            if done == targets.end || done >= told.load(SeqCst) + lookahead / 3 {
                told.fetch_max(done, SeqCst);
                tell(done);
            }
        };
        count.levels.store.wake_waiters(Some(true));
        tell(targets.start);
        let (worked, served) = std::thread::scope(|scope| {
            let serve = || releasing_on_panic(|| round.serve(monitor), || round.pause());
            let clerk = std::thread::Builder::new().spawn_scoped(scope, serve);
            let Ok(clerk) = clerk else {
                return (Ok(()), Err(Lost("could not start a thread".into())));
            };
            let worked = releasing_on_panic(
                || count.advance(&|| round.is_paused.load(SeqCst) || wants_pause(), &on_progress),
                || [Letter::Pause, Letter::Idle].iter().for_each(|letter| self.tell_all(letter)),
            );
            if worked.is_err() || !count.levels.undone(self.share.process).is_empty() {
                self.tell_all(&Letter::Pause);
            }
            self.tell_all(&Letter::Idle);
            (worked, clerk.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
        count.levels.drop_copies();
        // A thread that waited in vain for a segment is only paused.
        let worked = worked.or_else(|stop| if stop == Stop::Peer { Ok(()) } else { Err(stop) });
        served.map(|()| round.failure.into_inner().map_or(worked, Err))
    }

    /// What each process says, in their order.
    pub fn meet<T: Serialize + DeserializeOwned>(&self, word: T) -> Result<Vec<T>, Lost> {
        self.meet_unless(word, || false)
    }

    /// Waits for the others at the end. No checkpoint depends on this, so a process that must stop
    /// waits only briefly, even for a peer that answers.
    pub fn meet_at_end(&self) -> Result<(), Lost> {
        let arrived = Instant::now();
        let gives_up = || self.own_stop().is_some() && arrived.elapsed() > PATIENCE_WHEN_STOPPING;
        self.meet_unless((), gives_up).map(drop)
    }

    fn meet_unless<T: Serialize + DeserializeOwned>(
        &self,
        word: T,
        gives_up: impl Fn() -> bool,
    ) -> Result<Vec<T>, Lost> {
        let Some(post) = &self.post else { return Ok(vec![word]) };
        self.tell_all(&Letter::Word(
            serde_json::to_value(word).expect("it holds only numbers and strings"),
        ));
        let mut words: Vec<Option<T>> = (0..self.share.processes).map(|_| None).collect();
        let mut later = Vec::new();
        while let Some(missing) = words.iter().position(Option::is_none) {
            if gives_up() {
                return Err(Lost(format!("process {missing} has not finished")));
            }
            let Some((from, mail)) = self.receive(post) else { continue };
            if words[from].is_some() {
                later.push((from, mail));
            } else if let (Letter::Word(word), _) = open(from, &mail)? {
                words[from] = Some(serde_json::from_value(word).map_err(|_| garbled(from))?);
            }
        }
        self.put_back(later);
        Ok(words.into_iter().flatten().collect())
    }

    /// Itself included.
    fn tell_all(&self, letter: &Letter) {
        for post in self.post.iter() {
            (0..self.share.processes).for_each(|process| post.send(process, sealed(letter, 0)));
        }
    }

    fn receive(&self, post: &Channel) -> Option<(usize, Incoming)> {
        let early = lock(&self.early).pop_front();
        let unresponsive =
            || self.own_stop().and_then(|_| post.drop_unresponsive(PATIENCE_WHEN_STOPPING));
        early.or_else(|| post.receive(GLANCE)).or_else(unresponsive)
    }

    fn put_back(&self, mail: Vec<(usize, Incoming)>) {
        let mut early = lock(&self.early);
        mail.into_iter().rev().for_each(|mail| early.push_front(mail));
    }
}

struct Round<'a, 'levels> {
    team: &'a Team,
    post: &'a Channel,
    count: &'a Count<'levels>,
    is_paused: AtomicBool,
    /// Why segments could not be sent or stored.
    failure: OnceLock<Stop>,
}

impl Round<'_, '_> {
    /// Answers the others' letters until every process is idle.
    fn serve(&self, monitor: &Monitor) -> Result<(), Lost> {
        let Share { process: me, processes } = self.team.share;
        let levels = &self.count.levels;
        // By process: the targets that it has been sent the sources of in this round.
        let mut supplied: Vec<_> = (0..processes)
            .map(|process| levels.undone(process).start)
            .map(|first| first..first)
            .collect();
        let (mut busy, mut later) = (processes, Vec::new());
        while busy > 0 {
            if !self.is_paused.load(SeqCst) {
                self.unless_failed(monitor.check_running());
            }
            let Some((from, mail)) = self.team.receive(self.post) else { continue };
            match open(from, &mail).inspect_err(|_| self.pause())? {
                (Letter::Word(_), _) => later.push((from, mail)),
                (Letter::Idle, _) => busy -= 1,
                (Letter::Pause, _) => self.pause(),
                _ if from == me || self.is_paused.load(SeqCst) => {}
                (Letter::Segments, bytes) => self.unless_failed(self.keep(bytes)),
                (Letter::Progress { done, wanted }, _) => {
                    let undone = levels.undone(from);
                    levels.note_done(from, undone.start..done);
                    let (first, new) =
                        (supplied[from].start, supplied[from].end..wanted.min(undone.end));
                    supplied[from].end = new.end.max(new.start);
                    self.unless_failed(self.supply(from, first, new));
                }
            }
        }
        self.team.put_back(later);
        Ok(())
    }

    /// Sends `process` our sources of `targets`, but for those that its targets from `first` on have had.
    fn supply(&self, process: usize, first: usize, targets: Range<usize>) -> Result<(), Stop> {
        let levels = &self.count.levels;
        let (schedule, half, mut letter) = (levels.schedule, levels.next_half(), None);
        let own = schedule.own_segments(1 - half);
        for target in targets {
            let is_due = |source: &usize| {
                own.contains(source) && schedule.users(1 - half, *source, first..target).is_empty()
            };
            for source in schedule.sources(half, target).filter(is_due) {
                let segment = levels.segment(source)?;
                let bytes = letter.get_or_insert_with(|| {
                    sealed(&Letter::Segments, LETTER_BYTES + segment.written_bytes())
                });
                bytes.extend((source as u64).to_le_bytes());
                segment.write_to(bytes, Encoding::Compressed).expect("a list takes any bytes");
                if let Some(full) = letter.take_if(|bytes| bytes.len() >= LETTER_BYTES / 4 * 3) {
                    self.post.send(process, full);
                }
            }
        }
        letter.into_iter().for_each(|rest| self.post.send(process, rest));
        Ok(())
    }

    fn keep(&self, mut bytes: &[u8]) -> Result<(), Stop> {
        let levels = &self.count.levels;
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

    fn unless_failed(&self, result: Result<(), Stop>) {
        if let Err(stop) = result {
            self.failure.get_or_init(|| stop);
            self.team.tell_all(&Letter::Pause);
            self.pause();
        }
    }

    fn pause(&self) {
        self.is_paused.store(true, SeqCst);
        self.count.levels.store.wake_waiters(Some(false));
    }
}

/// With room for `more` bytes.
fn sealed(letter: &Letter, more: usize) -> Vec<u8> {
    let mut bytes = serde_json::to_vec(letter).expect("it holds only numbers and strings");
    bytes.reserve_exact(1 + more);
    bytes.push(b'\n');
    bytes
}

fn open(from: usize, mail: &Incoming) -> Result<(Letter, &[u8]), Lost> {
    let bytes = match mail {
        Incoming::Message(bytes) => bytes,
        Incoming::Gone(why) => return Err(Lost(format!("process {from} was lost: {why}"))),
    };
    let end = bytes.iter().position(|&byte| byte == b'\n').ok_or_else(|| garbled(from))?;
    Ok((serde_json::from_slice(&bytes[..end]).map_err(|_| garbled(from))?, &bytes[end + 1..]))
}

fn garbled(from: usize) -> Lost {
    Lost(format!("process {from} sent something that cannot be read"))
}
