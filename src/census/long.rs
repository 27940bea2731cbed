//! A census that outgrows one machine's memory, or must outlast its process.
//!
//! It goes in rounds. After each, all processes hear how far the others are and what they want, and
//! so all decide alike: to end the level, to save a checkpoint, or to stop. One process is a team of one.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::checkpoint::{Checkpoint, FORMAT_VERSION, Identity};
use super::count::{CandidateRule, LevelCounter};
use super::folder::WorkFolder;
use super::process_group::{PeerFailure, ProcessGroup};
use super::resume::SavedStages;
use super::snapshot;
use super::spill::{DiskFault, size_on_disk};
use super::watchdog::{DiskActivity, Watchdog};
use crate::base::error::Error;
use crate::base::report::{Census, FARTHEST_KEPT, Stop};
use crate::base::words::{bytes, seconds};
use crate::bitset::{
    BackingStore, BitAddress, BitLayout, BitsetLevels, MemoryPlan, Plan, Schedule, SetSize, Share,
};
use crate::engine::{Limits, Monitor, Reservation};
use crate::net::{Cluster, NotJoined};
use crate::platform::clock::Instant;
use crate::puzzle::Board;

/// Checkpoints within a level come no more often than this.
const MIN_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

/// How long a process that must stop waits for its own disk.
const DISK_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct LongOptions {
    pub work_dir: Option<PathBuf>,
    pub checkpoint_every: Duration,
    /// By default, nine tenths of what is free.
    pub max_disk: Option<u64>,
    pub cluster: Option<Cluster>,
    pub notify: fn(Note),
    /// Ends the process, for this cause and with this message. A thread that is stuck on a hung
    /// disk cannot be ended in any other way.
    pub abandon: fn(Stop, String) -> !,
}

pub(crate) enum Note {
    Plain(String),
    Warning(String),
}

/// What is known of such a census beside its counts.
pub(crate) struct LongCensus {
    /// The depth of the checkpoint that it went on from.
    pub resumed_from: Option<usize>,
    /// Why it stopped, where there is more to say than its cause does.
    pub reason: Option<String>,
    folder: Option<WorkFolder>,
    group: ProcessGroup,
    _watchdog: Watchdog,
}

/// Why it ended early.
enum EarlyExit {
    Stopped(Stop, Option<String>),
    Refused(Error),
}

impl From<Stop> for EarlyExit {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop, None)
    }
}

impl From<PeerFailure> for EarlyExit {
    fn from(PeerFailure(why): PeerFailure) -> Self {
        Self::Stopped(Stop::Peer, Some(why))
    }
}

/// What a process tells the others after a round.
#[derive(Serialize, Deserialize)]
struct RoundStatus {
    done: usize,
    found: SetSize,
    wants_checkpoint: bool,
    /// Why it cannot go on.
    stop: Option<String>,
}

impl LongCensus {
    pub fn run(
        limits: &Limits,
        plan: Plan,
        rule: CandidateRule,
        simd: bool,
        start: &Board,
        options: &LongOptions,
    ) -> Result<(Census<Board>, Self), Error> {
        let share = (options.cluster.as_ref()).map_or(Share::WHOLE, |cluster| Share {
            process: cluster.process,
            processes: cluster.hosts.len(),
        });
        let facts = (
            FORMAT_VERSION,
            cfg!(target_endian = "little"),
            share.processes,
            rule == CandidateRule::NewStates,
        );
        let digest = XxHash3_64::oneshot(format!("{facts:?} {}", plan.describe()).as_bytes());
        let on_processes = if share.processes > 1 {
            format!(" on {} processes", share.processes)
        } else {
            String::new()
        };
        let mut driver = CensusDriver {
            options,
            start,
            share,
            rule,
            identity: Identity {
                title: format!("{}{on_processes}", start.puzzle_name()),
                digest: format!("{digest:016x}"),
                start: Some(start.to_string()),
            },
            folder: None,
            resumed_from: None,
            activity: Arc::default(),
        };
        let watchdog = watch_disk(&driver.activity, limits, options)?;
        let open = |path: &PathBuf| {
            driver.activity.during(|| {
                WorkFolder::open(
                    path,
                    share.process,
                    &driver.identity,
                    Arc::clone(&driver.activity),
                )
            })
        };
        driver.folder = options.work_dir.as_ref().map(open).transpose()?;
        let (mut details, mut group) = (Ok(None), ProcessGroup::new(None, share, limits.clone()));
        let census = Monitor::run_census(limits, |monitor| {
            let counted = driver.join(monitor).and_then(|joined| {
                group = joined;
                driver.count(monitor, &group, plan, simd)
            });
            counted.map_err(|early_exit| {
                let stop;
                (stop, details) = match early_exit {
                    // A peer that is lost while this process stops does not change why it stopped.
                    EarlyExit::Stopped(Stop::Peer, Some(why)) => match group.own_stop() {
                        Some(stop) => (stop, Ok(Some(format!("{stop}, and {why}")))),
                        None => (Stop::Peer, Ok(Some(why))),
                    },
                    EarlyExit::Stopped(stop, reason) => (stop, Ok(reason)),
                    EarlyExit::Refused(error) => (Stop::Disk, Err(error)),
                };
                stop
            })
        });
        Ok((
            census,
            Self {
                resumed_from: driver.resumed_from,
                reason: details?,
                folder: driver.folder,
                group,
                _watchdog: watchdog,
            },
        ))
    }

    pub fn has_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Removes the checkpoints of a complete census. Call it once the result is safe.
    ///
    /// Only process 0 saves the result, so every process waits until all have come this far. If one
    /// never does, the checkpoints stay, and the error says why.
    pub fn clear(self) -> Result<(), String> {
        let all_arrived = self.group.final_barrier();
        let Some(folder) = self.folder else { return Ok(()) };
        all_arrived.map(|_| folder.clear()).map_err(|PeerFailure(why)| why)
    }
}

/// Ends the process if its disk hangs: in a cluster once its peers have given up on it, and
/// otherwise only after Ctrl-C or the time limit.
fn watch_disk(
    activity: &Arc<DiskActivity>,
    limits: &Limits,
    options: &LongOptions,
) -> Result<Watchdog, Error> {
    /// Long enough for a heartbeat to tell the peers why.
    const MARGIN: Duration = Duration::from_secs(1);
    let patience =
        options.cluster.as_ref().map(|cluster| cluster.peer_timeout.saturating_add(MARGIN));
    let (limits, started, abandon) = (limits.clone(), Instant::now(), options.abandon);
    let on_stall = move |time: Duration| {
        let stop = limits.check_running(started).err();
        if patience.is_some_and(|patience| time > patience) || stop.is_some() && time > DISK_TIMEOUT
        {
            let time = seconds(time.as_secs_f64());
            let message = format!(
                "the work folder's disk has not answered for {time}; the same command resumes"
            );
            abandon(stop.unwrap_or(Stop::Disk), message);
        }
    };
    Watchdog::start(Arc::clone(activity), on_stall)
        .map_err(|error| Error::unsupported(format!("could not start a thread: {error}")))
}

struct CensusDriver<'a> {
    options: &'a LongOptions,
    start: &'a Board,
    share: Share,
    rule: CandidateRule,
    identity: Identity,
    folder: Option<WorkFolder>,
    resumed_from: Option<usize>,
    activity: Arc<DiskActivity>,
}

impl CensusDriver<'_> {
    fn join(&self, monitor: &Monitor) -> Result<ProcessGroup, EarlyExit> {
        let activity = Arc::clone(&self.activity);
        let stalled_for = Arc::new(move || activity.stalled_for());
        let join = |cluster: &Cluster| {
            cluster.join(&self.identity.digest, stalled_for, &|| monitor.check_running())
        };
        let channel =
            self.options.cluster.as_ref().map(join).transpose().map_err(|why| match why {
                NotJoined::Refused(error) => EarlyExit::Refused(error),
                NotJoined::Missing(why) => PeerFailure(why).into(),
                NotJoined::Stopped(stop) => stop.into(),
            })?;
        Ok(ProcessGroup::new(channel, self.share, monitor.limits_left()))
    }

    fn count(
        &mut self,
        monitor: &Monitor,
        group: &ProcessGroup,
        plan: Plan,
        simd: bool,
    ) -> Result<Vec<Board>, EarlyExit> {
        let layout = BitLayout::new(monitor, plan, 0)?;
        let schedule = Schedule::new(
            Reservation::new(monitor, 0),
            &layout,
            self.share,
            self.rule == CandidateRule::NewStates,
        )?;
        let mut memory_plan = MemoryPlan::new(
            Reservation::new(monitor, 0),
            &schedule,
            monitor.bytes_left(),
            self.folder.is_some(),
        )?;
        let checkpoint = self.agree_on_checkpoint(group)?;
        self.plan_disk(monitor, &schedule, &memory_plan);

        let (window, backing) = (
            memory_plan.parallelism.window(),
            self.folder.as_ref().map(|folder| &folder.spill as &dyn BackingStore),
        );
        let levels =
            BitsetLevels::new(monitor, (&layout, &schedule), &mut memory_plan, backing, simd);
        let mut counter = match checkpoint {
            Some(checkpoint) => snapshot::restore(monitor, levels, self.rule, checkpoint)?,
            None => {
                LevelCounter::begin(monitor, levels, layout.locate(&self.start.cells), self.rule)
                    .map_err(|stop| self.explain(stop))?
            }
        };
        if self.resumed_from.is_none() {
            self.save(group, &counter)?;
        }
        self.rounds(monitor, group, &mut counter, window)?;

        let (own, half) = (counter.farthest(), counter.levels.next_half());
        let farthest =
            group.all_gather(own.iter().map(|address| address.bit).collect::<Vec<_>>())?.concat();
        let board = |bit| self.start.with_cells(layout.board(BitAddress { half, bit }));
        Ok(farthest.into_iter().take(FARTHEST_KEPT).map(board).collect())
    }

    /// The latest checkpoint that every process holds. If there is none, the census begins only
    /// where that loses no work.
    fn agree_on_checkpoint(
        &mut self,
        group: &ProcessGroup,
    ) -> Result<Option<Checkpoint>, EarlyExit> {
        let held = group.all_gather(self.folder.as_ref().map(WorkFolder::saved_stages))?;
        let stage = SavedStages::common_stage(&held).map_err(EarlyExit::Refused)?;
        self.resumed_from = stage.map(|stage| stage.depth);
        let notify = self.options.notify;
        if let Some(depth) = self.resumed_from {
            notify(Note::Plain(format!("resuming from depth {depth}")));
        }
        if let Some(process) =
            held.iter().position(Option::is_none).filter(|_| self.folder.is_some())
        {
            notify(Note::Warning(format!(
                "process {process} has no --work-dir, so this census cannot be resumed if it stops"
            )));
        }
        Ok(self.folder.as_mut().and_then(|folder| folder.resume(stage)))
    }

    /// Says what the run needs, and sets the limit on its disk.
    fn plan_disk(&self, monitor: &Monitor, schedule: &Schedule, memory_plan: &MemoryPlan) {
        /// In a checkpoint's list, of which there may be two and a draft.
        const BYTES_PER_LISTED_SEGMENT: u64 = 3 * 80;
        let notify = self.options.notify;
        let memory = bytes(memory_plan.page_bytes + monitor.bytes_held());
        let Some(folder) = &self.folder else {
            return notify(Note::Plain(format!("this process needs up to {memory} of memory")));
        };
        let (shape, held) =
            (&schedule.shape, schedule.max_held(memory_plan.parallelism.window()) as u64);
        let lists = size_on_disk(held * BYTES_PER_LISTED_SEGMENT) + 3 * size_on_disk(1);
        let segments =
            held * size_on_disk(shape.segment_bytes() + shape.chunks_per_segment() as u64 + 4);
        let (needed, available) =
            (segments + segments / 32 + lists, self.activity.during(|| folder.available_bytes()));
        let limit =
            self.options.max_disk.or(available.map(|bytes| bytes / 10 * 9)).unwrap_or(u64::MAX);
        let limit = limit.min(available.unwrap_or(u64::MAX));
        folder.spill.set_limit(limit.saturating_sub(lists));
        notify(Note::Plain(format!(
            "this census will use up to {memory} of memory, and needs up to {} of disk",
            bytes(needed)
        )));
        if limit < needed {
            notify(Note::Warning(format!(
                "only {} of disk may be used, so it will go as deep as that allows",
                bytes(limit)
            )));
        }
    }

    fn rounds(
        &self,
        monitor: &Monitor,
        group: &ProcessGroup,
        counter: &mut LevelCounter,
        window: usize,
    ) -> Result<(), EarlyExit> {
        let (mut saved, every) = (Instant::now(), self.options.checkpoint_every);
        loop {
            let is_due = |interval| self.folder.is_some() && saved.elapsed() >= interval;
            let worked = group
                .work(monitor, counter, window, &|| is_due(every.max(MIN_CHECKPOINT_INTERVAL)))?;
            let spill = self.folder.as_ref().map(|folder| &folder.spill);
            let needs_disk_space = worked == Err(Stop::Disk)
                && spill.is_some_and(|spill| {
                    spill.fault.get().is_none() && spill.is_checkpoint_worthwhile()
                });
            let early_exit =
                match worked.err().filter(|_| !needs_disk_space).map(|stop| self.explain(stop)) {
                    Some(refusal @ EarlyExit::Refused(_)) => return Err(refusal),
                    early_exit => early_exit,
                };
            let statuses = group.all_gather(RoundStatus {
                done: counter.levels.pending(self.share.process).start,
                found: counter.levels.found(),
                wants_checkpoint: needs_disk_space || is_due(every),
                stop: early_exit.as_ref().map(EarlyExit::text),
            })?;

            for (process, status) in statuses.iter().enumerate() {
                counter
                    .levels
                    .note_done(process, counter.levels.pending(process).start..status.done);
            }
            if (0..self.share.processes).all(|process| counter.levels.pending(process).is_empty()) {
                counter.finish_level(
                    statuses.iter().fold(SetSize::default(), |sum, status| sum + status.found),
                )?;
                if counter.is_complete() {
                    return Ok(());
                }
            }
            let early_exit = early_exit
                .or_else(|| first_stopped(statuses.iter().map(|status| status.stop.as_ref())));
            if early_exit.is_some() || statuses.iter().any(|status| status.wants_checkpoint) {
                self.save(group, counter)?;
                saved = Instant::now();
            }
            early_exit.map_or(Ok(()), Err)?;
        }
    }

    /// Saves a checkpoint, and drops the one before once every process has the new one.
    fn save(&self, group: &ProcessGroup, counter: &LevelCounter) -> Result<(), EarlyExit> {
        let write = |folder: &WorkFolder| {
            let checkpoint = snapshot::take(counter, &folder.spill, &self.identity)?;
            self.activity
                .during(|| folder.save(&checkpoint))
                .map_err(|error| folder.spill.fail(&error))
        };
        let written =
            self.folder.as_ref().map(write).transpose().map_err(|stop| self.explain(stop));
        let failures = group.all_gather(written.as_ref().err().map(EarlyExit::text))?;
        let last = written?;
        first_stopped(failures.iter().map(Option::as_ref)).map_or(Ok(()), Err)?;
        self.folder.iter().zip(last).for_each(|(folder, last)| folder.remove_previous(&last));
        Ok(())
    }

    /// Adds what the folder knows of a stop.
    fn explain(&self, stop: Stop) -> EarlyExit {
        let Some(folder) = self.folder.as_ref().filter(|_| stop == Stop::Disk) else {
            return stop.into();
        };
        match folder.spill.fault.get() {
            Some(DiskFault::Damaged(file)) => EarlyExit::Refused(folder.damage_error(file)),
            Some(DiskFault::Failed(why)) => EarlyExit::Stopped(stop, Some(why.clone())),
            None => EarlyExit::Stopped(
                stop,
                Some(format!("{stop}; free some space or raise --max-disk")),
            ),
        }
    }
}

impl EarlyExit {
    fn text(&self) -> String {
        match self {
            Self::Stopped(stop, reason) => reason.clone().unwrap_or_else(|| stop.to_string()),
            Self::Refused(error) => error.to_string(),
        }
    }
}

/// The halt for the first process that gives a reason.
fn first_stopped<'a>(reasons: impl Iterator<Item = Option<&'a String>>) -> Option<EarlyExit> {
    reasons.enumerate().find_map(|(process, why)| {
        Some(PeerFailure(format!("process {process} stopped: {}", why?)).into())
    })
}
