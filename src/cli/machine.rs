//! What this machine is, and how much of it is free.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use sysinfo::{CpuRefreshKind, ProcessRefreshKind, ProcessesToUpdate, System};

use super::cgroup;
use crate::base::words::bytes;

/// The limit where the system does not say what is free.
const FALLBACK_MEMORY: u64 = 2 << 30;

/// What the memory limit may be.
#[derive(Clone, Copy)]
pub struct Memory {
    /// Free for this process, cgroups included, if the system says.
    available: Option<u64>,
    /// What `ulimit -v` or `ulimit -d` leaves. Past it, any allocation may fail.
    address_space: Option<u64>,
}

impl Memory {
    /// What searches may take, given the limit that was `asked` for.
    pub fn limit(self, asked: Option<u64>) -> u64 {
        let wanted = asked.or(self.available.map(|bytes| bytes / 4 * 3)).unwrap_or(FALLBACK_MEMORY);
        // Half, because the heap has gaps, and anything else that then allocates would abort.
        self.address_space.map_or(wanted, |bytes| wanted.min(bytes / 2))
    }
}

/// Call once the threads have started, since their stacks take address space.
pub fn memory() -> Memory {
    let mut system = System::new();
    system.refresh_memory();
    let pid = sysinfo::get_current_pid().ok();
    let wanted = ProcessRefreshKind::nothing().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(pid.as_slice()), false, wanted);
    let process = pid.and_then(|pid| system.process(pid));
    // sysinfo gives 0 if it cannot read the figure.
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    Memory {
        available: machine.into_iter().chain(cgroup::available(Path::new("/"))).min(),
        address_space: address_space_limit()
            .map(|limit| limit.saturating_sub(process.map_or(0, sysinfo::Process::virtual_memory))),
    }
}

#[cfg(target_os = "linux")]
fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data]
        .into_iter()
        .filter_map(|resource| getrlimit(resource).current)
        .min()
}

#[cfg(not(target_os = "linux"))]
fn address_space_limit() -> Option<u64> {
    None
}

pub fn cache_dir() -> Option<PathBuf> {
    etcetera::base_strategy::choose_native_strategy()
        .ok()
        .map(|folders| folders.cache_dir().join("hopsearch"))
}

/// The processor, cores, memory and system, for a record of timings.
pub fn description() -> String {
    let mut system = System::new();
    system.refresh_memory();
    system.refresh_cpu_list(CpuRefreshKind::nothing());
    let processor = system.cpus().first().map_or("unknown processor", |cpu| cpu.brand().trim());
    let (cores, memory) = (system.cpus().len(), bytes(system.total_memory()));
    format!(
        "{processor}, {cores} cores, {memory}, {} {}",
        std::env::consts::OS,
        std::env::consts::ARCH
    )
}
