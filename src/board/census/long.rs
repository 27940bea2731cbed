//! Runs a *long census*. A census counts the boards at each distance from a start, by breadth-first search. A
//! long one is too large for one machine's memory, or must be able to resume after its process ends. So it
//! can keep data on disk, save its progress in *checkpoints*, and share the work among several processes.
//!
//! The work is done in rounds. After each round, every process tells the others how far it has
//! come, and whether it wants a checkpoint or must stop. All processes then have the same
//! information, so all make the same decision: to finish the level, to save a checkpoint, or to
//! stop. A single process runs the same code, as a group of one.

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
use crate::board::bitset::{
    BackingStore, BitAddress, BitLayout, BitsetLevels, MemoryPlan, Plan, Schedule, SetSize, Share,
};
use crate::board::puzzle::Board;
use crate::engine::{Limits, Monitor, Reservation};
use crate::net::{Cluster, NotJoined};
use crate::platform::clock::Instant;

/// A level is interrupted for a scheduled checkpoint only if the last one is at least this old.
const MIN_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(10);

/// How long the disk may hang before a process that has been told to stop gives up on it.
const DISK_TIMEOUT: Duration = Duration::from_secs(30);

pub(crate) struct LongOptions {
    pub work_dir: Option<PathBuf>,
    pub checkpoint_every: Duration,
    /// The most disk space to use. The default is nine tenths of what is free.
    pub max_disk: Option<u64>,
    pub cluster: Option<Cluster>,
    /// Shows a note or a warning to the user.
    pub notify: fn(Note),
    /// Ends the whole process, with this cause and message. There is no other way to end a thread
    /// that is stuck on a hung disk.
    pub abandon: fn(Stop, String) -> !,
}

pub(crate) enum Note {
    Plain(String),
    Warning(String),
}

/// What a long census returns in addition to its counts. It keeps the work folder and the
/// connections open until [`clear`](Self::clear) is called or it is dropped.
pub(crate) struct LongCensus {
    /// The depth of the checkpoint from which the census resumed, if it did.
    pub resumed_from: Option<usize>,
    /// Why the census stopped, if there is more to say than its [`Stop`] does.
    pub reason: Option<String>,
    folder: Option<WorkFolder>,
    group: ProcessGroup,
    _watchdog: Watchdog,
}

/// Why a census ended before it was complete.
enum EarlyExit {
    /// A limit or a failure stopped the census. The text, if any, gives details.
    Stopped(Stop, Option<String>),
    /// The census cannot run as asked, for example because its checkpoint is damaged.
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

/// What a process tells the others after a round. The field names are sent over the network.
#[derive(Serialize, Deserialize)]
struct RoundStatus {
    /// The process's first target segment that is not done.
    done: usize,
    /// The total size of the targets that it has done in this level.
    found: SetSize,
    wants_checkpoint: bool,
    /// Why the process cannot continue, if it cannot.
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
        // The digest is stored in checkpoints and compared with peers, so its input must not
        // change.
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
                    // If this process was stopping anyway, report that as the cause, and the lost
                    // peer only as a detail.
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

    /// Removes the checkpoints of a complete census. Call this only after the result is saved.
    ///
    /// Only process 0 saves the result, so each process waits here until all have arrived. If one
    /// never arrives, the checkpoints stay, and the error says why.
    pub fn clear(self) -> Result<(), String> {
        let all_arrived = self.group.final_barrier();
        let Some(folder) = self.folder else { return Ok(()) };
        all_arrived.map(|_| folder.clear()).map_err(|PeerFailure(why)| why)
    }
}

/// Starts a watchdog that ends the process if its disk hangs. In a cluster, that happens once the
/// peers have given up on this process. It also happens after Ctrl-C or the time limit, once the
/// disk has hung for [`DISK_TIMEOUT`]. Otherwise the process keeps waiting.
fn watch_disk(
    activity: &Arc<DiskActivity>,
    limits: &Limits,
    options: &LongOptions,
) -> Result<Watchdog, Error> {
    /// Extra time, so that a heartbeat can tell the peers about the hung disk before the process
    /// ends.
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

/// Takes one process through a long census: joining the others, resuming, and the rounds.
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

    /// Returns this process's checkpoint of the latest stage that every process has saved. If there
    /// is no such stage, the census starts from the beginning, but only if that loses no work.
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

    /// Tells the user how much memory and disk space the census needs, and sets the disk limit.
    fn plan_disk(&self, monitor: &Monitor, schedule: &Schedule, memory_plan: &MemoryPlan) {
        /// A segment takes up to 80 bytes in a checkpoint's list. Three lists may exist at once:
        /// two checkpoints and a temporary file.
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
                "only {} of disk may be used, so the census will go as deep as that allows",
                bytes(limit)
            )));
        }
    }

    /// Runs rounds until the census is complete or must stop.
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
            // Reaching the disk limit need not stop the census. A new checkpoint frees the files
            // that only the previous one lists.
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

    /// Saves a checkpoint, and removes the previous one once every process has saved the new one.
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

    /// Adds details to a stop that the disk caused. Other stops are passed on as they are.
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

/// Takes each process's reason to stop, if any, and reports the first process that has one.
fn first_stopped<'a>(reasons: impl Iterator<Item = Option<&'a String>>) -> Option<EarlyExit> {
    reasons.enumerate().find_map(|(process, why)| {
        Some(PeerFailure(format!("process {process} stopped: {}", why?)).into())
    })
}
